"""Scoring and counting through the public functions, each beside its baseline in one run.

python benchmarks/targets.py
"""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

import kibitz
from kibitz.kernels.domino.scoring import best_scores
from kibitz_models.domino.best import pack_hand
from kibitz_models.domino.partition import best_grouping
from kibitz_models.domino.tiles import TILES
from kibitz_models.quartex.tiles import TILES as QUARTEX_TILES
from kibitz_models.quartex.tiles import all_faces

HANDS, SINGLE_HANDS, SHARED_HANDS, ROUNDS = 200_000, 20_000, 400, 3
_chooser = random.Random(2026)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The median of a few rounds."""
    times = []
    for _ in range(ROUNDS):
        started, result = perf_counter(), work()
        times.append(perf_counter() - started)
    return median(times), result


def command(*arguments: object) -> tuple[str, float]:
    """Its output, and its peak memory in MB. A small parent starts it, since a child begins with its parent's peak."""
    script = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    script += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"
    words = [sys.executable, "-c", script, sys.executable, "-m", "kibitz", *map(str, arguments)]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    return done.stdout, int(done.stderr.split()[-1]) / 1024


def show(job: str, rate: float, baseline: float) -> None:
    print(f"{job:<52}{rate:>12,.0f} a second, against {baseline:>11,.1f}: {rate / baseline:,.2f} times")


def double_six(folder: Path) -> None:
    hands = [_chooser.sample(TILES, 14) for _ in range(HANDS)]
    texts = [" ".join(map(str, hand)) for hand in hands]
    slow, proven = timed(lambda: [best_grouping(sorted(hand)) for hand in hands[:SHARED_HANDS]])
    seconds, ours = timed(lambda: [kibitz.score_hand(text).score for text in texts[:SINGLE_HANDS]])
    assert ours[:SHARED_HANDS] == [best.grouping.score for best in proven]
    show("score_hand, against CP-SAT", SINGLE_HANDS / seconds, SHARED_HANDS / slow)

    pips, masks = np.array(hands), np.array(list(map(pack_hand, hands)))
    (bare, scores), (public, answer) = timed(lambda: best_scores(masks)), timed(lambda: kibitz.score_hands(pips))
    assert answer.scores == scores.tolist()
    show("score_hands on an array, against the bare kernel", HANDS / public, HANDS / bare)

    (file := folder / "hands.txt").write_text("".join(f"{text}\n" for text in texts))
    seconds, (output, memory) = timed(lambda: command("score", "--each-line", file))
    assert [int(row.split(",")[2]) for row in output.splitlines()[1:]] == answer.scores
    show("score --each-line, against CP-SAT", HANDS / seconds, SHARED_HANDS / slow)
    file.write_text(file.read_text() * 5)
    _, later_memory = command("score", "--each-line", file)
    print(f"  {seconds:.1f} s and {memory:.0f} MB; {later_memory:.0f} MB for five times as many")


def counts() -> None:
    hard_squares = [face for face in all_faces("YR") if "RR" not in face + face[0]]
    problems = {
        "3x3 from the 55 tiles": ["3x3"],
        "5x5 from 25 copies of 7 faces (A006506)": ["5x5", "--turn", "none", "--tiles", " ".join(hard_squares * 25)],
        "5x5 from 25 copies of each of the 55": ["5x5", "--tiles", " ".join(QUARTEX_TILES * 25)],
    }
    for name, arguments in problems.items():
        seconds, (output, _) = timed(partial(command, "fill", *arguments, "--count", "--json"))
        found = json.loads(output)
        assert found["count_exact"]
        print(f"fill --count, {name}: {found['count']:,} in {found['seconds']:.2f} s, {seconds:.2f} s with start-up")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        double_six(Path(scratch))
    counts()
