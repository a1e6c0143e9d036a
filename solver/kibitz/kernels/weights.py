"""The networks' files. A file is checked here, so that its fault can be told to a user."""

import io
import os
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np

from kibitz.kernels.structs import Floats, Ints
from kibitz_models.errors import UnreadableError
from kibitz_models.files import read_bytes
from kibitz_models.places import File
from kibitz_models.saving import write_atomically

ANY_PLAYERS = 0


def aligned(weights: Floats) -> Floats:
    """A copy whose rows start on cache lines."""
    space = np.empty(weights.size + 16, np.float32)
    start = -space.ctypes.data % 64 // 4
    copy = space[start : start + weights.size].reshape(weights.shape)
    copy[:] = weights
    return copy


def ends_of_banks(first: int, banks: int, rows: int, kept: int) -> Ints:
    """In banks of so many rows, side by side from the `first` on, all but the first `kept` rows of each."""
    return (first + np.arange(banks * rows).reshape(banks, rows)[:, kept:]).ravel()


@dataclass(frozen=True, eq=False)
class WeightsFormat:
    """Raise `version` whenever a row changes its meaning, even if the shapes stay.

    The version before lacks the rows in `added`. They are loaded as zeros, so its networks play as they did.
    """

    game: str
    version: int
    shapes: dict[str, tuple[int, ...]]
    added: dict[str, Ints] = field(default_factory=dict)

    def save(self, arrays: Sequence[Floats], path: Path, players: int = ANY_PLAYERS) -> None:
        stored = io.BytesIO()
        halved = {name: array.astype(np.float16) for name, array in zip(self.shapes, arrays, strict=True)}
        np.savez_compressed(stored, allow_pickle=False, version=self.version, players=players, **halved)
        write_atomically(path, stored.getvalue())

    def load(self, path: Path, players: int = ANY_PLAYERS) -> list[Floats]:
        """A copy of the caller's own. A file that says how many it was trained for must agree with `players`."""
        content = read_bytes(path)
        try:
            with np.load(io.BytesIO(content)) as file:
                version, trained_for = int(file.get("version", 1)), int(file.get("players", ANY_PLAYERS))
                stored = {name: file[name].astype(np.float32) for name in file}
        except (OSError, EOFError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
            raise _refusal(path, "cannot be read as a network") from None
        arrays = self._checked(path, version, stored)
        if players and trained_for not in (players, ANY_PLAYERS):
            raise UnreadableError(File(path), f"was trained for {trained_for} players, not {players}")
        return list(map(aligned, arrays))

    def _checked(self, path: Path, version: int, stored: dict[str, Floats]) -> list[Floats]:
        if stored.keys() - {"version", "players"} != self.shapes.keys():
            raise UnreadableError(File(path), f"does not hold a {self.game} network")
        if version not in (self.version, self.version - bool(self.added)):
            raise _refusal(path, f"holds a network of version {version}, not {self.version}")
        arrays = []
        for name, (rows, *row) in self.shapes.items():
            kept = np.delete(np.arange(rows), self.added.get(name, []) if version < self.version else [])
            if stored[name].shape != (shape := (len(kept), *row)):
                raise _refusal(path, f"has {name} of the shape {stored[name].shape}, not {shape}")
            if not np.isfinite(stored[name]).all():
                raise _refusal(path, f"has {name} that are not finite")
            arrays.append(np.zeros((rows, *row), np.float32))
            arrays[-1][kept] = stored[name]
        return arrays

    def shared(self, path: Path, players: int = ANY_PLAYERS) -> list[Floats]:
        """For searches, which change nothing. The file is read again once it has been replaced."""
        now = path.stat() if os.path.isfile(path) else None
        return _kept(self, path, players, now and (now.st_ino, now.st_mtime_ns, now.st_size))


@lru_cache(maxsize=32)
def _kept(kind: WeightsFormat, path: Path, players: int, _state_of_file: object) -> list[Floats]:
    return kind.load(path, players)


def _refusal(path: Path, cause: str) -> UnreadableError:
    is_ours = path.is_relative_to(Path(__file__).parent)
    remedy = "install Kibitz again" if is_ours else "give a file that python -m kibitz.training wrote"
    return UnreadableError(File(path), f"{cause}: {remedy}")
