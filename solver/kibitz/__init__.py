"""Kibitz: scoring and move search for Quartex, domino rummy, Hirmu and Jungle Speed.

The names in `__all__` and in `kibitz.models` are the whole public Python API. They load on first use, so the command
starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kibitz.public import *  # noqa: F403

__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    if name == "models":
        return import_module("kibitz.models")
    if name == "__all__" or not name.startswith("_"):
        public = import_module("kibitz.public")
        if name == "__all__" or name in public.__all__:
            return getattr(public, name)
    raise AttributeError(f"module 'kibitz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__getattr__("__all__"), "__version__"]
