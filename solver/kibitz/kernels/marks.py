"""Marks the functions that kernels may call. They stay plain Python until a kernel is built from them."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

ALWAYS_INLINED: dict[Callable[..., Any], bool] = {}  # It has every function that is marked.


def inner(function: F) -> F:
    ALWAYS_INLINED[function] = False
    return function


def inlined(function: F) -> F:
    """Like `inner`, for a function so hot that the call itself would show."""
    ALWAYS_INLINED[function] = True
    return function
