"""The networks' files. A file is checked here, so that its fault can be told to a user."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kibitz.kernels.structs import Floats
from kibitz_models.errors import UnreadableError
from kibitz_models.places import File
from kibitz_models.saving import write_atomically


def aligned(weights: Floats) -> Floats:
    """A copy whose rows start on cache lines."""
    space = np.empty(weights.size + 16, np.float32)
    start = -space.ctypes.data % 64 // 4
    copy = space[start : start + weights.size].reshape(weights.shape)
    copy[:] = weights
    return copy


@dataclass(frozen=True)
class WeightsFormat:
    """Raise `version` whenever a row changes its meaning, even if the shapes stay."""

    version: int
    shapes: dict[str, tuple[int, ...]]

    def save(self, arrays: Sequence[Floats], path: Path) -> None:
        stored = io.BytesIO()
        halved = {name: array.astype(np.float16) for name, array in zip(self.shapes, arrays, strict=True)}
        np.savez_compressed(stored, allow_pickle=False, version=self.version, **halved)
        write_atomically(path, stored.getvalue())

    def load(self, path: Path) -> list[Floats]:
        def refusal(cause: str) -> UnreadableError:
            advice = "install Kibitz again, or retrain with python -m kibitz.training"
            return UnreadableError(File(path), f"{cause}: {advice}")

        try:
            with np.load(path) as stored:
                version = int(stored.get("version", 1))
                arrays = {name: stored[name].astype(np.float32) for name in self.shapes if version == self.version}
        except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
            raise refusal("cannot be read as a network") from None
        if version != self.version:
            raise refusal(f"holds a network of version {version}, not {self.version}")
        for name, shape in self.shapes.items():
            if arrays[name].shape != shape:
                raise refusal(f"has {name} of the shape {arrays[name].shape}, not {shape}")
            if not np.isfinite(arrays[name]).all():
                raise refusal(f"has {name} that are not finite")
        return [aligned(array) for array in arrays.values()]
