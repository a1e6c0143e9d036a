"""`kibitz puzzle` and `kibitz check`."""

import secrets
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.options import Scheduler, Workers, one_of
from kibitz.games import kits
from kibitz.kit.cli import AsJson, Svg, given, print_json, report, without_effect
from kibitz.kit.guard import WRITTEN, Files
from kibitz_models.cautions import caution
from kibitz_models.errors import KibitzError, UnreadableError, counted, located
from kibitz_models.places import File
from kibitz_models.saving import FileUse

if TYPE_CHECKING:
    from kibitz.batch.pool import Cluster
    from kibitz.puzzles.catalogue import Proven
    from kibitz.puzzles.mix import Mix

_KINDS = one_of(name for kit in sorted(kits(), key=lambda kit: kit.name) for name in kit.puzzle_names)


def _panel_uses(path: Path) -> list[FileUse]:
    from kibitz.api.panels import panel_pairs

    return [FileUse(panel, "write") for panel in panel_pairs(path, None)[0].paths]


_BANK = Files(lambda path: [FileUse(path.parent, "folder"), FileUse(path, "keep")])
_OF_A_BOOK = ("paper", "per_page", "no_cutouts", "no_steps")


def _present(puzzle: "Proven", hints: int, solved: bool, as_json: bool) -> None:
    from kibitz.api.puzzles import described
    from kibitz.cli.puzzle_view import show_puzzle

    if as_json:
        print_json(described(puzzle))
    else:
        show_puzzle(puzzle, None if solved else hints)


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


def _made(mix: "Mix", bank: Path | None, cluster: "Cluster") -> Iterable[str]:
    from kibitz.api.banks import grow_bank
    from kibitz.api.books import make_mix

    if mix.is_uniform:
        return grow_bank(mix.kinds[0], mix.grades[0], mix.seed, mix.count, bank, cluster, mix.size)
    if bank:
        raise KibitzError("--bank", "a bank grows with one kind and one grade: make several, and join their lines")
    return make_mix(mix, cluster)


def _from_bank(bank: Path, count: int | None, is_rising: bool) -> Iterable[str]:
    from kibitz.api.banks import climb_through_bank, ids_in_bank

    return climb_through_bank(bank, count) if is_rising else islice(ids_in_bank(bank), count)


def _opened(puzzle_ids: list[str]) -> list[str]:
    from kibitz.puzzles.catalogue import open_id

    opened = []
    for number, puzzle_id in enumerate(puzzle_ids, 1):
        with located(f"ID {number}"):
            opened.append(open_id(puzzle_id).puzzle_id)
    return opened


def _warn_of_idle_options(context: typer.Context, *, makes_many: bool, is_many: bool) -> None:
    typed = context.params
    if not typed["pdf"]:
        without_effect(context, "without --pdf", *_OF_A_BOOK)
    elif typed["sheet"]:
        without_effect(context, "on a sheet, which has no steps", "no_steps")
    if not makes_many:
        without_effect(context, "unless several puzzles are made", "workers", "scheduler")
    if is_many:
        without_effect(context, "on several puzzles", "hints", "solution")
    elif typed["as_json"]:
        without_effect(context, "with --json, which holds every step", "hints", *["solution"] * (not typed["svg"]))
    elif typed["solution"]:
        without_effect(context, "with --solution", "hints")


def puzzle(
    context: typer.Context,
    what: Annotated[
        str | None, typer.Argument(metavar="[KIND]", help=f"{_KINDS}; an ID; several of either, with commas; or today.")
    ] = None,
    grade: Annotated[
        str | None,
        typer.Option(help="easy, medium or hard; or rising, by rating through all three.  [default: medium]"),
    ] = None,
    size: Annotated[str | None, typer.Option(help="Cells across and down, as 5x5, for the kinds with a shape.")] = None,
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same puzzles. A bank's default is 0.")
    ] = None,
    day: Annotated[str | None, typer.Option(help="The puzzle of this date, as 2027-01-31, or of today.")] = None,
    hints: Annotated[int, typer.Option(min=0, help="Show this many steps of the solution.")] = 0,
    solution: Annotated[bool, typer.Option("--solution", help="Show the whole worked solution.")] = False,
    count: Annotated[int | None, typer.Option(min=1, max=10**6, help="Make this many, no two alike.")] = None,
    pdf: Annotated[Path | None, typer.Option(help="Write a book to print."), WRITTEN] = None,
    paper: Annotated[str, typer.Option(help="a4, letter, a5, or 6x9 with a gutter for binding.")] = "a4",
    title: Annotated[str | None, typer.Option(help="The title of a book or a panel.")] = None,
    author: Annotated[str | None, typer.Option(help="Its author.")] = None,
    link: Annotated[
        str | None, typer.Option(metavar="URL", help="Your Kibitz site. A QR code beside each puzzle opens it there.")
    ] = None,
    per_page: Annotated[
        int | None, typer.Option(min=1, help="Puzzles on a page.  [default: as many as fit in comfort]")
    ] = None,
    no_cutouts: Annotated[bool, typer.Option("--no-cutouts", help="Leave out the pieces to cut out.")] = False,
    no_steps: Annotated[bool, typer.Option("--no-steps", help="Leave out the key steps, but not the answers.")] = False,
    sheet: Annotated[bool, typer.Option("--sheet", help="Print a class sheet: no cover, examples or steps.")] = False,
    panel: Annotated[
        Path | None,
        typer.Option(
            help="Write a puzzle to NAME.svg, .pdf or .png, and its answer to NAME-answer. Several are numbered."
        ),
        Files(_panel_uses),
    ] = None,
    bank: Annotated[Path | None, typer.Option(help="Save to this JSON Lines file, or go on with it."), _BANK] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    svg: Svg = None,
) -> None:
    """Make or open puzzles that have exactly one answer."""
    from kibitz.api import puzzles as api
    from kibitz.batch.pool import Cluster
    from kibitz.cli.printing import Printing
    from kibitz.command import arguments_of
    from kibitz.puzzles.design import read_design
    from kibitz.puzzles.mix import RISING, read_grades, read_mix

    is_id, is_rising = what is not None and what[1:2].isdigit(), (grade or "").casefold() == RISING
    kinds = [] if is_id else (what or "").replace(",", " ").split()
    named = [part for part in (what or "").split(",") if part.strip()] if is_id else []
    is_many = bool(count or bank or is_rising or kinds[1:] or named[1:])
    if (what is None and not is_many) or (what or "").casefold() == "today":
        what, day = None, day or "today"
    read_grades(grade or RISING)
    are_new = seed is None and not (is_id or day or bank)
    if seed is None and not (is_id or day):
        seed = 0 if bank else secrets.randbits(31)
    names = {"title": title, "author": author, "link": link}
    if sheet and not pdf:
        raise KibitzError("--sheet", "is a way to print: add --pdf FILE")
    if not (pdf or panel or svg) and (idle := next(iter(given(**names)), None)):
        raise KibitzError(f"--{idle}", "is for what is printed: add --pdf FILE or --panel FILE")
    layout = {"paper": paper, "sheet": sheet, "per_page": per_page, "cutouts": not no_cutouts, "steps": not no_steps}
    printing = Printing(read_design(names | (layout if pdf else {})), pdf, panel, svg, bank, is_many, solution)
    _warn_of_idle_options(context, makes_many=is_many and bool(kinds), is_many=is_many)
    if not is_many:
        request = given(
            grade=grade, seed=seed, day=day, size=size, **({"puzzle_id": named[0]} if is_id else {"kind": what})
        )
        one = api.find_puzzle(**arguments_of(api.puzzle, **request))
        printing.check(1, [(one.kind, one.content)])
        _present(one, hints, solution, as_json)
        ids = [one.puzzle_id]
    elif day or svg:
        raise KibitzError("" if named else "--count", "a day and --svg are for one puzzle at a time")
    elif is_id:
        if count or bank or grade or size or seed is not None:
            raise KibitzError("puzzle_id", "names a puzzle, so give no --count, --bank, --grade, --size or --seed")
        ids = _gather(_opened(named), as_json, listing=not pdf)
        printing.check_made(ids)
    elif kinds:
        mix = read_mix(kinds, grade or "medium", count, size, seed or 0)
        printing.check(mix.count, mix.largest(), are_new=are_new)
        ids = _gather(_made(mix, bank, Cluster(workers, scheduler)), as_json, listing=not (pdf or bank))
        if bank and not as_json:
            print(f"{bank} has its {len(ids):,} puzzles.")
    elif not bank or size:
        raise UnreadableError("kind", f"is missing: choose {_KINDS}")
    else:
        without_effect(
            context, "on a bank that is only read: name a kind to add to it", "seed", *["grade"] * (not is_rising)
        )
        if not (ids := _gather(_from_bank(bank, count, is_rising), as_json, listing=not pdf)):
            raise KibitzError(File(bank), "holds no puzzles")
        if len(ids) < (count or 0):
            caution(f"{bank} holds only {counted(len(ids), 'puzzle')}: name a kind to add to it")
        printing.check_made(ids)
    if (written := printing.write(ids)) and not as_json:
        print(f"Wrote {written}." + f" To print the same puzzles again, add --seed {seed}." * (are_new and is_many))


def check(
    puzzle_id: Annotated[str, typer.Argument(help="The puzzle's ID.")],
    attempt: Annotated[
        list[str], typer.Argument(help="Your moves; your domino groups, each in quotes; or your rows of points.")
    ],
    hints: Annotated[int, typer.Option(min=0, help="Show this many steps on from your attempt.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Judge an attempt at a puzzle. The exit status is 1 if it is wrong."""
    from kibitz.api import puzzles as api
    from kibitz.cli.puzzle_view import show_attempt

    kind = api.open_puzzle(puzzle_id).kind
    parts = [part for argument in attempt for part in kind.parts_typed(argument)]
    verdict = api.check(puzzle_id, parts, hints=hints)
    report(verdict, as_json, show_attempt)
    raise typer.Exit(int(not verdict.correct))
