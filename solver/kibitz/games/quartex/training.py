"""Trains a Quartex value network and its policy by self-play."""

import numpy as np

from kibitz.kernels.network import Inputs
from kibitz.kernels.quartex import features as rows
from kibitz.kernels.quartex.judging import Judge
from kibitz.kernels.quartex.packing import pack
from kibitz.kernels.quartex.policy import POLICY_SIZE
from kibitz.kernels.quartex.self_play import Notebook, self_play
from kibitz.kernels.quartex.weights import FORMAT
from kibitz.kernels.structs import Floats
from kibitz.kernels.types import Batch
from kibitz.search.learning import GAMES_A_STEP, descend, random_rows
from kibitz.search.lessons import Lesson
from kibitz_models.quartex.rules import undealt

RATE = 2e-3
FIRST_POLICY_RATE, LAST_POLICY_RATE = 0.1, 0.005


def _untrained(random: np.random.Generator) -> list[Floats]:
    weights = random_rows(random, rows.ROW_COUNT, 0.02, rows.FIRST_STAGE, rows.STAGES, rows.STAGE_ROWS)
    stages = weights[rows.FIRST_STAGE : rows.UNSEEN_SHOWING].reshape(rows.STAGES, rows.STAGE_ROWS, -1)
    stages[:, [rows.LEAD, rows.OUTPUTS, rows.OUTPUTS + 1]] *= 10
    weights[rows.SYMBOL_CLOCK :] = 0.1
    return [weights, np.zeros(POLICY_SIZE, np.float32)]


def train(lesson: Lesson) -> None:
    random = np.random.default_rng(lesson.seed)
    weights, policy = FORMAT.load(lesson.start) if lesson.start else _untrained(random)
    root, judge, notebook = pack(undealt(lesson.players)), Judge(weights, policy, Inputs()), Notebook()

    def play(gradients: tuple[Floats, ...], seed: int, done: float) -> int:
        policy_rate = FIRST_POLICY_RATE * (1 - done) + LAST_POLICY_RATE
        return self_play(root, Batch(seed, 0, GAMES_A_STEP), judge, gradients[0], policy_rate, notebook)

    descend([weights], play, lesson.rounds, RATE, random)
    FORMAT.save([weights, policy], lesson.out)
