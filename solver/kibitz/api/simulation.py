"""`simulate`, for Python callers and for requests. Only the first may run a user's code."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import PlainValidator

from kibitz.arena.conditions import Conditions
from kibitz.arena.functions import PlayerFunction
from kibitz.command import Amount, Seconds, Seed, Threads, command
from kibitz.games import kit_named
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz.search.query import core_count
from kibitz.search.shares import Simulation
from kibitz_models.cautions import caution
from kibitz_models.errors import KibitzError, counted, located
from kibitz_models.schema import Json, ListOrText

QUICK = "quick"
Strategy = str | PlayerFunction
# Each is checked as it becomes a player, which says far more than a union of schemas could.
Strategies = Annotated[Strategy | Sequence[Strategy], PlainValidator(lambda given: given)]


def is_quick(strategy: object) -> bool:
    return isinstance(strategy, str) and strategy.casefold() == QUICK


def _by_seat(strategies: Strategy | Sequence[Strategy], conditions: Conditions) -> list[Strategy]:
    listed = list(strategies) if isinstance(strategies, Sequence) and not isinstance(strategies, str) else [strategies]
    if len(listed) not in (1, conditions.players):
        wanted = counted(conditions.players, "player")
        raise KibitzError("strategies", f"give one for all seats, or one for each of the {wanted}, not {len(listed)}")
    if not all(map(is_quick, listed)):
        if not conditions.kit.takes_turns:
            raise KibitzError("strategies", f"{conditions.kit.title} is a race, with no choice of moves")
        if any(map(is_quick, listed)):
            raise KibitzError("strategies", f"{QUICK} plays all the seats: beside other players, use random")
    return listed * (conditions.players // len(listed))


@command
def simulate(
    game: str,
    players: int = 2,
    games: Amount = 1000,
    *,
    options: Json | None = None,
    strategies: Strategies | None = None,
    seconds: Seconds | None = None,
    playouts: Amount | None = None,
    seed: Seed = 0,
    threads: Threads | None = None,
) -> Simulation:
    """Whole games, and each seat's share of the wins. By default, every seat follows the game's network.

    The strategy `quick` is random play in all seats, and the fastest. Any other is an arena player's name or a player
    function: give one for all seats, or a list with one a seat.
    They play on `threads` processes: by default one a core, or only this one if any is a function.
    """
    from kibitz.arena.simulating import simulate_players  # Every request loads this module, and few need these.
    from kibitz.arena.spreading import cluster_for
    from kibitz.search.simulation import run_games

    conditions = Conditions.of(
        game=game, players=players, seconds=seconds, playouts=playouts, seed=seed, options=options
    )
    conditions.check_set_up()
    seated = [] if strategies is None else _by_seat(strategies, conditions)
    if not all(map(is_quick, seated)):
        return simulate_players(conditions, seated, games, cluster_for(seated, threads and min(threads, core_count())))
    if (seconds, playouts) != (None, None):
        caution("a budget in seconds or playouts has no effect without strategies that search")
    with best_so_far_on_interrupt():
        work = conditions.kit.whole_games(players, seed, conditions.options, at_random=bool(seated))
        return run_games(work, players, games, threads or core_count())


@command
def simulate_request(
    game: str,
    players: int = 2,
    games: Amount = 1000,
    *,
    options: Json | None = None,
    strategies: ListOrText | None = None,
    seconds: Seconds | None = None,
    playouts: Amount | None = None,
    seed: Seed = 0,
    threads: Threads | None = None,
) -> Simulation:
    """Whole games: of the game's network, or of built-in `strategies`, one for all seats or one a seat."""
    from kibitz.arena.players import built_in_player, is_users_code, network_file

    kit, names = kit_named(game), [strategies] if isinstance(strategies, str) else strategies or []
    for seat, name in enumerate(names):
        with located("strategies", *([] if isinstance(strategies, str) else [seat])):
            if is_users_code(name) or network_file(name):
                raise KibitzError("", "a request can name only built-in players: it runs no program and reads no file")
            if not is_quick(name):
                built_in_player(name, kit, (QUICK,))
    threads = threads if all(map(is_quick, names)) else 1  # Nor does it start workers.
    return simulate(
        game,
        players,
        games,
        options=options,
        strategies=strategies,
        seconds=seconds,
        playouts=playouts,
        seed=seed,
        threads=threads,
    )
