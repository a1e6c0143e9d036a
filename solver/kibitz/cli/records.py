"""`kibitz replay` and `kibitz review`."""

from pathlib import Path
from typing import Annotated

import typer

from kibitz.kit.cli import (
    AsJson,
    Playouts,
    Seed,
    Threads,
    report,
)
from kibitz_models.errors import KibitzError

RecordFile = Annotated[Path, typer.Argument(help="A record that `kibitz play` or `kibitz companion` saved.")]


def replay(
    file: RecordFile, every: Annotated[bool, typer.Option("--every", help="Draw every position.")] = False
) -> None:
    """Check a record against the rules, and show its moves and its last position."""
    from kibitz.cli.session import show_result
    from kibitz.play.record import Record
    from kibitz.show.terminal import console

    record = Record.load(file)
    for deal in record.deals:
        for index, step in enumerate(deal.steps):
            if every:
                record.kit.display.show(deal.positions[index])
            console.print(f"{index + 1:>3}. seat {deal.positions[index].to_move}: {step.move}")
        console.print()
        record.kit.display.show(deal.positions[-1])
    if record.deals and record.position.to_move is None:
        show_result(record)


def review(
    file: RecordFile,
    seat: Annotated[int | None, typer.Option(min=0, help="Only this seat's moves.")] = None,
    seconds: Annotated[float | None, typer.Option(help="The time for each first search.  [default: 0.2]")] = None,
    playouts: Playouts = None,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
    step: Annotated[bool, typer.Option("--step", help="Then step through the game, with its marks.")] = False,
) -> None:
    """Mark each move of a game by the win chance it lost, and show the better move."""
    from kibitz.api.review import review as review_of
    from kibitz.cli.reports import show_review
    from kibitz.show.terminal import progress_bar
    from kibitz_models.files import read_json

    if step and as_json:
        raise KibitzError("--step", "is for a person at the terminal, so it cannot go with --json")
    record = read_json(file)
    with progress_bar():
        answer = review_of(record, seat=seat, seconds=seconds, playouts=playouts, seed=seed, threads=threads)
    report(answer, as_json, show_review)
    if step:
        from kibitz.cli.stepping import step_through

        step_through(record, answer)
