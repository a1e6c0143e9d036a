"""Hirmu behind the common protocol."""

from kibitz_models.chance import Chance
from kibitz_models.game import Game, check_seats
from kibitz_models.hirmu import history, narration, notation, rules
from kibitz_models.hirmu.position import SEATS, HirmuPosition, Player, sample, view
from kibitz_models.schema import Json


class Hirmu(Game[HirmuPosition, rules.Move]):
    name = HirmuPosition.game
    seats = SEATS

    moves = staticmethod(rules.moves)
    enterable = staticmethod(rules.enterable)
    why_no_move = staticmethod(rules.why_no_move)
    play = staticmethod(rules.play)
    narrate = staticmethod(narration.narrate)
    check_history = staticmethod(history.check_history)
    history = staticmethod(history.public_turns)
    view = staticmethod(view)
    sample = staticmethod(sample)
    scores = staticmethod(rules.scores)
    read = staticmethod(notation.read)
    write = staticmethod(notation.write)
    doubts = staticmethod(notation.doubts)
    read_move = staticmethod(notation.read_move)
    read_pieces = staticmethod(notation.read_cards)

    def start(self, players: int, chance: Chance, options: Json, seat: int | None = None) -> HirmuPosition:
        check_seats(players, self.seats)
        empty_handed = tuple(Player(() if seat in (None, other) else 0) for other in range(players))
        return rules.deal(notation.Options.read(options).position(empty_handed, 0), chance)

    def pieces(self, position: HirmuPosition) -> list[str]:
        return position.named
