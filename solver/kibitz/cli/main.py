"""The `kibitz` command: its subcommands, and how every failure ends."""

import io
import os
import sys
from collections.abc import Callable
from functools import cache
from itertools import chain
from typing import Annotated, NoReturn

import typer

import kibitz
from kibitz.cli import arena, bench, engine, export, play, puzzles, records, requests, serve, simulate, site, solve
from kibitz.games import kits
from kibitz.kit.guard import guarded
from kibitz_models.cautions import cautioning
from kibitz_models.errors import KibitzError
from kibitz_models.words import printable

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
_SHARED: tuple[Callable[..., None], ...] = (
    *(requests.score, solve.moves, solve.hint, requests.judge, simulate.simulate),
    *(play.play, play.companion, records.replay, records.review, puzzles.puzzle, puzzles.check),
    *(export.export, arena.arena, bench.bench, engine.engine, serve.serve, site.site),
)
# `--help` lists the commands in this order. Any other follows them.
_ORDER = (
    *("score", "moves", "hint", "plan", "judge", "deck", "play", "companion", "replay", "review"),
    *("puzzle", "check", "fill", "simulate", "perft", "export", "arena", "bench", "engine", "serve", "site"),
)
_COMMANDS = {command.__name__: command for command in chain(_SHARED, *(kit.terminal_commands() for kit in kits()))}
for _name in dict.fromkeys([*_ORDER, *_COMMANDS]):
    app.command()(guarded(_COMMANDS[_name]))


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Scores, hints and puzzles for Quartex, domino rummy, Hirmu and Jungle Speed."""
    if version or context.invoked_subcommand is None:
        print(f"kibitz {kibitz.__version__}" if version else context.get_help())
        raise typer.Exit


def _warn(text: str) -> None:
    sys.stdout.flush()
    print(f"kibitz: warning: {printable(text)}", file=sys.stderr)


def _fail(message: str, status: int = 2) -> NoReturn:
    print(f"kibitz: {printable(message)}", file=sys.stderr)
    sys.exit(status)


def _comes_of_interrupt(error: BaseException | None) -> bool:
    """A library that is interrupted as it loads reports that it failed to load."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with cautioning(cache(_warn)):  # Each is said once.
            status = app(standalone_mode=False, prog_name="kibitz")
        sys.stdout.flush()
    except KibitzError as error:
        _fail(str(error))
    except typer.TyperException as error:
        _fail(error.format_message())
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(130)
    except OSError as error:
        # Python would try to flush again on the way out, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        _fail(f"{error.filename or 'output'}: {error.strerror}")
    except Exception as error:
        if not _comes_of_interrupt(error):
            raise
        sys.exit(130)
    sys.exit(status if isinstance(status, int) else 0)
