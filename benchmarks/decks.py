"""`python benchmarks/decks.py`: the time to read a deck of 1,000 cards, from each kind of file."""

import csv
import gc
import json
import random
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from odfdo import Document, Table
from openpyxl import Workbook

import kibitz

CARDS, ROUNDS = 1000, 7
Rows = list[list[Any]]


def random_rows(attributes: int) -> Rows:
    draw = random.Random(attributes).uniform
    header = ["name", "clan", *(f"stat {number}" for number in range(attributes))]
    cards = (
        [f"Beast {card}", f"clan {card % 20}", *(round(draw(1, 9000), 1) for _ in range(attributes))]
        for card in range(CARDS)
    )
    return [header, *cards]


def save_csv(rows: Rows, path: Path) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def save_json(rows: Rows, path: Path) -> None:
    path.write_text(json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]))


def save_xlsx(rows: Rows, path: Path) -> None:
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def save_ods(rows: Rows, path: Path) -> None:
    book, sheet = Document("spreadsheet"), Table("Cards")
    sheet.set_values(rows)
    book.body.clear()
    book.body.append(sheet)
    book.save(path)


def seconds(job: Callable[[], object]) -> float:
    return median(timeit.repeat(job, setup=gc.enable, number=1, repeat=ROUNDS))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for kind, save in {"csv": save_csv, "json": save_json, "xlsx": save_xlsx, "ods": save_ods}.items():
            for attributes in (6, 20):
                save(random_rows(attributes), path := Path(folder, f"deck.{kind}"))
                if (found := len(kibitz.load_deck(path)["cards"])) != CARDS:
                    sys.exit(f"{kind}: only {found} cards were read")
                command = [sys.executable, "-m", "kibitz", "deck", str(path)]
                reading = seconds(partial(kibitz.load_deck, path))
                whole = seconds(partial(subprocess.run, command, capture_output=True, check=True))
                print(f"{kind:<5}{attributes:>3} attributes: load_deck {reading:.2f} s, kibitz deck {whole:.2f} s")


if __name__ == "__main__":
    main()
