"""The value network's files. Kernels check no bounds, so a file is checked here before any of them sees it."""

import io
import zipfile
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.quartex.features import ROW_COUNT
from kibitz.kernels.quartex.layout import TILE_COUNT
from kibitz.kernels.types import Floats
from kibitz_models.errors import UnreadableError
from kibitz_models.files import write_atomically
from kibitz_models.places import File

VERSION = 1  # Raise it whenever a row changes its meaning, even if the shapes stay.
SHAPES = {"weights": (ROW_COUNT, WIDTH), "corrections": (TILE_COUNT + 1, 3)}


class Network(NamedTuple):
    weights: Floats
    corrections: Floats  # By bag size: a slope and a shift for the log-odds, and a shift for the margin.


def aligned(weights: Floats) -> Floats:
    """A copy whose rows start on cache lines."""
    space = np.empty(weights.size + 16, np.float32)
    start = -space.ctypes.data % 64 // 4
    copy = space[start : start + weights.size].reshape(weights.shape)
    copy[:] = weights
    return copy


def network_file(players: int) -> Path:
    return Path(__file__).with_name(f"weights-{players}.npz")


def save_network(network: Network, path: Path) -> None:
    stored = io.BytesIO()
    np.savez_compressed(
        stored, version=VERSION, weights=network.weights.astype(np.float16), corrections=network.corrections
    )
    write_atomically(path, stored.getvalue())


def load_network(path: Path) -> Network:
    def refusal(cause: str) -> UnreadableError:
        return UnreadableError(File(path), f"{cause}: install Kibitz again, or retrain with python -m kibitz.training")

    try:
        with np.load(path) as stored:
            version = int(stored.get("version", 1))
            arrays = {name: stored[name].astype(np.float32) for name in SHAPES}
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
        raise refusal("cannot be read as a network") from None
    if version != VERSION:
        raise refusal(f"holds a network of version {version}, not {VERSION}")
    for name, shape in SHAPES.items():
        if arrays[name].shape != shape:
            raise refusal(f"has {name} of the shape {arrays[name].shape}, not {shape}")
        if not np.isfinite(arrays[name]).all():
            raise refusal(f"has {name} that are not finite")
    return Network(aligned(arrays["weights"]), arrays["corrections"])


@cache
def network_for(players: int) -> Network:
    return load_network(network_file(players))
