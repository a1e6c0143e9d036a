"""Domino rummy behind the common protocol."""

from collections.abc import Sequence

from kibitz_models.chance import Chance
from kibitz_models.domino import history, notation, rules
from kibitz_models.domino.rules import DominoPosition, Move
from kibitz_models.domino.tiles import Domino, read_tiles
from kibitz_models.game import Draws, Game, check_seats
from kibitz_models.schema import Count, Json, Schema
from kibitz_models.words import Event, Piece, Seat


class Options(Schema):
    lead: Count = 0  # It wraps round the table, so a match gives the number of the game.


class DominoRummy(Game[DominoPosition, Move]):
    name = DominoPosition.game
    seats = rules.SEATS
    plays_matches = True

    moves = staticmethod(rules.moves)
    enterable = staticmethod(rules.enterable)
    why_no_move = staticmethod(rules.why_no_move)
    play = staticmethod(rules.play)
    check_history = staticmethod(history.check_history)
    history = staticmethod(history.public_turns)
    view = staticmethod(rules.view)
    sample = staticmethod(rules.sample)
    scores = staticmethod(rules.scores)
    read = staticmethod(notation.read)
    write = staticmethod(notation.write)
    read_move = staticmethod(notation.read_move)

    def start(self, players: int, chance: Chance, options: Json, seat: int | None = None) -> DominoPosition:
        check_seats(players, self.seats)
        return rules.deal(players, chance, seat, Options.read(options).lead % players)

    def narrate(
        self, before: DominoPosition, move: Move, draws: Draws, after: DominoPosition, seat: int
    ) -> list[Event]:
        tile = move.tile or (draws[0][0] if draws and before.to_move == seat else None)
        sentence = {
            "wall": "{mover} drew {tile} from the wall" if tile else "{mover} drew from the wall",
            "take": "{mover} took {tile}",
            "keep": "{mover} kept every tile",
            "discard": "{mover} discarded {tile}",
        }[move.verb]
        return [Event.of("move", sentence, mover=Seat(before.to_move or 0), tile=Piece(str(tile)))]

    def read_pieces(self, text: str, pool: Sequence[Domino]) -> list[Domino]:
        return list(read_tiles(text))

    def pieces(self, position: DominoPosition) -> list[Domino]:
        return position.named
