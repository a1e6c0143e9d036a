"""Finds the function that `python:FILE:FUNCTION` or `python:MODULE:FUNCTION` names."""

import hashlib
import os
import sys
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module, reload
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType

from kibitz.arena.functions import PlayerFunction, faults_as
from kibitz_models.errors import KibitzError, UnreadableError, quoted, unknown


def _is_file(source: str) -> bool:
    return source.casefold().endswith(".py") or os.sep in source


def _look_in(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


@cache
def _module_in(path: Path, changed: int) -> ModuleType:
    """Under a name of its own, since two bots' files may have the same one. An edited file is read again."""
    name = "player_" + hashlib.sha256(f"{path} {changed}".encode(errors="replace")).hexdigest()[:12]
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    _look_in(path.parent)
    exec(loader.source_to_code(path.read_bytes(), path), vars(module))
    return module


_changed_at: dict[ModuleType, int] = {}


def _current(module: ModuleType) -> ModuleType:
    """Read again if it was edited since it last played, as between two tournaments in a notebook."""
    file = getattr(module, "__file__", None)
    changed = os.stat(file).st_mtime_ns if file and os.path.isfile(file) else 0
    if _changed_at.setdefault(module, changed) != changed:
        _changed_at[module] = changed
        return reload(module)
    return module


def _imported(source: str) -> ModuleType:
    if _is_file(source) and not os.path.isfile(source):
        raise KibitzError("", f"there is no file {source!r}")
    with (
        faults_as(lambda fault: KibitzError("", f"importing {quoted(source)} raised {fault}")),
        redirect_stdout(sys.stderr),
    ):
        if _is_file(source):
            return _module_in(Path(source).resolve(), os.stat(source).st_mtime_ns)
        _look_in(Path.cwd())
        return _current(import_module(source))


def function_at(address: str) -> PlayerFunction:
    source, _, name = address.rpartition(":")
    if not source or not name:
        raise UnreadableError("", "write python:FILE.py:FUNCTION or python:MODULE:FUNCTION")
    module = _imported(source)
    function: PlayerFunction | None = getattr(module, name, None)
    if not callable(function):
        own = [key for key, value in vars(module).items() if callable(value) and not key.startswith("_")]
        raise UnreadableError("", f"in {quoted(source)}, {unknown('function', name, own)}")
    return function


def file_at(address: str) -> str | None:
    source = address.rpartition(":")[0]
    return source if _is_file(source) else getattr(_imported(source), "__file__", None)


def from_any_folder(address: str) -> str:
    """A Dask worker may have been started in another one."""
    source, _, name = address.rpartition(":")
    return f"{os.path.abspath(source)}:{name}" if _is_file(source) else address
