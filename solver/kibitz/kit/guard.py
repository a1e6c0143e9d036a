"""Knows the files that a terminal command reads and writes, and checks them before the command starts.

A `Path` parameter is an input, unless its annotation has a `Files` that says otherwise.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, get_args

from kibitz_models.saving import FileUse, check_files


@dataclass(frozen=True)
class Files:
    """`uses` turns one value of the parameter into the files that it stands for."""

    uses: Callable[[Any], Iterable[FileUse]]


MAY_BE_READ = Files(lambda given: [FileUse(Path(given), "read")])
WRITTEN = Files(lambda path: [FileUse(path, "write")])
KEPT = Files(lambda path: [FileUse(path, "keep")])


def folder_of(*patterns: str) -> Files:
    """A folder in which the command writes files with such names."""

    def uses(folder: Path) -> Iterator[FileUse]:
        yield FileUse(folder, "folder")
        yield from (FileUse(path, "keep") for pattern in patterns for path in folder.glob(pattern))

    return Files(uses)


def _uses(parameter: inspect.Parameter, given: object) -> Iterator[FileUse]:
    stated = next((note for note in get_args(parameter.annotation) if isinstance(note, Files)), None)
    for value in given if isinstance(given, list) else [] if given is None else [given]:
        if files := stated or (MAY_BE_READ if isinstance(value, Path) else None):
            yield from (use._replace(given_as=f"--{parameter.name}") for use in files.uses(value))


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    parameters = inspect.signature(command).parameters

    @wraps(command)
    def run(**given: object) -> None:
        uses = [use for name, value in given.items() for use in _uses(parameters[name], value)]
        if any(use.how != "read" for use in uses):
            check_files(uses)
        command(**given)

    return run
