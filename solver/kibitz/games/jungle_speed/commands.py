"""The commands for Jungle Speed alone."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from kibitz.command import Amount, Route, Seed, Threads, always, command
from kibitz.games.jungle_speed.answers import ReactionSimulation
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz.search.query import core_count
from kibitz_models.errors import ImpossibleError, located
from kibitz_models.game import check_seats
from kibitz_models.jungle_speed import notation
from kibitz_models.jungle_speed.last_arrows import settle_last_arrows
from kibitz_models.jungle_speed.referee import Grab, holding_grab, may_choose, pass_turn, settle_grab
from kibitz_models.jungle_speed.table import SEATS, JunglePosition, OpenRace
from kibitz_models.pieces import size
from kibitz_models.schema import Count, Json, in_lower_case
from kibitz_models.words import Seats, Words, joined, plain, worded

NOBODY_GRABBED = "nobody grabbed"
_MAY_RACE = {
    OpenRace.INWARD_ARROW: "{seats} may grab, as an inward arrow is up",
    OpenRace.ONE_COLOUR: "{seats} may grab, as all three top cards have one colour",
    OpenRace.NO_FLIP: "{seats} may grab, as nobody can flip",
}


@dataclass(frozen=True)
class GrabVerdict:
    """`takes` counts the cards each seat picks up, `pot` what is left in it, and `next` is who flips.

    `may_choose` has the seats whose grab may count as their duel or as the inward arrow.
    """

    may_grab: list[int]
    holder: int | None
    takes: list[int]
    pot: int
    next: int | None
    why: str
    may_choose: list[int] | None = None


def _who_may_grab(position: JunglePosition) -> Words:
    if not position.may_grab:
        return ("nobody may grab",)
    if position.open_race:
        return worded(_MAY_RACE[position.open_race], seats=Seats(tuple(position.may_grab)))
    return joined("; ", (worded("{seats} may grab, in a duel", seats=Seats(tuple(duel))) for duel in position.duels))


def ruling(
    players: list[Json],
    grabs: list[Json] | None,
    pot: int,
    arrow: str | None,
    give_to: int | None,
    options: Json | None,
    cancelled: list[int] | None,
) -> tuple[GrabVerdict, Words]:
    """The verdict, and the words that its `why` is written from. Until someone grabs, they say who may."""
    with located("options"):
        set_up = notation.Options.read(options or {}).model_dump()
    seats = [{"face_down": 1} | in_lower_case(player) for player in players]
    table = {"players": seats, "pot": pot, "arrow": arrow, "cancelled": cancelled or []}
    form = notation.JungleSchema.read(set_up | table | {"game": "", "to_move": 0})
    position = notation.read_table(form, seats_for_deck=SEATS[-1])  # A table may have kept its colour arrows.
    racers = []
    for index, grab in enumerate(grabs or []):
        with located("grabs", index):
            racers.append(Grab.read(grab))
    if (last := settle_last_arrows(position)).why:  # It is settled before anyone can grab.
        after = last.position if any(last.takes) else pass_turn(last.position, position.ending_on("outward")[0])
        return GrabVerdict(after.may_grab, None, last.takes, size(after.pot), after.to_move, plain(last.why)), last.why
    choosers = [seat for seat in position.may_grab if may_choose(position, seat)] or None
    if not racers:
        verdict = GrabVerdict(position.may_grab, None, [0] * len(players), pot, None, NOBODY_GRABBED, choosers)
        return verdict, _who_may_grab(position)
    holder = holding_grab(position, racers)
    outcome = settle_grab(position, holder, give_to)
    after, why = outcome.position, outcome.why
    left = size(after.pot)
    return GrabVerdict(position.may_grab, holder.player, outcome.takes, left, after.to_move, plain(why), choosers), why


@command
def judge_jungle_speed(
    players: list[Json],
    grabs: list[Json] | None = None,
    *,
    pot: Count = 0,
    arrow: str | None = None,
    give_to: Count | None = None,
    options: Json | None = None,
    cancelled: list[Count] | None = None,
) -> GrabVerdict:
    """Who holds the totem, and who takes which cards. A player with no `face_down` is taken to have some."""
    verdict, _ = ruling(players, grabs, pot, arrow, give_to, options, cancelled)
    return verdict


@command
def simulate_jungle_speed(
    players: int | None = None,
    games: Amount = 1000,
    *,
    reaction_ms: list[Annotated[float, Field(ge=1, le=60_000)]] | None = None,
    error_rates: list[Annotated[float, Field(ge=0, le=1)]] | None = None,
    options: Json | None = None,
    seed: Seed = 0,
    threads: Threads | None = None,
) -> ReactionSimulation:
    """Games between players with these median reaction times, who fall for this share of look-alikes."""
    from kibitz.games.jungle_speed import counting

    count = len(reaction_ms or error_rates or range(2)) if players is None else players
    check_seats(count, SEATS)
    for name, values in (("reaction_ms", reaction_ms), ("error_rates", error_rates)):
        if values is not None and len(values) != count:
            raise ImpossibleError(name, f"give one for each of the {count} players")
    with located("options"):
        form = notation.Options.read(options or {})
    party = counting.Party(
        form.undealt(count),
        reaction_ms or [counting.USUAL_REACTION_MS] * count,
        error_rates or [counting.USUAL_ERROR_RATE] * count,
    )
    with best_so_far_on_interrupt():
        return counting.study(party, games, seed, threads or core_count())


ROUTES = [
    Route("simulate", simulate_jungle_speed, game="jungle-speed"),
    Route("judge", judge_jungle_speed, game="jungle-speed", is_quick=always),
]
EXAMPLES: dict[str, Json] = {
    "simulate": {"game": "jungle-speed", "reaction_ms": [400, 480], "games": 200},
    "judge": {"game": "jungle-speed", "players": [{"top": "7R"}, {"top": "7G"}], "grabs": [{"player": 1}]},
}
