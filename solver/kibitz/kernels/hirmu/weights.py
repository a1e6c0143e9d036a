"""The Hirmu networks. One pair serves every deck, mode and number of players."""

from pathlib import Path
from typing import Annotated, NamedTuple

from kibitz.kernels.hirmu.policy import BANK_ROWS, BANKS, FIRST_BANK, POLICY_ROWS, ROWS_OF_VERSION_1
from kibitz.kernels.hirmu.value import VALUE_ROWS
from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.structs import Floats
from kibitz.kernels.weights import WeightsFormat, ends_of_banks

FORMAT = WeightsFormat(
    "Hirmu",
    2,
    {"policy": (POLICY_ROWS, WIDTH), "value": (VALUE_ROWS, WIDTH)},
    {"policy": ends_of_banks(FIRST_BANK, BANKS, BANK_ROWS, ROWS_OF_VERSION_1)},
)
USUAL_FILE = Path(__file__).with_name("weights.npz")
EXPLOITER_FILE = Path(__file__).with_name("exploiter.npz")  # Trained only to beat the usual policy.


Policy = Annotated[Floats, POLICY_ROWS, WIDTH]


class Networks(NamedTuple):
    policy: Policy
    value: Annotated[Floats, VALUE_ROWS, WIDTH]


def networks_in(file: Path | None = None) -> Networks:
    return Networks(*FORMAT.shared(file or USUAL_FILE))
