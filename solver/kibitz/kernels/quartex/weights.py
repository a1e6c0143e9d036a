"""The Quartex networks, one for each number of players."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.quartex.features import ROW_COUNT
from kibitz.kernels.quartex.policy import POLICY_SIZE
from kibitz.kernels.structs import Floats
from kibitz.kernels.weights import WeightsFormat

FORMAT = WeightsFormat(2, {"weights": (ROW_COUNT, WIDTH), "policy": (POLICY_SIZE,)})


class Network(NamedTuple):
    weights: Floats
    policy: Floats


def network_file(players: int) -> Path:
    return Path(__file__).with_name(f"weights-{players}.npz")


@cache
def network_for(players: int) -> Network:
    return Network(*FORMAT.load(network_file(players)))
