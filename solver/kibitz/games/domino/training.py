"""Trains a domino value network by self-play."""

import numpy as np

from kibitz.kernels.domino import features as rows
from kibitz.kernels.domino.judging import new_judge
from kibitz.kernels.domino.rules import State, pack
from kibitz.kernels.domino.self_play import MOST_TURNS, self_play
from kibitz.kernels.domino.weights import FORMAT
from kibitz.kernels.learning import Learner, Turn
from kibitz.kernels.structs import Floats
from kibitz.kernels.types import Batch
from kibitz.search.learning import GAMES_A_STEP, descend, random_rows
from kibitz.search.lessons import Lesson
from kibitz_models.domino.rules import undealt

RATE = 2e-3


def train(lesson: Lesson) -> None:
    random = np.random.default_rng(lesson.seed)
    untrained = random_rows(random, rows.ROW_COUNT, 0.08, rows.FIRST_STAGE, rows.STAGES, rows.STAGE_ROWS)
    [weights] = FORMAT.load(lesson.start) if lesson.start else [untrained]
    root, judge, turns = pack(undealt(lesson.players)), new_judge(weights), Turn.array(MOST_TURNS)
    pulls = np.zeros(len(weights))

    def play(gradients: tuple[Floats, ...], seed: int, _done: float) -> int:
        return self_play(
            root, State(), Batch(seed, 0, GAMES_A_STEP), judge, Learner(weights, gradients[0], pulls), turns
        )

    descend([weights], play, lesson.rounds, RATE, random)
    FORMAT.save([weights], lesson.out, lesson.players)
