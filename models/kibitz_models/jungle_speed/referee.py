"""Who holds the totem, and who takes which cards for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from kibitz_models.errors import IllegalMoveError, ImpossibleError
from kibitz_models.game import clockwise
from kibitz_models.jungle_speed.table import JunglePosition, Pile, Player, joined
from kibitz_models.pieces import size
from kibitz_models.schema import Count, Schema
from kibitz_models.words import Seat, Seats, Words


class Grab(Schema):
    player: Count
    ms: Annotated[float, Field(ge=0)] = 0
    fingers: Annotated[int, Field(ge=0, le=10)] = 5
    height: float = 0  # Of the hand on the totem.
    dropped: bool = False

    @property
    def precedence(self) -> tuple[float, int, float]:
        return self.ms, -self.fingers, self.height


def holding_grab(position: JunglePosition, grabs: Sequence[Grab]) -> Grab:
    """The earliest; at the same moment, more fingers; then the lower hand."""
    for index, grab in enumerate(grabs):
        if grab.player not in position.still_in:
            raise ImpossibleError(("grabs", index, "player"), ("there is no ", Seat(grab.player), " in the game"))
        if any(earlier.player == grab.player for earlier in grabs[:index]):
            raise ImpossibleError(("grabs", index, "player"), (Seat(grab.player), " has grabbed already"))
    first, *others = sorted(grabs, key=lambda grab: grab.precedence)
    if others and others[0].precedence == first.precedence:
        seats = Seats((first.player, others[0].player))
        raise ImpossibleError("grabs", (seats, " tie on time and fingers: give the lower hand a smaller height"))
    return first


@dataclass(frozen=True)
class Outcome:
    position: JunglePosition
    takes: list[int]
    why: Words


def pass_turn(position: JunglePosition, first: int) -> JunglePosition:
    """The first seat from `first` on that can flip. If none can, the turn waits for a grab."""
    if position.is_over:
        return replace(position, to_move=None)
    seats = [seat for seat in clockwise(first, len(position.players)) if position.players[seat].cards]
    return replace(position, to_move=next((s for s in seats if position.players[s].face_down), seats[0]))


def _shared_out(pile: Pile, parts: int) -> list[Pile]:
    """Card by card."""
    return [len(range(i, pile, parts)) if isinstance(pile, int) else pile[i::parts] for i in range(parts)]


def settle_grab(position: JunglePosition, holder: int, dropped: bool, give_to: int | None = None) -> Outcome:
    players = position.players
    duel = next((seats for seats in position.duels if holder in seats), [])
    losers = [seat for seat in clockwise(holder, len(players))[1:] if seat in duel and not dropped]
    if give_to is not None and give_to not in losers:
        raise IllegalMoveError("give_to", (Seat(give_to), " has not lost a duel to the holder"))
    pot: Pile = ()
    if dropped or holder not in position.may_grab:
        cleared, following = list(range(len(players))), holder
        takes = {holder: joined(*(player.face_up for player in players), position.pot)}
        fault = "dropped the totem" if dropped else "had no right to grab"
        why: Words = (Seat(holder), f" {fault}, and takes every face-up pile and the pot")
    elif losers:
        receivers = losers if give_to is None else [give_to]
        shares = dict(
            zip(
                receivers,
                _shared_out(joined(players[holder].face_up, position.pot), len(receivers)),
                strict=True,
            )
        )
        cleared, following = duel, receivers[0]
        takes = {seat: joined(players[seat].face_up, shares.get(seat, ())) for seat in losers}
        penalty: Words = (", who takes both piles and the pot",)
        if len(losers) > 1:
            penalty = (", who take their own piles; the winner's and the pot go to ", Seats(tuple(receivers)))
        why = (Seat(holder), " wins the duel against ", Seats(tuple(losers)), *penalty)
    else:
        cleared, following, takes = [holder], holder, {}
        pot = joined(position.pot, players[holder].face_up)
        why = (f"{position.open_race}, so ", Seat(holder), " wins the race and puts their face-up pile in the pot")
    after = tuple(
        Player(joined(player.face_down, takes.get(seat, ()))) if seat in cleared else player
        for seat, player in enumerate(players)
    )
    # Remembered cards may have gone back into a face-down pile.
    position = replace(position, players=after, pot=pot, arrow=None, seen=() if takes else position.seen)
    return Outcome(pass_turn(position, following), [size(takes.get(s, ())) for s in range(len(players))], why)
