"""What crosses into a kernel, as its annotations declare it. ctypes checks nothing, so each argument is checked here.

Every entry is the C function `int entry(int64_t *words)`. The words are the arguments in order, and then room for the
results. A number is one word. A struct is its address. An array is its address and then its shape. A named tuple is its
fields. The entry returns 0, unless it was built with bounds checks and one of them failed.
"""

import inspect
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

import numpy as np

from kibitz.kernels.structs import Layout, Size, layout_of


class Bundle(NamedTuple):
    """A named tuple."""

    kind: type
    parts: dict[str, "Form"]


Form = Layout | Bundle


def _form_of(annotation: Any) -> Form:
    if isinstance(annotation, type) and issubclass(annotation, tuple):
        return Bundle(annotation, {name: _form_of(part) for name, part in inspect.get_annotations(annotation).items()})
    return layout_of(annotation)


def is_number(form: Layout) -> bool:
    return not form.shape and not form.struct


def _codes(form: Form) -> Iterator[str]:
    """Of its words, for the module `struct`."""
    if isinstance(form, Bundle):
        yield from (code for part in form.parts.values() for code in _codes(part))
    else:
        yield "d" if is_number(form) and form.dtype.kind == "f" else "q" * (1 + len(form.shape))


def _wrong_shape(sizes: dict[str, int], wanted: tuple[Size, ...], shape: tuple[int, ...]) -> bool:
    if len(shape) != len(wanted):
        return True
    for size, actual in zip(wanted, shape, strict=False):
        if size is not None and actual != (sizes.setdefault(size, actual) if isinstance(size, str) else size):
            return True
    return False


def _checked(sizes: dict[str, int], name: str, form: Layout, value: object) -> np.ndarray:
    dtype, shape, kind = form
    memory = getattr(value, "memory", None) if kind else value
    if not isinstance(memory, np.ndarray) or memory.dtype != dtype:
        wanted = f"{'an array of ' * bool(shape)}{kind.__name__ if kind else dtype}"
        given = value.dtype if isinstance(value, np.ndarray) else type(value).__name__
        raise TypeError(f"{name} should be {wanted}, not {given}")
    if memory.shape != shape and _wrong_shape(sizes, shape, memory.shape):
        raise TypeError(f"{name} should have the shape {shape}, not {memory.shape}, where the sizes are {sizes}")
    if not memory.flags.carray:
        raise TypeError(f"{name} should be contiguous, aligned and writable")
    return memory


def _add_words(words: list[object], sizes: dict[str, int], forms: dict[str, Form], values: Any) -> None:
    for (name, form), value in zip(forms.items(), values, strict=True):
        if isinstance(form, Bundle):
            if type(value) is not form.kind:
                raise TypeError(f"{name} should be a {form.kind.__name__}, not a {type(value).__name__}")
            _add_words(words, sizes, form.parts, value)
        elif form.shape or form.struct:
            memory = _checked(sizes, name, form, value)
            words += (memory.ctypes.data, *memory.shape)
        else:
            words.append(value)


class Signature:
    """A kernel returns nothing, a number, or a tuple of numbers."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.symbol = f"{function.__module__}.{function.__name__}".replace(".", "_")
        declared = inspect.get_annotations(function)
        returned = declared["return"]
        self.parameters = {name: _form_of(declared[name]) for name in inspect.signature(function).parameters}
        self.results = [layout_of(part) for part in (() if returned is None else get_args(returned) or [returned])]
        self._words_in = struct.Struct("<" + "".join(c for form in self.parameters.values() for c in _codes(form)))
        self._words_out = struct.Struct("<" + "".join(code for form in self.results for code in _codes(form)))

    def pack(self, arguments: Sequence[object]) -> bytearray:
        words: list[object] = []
        try:
            _add_words(words, {}, self.parameters, arguments)
            return bytearray(self._words_in.pack(*words) + bytes(self._words_out.size))
        except (TypeError, ValueError, struct.error) as error:
            raise TypeError(f"the kernel {self.function.__name__}: {error}") from None

    def unpack(self, words: bytearray) -> Any:
        results = self._words_out.unpack_from(words, self._words_in.size)
        return results if len(results) > 1 else results[0] if results else None
