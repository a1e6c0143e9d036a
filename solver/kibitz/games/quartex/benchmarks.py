"""The benchmark cases for Quartex and for filling shapes."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

from kibitz.games.quartex import counting, hints, reference
from kibitz.games.quartex.filling import fill
from kibitz.games.quartex.planning import best_run
from kibitz.games.quartex.sampling import Playouts
from kibitz.kernels.types import PLAYOUTS
from kibitz.kit.benchmark import Case, Done
from kibitz.kit.engine import Engine
from kibitz.search.query import Query, core_count
from kibitz.search.random_play import random_games
from kibitz.search.simulation import run_games
from kibitz.search.workers import Work
from kibitz_models.deadline import Deadline
from kibitz_models.quartex import rules
from kibitz_models.quartex.fill.problem import FillProblem, read_problem
from kibitz_models.quartex.game import Quartex
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import all_faces

TILES_IN_PLAY = 54
FILL_SECONDS, FILL_SEEDS = 30, 20
LAST_BAG_SECONDS = 3


@cache
def _endgames(tiles: int, count: int) -> list[QuartexPosition]:
    return [reference.random_position(seed, TILES_IN_PLAY - tiles) for seed in range(count)]


@cache
def middle_games() -> list[QuartexPosition]:
    return [reference.random_position(seed, 17 + seed) for seed in range(20)]


def _views() -> list[QuartexPosition]:
    return [rules.view(position, position.to_move or 0) for position in middle_games()[::4]]


def _in_kernel(players: int, seed: int) -> Work:
    return counting.whole_games(players, seed, {}, at_random=True)


def _random_games(random_play: Callable[[int, int], Work], games: int, threads: int, seed: int) -> Done:
    return Done(run_games(random_play(2, seed), 2, games, threads).games)


def _rules_playouts(view: QuartexPosition) -> Done:
    return Done(Engine(Quartex()).advise(view, Query(playouts=1), Deadline()).summary.playouts)


def _kernel_playouts(guided: bool, view: QuartexPosition) -> Done:
    playouts = Playouts(view, rules.moves(view), Query())
    sample = playouts.guided(1) if guided else playouts.greedy()
    return Done(int(sample(np.arange(len(playouts.moves)), 0, 200)[:, PLAYOUTS].sum()))


def _rules_endgame(position: QuartexPosition) -> Done:
    return Done(score=reference.minimax(position, position.to_move or 0))


def _kernel_endgame(position: QuartexPosition) -> Done:
    view = rules.view(position, position.to_move or 0)
    return Done(score=hints.advise(view, Query(playouts=1), Deadline()).moves[0].margin)


def _last_bag_tile(position: QuartexPosition) -> Done:
    """The score is the percentage that are proven in time."""
    hints.warm_up()
    view = rules.view(position, position.to_move or 0)
    found = hints.advise(view, Query(LAST_BAG_SECONDS), Deadline(LAST_BAG_SECONDS))
    return Done(score=100 * (found.summary.status == "proven"))


def _kernel_plan(tiles: int, position: QuartexPosition) -> Done:
    return Done(score=best_run(position, tiles, Deadline()).score)


def _play_cases() -> Iterator[Case]:
    games = partial(Case, "random games", unit="games", inputs=lambda: range(3))
    yield games(name="rules", run=partial(_random_games, partial(random_games, Quartex()), 20, 1))
    yield games(name="kernel", run=partial(_random_games, _in_kernel, 50_000, 1))
    yield games(name="kernel, all cores", run=partial(_random_games, _in_kernel, 50_000 * core_count(), core_count()))
    playouts = partial(Case, "playouts", unit="playouts", inputs=_views)
    yield playouts(name="rules, random", run=_rules_playouts)
    yield playouts(name="kernel, greedy", run=partial(_kernel_playouts, False))
    yield playouts(name="kernel, network", run=partial(_kernel_playouts, True))
    perft = partial(Case, "perft", unit="leaves", inputs=partial(_endgames, 10, 3))
    yield perft(name="rules", run=lambda position: Done(reference.leaves(position, 2)))
    yield perft(name="kernel", run=lambda position: Done(counting.perft(position, 6, Deadline()) or 0))
    short = partial(Case, "endgame, 4 tiles", unit="positions", inputs=partial(_endgames, 4, 10))
    yield short(name="rules", run=_rules_endgame)
    yield short(name="kernel", run=_kernel_endgame)
    yield Case("endgame, 10 tiles", "kernel", "positions", partial(_endgames, 10, 40), _kernel_endgame)
    yield Case(
        "endgame, 1 in the bag", "% proven in 3 s", "positions", partial(_endgames, 11, 40), _last_bag_tile, True
    )
    plans = partial(Case, "plan, 3 tiles", unit="positions", inputs=lambda: middle_games()[::4])
    yield plans(name="rules", run=lambda position: Done(score=reference.best_run(position, 3)))
    yield plans(name="kernel", run=partial(_kernel_plan, 3))
    yield Case("plan, 5 tiles", "kernel", "positions", middle_games, partial(_kernel_plan, 5))


def _fill(problem: FillProblem, seed: int) -> Done:
    return Done(score=fill(problem, seed, Deadline(FILL_SECONDS), counting=False).count)


def _fill_cases() -> Iterator[Case]:
    problems = {
        "11x5": read_problem("11x5", None, [], "flip", False),
        "9x9 torus": read_problem("9x9", all_faces("YRB"), [], "none", True),
        "16x16 torus": read_problem("16x16", all_faces(), [], "none", True),
    }
    for name, problem in problems.items():
        yield Case(f"fill, {name}", "Kibitz", "positions", partial(range, FILL_SEEDS), partial(_fill, problem), True)


CASES = [*_play_cases(), *_fill_cases()]
