"""The kernels that Python calls: each is found or built once, and then called through ctypes."""

import ctypes
import sys
import threading
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

from kibitz.kernels.boundary import Signature
from kibitz.kernels.marks import inner

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

SIDE_MODULE = Path(__file__).with_name("kernels.wasm")  # Where Pyodide finds what `webassembly` made.
_Entry = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)  # It lets other threads run during the call.
_loading = threading.Lock()


class Kernel(Generic[Arguments, Result]):
    """Its annotations are its signature. Other kernels may call it too, and `function` runs it as plain Python."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.function = self.__wrapped__ = inner(function)
        self.entry: Callable[[object], int] | None = None

    @cached_property
    def signature(self) -> Signature:
        return Signature(self.function)

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if keywords:
            raise TypeError(f"the kernel {self.function.__name__} takes its arguments by position")
        words = self.signature.pack(arguments)
        if not self.entry:
            load(self)
        assert self.entry
        if self.entry(ctypes.byref(ctypes.c_char.from_buffer(words))):
            raise IndexError(f"the kernel {self.function.__name__} went out of bounds")
        result: Result = self.signature.unpack(words)
        return result


kernel = Kernel
AnyKernel = Kernel[..., Any]


def load(*kernels: AnyKernel) -> None:
    """Call it before a clock starts, so that no budget pays for loading or compiling."""
    if all(each.entry for each in kernels):
        return
    with _loading:
        unloaded = [each for each in kernels if not each.entry]
        (_load_from_side_module if sys.platform == "emscripten" else _load_for_this_processor)(unloaded)


@cache
def _side_module() -> ctypes.CDLL:
    return ctypes.CDLL(str(SIDE_MODULE))


def _load_from_side_module(kernels: list[AnyKernel]) -> None:
    for each in kernels:
        each.entry = _Entry((each.signature.symbol, _side_module()))


def _load_for_this_processor(kernels: list[AnyKernel]) -> None:
    from kibitz.kernels import caching, processor, waiting

    entries = {each: caching.entry_for(each.signature, processor.description()) for each in kernels}
    codes = {each: caching.stored(entries[each]) for each in kernels}
    missing = [each for each in kernels if not codes[each]]
    for number, each in enumerate(missing, 1):
        with waiting.interrupt_held(), waiting.progress(number, len(missing)):
            from kibitz.kernels.building import object_code

            codes[each] = object_code(each.signature)
            caching.store(entries[each], codes[each])
    for each, code in codes.items():
        each.entry = _Entry(processor.address_of(each.signature.symbol, code))
