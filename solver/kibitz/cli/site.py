"""`kibitz site`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from kibitz.kit.guard import folder_of
from kibitz_models.words import printable


def site(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Your own files in it are kept."), folder_of()],
) -> None:
    """Write the web app as static files, which work on a phone with no server and no network."""
    from kibitz.show.terminal import progress_bar
    from kibitz.site.folder import write_site

    with progress_bar():
        files = write_site(folder)
    build = next(address.split("/")[1] for address in files if address.startswith("builds/"))
    size = sum(map(len, files.values()))
    name = printable(shlex.quote(str(folder)))
    print(f"Wrote build {build} to {name} ({size / 10**6:.1f} MB). Publish all of it at an https address.")
    print(f"To try it here, run `python3 -m http.server -b 127.0.0.1 -d {name}` and open http://127.0.0.1:8000/")
