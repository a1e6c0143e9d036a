"""Domino rummy behind the common protocol."""

from collections.abc import Sequence

from kibitz_models.chance import Chance
from kibitz_models.domino import history, notation, rules
from kibitz_models.domino.rules import DominoPosition, Move
from kibitz_models.domino.tiles import Domino, read_tiles
from kibitz_models.game import Draws, Game, check_seats
from kibitz_models.schema import Count, Json, Schema
from kibitz_models.words import Event, Piece, Words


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
        words: Words = ("kept every tile" if move.verb == "keep" else "drew from the wall",)
        if move.tile:
            words = ("took " if move.verb == "take" else "discarded ", Piece(str(move.tile)))
        elif draws and before.to_move == seat:
            words = ("drew ", Piece(str(draws[0][0])), " from the wall")
        return [Event("move", words, before.to_move)]

    def read_pieces(self, text: str, pool: Sequence[Domino]) -> list[Domino]:
        return list(read_tiles(text))

    def pieces(self, position: DominoPosition) -> list[Domino]:
        return position.named
