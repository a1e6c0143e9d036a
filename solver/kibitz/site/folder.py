"""Writes the site into a folder, in place of an earlier build and beside whatever else is there."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kibitz.site.downloads import Files
from kibitz.site.layout import INDEX, fixed_files, sha256, site_files
from kibitz.site.programs import check_programs
from kibitz_models.saving import check_not_there, locked, make_folder, write_atomically

LEDGER = "kibitz-site.txt"
_HEADING = "The files that `kibitz site` wrote here, and may replace, with their SHA-256:"


def _line(address: str, content: bytes) -> str:
    return f"{sha256(content)}  {address}"


def _written_before(folder: Path) -> dict[str, str]:
    """The lines, by address, of the files that are still as a build wrote them."""
    ledger, written = folder / LEDGER, dict[str, str]()
    lines = ledger.read_text("utf-8", "replace").splitlines() if ledger.is_file() else []
    if lines[:1] != [_HEADING]:
        check_not_there([ledger], "kibitz site did not write")
    for line in lines[1:]:
        address = line.partition("  ")[2]
        file = folder / address
        if file.is_file() and file.resolve().is_relative_to(folder.resolve()):
            written |= {address: line} if line == _line(address, file.read_bytes()) else {}
    return written


def _check_free(folder: Path, addresses: Iterable[str], written: dict[str, str]) -> None:
    whose = f"is not listed in {LEDGER} as kibitz site's own, or was changed since"
    check_not_there((folder / address for address in addresses if address not in written), whose)


def _replace(folder: Path, files: Files) -> None:
    before, lines = _written_before(folder), [_line(*file) for file in files.items()]
    _check_free(folder, files, before)
    # Both builds are listed until the end, in case the run is cut short.
    write_atomically(folder / LEDGER, "\n".join([_HEADING, *before.values(), *lines, ""]))
    for address, content in files.items():
        make_folder((folder / address).parent)
        write_atomically(folder / address, content)
    for address in before.keys() - files.keys():
        (folder / address).unlink()
        with suppress(OSError):
            os.removedirs((folder / address).parent)
    write_atomically(folder / LEDGER, "\n".join([_HEADING, *lines, ""]))


def write_site(folder: Path) -> Files:
    check_programs()
    _check_free(folder, [INDEX, *fixed_files()], _written_before(folder))
    files = site_files()
    make_folder(folder)
    with locked(folder / LEDGER):
        _replace(folder, files)
    return files
