"""Shared commands that games add flags to."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from kibitz.games import kits

Flags = dict[str, partial[dict[str, Any]]]  # By game: its flags as they were given, to be turned into fields.


def with_game_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Each game's flags for this command take the place of its parameter `flags`."""
    readers = {kit.name: reader for kit in kits() if (reader := kit.flags().get(command.__name__))}
    own = {game: inspect.signature(reader).parameters for game, reader in readers.items()}
    added = [flag for flags in own.values() for flag in flags.values()]
    parameters = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for shared in inspect.signature(command).parameters.values()
        for parameter in (added if shared.name == "flags" else [shared])
    ]

    @wraps(command)
    def run(**given: object) -> None:
        flags = {game: partial(readers[game], **{name: given.pop(name) for name in own[game]}) for game in own}
        command(**given, flags=flags)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
