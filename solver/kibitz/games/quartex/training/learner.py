"""The value network in NumPy, with its gradient and the Adam optimiser."""

import numpy as np
from scipy import sparse, special

from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.quartex import features as rows
from kibitz.kernels.quartex.network import MARGIN_SCALE
from kibitz.kernels.quartex.self_play import MAX_ROWS
from kibitz.kernels.quartex.weights import aligned
from kibitz.kernels.types import Floats, Records

_MIXING = slice(rows.MIXING, rows.MIXING + WIDTH)


def random_weights(random: np.random.Generator) -> Floats:
    weights = random.normal(0, 0.02, (rows.ROW_COUNT, WIDTH)).astype(np.float32)
    weights[_MIXING] *= 6
    stages = weights[: rows.STAGES * rows.STAGE_ROWS].reshape(rows.STAGES, rows.STAGE_ROWS, WIDTH)
    stages[0, rows.LEAD] *= 10
    stages[0, [rows.WIN_OUTPUT, rows.MARGIN_OUTPUT]] *= 10
    stages[1:] = stages[0]  # Stages that start alike give their units the same meanings.
    weights[rows.SYMBOL_CLOCK : rows.MIXING] = 0.1
    return aligned(weights)


class Batch:
    """The network's pass over some examples."""

    def __init__(self, weights: Floats, examples: Records) -> None:
        self._weights, self._examples = weights, examples
        counts = examples["counts"]
        used = examples["rows"][np.arange(MAX_ROWS) < counts.sum(axis=1)[:, None]].astype(np.int32)
        starts = np.concatenate([[0], counts.cumsum(dtype=np.int32)])
        self._inputs = sparse.csr_array(
            (np.ones(len(used), np.float32), used, starts), shape=(counts.size, rows.ROW_COUNT)
        )
        self._base = examples["stage"].astype(np.int64) * rows.STAGE_ROWS
        self._lead = examples["lead"][:, None] * np.float32(rows.LEAD_SCALE)
        self._sums = (self._inputs @ weights).reshape(len(examples), rows.LISTS, WIDTH)
        self._symbols = np.maximum(self._sums[:, : rows.WHOLE], 0).sum(axis=1)
        whole = self._sums[:, rows.WHOLE] + self._lead * weights[self._base + rows.LEAD]
        self._whole = np.maximum(whole + self._symbols @ weights[_MIXING], 0)
        self.win = special.expit((self._whole * weights[self._base + rows.WIN_OUTPUT]).sum(axis=1))
        self.margin = (self._whole * weights[self._base + rows.MARGIN_OUTPUT]).sum(axis=1) * MARGIN_SCALE

    def gradient(self) -> Floats:
        """Of the mean of: cross-entropy on the win, plus half the squared error of the scaled margin."""
        weights, base, size = self._weights, self._base, len(self._examples)
        win_error = (self.win - self._examples["win"])[:, None]
        margin_error = (self.margin - self._examples["margin"])[:, None] / MARGIN_SCALE
        whole = win_error * weights[base + rows.WIN_OUTPUT] + margin_error * weights[base + rows.MARGIN_OUTPUT]
        whole *= self._whole > 0
        sums = (whole @ weights[_MIXING].T)[:, None] * (self._sums > 0)
        sums[:, rows.WHOLE] = whole
        gradient: Floats = self._inputs.T @ sums.reshape(-1, WIDTH)
        gradient[_MIXING] = self._symbols.T @ whole
        stages = np.arange(rows.STAGES) * rows.STAGE_ROWS
        in_stage = (stages[:, None] == base).astype(np.float32)
        gradient[stages + rows.LEAD] = in_stage @ (whole * self._lead)
        gradient[stages + rows.WIN_OUTPUT] = in_stage @ (win_error * self._whole)
        gradient[stages + rows.MARGIN_OUTPUT] = in_stage @ (margin_error * self._whole)
        gradient /= size
        return gradient


class Adam:
    def __init__(self, weights: Floats) -> None:
        self._weights = weights
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._steps = 0

    def step(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        gradient += 1e-6 * self._weights  # Draws the rows of rare features towards zero.
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.002 * (gradient * gradient + 1e-12 - self._square)
        unbiased = (1 - 0.998**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self._weights -= rate * unbiased * self._mean / (np.sqrt(self._square) + 1e-6)
