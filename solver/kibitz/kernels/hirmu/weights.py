"""The Hirmu networks. One pair serves every deck, mode and number of players."""

from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

from kibitz.kernels.hirmu.policy import POLICY_ROWS
from kibitz.kernels.hirmu.value import VALUE_ROWS
from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.structs import Floats
from kibitz.kernels.weights import WeightsFormat

FORMAT = WeightsFormat(1, {"policy": (POLICY_ROWS, WIDTH), "value": (VALUE_ROWS, WIDTH)})
USUAL_FILE = Path(__file__).with_name("weights.npz")
EXPLOITER_FILE = Path(__file__).with_name("exploiter.npz")  # Trained only to beat the usual policy.


Policy = Annotated[Floats, POLICY_ROWS, WIDTH]


class Networks(NamedTuple):
    policy: Policy
    value: Annotated[Floats, VALUE_ROWS, WIDTH]


@cache
def networks_in(path: Path = USUAL_FILE) -> Networks:
    return Networks(*FORMAT.load(path))
