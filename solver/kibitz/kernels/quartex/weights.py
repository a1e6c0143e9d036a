"""The Quartex networks, one for each number of players."""

from pathlib import Path
from typing import NamedTuple

from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.quartex.policy import POLICY_SIZE
from kibitz.kernels.quartex.rows import FIRST_STAGE, ROW_COUNT, ROWS_OF_VERSION_2, STAGE_ROWS, STAGES
from kibitz.kernels.structs import Floats
from kibitz.kernels.weights import WeightsFormat, ends_of_banks

FORMAT = WeightsFormat(
    "Quartex",
    3,
    {"weights": (ROW_COUNT, WIDTH), "policy": (POLICY_SIZE,)},
    {"weights": ends_of_banks(FIRST_STAGE, STAGES, STAGE_ROWS, ROWS_OF_VERSION_2)},
)


class Network(NamedTuple):
    weights: Floats
    policy: Floats


def network_file(players: int) -> Path:
    return Path(__file__).with_name(f"weights-{players}.npz")


def network_for(players: int, file: Path | None = None) -> Network:
    return Network(*FORMAT.shared(file or network_file(players), players))
