"""The outside programs that building the site takes."""

import shutil
import subprocess
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from kibitz_models.errors import KibitzError

LINES_QUOTED = 4


def check_programs() -> None:
    """Names all that is lacking at once, before any work."""
    needs = {
        "Node.js with npm (`apt install npm`, or `brew install node`)": shutil.which("node") and shutil.which("npm"),
        "the linker wasm-ld (`apt install lld`, or `brew install lld`)": shutil.which("wasm-ld"),
        'pip (in the checkout, install ".[site]")': find_spec("pip"),
    }
    if lacking := [need for need, found in needs.items() if not found]:
        raise KibitzError("", f"building the site needs {', and '.join(lacking)}")


def run(command: Sequence[str | Path], folder: Path, subject: str, failure: str) -> None:
    program = shutil.which(command[0]) or command[0]  # On Windows, npm is npm.cmd.
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = [line.strip()[:200] for line in done.stderr.splitlines() if line.strip()]
        raise KibitzError(subject, f"{failure}: {' / '.join(said[-LINES_QUOTED:])}")
