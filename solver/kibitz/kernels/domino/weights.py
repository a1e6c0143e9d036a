"""The domino networks, one for each number of players."""

from pathlib import Path

from kibitz.kernels.domino.features import ROW_COUNT
from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.structs import Floats
from kibitz.kernels.weights import WeightsFormat

FORMAT = WeightsFormat("domino", 1, {"weights": (ROW_COUNT, WIDTH)})


def network_file(players: int) -> Path:
    return Path(__file__).with_name(f"weights-{players}.npz")


def network_for(players: int, file: Path | None = None) -> Floats:
    [weights] = FORMAT.shared(file or network_file(players), players)
    return weights
