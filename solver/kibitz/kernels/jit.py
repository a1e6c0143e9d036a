"""Numba set-up: the decorators, a cache that cannot go stale, and the notice of a first compile."""

import hashlib
import inspect
import logging
import os
import pickle
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache

import kibitz_models
from kibitz.kernels.deferring import DeferringCompiler

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without Numba's reference counting.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_log = logging.getLogger("kibitz")


def _for_kernels(function: F, **options: object) -> F:
    """Numba would compile a function again for each constant that it is called with."""
    compiled = numba.njit(function, **options, **_OPTIONS)
    typed = compiled.get_call_template
    compiled.get_call_template = lambda args, keywords: typed(tuple(map(numba.types.unliteral, args)), keywords)
    return cast(F, compiled)


def inner(function: F) -> F:
    """Compile a function that only other kernels call."""
    return _for_kernels(function, no_cpython_wrapper=True, pipeline_class=DeferringCompiler)


def inlined(function: F) -> F:
    """Like `inner`, for a function so hot that the call itself would show."""
    return _for_kernels(function, no_cpython_wrapper=True, pipeline_class=DeferringCompiler, forceinline=True)


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A full disk or a damaged file costs a compile, not the answer."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep the machine code on disk."""
    folder = _cache_folder(Path(inspect.getfile(function)).parent)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
    try:
        compiled: Any = _for_kernels(function)
        if folder:
            compiled._cache = _ForgivingCache(function)
        return cast(F, compiled)
    finally:
        numba.config.CACHE_DIR = usual


@cache
def _cache_folder(package: Path) -> str:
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


class _CompileNotice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, compiling: Any) -> None:
        if not self.given and compiling.data["dispatcher"].py_func.__module__.startswith(__package__):
            self.given = True
            _log.warning("Compiling the search for this machine. This is done once, and takes up to half a minute.")

    def on_end(self, compiled: Any) -> None:
        """Nothing more to say."""


event.register("numba:compile", _CompileNotice())
