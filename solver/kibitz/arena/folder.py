"""What a match's folder holds besides its games: reports that must be ours to replace, and its bots' fingerprints."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from kibitz.arena.fingerprints import Parts
from kibitz_models.errors import KibitzError, in_file
from kibitz_models.files import read_json, read_json_object
from kibitz_models.places import Place
from kibitz_models.saving import check_not_there, write_atomically
from kibitz_models.schema import Schema

JOURNAL_NAME, RECORDS_NAME = "games.jsonl", "records"
SUMMARY_NAME, FINGERPRINTS_NAME = "summary.json", "fingerprints.json"
REPORTS = {"match": ("win-rate.png",), "tournament": ("standings.csv", "ratings.png")}


def written_in(*kinds: str) -> list[str]:
    """Patterns for the files beside the journal."""
    reports = (name for kind in kinds for name in REPORTS[kind])
    return [SUMMARY_NAME, "games.csv", FINGERPRINTS_NAME, f"{RECORDS_NAME}/**/deal-*-seat-*.json", *reports]


def check_is_ours(folder: Path, kind: str) -> None:
    journal = folder / JOURNAL_NAME
    if not journal.is_file() or not journal.stat().st_size:
        check_not_there((path for pattern in written_in(kind) for path in folder.glob(pattern)), f"no {kind} wrote")


def tested_gap(folder: Path) -> float | None:
    """The `sprt` of the match's last report."""
    path = folder / SUMMARY_NAME
    gap = read_json_object(path).get("sprt") if path.exists() else None
    return gap if isinstance(gap, int | float) and gap > 0 else None


class _Stored(Schema):
    version: Literal[1] = 1
    entrants: list[Parts]


class Fingerprints:
    """`take` gives each entrant's, as they are now."""

    def __init__(self, folder: Path, take: Callable[[], list[Parts]]) -> None:
        self._path, self._take, self._parts = folder / FINGERPRINTS_NAME, take, take()

    def check(self, places: Sequence[Place]) -> None:
        if not self._path.exists():
            return
        with in_file(self._path):
            stored = _Stored.read(read_json(self._path)).entrants
        for place, before, now in zip(places, stored, self._parts, strict=False):
            if changed := next((part for part in before if before[part] != now.get(part)), None):
                raise KibitzError(
                    place,
                    f"{changed} has changed since the games in {self._path.parent} were played: undo that, or use "
                    f"another folder. If it cannot change a move, delete {self._path} to go on",
                )
        self._parts = stored

    def save(self) -> None:
        if any(self._parts):
            write_atomically(self._path, json.dumps({"version": 1, "entrants": self._parts}, indent=1) + "\n")

    def forget_notes(self) -> None:
        """After a round: what the bots' own play has changed, such as a cache or a log, is no part of them."""
        self._parts = [
            {part: digest for part, digest in before.items() if now.get(part) == digest or part.endswith(".py")}
            for before, now in zip(self._parts, self._take(), strict=True)
        ]
        self.save()
