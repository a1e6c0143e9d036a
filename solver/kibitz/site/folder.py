"""Writes the site into a folder, in place of an earlier build and beside whatever else is there."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kibitz.site.downloads import Files
from kibitz.site.layout import INDEX, fixed_files, sha256, site_files
from kibitz.site.programs import check_programs
from kibitz_models.saving import check_not_there, locked, make_folder, write_atomically

LEDGER = ".kibitz-site"  # A line for each file that a build wrote: its digest and its address.


def _line(address: str, content: bytes) -> str:
    return f"{sha256(content)}  {address}"


def _written_before(folder: Path) -> dict[str, str]:
    """The lines, by address, of the files that are still as a build wrote them."""
    ledger, written = folder / LEDGER, dict[str, str]()
    for line in ledger.read_text("utf-8", "replace").splitlines() if ledger.exists() else ():
        address = line.partition("  ")[2]
        file = folder / address
        if file.is_file() and file.resolve().is_relative_to(folder.resolve()):
            written |= {address: line} if line == _line(address, file.read_bytes()) else {}
    return written


def _check_free(folder: Path, addresses: Iterable[str], written: dict[str, str]) -> None:
    check_not_there((folder / address for address in addresses if address not in written), "kibitz site did not write")


def _replace(folder: Path, files: Files) -> None:
    before, lines = _written_before(folder), [_line(*file) for file in files.items()]
    _check_free(folder, files, before)
    write_atomically(folder / LEDGER, "\n".join([*before.values(), *lines, ""]))  # In case the run is cut short.
    for address, content in files.items():
        make_folder((folder / address).parent)
        write_atomically(folder / address, content)
    for address in before.keys() - files.keys():
        (folder / address).unlink()
        with suppress(OSError):
            os.removedirs((folder / address).parent)
    write_atomically(folder / LEDGER, "\n".join([*lines, ""]))


def write_site(folder: Path) -> int:
    """Gives its size in bytes."""
    check_programs()
    _check_free(folder, [INDEX, *fixed_files()], _written_before(folder))
    files = site_files()
    make_folder(folder)
    with locked(folder / LEDGER):
        _replace(folder, files)
    return sum(map(len, files.values()))
