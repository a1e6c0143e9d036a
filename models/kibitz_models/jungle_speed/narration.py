"""What happened in a flip or a race. Every seat sees the same."""

from kibitz_models.game import Draws
from kibitz_models.jungle_speed import rules
from kibitz_models.jungle_speed.referee import holding_grab, settle_grab
from kibitz_models.jungle_speed.table import JunglePosition
from kibitz_models.words import Event, Piece, Seat, joined


def narrate(before: JunglePosition, move: rules.Event, draws: Draws, after: JunglePosition, seat: int) -> list[Event]:
    if not move.grabs:
        flips = ((Seat(other), " flips ", Piece(str(after.players[other].top))) for other in rules.flippers(before))
        return [Event("flip", joined(", ", flips))]
    holder = holding_grab(before, move.grabs)
    why = settle_grab(before, holder.player, holder.dropped, move.give_to).why
    times = joined(", ", ((Seat(grab.player), f" in {grab.ms:.0f} ms") for grab in move.grabs if grab.ms))
    return [Event("grab", (*why, " (", *times, ")") if times else why)]
