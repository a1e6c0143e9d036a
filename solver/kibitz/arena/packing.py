"""A player function beyond this process: copied to workers, and recognised when a folder is resumed."""

import hashlib
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from inspect import unwrap
from pathlib import Path
from types import CodeType
from typing import Any

import cloudpickle

from kibitz.arena.functions import OUR_PACKAGES, PlayerFunction, described_error
from kibitz_models.errors import KibitzError

_WAY_OUT = "It can still play in this process, with one worker and no scheduler"


def _innermost(function: Any) -> Any:
    """The function that holds the code, behind a partial, a decorator or a callable object."""
    while isinstance(function, partial):
        function = function.func
    function = unwrap(function)
    return function if hasattr(function, "__qualname__") else type(function).__call__


def _steady_text(value: object) -> str:
    """The same in every run, which the `repr` of code and of sets is not."""
    if isinstance(value, CodeType):
        return repr((value.co_code, value.co_names, [_steady_text(constant) for constant in value.co_consts]))
    return repr(sorted(map(repr, value)) if isinstance(value, frozenset) else value)


def signature_of(function: PlayerFunction) -> str:
    """Its name, and a digest of its own code: not of what it calls, nor of the values that it closes over."""
    inner = _innermost(function)
    digest = hashlib.sha256(_steady_text(getattr(inner, "__code__", None)).encode()).hexdigest()
    return f"function {inner.__qualname__} {digest[:8]}"


@contextmanager
def _with_its_module(function: PlayerFunction) -> Iterator[None]:
    """A worker may be unable to import the user's own module, so its code travels too."""
    module = sys.modules.get(getattr(_innermost(function), "__module__", ""))
    if (
        module is None
        or module.__name__.partition(".")[0] in (*OUR_PACKAGES, *sys.stdlib_module_names)
        or module.__name__ in cloudpickle.list_registry_pickle_by_value()
        or {"site-packages", "dist-packages"} & set(Path(getattr(module, "__file__", None) or "").parts)
    ):
        yield
        return
    cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        cloudpickle.unregister_pickle_by_value(module)


@dataclass(frozen=True)
class PackedFunction:
    name: str
    pickled: bytes

    @classmethod
    def of(cls, function: PlayerFunction) -> "PackedFunction":
        name = _innermost(function).__qualname__
        # If its module holds something that cannot be copied, a worker may still be able to import it.
        with suppress(Exception), _with_its_module(function):
            return cls(name, cloudpickle.dumps(function))
        try:
            return cls(name, cloudpickle.dumps(function))
        except Exception as error:
            raise KibitzError("", f"{name} cannot be copied to a worker: {error}. {_WAY_OUT}") from None

    def unpacked(self) -> PlayerFunction:
        try:
            function: PlayerFunction = pickle.loads(self.pickled)
        except Exception as error:
            raise KibitzError("", f"a worker cannot load {self.name}: {described_error(error)}. {_WAY_OUT}") from None
        return function
