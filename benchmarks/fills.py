"""Tight fills, decided by `fill` and by CaDiCaL on the plain encoding that `export` writes, in one run.

python benchmarks/fills.py [SEED]

The search was tuned on seed 1. The manual's figures are for the default seed.
"""

import multiprocessing
import random
import sys
from collections import Counter
from multiprocessing.connection import Connection
from time import perf_counter

from pysat.formula import CNF
from pysat.solvers import Cadical195

import kibitz
from kibitz.games.quartex.puzzles.boards import full_board
from kibitz.kit.puzzle import Size
from kibitz_models.quartex.board import Mark
from kibitz_models.quartex.tiles import TILES, tile_of
from kibitz_models.schema import Json

SECONDS, EACH_SHAPE = 5.0, 16
GIVEN_POINTS = {Size(4, 4): (3, 5), Size(5, 4): (3, 6), Size(5, 5): (9, 11), Size(6, 5): (11, 13), Size(6, 6): (14, 16)}


def tight_fill(size: Size, is_spoilt: bool, chooser: random.Random) -> Json:
    """The tiles of a full board and a few of its points. Changing two tiles mostly makes it impossible."""
    while not (board := full_board(size, chooser)):
        continue
    tiles = chooser.sample(sorted(map(tile_of, board.faces.values())), len(board.faces))
    if is_spoilt:
        tiles[:2] = chooser.sample([tile for tile in TILES if tile not in tiles], 2)
    points = chooser.sample(sorted(board.symbols), chooser.randint(*GIVEN_POINTS[size]))
    marks = [str(Mark(board.symbols[point], point)) for point in points]
    return {"command": "fill", "shape": str(size), "tiles": sorted(tiles), "points": marks}


def tight_fills(seed: int) -> list[Json]:
    chooser = random.Random(seed)
    return [tight_fill(size, number % 4 > 0, chooser) for size in GIVEN_POINTS for number in range(EACH_SHAPE)]


def _solve(solver: Cadical195, answers: Connection) -> None:
    started = perf_counter()
    answers.send(("solved" if solver.solve() else "impossible", perf_counter() - started))


def by_cadical(request: Json) -> tuple[str, float]:
    """Only solving is timed. It cannot be interrupted, so it runs in a process that can be ended."""
    answers, sender = multiprocessing.Pipe()
    with Cadical195(bootstrap_with=CNF(from_string=kibitz.export(request, "cnf").text)) as solver:
        process = multiprocessing.get_context("fork").Process(target=_solve, args=(solver, sender))
        process.start()
    answer: tuple[str, float] = answers.recv() if answers.poll(SECONDS) else ("unknown", SECONDS)
    process.kill()
    process.join()
    return answer


def by_kibitz(request: Json) -> tuple[str, float]:
    """The whole request is timed."""
    started = perf_counter()
    return kibitz.ask(request | {"seconds": SECONDS})["status"], perf_counter() - started


def main(requests: list[Json]) -> None:
    by_kibitz(requests[0])
    answers = {"Kibitz": list(map(by_kibitz, requests)), "CaDiCaL": list(map(by_cadical, requests))}
    par2 = {
        name: sum(2 * SECONDS if status == "unknown" else spent for status, spent in own) / len(own)
        for name, own in answers.items()
    }
    for name, own in answers.items():
        print(f"{name}: {dict(Counter(status for status, _ in own))}, PAR-2 {par2[name]:.3f} s")
    pairs = [(ours, theirs) for (ours, _), (theirs, _) in zip(*answers.values(), strict=True)]
    print(f"ratio {par2['Kibitz'] / par2['CaDiCaL']:.3f}")
    print(f"decided by CaDiCaL alone: {sum(ours == 'unknown' != theirs for ours, theirs in pairs)}")
    print(f"disagreements: {sum({'solved', 'impossible'} == set(pair) for pair in pairs)}")


if __name__ == "__main__":
    main(tight_fills(int(sys.argv[1]) if sys.argv[1:] else 2026))
