"""Every benchmark case. Within a group all cases do the same work, and the first is the baseline."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from kibitz.bench import reference
from kibitz.bench.mip import mip_score
from kibitz.kernels.domino.scoring import best_scores, pack_hand
from kibitz.kernels.types import PLAYOUTS
from kibitz.puzzles.catalogue import KINDS, generate
from kibitz.puzzles.kind import GRADES, Grade
from kibitz.search import generic
from kibitz.search.engines import find_hint
from kibitz.search.filling import fill
from kibitz.search.quartex import counting
from kibitz.search.quartex.sampling import Playouts
from kibitz.search.query import Query, core_count
from kibitz.search.simulation import run_games
from kibitz_models.deadline import Deadline
from kibitz_models.domino.partition import best_grouping
from kibitz_models.domino.scoring import STANDARD, ScoreTable, largest_suit_first
from kibitz_models.domino.tiles import Domino, full_set
from kibitz_models.fill.model import FillModel
from kibitz_models.fill.problem import FillProblem, read_problem
from kibitz_models.quartex import rules
from kibitz_models.quartex.game import Quartex
from kibitz_models.quartex.plan import best_plan
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import all_faces

# The standard table, and ten points for each tile past the seventh.
WIDE_TABLE = ScoreTable((*STANDARD.groups, *range(80, 140, 10)))
TILES_IN_PLAY = 54
PLAIN_FILL_LIMIT = 30
HAND_REPEATS = 200  # The kernel is too quick to time on one hand.


class Done(NamedTuple):
    amount: int = 1
    score: float | None = None


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    unit: str
    inputs: Callable[[], Sequence[Any]]
    run: Callable[[Any], Done]
    long: bool = False  # It takes minutes, so it runs only when asked for by name.


@cache
def _middle_games() -> list[QuartexPosition]:
    return [reference.random_position(seed, 17 + seed) for seed in range(20)]


@cache
def _endgames(tiles: int, count: int) -> list[QuartexPosition]:
    return [reference.random_position(seed, TILES_IN_PLAY - tiles) for seed in range(count)]


def _views() -> list[QuartexPosition]:
    return [rules.view(position, position.to_move or 0) for position in _middle_games()[::4]]


def _hands(highest: int) -> list[list[Domino]]:
    tiles, chooser = full_set(highest), random.Random(highest)
    return [sorted(chooser.sample(tiles, len(tiles) // 2)) for _ in range(40 if highest == 6 else 8)]


def _random_games(player: Any, games: int, threads: int, seed: int) -> Done:
    return Done(run_games(player.random_play(Quartex(), 2, seed), 2, games, threads).games)


def _rules_playouts(view: QuartexPosition) -> Done:
    return Done(generic.hint(view, Query(playouts=1), Deadline()).playouts)


def _kernel_playouts(guided: bool, view: QuartexPosition) -> Done:
    playouts = Playouts(view, rules.moves(view), seed=0)
    sample = playouts.guided(1) if guided else playouts.greedy()
    return Done(int(sample(np.arange(len(playouts.moves)), 0, 200)[:, PLAYOUTS].sum()))


def _rules_endgame(position: QuartexPosition) -> Done:
    return Done(score=reference.minimax(position, position.to_move or 0))


def _kernel_endgame(position: QuartexPosition) -> Done:
    view = rules.view(position, position.to_move or 0)
    return Done(score=find_hint(view, Query(playouts=1)).moves[0].margin)


def _plan(tiles: int, position: QuartexPosition) -> Done:
    return Done(score=best_plan(position, tiles, Deadline()).score)


def _kernel_grouping(hands: list[list[Domino]]) -> Done:
    packed = np.tile([pack_hand(hand) for hand in hands], HAND_REPEATS)
    return Done(len(packed), float(best_scores(packed).mean()))


def _quartex_cases() -> Iterator[Case]:
    games = partial(Case, "random games", unit="games", inputs=lambda: range(3))
    yield games(name="rules", run=partial(_random_games, generic, 20, 1))
    yield games(name="kernel", run=partial(_random_games, counting, 50_000, 1))
    yield games(name="kernel, all cores", run=partial(_random_games, counting, 50_000 * core_count(), core_count()))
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
    plans = partial(Case, "plan, 3 tiles", unit="positions", inputs=lambda: _middle_games()[::4])
    yield plans(name="rules", run=lambda position: Done(score=reference.best_run(position, 3)))
    yield plans(name="CP-SAT", run=partial(_plan, 3))
    yield Case("plan, 5 tiles", "CP-SAT", "positions", _middle_games, partial(_plan, 5))


def _domino_cases() -> Iterator[Case]:
    for highest in (6, 9, 12):
        grouping = partial(Case, f"grouping, double-{highest}", unit="hands", inputs=partial(_hands, highest))
        yield grouping(name="CP-SAT", run=lambda hand: Done(score=best_grouping(hand, WIDE_TABLE).grouping.score))
        yield grouping(name="SCIP", run=lambda hand: Done(score=mip_score(hand, WIDE_TABLE)))
        yield grouping(name="greedy", run=lambda hand: Done(score=largest_suit_first(hand, WIDE_TABLE).score))
        if highest == 6:
            yield grouping(name="kernel", inputs=lambda: [_hands(6)], run=_kernel_grouping)


def _plain_fill(problem: FillProblem, seed: int) -> Done:
    """CP-SAT alone, on one core. A run that reaches the limit counts as the limit."""
    deadline = Deadline(PLAIN_FILL_LIMIT)
    return Done(score=FillModel(problem, deadline).search(deadline, 1, random_seed=seed).count)


def _fill(problem: FillProblem, seed: int) -> Done:
    return Done(score=fill(problem, seed, Deadline(PLAIN_FILL_LIMIT), counting=False).count)


def _puzzle(kind: str, grade: Grade, seed: int) -> Done:
    generate(KINDS[kind], grade, seed)
    return Done()


def _puzzle_cases() -> Iterator[Case]:
    problems = {
        "11x5": read_problem("11x5", None, [], "flip", False),
        "9x9 torus": read_problem("9x9", all_faces("YRB"), [], "none", True),
        "16x16 torus": read_problem("16x16", all_faces(), [], "none", True),
    }
    for name, problem in problems.items():
        filling = partial(Case, f"fill, {name}", unit="positions", inputs=lambda: range(5), long=True)
        if name != "16x16 torus":
            yield filling(name="CP-SAT", run=partial(_plain_fill, problem))
        yield filling(name="Kibitz", run=partial(_fill, problem))
    for kind in KINDS:
        for grade in GRADES:
            yield Case(
                f"puzzles, {kind}",
                grade,
                "positions",
                lambda: range(15),
                partial(_puzzle, kind, grade),
                long=True,
            )


CASES = (*_quartex_cases(), *_domino_cases(), *_puzzle_cases())
