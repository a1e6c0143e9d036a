"""`kibitz puzzle` and `kibitz check`."""

import secrets
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kibitz.cli.options import Scheduler, Workers, one_of
from kibitz.games import kits
from kibitz.kit.cli import AsJson, Svg, given, print_json, report
from kibitz_models.errors import KibitzError, UnreadableError, unknown
from kibitz_models.files import write_atomically
from kibitz_models.places import File

if TYPE_CHECKING:
    from kibitz.puzzles.catalogue import Proven

_KINDS = one_of(name for kit in sorted(kits(), key=lambda kit: kit.name) for name in kit.puzzle_names)


def _present(puzzle: "Proven", hints: int, solved: bool, as_json: bool, svg: Path | None) -> None:
    from kibitz.api.puzzles import described
    from kibitz.cli.puzzle_view import show_puzzle

    if as_json:
        print_json(described(puzzle))
    else:
        show_puzzle(puzzle, None if solved else hints)
    if svg:
        write_atomically(svg, puzzle.svg(solved))


def _gather(puzzle_ids: Iterable[str], as_json: bool, listing: bool) -> list[str]:
    from kibitz.api import puzzles as api
    from kibitz.show.terminal import progress_bar

    gathered = []
    with progress_bar():
        for puzzle_id in puzzle_ids:
            gathered.append(puzzle_id)
            if as_json:
                print_json(api.puzzle(puzzle_id=puzzle_id))
            elif listing:
                print(puzzle_id, flush=True)
    return gathered


def _many(what: str | None, grade: Any, seed: int, count: int | None, bank: Path | None, cluster: Any) -> Iterable[str]:
    from kibitz.api.banks import grow_bank, ids_in_bank
    from kibitz.kit.puzzle import GRADES
    from kibitz.puzzles.catalogue import kind_named

    if what is None and bank:
        return islice(ids_in_bank(bank), count)
    if grade not in GRADES:
        raise UnreadableError("grade", unknown("grade", grade, GRADES))
    if what is None:
        raise UnreadableError("kind", f"is missing: choose {_KINDS}")
    return grow_bank(kind_named(what).name, grade, seed, count or 1, bank, cluster)


def puzzle(
    what: Annotated[str | None, typer.Argument(metavar="[KIND]", help=f"{_KINDS}; a puzzle's ID; or today.")] = None,
    grade: Annotated[str | None, typer.Option(help="easy, medium or hard.  [default: medium]")] = None,
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same puzzles. A bank's default is 0.")
    ] = None,
    day: Annotated[str | None, typer.Option(help="The puzzle of this date, as 2027-01-31, or of today.")] = None,
    hints: Annotated[int, typer.Option(min=0, help="Show this many steps of the solution.")] = 0,
    solution: Annotated[bool, typer.Option("--solution", help="Show the whole worked solution.")] = False,
    count: Annotated[int | None, typer.Option(min=1, max=10**6, help="Make this many, no two alike.")] = None,
    pdf: Annotated[Path | None, typer.Option(help="Write a book to print.")] = None,
    paper: Annotated[str, typer.Option(help="a4 or letter.")] = "a4",
    bank: Annotated[Path | None, typer.Option(help="Save to this JSON Lines file, or go on with it.")] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    svg: Svg = None,
) -> None:
    """Make or open puzzles that have exactly one answer."""
    from kibitz.api import puzzles as api
    from kibitz.api.banks import check_book, write_book
    from kibitz.batch.pool import Cluster
    from kibitz.command import arguments_of

    is_id = what is not None and what[1:2].isdigit()
    if what is None or what.casefold() == "today":
        what, day = None, day or (None if (bank or count) and not what else "today")
    if seed is None and not (is_id or day):
        seed = 0 if bank else secrets.randbits(31)
    if pdf:
        check_book(count or 1, paper)
    if not (count or bank):
        request = given(grade=grade, seed=seed, day=day, **{"puzzle_id" if is_id else "kind": what})
        one = api.find_puzzle(**arguments_of(api.puzzle, **request))
        _present(one, hints, solution, as_json, svg)
        ids = [one.puzzle_id]
    elif is_id or day or svg:
        raise KibitzError("--count", "an ID, a day and --svg are for one puzzle at a time")
    else:
        made = _many(what, (grade or "medium").casefold(), seed or 0, count, bank, Cluster(workers, scheduler))
        ids = _gather(made, as_json, listing=not (pdf or (bank and what)))
        if not ids:
            raise KibitzError(File(bank), "holds no puzzles")
        if bank and what and not as_json:
            print(f"{bank} has its {len(ids):,} puzzles.")
    if pdf:
        write_book(ids, pdf, paper=paper)
        if not as_json:
            print(f"Wrote {pdf}.")


def check(
    puzzle_id: Annotated[str, typer.Argument(help="The puzzle's ID.")],
    attempt: Annotated[list[str], typer.Argument(help="Your moves, or your domino groups, each in quotes.")],
    as_json: AsJson = False,
) -> None:
    """Judge an attempt at a puzzle. The exit status is 1 if it is wrong."""
    from kibitz.api import puzzles as api
    from kibitz.cli.puzzle_view import show_attempt

    kind = api.open_puzzle(puzzle_id).kind
    parts = [part for argument in attempt for part in kind.parts_typed(argument)]
    verdict = api.check(puzzle_id, parts)
    report(verdict, as_json, show_attempt)
    raise typer.Exit(int(not verdict.correct))
