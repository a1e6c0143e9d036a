"""Many puzzles, no two alike, made on all cores and saved as they come."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import count as count_from
from itertools import islice
from pathlib import Path
from typing import Literal

from kibitz.api.puzzles import described, open_puzzle
from kibitz.batch.journal import Journal, read_entries
from kibitz.batch.pool import Cluster, results_of
from kibitz.command import to_json
from kibitz.kit.puzzle import Grade, Size
from kibitz.puzzles.catalogue import generate, kind_named
from kibitz.puzzles.climb import even_climb
from kibitz.puzzles.mix import MOST_REPEATS_IN_A_ROW, only_repeats
from kibitz_models.errors import KibitzError, located
from kibitz_models.places import File, Line
from kibitz_models.progress import report_progress
from kibitz_models.schema import Json, Schema


class BankEntry(Schema):
    """A puzzle's answer, with what it takes to go on where a run ended."""

    version: Literal[1] = 1
    puzzle_id: str
    kind: str | None = None
    grade: str | None = None
    rating: int | None = None
    task: str | None = None
    rules: str | None = None
    request: Json | None = None
    solution: list[str] | None = None
    steps: list[Json] | None = None
    seed: int | None = None
    draw: int | None = None
    size: str | None = None
    likeness: str | None = None


def _make_entry(kind: str, grade: Grade, seed: int, size: Size | None, draw: int) -> Json:
    proven = generate(kind_named(kind), grade, seed, draw, size)
    made_by = {"seed": seed, "draw": draw} | ({"size": str(size)} if size else {})
    return {**to_json(described(proven)), **made_by, "likeness": proven.likeness}


def grow_bank(
    kind: str, grade: Grade, seed: int, count: int, path: Path | None, cluster: Cluster, size: Size | None = None
) -> Iterator[str]:
    """Yields the IDs of the first `count` puzzles: those already in the bank, then new ones as they are saved."""
    seen: set[str] = set()
    next_draw = 0
    with ExitStack() as stack:
        journal = stack.enter_context(Journal(path)) if path else None
        for place, stored in journal.entries() if journal else ():
            with located(*place):
                entry = BankEntry.read(stored)
                if (entry.kind or kind, entry.grade or grade) != (kind, grade):
                    raise KibitzError("", f"this bank holds {entry.grade} {entry.kind} puzzles: use another file")
                if entry.draw is not None and entry.size != (size and str(size)):
                    held = f"of size {entry.size}" if entry.size else "made with no size given"
                    raise KibitzError("", f"this bank holds puzzles {held}: ask for the same, or use another file")
                seen.add(entry.likeness or open_puzzle(entry.puzzle_id).likeness)
            if entry.seed == seed and entry.draw is not None:
                next_draw = max(next_draw, entry.draw + 1)
            yield entry.puzzle_id
            if len(seen) >= count:
                return
        made = stack.enter_context(
            closing(results_of(partial(_make_entry, kind, grade, seed, size), count_from(next_draw), cluster))
        )
        while len(seen) < count:
            fresh = next((new for new in islice(made, MOST_REPEATS_IN_A_ROW) if new["likeness"] not in seen), None)
            if fresh is None:
                raise only_repeats(len(seen))
            if journal:
                journal.add(fresh)
            seen.add(fresh["likeness"])
            report_progress(len(seen), count, "puzzles")
            yield fresh["puzzle_id"]


def _entries_in(path: Path) -> Iterator[tuple[tuple[File, Line], BankEntry]]:
    for place, stored in read_entries(path):
        with located(*place):
            entry = BankEntry.read(stored)
        yield place, entry


def ids_in_bank(path: Path) -> Iterator[str]:
    return (entry.puzzle_id for _, entry in _entries_in(path))


def climb_through_bank(path: Path, count: int | None) -> list[str]:
    """So many of its puzzles, or all, from its lowest rating to its highest. A line that has none is rated here."""
    ratings = {}
    for place, entry in _entries_in(path):
        with located(*place):
            ratings[entry.puzzle_id] = entry.rating or open_puzzle(entry.puzzle_id).rating
    ids = sorted(ratings, key=ratings.__getitem__)
    return [ids[index] for index in even_climb(sorted(ratings.values()), min(count or len(ids), len(ids)))]
