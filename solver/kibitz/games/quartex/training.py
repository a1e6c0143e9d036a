"""Trains a Quartex value network and its policy by self-play, and then also on what the search finds."""

from functools import partial

import numpy as np

from kibitz.batch.pool import Cluster, results_of
from kibitz.games.quartex.searched_games import searched_game
from kibitz.kernels.learning import Learner
from kibitz.kernels.network import Inputs
from kibitz.kernels.quartex import rows
from kibitz.kernels.quartex.judging import Judge
from kibitz.kernels.quartex.packing import pack
from kibitz.kernels.quartex.policy import POLICY_SIZE
from kibitz.kernels.quartex.self_play import Notebook, self_play
from kibitz.kernels.quartex.study import Desk, SearchedGame, study
from kibitz.kernels.quartex.weights import FORMAT
from kibitz.kernels.structs import Array, Floats
from kibitz.kernels.types import Batch
from kibitz.search.learning import GAMES_A_STEP, descend, random_rows
from kibitz.search.lessons import Lesson
from kibitz_models.quartex.rules import undealt

RATE = 2e-3
FIRST_POLICY_RATE, LAST_POLICY_RATE = 0.1, 0.005
# The search plays once the network is nearly trained. A searched game costs as much as 200 of the network's own.
SEARCHED_FROM, SEARCHED_A_ROUND, STUDIED_A_STEP = 0.7, 2, 5


def _untrained(random: np.random.Generator) -> list[Floats]:
    weights = random_rows(random, rows.ROW_COUNT, 0.02, rows.FIRST_STAGE, rows.STAGES, rows.STAGE_ROWS)
    stages = weights[rows.FIRST_STAGE : rows.UNSEEN_SHOWING].reshape(rows.STAGES, rows.STAGE_ROWS, -1)
    stages[:, [rows.LEAD, rows.OUTPUTS, rows.OUTPUTS + 1]] *= 10
    weights[rows.SYMBOL_CLOCK :] = 0.1
    return [weights, np.zeros(POLICY_SIZE, np.float32)]


def _searched_games(lesson: Lesson, random: np.random.Generator) -> Array[SearchedGame]:
    """By the network that has been saved so far."""
    seeds = random.integers(2**62, size=SEARCHED_A_ROUND * lesson.rounds).tolist()
    print(f"the search plays {len(seeds):,} games", flush=True)
    played = results_of(
        partial(searched_game, lesson.players, lesson.out.absolute()), seeds, Cluster(), imports_script=False
    )
    return SearchedGame.joined(list(map(SearchedGame.at, played)))


def train(lesson: Lesson) -> None:
    random = np.random.default_rng(lesson.seed)
    weights, policy = FORMAT.load(lesson.start) if lesson.start else _untrained(random)
    root, judge, notebook, desk = pack(undealt(lesson.players)), Judge(weights, policy, Inputs()), Notebook(), Desk()
    pulls, searched = np.zeros(len(weights)), SearchedGame.array(0)

    def play(gradients: tuple[Floats, ...], seed: int, done: float) -> int:
        nonlocal searched
        if done > SEARCHED_FROM:
            if not searched:
                FORMAT.save([weights, policy], lesson.out, lesson.players)
                searched = _searched_games(lesson, random)
            study(
                root, searched[random.integers(len(searched), size=STUDIED_A_STEP).tolist()], judge, gradients[0], desk
            )
        learner, policy_rate = Learner(weights, gradients[0], pulls), FIRST_POLICY_RATE * (1 - done) + LAST_POLICY_RATE
        return self_play(root, Batch(seed, 0, GAMES_A_STEP), judge, learner, policy_rate, notebook)

    descend([weights], play, lesson.rounds, RATE, random)
    FORMAT.save([weights, policy], lesson.out, lesson.players)
