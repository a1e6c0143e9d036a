"""The prompt at which a game is played or stepped through."""

from contextlib import suppress

from kibitz.show.terminal import console
from kibitz_models.errors import KibitzError
from kibitz_models.words import printable

with suppress(ImportError):
    import readline  # noqa: F401 (importing it gives `input` line editing and history)


class QuitError(Exception):
    """The user has left."""


def ask(prompt: str) -> str:
    try:
        line = input(f"{prompt}> ").strip()
    except (EOFError, KeyboardInterrupt):
        console.print()
        raise QuitError from None
    except UnicodeDecodeError:
        return "\ufffd"
    if line.casefold() in ("quit", "exit", "q"):
        raise QuitError
    return line


def complain(error: KibitzError) -> None:
    console.print(printable(error.message), style="red")
