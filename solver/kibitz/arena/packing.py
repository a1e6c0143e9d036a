"""Copies a player function for another process."""

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from kibitz.arena.functions import PlayerFunction, faults_as, innermost, is_users_module
from kibitz_models.errors import KibitzError

_WAY_OUT = "It can still play in this process, with one worker and no scheduler"


@dataclass(frozen=True)
class PackedFunction:
    unpack: Callable[[], PlayerFunction]


@contextmanager
def _with_its_module(function: PlayerFunction) -> Iterator[None]:
    """A worker may be unable to import the user's own module, so its code travels too."""
    import cloudpickle

    module = sys.modules.get(getattr(innermost(function), "__module__", ""))
    if (
        module is None
        or not is_users_module(module.__name__)
        or module.__name__ in cloudpickle.list_registry_pickle_by_value()
    ):
        yield
        return
    cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        cloudpickle.unregister_pickle_by_value(module)


def _unpickled(name: str, pickled: bytes) -> PlayerFunction:
    with faults_as(lambda fault: KibitzError("", f"a worker cannot load {name}: {fault}. {_WAY_OUT}")):
        function: PlayerFunction = pickle.loads(pickled)
    return function


def packed(function: PlayerFunction) -> PackedFunction:
    import cloudpickle  # `import kibitz` must work without it, as it does in a browser.

    name = innermost(function).__qualname__
    # If its module holds something that cannot be copied, a worker may still be able to import it.
    with suppress(Exception), _with_its_module(function):
        return PackedFunction(partial(_unpickled, name, cloudpickle.dumps(function)))
    try:
        return PackedFunction(partial(_unpickled, name, cloudpickle.dumps(function)))
    except Exception as error:
        raise KibitzError("", f"{name} cannot be copied to a worker: {error}. {_WAY_OUT}") from None
