"""Keeps machine code on disk, so that it can be neither stale, nor damaged, nor for another processor."""

import hashlib
import inspect
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import kibitz_models
from kibitz.kernels.boundary import Signature
from kibitz_models.errors import KibitzError
from kibitz_models.saving import write_atomically

SEAL_BYTES = hashlib.sha256().digest_size


@cache
def _sources_of(package: Path) -> bytes:
    """A digest of all that a game's kernels are made from."""
    digest = hashlib.sha256()
    for folder in (Path(__file__).parent, package, Path(kibitz_models.__file__).parent / package.name):
        for source in sorted(folder.glob("*.py")):
            digest.update(source.read_bytes())
    return digest.digest()


def entry_for(signature: Signature, processor: str) -> Path:
    sources = _sources_of(Path(inspect.getfile(signature.function)).parent)
    key = hashlib.sha256(sources + f"{processor} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode()).hexdigest()[:16]
    return Path(key, f"{signature.symbol}.o")


def _files(entry: Path) -> Iterator[Path]:
    """The places where it may lie, the best first."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    for root in filter(None, (os.environ.get("KIBITZ_CACHE"), os.path.expanduser(f"{user_cache}/kibitz"))):
        yield root / entry


def _sealed(code: bytes, file: Path) -> bytes:
    """Damaged machine code may load well, and then crash or miscount."""
    return code + hashlib.sha256(f"{file.parent.name} {file.name}".encode() + code).digest()


def stored(entry: Path) -> bytes:
    """Empty if there is none that is whole."""
    for file in _files(entry):
        with suppress(OSError):
            if (content := file.read_bytes()) == _sealed(content[:-SEAL_BYTES], file):
                return content[:-SEAL_BYTES]
    return b""


def store(entry: Path, code: bytes) -> None:
    """A full or unwritable disk costs a compile next time, not the answer."""
    for file in _files(entry):
        with suppress(OSError, KibitzError):
            file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(file, _sealed(code, file))
            return


def kept(name: str, sources: Iterable[object], make: Callable[[], bytes]) -> bytes:
    """What `make` gives, which must follow from `sources` alone."""
    entry = Path(hashlib.sha256(repr(list(sources)).encode()).hexdigest()[:16], name)
    if not (content := stored(entry)):
        store(entry, content := make())
    return content
