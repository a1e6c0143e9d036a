"""Who holds the totem, and who takes which cards for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from kibitz_models import words
from kibitz_models.errors import IllegalMoveError, ImpossibleError
from kibitz_models.game import clockwise
from kibitz_models.jungle_speed.table import JunglePosition, OpenRace, Pile, Player, joined
from kibitz_models.pieces import size
from kibitz_models.schema import Count, Schema, any_case
from kibitz_models.words import Seat, Seats, Words, worded

Takes = dict[int, Pile]  # By seat.

_WON_RACE = {
    OpenRace.INWARD_ARROW: "an inward arrow is up, so {holder} wins the race and puts their face-up pile in the pot",
    OpenRace.ONE_COLOUR: (
        "all three top cards have one colour, so {holder} wins the race and puts their face-up pile in the pot"
    ),
    OpenRace.NO_FLIP: "nobody can flip, so {holder} wins the race and puts their face-up pile in the pot",
}


class Grab(Schema):
    player: Count
    ms: Annotated[float, Field(ge=0)] = 0
    fingers: Annotated[int, Field(ge=0, le=10)] = 5
    height: float = 0  # Of the hand on the totem.
    dropped: bool = False
    counts_as: Annotated[Annotated[Literal["duel", "inward"], any_case] | None, Field(alias="as")] = None

    @property
    def precedence(self) -> tuple[float, int, float]:
        return self.ms, -self.fingers, self.height


def holding_grab(position: JunglePosition, grabs: Sequence[Grab]) -> Grab:
    """The earliest; at the same moment, more fingers; then the lower hand."""
    for index, grab in enumerate(grabs):
        place, seat = ("grabs", index, "player"), Seat(grab.player)
        if grab.player not in position.still_in:
            raise ImpossibleError(place, worded("there is no {seat} in the game", seat=seat))
        if any(earlier.player == grab.player for earlier in grabs[:index]):
            raise ImpossibleError(place, worded("{seat} has grabbed already", seat=seat))
    first, *others = sorted(grabs, key=lambda grab: grab.precedence)
    if others and others[0].precedence == first.precedence:
        tie = "{seats} tie on time and fingers: give the lower hand a smaller height"
        raise ImpossibleError("grabs", worded(tie, seats=Seats((first.player, others[0].player))))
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


def _outcome(position: JunglePosition, cleared: Sequence[int], takes: Takes, following: int, why: Words) -> Outcome:
    """The face-up piles of `cleared` leave the table. They go with the pot to those who take, or else into it."""
    seats = range(len(position.players))
    pot = () if takes else joined(position.pot, *(position.players[seat].face_up for seat in cleared))
    for seat in cleared:
        position = position.with_player(seat, Player(joined(position.players[seat].face_down, takes.get(seat, ()))))
    # Remembered cards may have gone back into a face-down pile.
    position = replace(position, pot=pot, arrow=None, seen=() if takes else position.seen)
    return Outcome(pass_turn(position, following), [size(takes.get(seat, ())) for seat in seats], why)


def takes_everything(position: JunglePosition, seat: int, why: Words) -> Outcome:
    takes = {seat: joined(*(player.face_up for player in position.players), position.pot)}
    return _outcome(position, range(len(position.players)), takes, seat, why)


def _won_duel(position: JunglePosition, holder: int, losers: list[int], give_to: int | None) -> Outcome:
    players, receivers = position.players, losers if give_to is None else [give_to]
    given = _shared_out(joined(players[holder].face_up, position.pot), len(receivers))
    shares = dict(zip(receivers, given, strict=True))
    takes = {seat: joined(players[seat].face_up, shares.get(seat, ())) for seat in losers}
    why = worded(
        "{winner} wins the duel against {losers}, who takes both piles and the pot"
        if len(losers) == 1
        else "{winner} wins the duel against {losers}, who take their own piles; "
        "the winner's and the pot go to {receivers}",
        winner=Seat(holder),
        losers=Seats(tuple(losers)),
        receivers=Seats(tuple(receivers)),
    )
    return _outcome(position, [holder, *losers], takes, receivers[0], why)


def _won_race(position: JunglePosition, holder: int) -> Outcome:
    owners = position.ending_on("inward") if position.arrow == "inward" else []
    for seat in clockwise(holder, len(position.players))[1:]:
        if seat in owners:
            why = worded(
                "{holder} has the totem, and {owner}, whose last card is the inward arrow, "
                "takes every face-up pile and the pot",
                holder=Seat(holder),
                owner=Seat(seat),
            )
            return takes_everything(position, seat, why)
    assert position.open_race
    won = worded(_WON_RACE[position.open_race], holder=Seat(holder))
    return _outcome(position, [holder], {}, holder, won)


def may_choose(position: JunglePosition, seat: int) -> bool:
    """Between its duel and an inward arrow."""
    return position.by_the_book and bool(position.open_race and position.duel_of(seat))


def _losers_to(position: JunglePosition, grab: Grab) -> list[int]:
    """Clockwise from the holder. There are none unless the grab wins a duel."""
    duel = position.duel_of(grab.player)
    if grab.counts_as == "duel" and not duel:
        raise IllegalMoveError("as", worded("{seat} is in no duel", seat=Seat(grab.player)))
    if grab.counts_as == "inward" and not position.open_race:
        raise IllegalMoveError("as", "no inward arrow is in force")
    if grab.counts_as == "inward" and duel and not position.by_the_book:
        raise IllegalMoveError("as", "the duel counts: only the edition asmodee-2010 lets its winner choose")
    if grab.dropped or grab.counts_as == "inward":
        return []
    return [seat for seat in clockwise(grab.player, len(position.players))[1:] if seat in duel]


def _with_other_duels_cancelled(before: JunglePosition, outcome: Outcome) -> Outcome:
    after = outcome.position
    left = [[seat for seat in duel if after.players[seat].top] for duel in before.duels]
    ended = [duel for duel in left if len(duel) > 1]
    if before.arrow != "colour":  # Duels of colours end with their arrow.
        after = replace(after, cancelled=tuple(sorted(set(after.cancelled).union(*ended))))
    told = [worded("the duel of {seats} is cancelled", seats=Seats(tuple(duel))) for duel in ended]
    return Outcome(after, outcome.takes, words.joined("; ", [outcome.why, *told]))


def settle_grab(position: JunglePosition, grab: Grab, give_to: int | None = None) -> Outcome:
    holder, losers = grab.player, _losers_to(position, grab)
    if give_to is not None and give_to not in losers:
        raise IllegalMoveError("give_to", worded("{seat} has not lost a duel to the holder", seat=Seat(give_to)))
    if grab.dropped or holder not in position.may_grab:
        fault = (
            "{holder} dropped the totem, and takes every face-up pile and the pot"
            if grab.dropped
            else "{holder} had no right to grab, and takes every face-up pile and the pot"
        )
        return takes_everything(position, holder, worded(fault, holder=Seat(holder)))
    outcome = _won_duel(position, holder, losers, give_to) if losers else _won_race(position, holder)
    if position.by_the_book and (position.duel_of(holder) or len(position.duels) > 1):
        return _with_other_duels_cancelled(position, outcome)
    return outcome
