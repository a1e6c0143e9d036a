"""Numba set-up: the decorators, and the notice of a first compile."""

import inspect
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from kibitz.kernels.caching import KernelCache, cache_folder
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


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep the machine code on disk."""
    compiled: Any = _for_kernels(function)
    if cache_folder(Path(inspect.getfile(function)).parent):
        compiled._cache = KernelCache(function)
    return cast(F, compiled)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, compiling: Any) -> None:
        if not self.given and compiling.data["dispatcher"].py_func.__module__.startswith(__package__):
            self.given = True
            _log.warning("Compiling the search for this machine. This is done once, and takes up to half a minute.")

    def on_end(self, compiled: Any) -> None:
        """Nothing more to say."""


event.register("numba:compile", _CompileNotice())
