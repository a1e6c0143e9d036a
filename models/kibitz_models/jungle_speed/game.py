"""Jungle Speed behind the common protocol. Its moves are the table's events, whoever makes them."""

from collections.abc import Sequence

from kibitz_models.chance import Chance
from kibitz_models.game import Game, check_seats
from kibitz_models.jungle_speed import narration, notation, rules
from kibitz_models.jungle_speed.cards import read_card
from kibitz_models.jungle_speed.table import SEATS, JunglePosition
from kibitz_models.schema import Json


class JungleSpeed(Game[JunglePosition, rules.Event]):
    name = JunglePosition.game
    seats = SEATS

    moves = staticmethod(rules.moves)
    why_no_move = staticmethod(rules.why_no_move)
    play = staticmethod(rules.play)
    narrate = staticmethod(narration.narrate)
    view = staticmethod(rules.view)
    sample = staticmethod(rules.sample)
    scores = staticmethod(rules.scores)
    read = staticmethod(notation.read)
    write = staticmethod(notation.write)
    read_move = staticmethod(notation.read_move)

    def start(self, players: int, chance: Chance, options: Json, seat: int | None = None) -> JunglePosition:
        check_seats(players, self.seats)
        position = notation.Options.read(options).undealt(players)
        return rules.sample(position, chance) if seat is None else position

    def read_pieces(self, text: str, pool: Sequence[str]) -> list[str]:
        return [read_card(text)]

    def pieces(self, position: JunglePosition) -> list[str]:
        return position.named
