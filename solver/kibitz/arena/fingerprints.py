"""Digests of all that can be seen of a user's bot, by which a folder knows that it has changed."""

import dis
import hashlib
import os
import shutil
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from modulefinder import ModuleFinder
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from kibitz.arena.functions import innermost, is_users_module

Parts = dict[str, str]  # By the name of a file or a variable, its digest.


def _digest(content: str | bytes) -> str:
    return hashlib.sha256(content.encode(errors="replace") if isinstance(content, str) else content).hexdigest()[:8]


def of_files(names: Iterable[str]) -> Parts:
    """With the modules that a Python file imports from beside it or from the current folder."""
    parts = {}
    for path in (Path(name) for name in names if os.path.isfile(name) and os.access(name, os.R_OK)):
        finder = ModuleFinder([str(path.parent), "."])
        with suppress(SyntaxError, ImportError, ValueError):
            if path.suffix == ".py":
                finder.run_script(str(path))  # It only reads the code.
        imported = (
            getattr(module, "__file__", None) for name, module in finder.modules.items() if is_users_module(name)
        )
        for file in (path, *map(Path, filter(None, imported))):
            with file.open("rb") as content:
                parts[os.path.relpath(file, path.parent)] = hashlib.file_digest(content, "sha256").hexdigest()[:8]
    return parts


def of_command(words: list[str]) -> Parts:
    """The program, and each file that an argument names: also as `--book=FILE` or `-m MODULE`."""
    modules = (f"{name.replace('.', '/')}{end}" for name in words[1:] for end in (".py", "/__main__.py"))
    return of_files([shutil.which(words[0]) or "", *(word.rpartition("=")[2] for word in words[1:]), *modules])


def _code_text(value: object) -> str:
    """The same in every run, which the `repr` of code and of sets is not."""
    if isinstance(value, CodeType):
        return repr((value.co_code, value.co_names, [_code_text(constant) for constant in value.co_consts]))
    return repr(sorted(map(repr, value)) if isinstance(value, frozenset) else value)


def signature_of(function: object) -> str:
    """What a tournament's settings call it: its name, and a digest of its own code."""
    inner = innermost(function)
    return f"function {inner.__qualname__} {_digest(_code_text(getattr(inner, '__code__', None)))}"


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in (constant for constant in code.co_consts if isinstance(constant, CodeType)):
        yield from _instructions(inner)


def _used_by(function: FunctionType) -> Iterator[tuple[str, object]]:
    """Of a user's module, only what the function names: the rest may be the script that runs the tournament."""
    steps = list(_instructions(function.__code__))
    names = sorted({step.argval for step in steps if step.opcode in dis.hasname})
    read = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    used = {name: function.__globals__[name] for name in names if name in read and name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It is not yet assigned.
            used[name] = cell.cell_contents
    yield from {"default arguments": (function.__defaults__, function.__kwdefaults__), **used}.items()
    modules = [value for value in used.values() if isinstance(value, ModuleType)]
    for module in modules:  # It grows, as packages lead to their modules.
        for name in (name for name in names if is_users_module(module.__name__) and name in vars(module)):
            yield f"{module.__name__}.{name}", (value := vars(module)[name])
            modules += [value] if isinstance(value, ModuleType) and value not in modules else []
    for name in (step.argval for step in steps if step.opname == "IMPORT_NAME"):
        with suppress(ImportError, ValueError):
            origin = getattr(find_spec(name), "origin", None) or ""
            yield from of_files([origin] * is_users_module(name, origin)).items()


def _members(value: Any) -> Iterator[tuple[str, object]]:
    if isinstance(value, FunctionType) and is_users_module(value.__module__):
        yield from (("code", _code_text(value.__code__)), *_used_by(value))
    elif isinstance(value, partial):
        yield from (("function", value.func), ("arguments", (value.args, value.keywords)))
    elif isinstance(value, MethodType):
        yield from (("function", value.__func__), ("self", value.__self__))
    elif isinstance(value, property):
        yield "function", value.fget
    elif isinstance(value, type) and is_users_module(value.__module__):
        yield "bases", value.__bases__
        yield from ((name, part) for name, part in vars(value).items() if name[:2] != "__" or callable(part))
    elif is_users_module(type(value).__module__):
        yield "class", type(value)
        slots = {name: getattr(value, name, None) for name in getattr(type(value), "__slots__", ())}
        yield from (slots | getattr(value, "__dict__", {})).items()
    elif callable(value) and hasattr(value, "__wrapped__"):
        yield "function", value.__wrapped__


def of_function(function: object) -> Parts:
    """Its code and values, and those of all the user's code that it names."""
    waiting, parts, seen = deque([(innermost(function).__qualname__, function)]), dict[str, str](), dict[int, object]()

    def text(label: str, value: Any) -> str:
        if value is None or isinstance(value, str | bytes | int | float):
            return repr(value)
        if isinstance(value, np.ndarray) and value.dtype != object:
            return _digest(value.tobytes())
        if isinstance(value, set | frozenset):
            return repr(sorted(text(label, part) for part in value))
        if id(value) in seen:
            return str(getattr(value, "__qualname__", "again"))
        seen[id(value)] = value  # Kept, so that no other takes its id.
        if isinstance(value, list | tuple | dict | deque):
            contents = value.items() if isinstance(value, dict) else value
            return repr([text(f"{label}[{index}]", part) for index, part in enumerate(contents)])
        if members := list(_members(value)):
            waiting.extend((f"{label} > {name}", part) for name, part in members)
        elif not isinstance(value, ModuleType) and " at 0x" not in (shown := repr(value)):
            return shown
        return str(getattr(value, "__qualname__", type(value).__qualname__))

    while waiting:
        label, value = waiting.popleft()
        parts[label] = _digest(text(label, value))
    return parts
