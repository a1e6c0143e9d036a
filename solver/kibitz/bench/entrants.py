"""The solvers that can be entered, and whether each is there to be run."""

import json
import shutil
import subprocess
from importlib.metadata import version
from typing import NamedTuple, get_args

from kibitz.arena import fingerprints
from kibitz.arena.importing import file_at, from_any_folder, function_at
from kibitz.batch.program import split_command
from kibitz.kit.benchmark import Goal
from kibitz_models.errors import KibitzError, quoted, unknown
from kibitz_models.extras import require

KIBITZ = "kibitz"
FORMS = (KIBITZ, "cpsat", "scip", "highs", "cadical", "minizinc:NAME", "python:FILE:FUNCTION", "engine:COMMAND")
ALL_GOALS: tuple[Goal, ...] = get_args(Goal)
_GET_MINIZINC = "run apt-get install minizinc on Debian or Ubuntu, or brew install minizinc on macOS"


class Entrant(NamedTuple):
    name: str
    kind: str
    detail: str  # What follows the colon.
    version: str
    goals: tuple[Goal, ...] = ALL_GOALS  # Those that it can express.

    @property
    def is_users(self) -> bool:
        return self.kind in ("python", "engine")

    def fingerprint(self) -> fingerprints.Parts:
        if self.kind == "python":
            return fingerprints.of_files(filter(None, [file_at(self.detail)]))
        return fingerprints.of_command(split_command(self.detail)) if self.kind == "engine" else {}


def _minizinc_says(option: str) -> str:
    return subprocess.run(["minizinc", option], capture_output=True, text=True, errors="replace").stdout


def _minizinc_version(name: str) -> str:
    if not shutil.which("minizinc"):
        raise KibitzError("", f"this needs the program minizinc on PATH: {_GET_MINIZINC}")
    # It also lists solvers whose libraries it has not found.
    listed = json.loads(_minizinc_says("--solvers-json") or "[]")
    solvers = {solver["id"]: solver for solver in listed if "unknown" not in solver["version"]}
    for key, solver in solvers.items():
        if name.casefold() in (key.casefold(), key.casefold().rpartition(".")[2]):
            own = _minizinc_says("--version").partition("\n")[0].partition("version ")[2]
            return f"{solver['name']} {solver['version']}, MiniZinc {own}"
    there = ", ".join(key.rpartition(".")[2] for key in solvers) or "none"
    way_on = "install the bundle from minizinc.org, which has more"
    raise KibitzError("", f"MiniZinc has no solver {quoted(name)}. It has {there}: choose one, or {way_on}")


def entrant_of(name: str, solver: str) -> Entrant:
    kind, _, detail = solver.partition(":")
    match kind := kind.casefold(), detail:
        case "kibitz", "":
            return Entrant(name, kind, detail, f"Kibitz {version('kibitz')}")
        case "cpsat", "":
            return Entrant(name, kind, detail, f"OR-Tools {version('ortools')}")
        case "scip" | "highs", "":
            return Entrant(name, kind, detail, f"OR-Tools {version('ortools')}", ("score", "any"))
        case "cadical", "":
            require("pysat", "peers", "")
            return Entrant(name, kind, detail, f"CaDiCaL 1.9.5, PySAT {version('python-sat')}", ("any", "count"))
        case "minizinc", _:
            return Entrant(name, kind, detail, _minizinc_version(detail))
        case "python", _:
            function_at(detail)
            return Entrant(name, kind, from_any_folder(detail), solver)
        case "engine", _:
            split_command(detail)
            return Entrant(name, kind, detail, solver)
    if "," in solver:
        raise KibitzError("", f"{quoted(solver)} names several: give --solver once for each")
    raise KibitzError("", unknown("solver", solver, FORMS))
