"""`kibitz export`."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.kit.cli import AsJson, report
from kibitz.kit.guard import folder_of
from kibitz_models.cautions import caution
from kibitz_models.errors import KibitzError, counted, quoted, relocated
from kibitz_models.places import File, Place
from kibitz_models.progress import report_progress
from kibitz_models.saving import check_same_or_not_there, make_folder, write_atomically

if TYPE_CHECKING:
    from kibitz.api.request_files import Entry

LONGEST_NAME = 50  # A character may take four of a file name's 255 bytes.


def _as_typed(request: Place) -> AbstractContextManager[None]:
    return relocated(lambda place: (*request, *place[1:]) if place[:1] == ("request",) else ("--format",))


def _paths(entries: Mapping[str, "Entry"], folder: Path, format: str) -> list[Path]:
    """Each is named by its id, with `_` for what could lead out of the folder, or that some system would refuse."""
    taken: dict[str, str] = {}
    paths = []
    for name, entry in entries.items():
        stem = re.sub(r"^\.|[^\w .,+=@#-]", "_", name)[:LONGEST_NAME] or "_"
        if (other := taken.setdefault(stem.casefold(), name)) != name:
            raise KibitzError((*entry.place, "id"), f"{quoted(name)} would name the same file as {quoted(other)}")
        paths.append(folder / f"{stem}.{format}")
    return paths


def _write_each(entries: Mapping[str, "Entry"], format: str, folder: Path) -> list[str]:
    from kibitz.api.exports import export

    written, unfit = [], list[KibitzError]()
    for done, (path, entry) in enumerate(zip(_paths(entries, folder, format), entries.values(), strict=True), 1):
        try:
            with _as_typed(entry.place):
                text = export(entry.fields, format).text  # type: ignore[arg-type]
        except KibitzError as error:
            if error.field != "--format":
                raise
            unfit.append(error)
            continue
        check_same_or_not_there(path, text)
        make_folder(folder)
        write_atomically(path, text)
        written.append(str(path))
        report_progress(done, len(entries), path.name)
    if not written:
        raise unfit[0]
    if unfit:
        caution(f"{counted(len(unfit), 'request')} left out: {unfit[0].message}")
    return written


def export(
    file: Annotated[
        Path, typer.Argument(help="A score, plan or fill request as JSON, or one on each line. - is standard input.")
    ],
    format: Annotated[
        str, typer.Option(help="cpsat; lp; mps, which minimises minus the score; mzn, for MiniZinc; or, for fill, cnf.")
    ] = "cpsat",
    out: Annotated[
        Path | None, typer.Option(help="Write a model for each request to this folder, named by its id."), folder_of()
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print the constraint model behind a request, for another solver."""
    from kibitz.api import exports
    from kibitz.api.request_files import entries_by_id
    from kibitz.show.terminal import progress_bar

    entries = entries_by_id(file)
    if out:
        with progress_bar():
            files = _write_each(entries, format.strip().casefold(), out)
        report({"files": files}, as_json, lambda _: print(*files, sep="\n"))
        return
    if len(entries) > 1:
        raise KibitzError(File(file), f"has {len(entries)} requests: give --out FOLDER, to get a model for each")
    [(place, request)] = entries.values()
    with _as_typed(place):
        model = exports.export(request, format)  # type: ignore[arg-type]
    report(model, as_json, lambda answer: print(answer.text, end=""))
