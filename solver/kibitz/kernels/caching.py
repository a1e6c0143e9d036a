"""Keeps compiled kernels on disk, so that they can be neither stale nor damaged."""

import hashlib
import io
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, IndexDataCacheFile, UserProvidedCacheLocator

import kibitz_models

SEAL_BYTES = hashlib.sha256().digest_size


@cache
def cache_folder(package: Path) -> str:
    """A writable folder named after all that a game's kernels are made from, or "" if there is none.

    Numba alone would notice a change only in the file of the outermost function.
    """
    rules = Path(kibitz_models.__file__).parent / package.name
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for folder in (Path(__file__).parent, package, rules):
        for source in sorted(folder.glob("*.py")):
            digest.update(source.read_bytes())
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    for root in (os.environ.get("KIBITZ_CACHE"), os.path.expanduser(f"{user_cache}/kibitz")):
        if root and _can_write(folder := Path(root, f"{package.name}-{digest.hexdigest()[:16]}")):
            return str(folder)
    return ""


def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


class _Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Numba's own takes the folder from a global setting, which other threads and libraries share."""

    def get_cache_path(self) -> str:
        source = Path(self._py_file)
        return os.path.join(cache_folder(source.parent), self.get_suitable_cache_subpath(self._py_file))

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        return cls(function, file)


class _Located(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = [_Locator]


def _is_whole(path: str) -> bool:
    try:
        data = Path(path).read_bytes()
    except OSError:
        return False
    return hashlib.sha256(data[:-SEAL_BYTES]).digest() == data[-SEAL_BYTES:]


class _SealedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Each file ends with its digest, since damaged machine code may load well, and then crash or miscount."""

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[io.BytesIO]:
        yield (content := io.BytesIO())
        with super()._open_for_write(path) as file:
            file.write(content.getvalue() + hashlib.sha256(content.getvalue()).digest())

    def _load_index(self) -> Any:
        return super()._load_index() if _is_whole(self._index_path) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if _is_whole(self._data_path(name)) else None


class KernelCache(FunctionCache):  # type: ignore[misc]
    """A full disk or a damaged file costs a compile, not the answer."""

    _impl_class = _Located

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _SealedFiles(
            self._cache_path, self._impl.filename_base, self._impl.locator.get_source_stamp()
        )

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)
