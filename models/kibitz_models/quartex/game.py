"""Quartex behind the common protocol."""

from collections.abc import Sequence

from kibitz_models.chance import Chance
from kibitz_models.game import Game, check_seats
from kibitz_models.pieces import listed
from kibitz_models.quartex import history, narration, notation, rules
from kibitz_models.quartex.board import read_placement
from kibitz_models.quartex.rules import OUT, SWAP, Move, QuartexPosition
from kibitz_models.quartex.tiles import read_tile
from kibitz_models.schema import Json, Schema


class Options(Schema):
    starting_tile: bool = False
    removed_face_up: bool = True


class Quartex(Game[QuartexPosition, Move]):
    name = QuartexPosition.game
    seats = rules.SEATS

    enterable = staticmethod(rules.enterable)
    why_no_move = staticmethod(rules.why_no_move)
    narrate = staticmethod(narration.narrate)
    check_history = staticmethod(history.check_history)
    doubts = staticmethod(notation.doubts)
    read_shown = staticmethod(read_tile)
    history = staticmethod(history.public_turns)
    view = staticmethod(rules.view)
    sample = staticmethod(rules.sample)
    scores = staticmethod(rules.scores)
    read = staticmethod(notation.read)
    write = staticmethod(notation.write)

    def start(self, players: int, chance: Chance, options: Json, seat: int | None = None) -> QuartexPosition:
        check_seats(players, self.seats)
        return rules.deal(players, chance, seat, **Options.read(options).model_dump())

    def moves(self, position: QuartexPosition) -> list[Move]:
        return [*rules.moves(position)]

    def play(self, position: QuartexPosition, move: Move, chance: Chance) -> QuartexPosition:
        if isinstance(move, str):
            return rules.report_stuck(position, move == OUT, chance)
        return rules.play(position, move, chance)

    def read_move(self, position: QuartexPosition, text: str) -> Move:
        word = text.strip().casefold()
        return word if word in (OUT, SWAP) else read_placement(text)

    def read_pieces(self, text: str, pool: Sequence[str | int]) -> list[str | int]:
        """A pool may hold faces, or the sizes that a hand could have, as well as tiles."""
        named = {str(piece): piece for piece in pool}
        return [named[word] if word in named else read_tile(word) for word in text.upper().replace(",", " ").split()]

    def pieces(self, position: QuartexPosition) -> list[str]:
        held = (tile for player in position.players for tile in listed(player.hand))
        return [
            *(placement.tile for placement in position.board.placements),
            *listed(position.removed),
            *held,
        ]
