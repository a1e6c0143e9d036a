"""What several test files share."""

import io
import json
import os
import random
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pytest

import kibitz
from kibitz.cli.main import main
from kibitz_models.chance import SeededChance

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "kibitz"]


def need_program(program):
    if not shutil.which(program):
        missing = f"this needs {program} on PATH (on Debian or Ubuntu: apt-get install coinor-cbc glpk-utils minizinc)"
        (pytest.fail if os.environ.get("KIBITZ_NEED_SOLVERS") else pytest.skip)(missing)


def released(name):
    return json.loads((ROOT / "tests" / "released" / name).read_text())


def example(name):
    return json.loads((EXAMPLES / name).read_text())


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def run(*arguments, typed="", **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=typed, capture_output=True, text=True, timeout=240, **options
    )


def run_here(*arguments, typed="", cwd="."):
    """As `run`, without the seconds that a new process takes to start."""
    argv, streams = ["kibitz", *map(str, arguments)], {"stdout": io.StringIO(), "stderr": io.StringIO()}
    stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8")
    with chdir(cwd), patch.multiple(sys, argv=argv, stdin=stdin, **streams), pytest.raises(SystemExit) as end:
        main()
    return subprocess.CompletedProcess(argv, end.value.code, *(stream.getvalue() for stream in streams.values()))


def answer(command, **fields):
    result = kibitz.ask({"command": command, **fields})
    assert "error" not in result, result
    return result


def refusal(command, **fields):
    error = kibitz.ask({"command": command, **fields})["error"]
    return f"{error['field']}: {error['message']}"


def random_game(game, players, seed, options=None):
    """Each position of a game, with the move played from it. The last has None."""
    chance, chooser = SeededChance(seed), random.Random(seed)
    position = game.start(players, chance, options or {})
    while position.to_move is not None:
        move = chooser.choice(game.moves(position))
        yield position, move
        position = game.play(position, move, chance)
    yield position, None


class Draws:
    """Chance that gives the listed draws, in order."""

    def __init__(self, *draws):
        self.waiting = list(draws)

    def draw(self, pool, count, what=""):
        if not min(count, len(pool)):
            return []
        by_name = {str(piece): piece for piece in pool}
        drawn = [by_name[name] for name in self.waiting.pop(0)]
        assert len(drawn) == min(count, len(pool))
        return drawn


class _NoDraws:
    """It keeps no state: with a shared generator, a test's draws would depend on the tests before it."""

    def draw(self, pool, count, what=""):
        assert not count or len(pool) <= 1, f"this draws {count} of {len(pool)}: give it a seed, or list the draws"
        return list(pool[:count])


NO_DRAWS = _NoDraws()


def case(name):
    return json.loads((ROOT / "tests" / "cases" / name).read_text())


def played(game, players, seed, options=None):
    """The positions and the moves of a random game."""
    positions, moves = zip(*random_game(game, players, seed, options), strict=True)
    return positions, moves[:-1]


def request_at(game, positions, moves, made):
    """The mover's view after so many moves, and its history."""
    view = game.view(positions[made], positions[made].to_move)
    history = game.history(positions[: made + 1], moves[:made])
    return {"position": game.write(view), "history": [turn.to_json() for turn in history]}
