"""A simulation with a chosen player in each seat, on the readable rules."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial

import numpy as np

from kibitz.arena.conditions import Conditions
from kibitz.arena.functions import BotInterrupt
from kibitz.arena.players import Entrant, make_player
from kibitz.arena.spreading import sent_to, spread
from kibitz.arena.table import play_game
from kibitz.batch.pool import Cluster
from kibitz.kernels.structs import Ints
from kibitz.search.interrupts import ending_on_interrupt
from kibitz.search.shares import Simulation
from kibitz.search.simulation import simulation_of, sums_of_game
from kibitz_models.cautions import caution
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.errors import KibitzError, located
from kibitz_models.progress import report_progress


def _play(conditions: Conditions, entrants: Sequence[Entrant], deal: int) -> Ints:
    seated = [make_player(own, conditions, seat) for seat, own in enumerate(entrants)]
    played = play_game(conditions, seated, deal)
    record = played.record
    if played.forfeit:  # Counted as a loss, it would pass for an effect of the seat or the rule.
        raise KibitzError("strategies", f"in game {deal + 1}, seat {record.position.to_move} {played.forfeit}")
    return sums_of_game(record.totals, len(record.deals[0].steps))


def simulate_players(conditions: Conditions, entrants: Sequence[Entrant], games: int, cluster: Cluster) -> Simulation:
    """A request to stop drops the game under way, and raises `OutOfTimeError` if that was the first."""
    sent = []
    for seat, entrant in enumerate(entrants):
        with located("strategies", *([seat] if any(other is not entrant for other in entrants) else [])):
            make_player(entrant, conditions)
            sent.append(sent_to(cluster, entrant))
    sums, done, clock = np.zeros(len(entrants) + 1, np.int64), 0, Deadline()
    jobs = (partial(_play, conditions, sent, deal) for deal in range(games))
    try:
        with suppress(OutOfTimeError), ending_on_interrupt(), closing(spread(jobs, conditions.kit, cluster)) as results:
            for result in results:
                sums, done = sums + result, done + 1
                report_progress(done, games, "games")
                clock.check()
    except KeyboardInterrupt as stop:
        if isinstance(stop, BotInterrupt):
            caution(stop.about(f"the strategy of seat {entrants.index(stop.entrant)}"))
    if not done:
        raise OutOfTimeError
    return simulation_of(done, sums, clock.elapsed)
