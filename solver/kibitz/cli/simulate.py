"""`kibitz simulate`."""

from contextlib import nullcontext
from functools import partial
from typing import Annotated

import typer

from kibitz.cli.flags import Flags, with_game_flags
from kibitz.cli.options import GAME_NAMES, GameOptions, SecondsAMove, one_of, read_options
from kibitz.games import kit_named
from kibitz.kit.cli import AsJson, Playouts, Seed, Threads, given, report
from kibitz_models.errors import UnreadableError

_STRATEGY_HELP = (
    "A player of `kibitz arena` for all seats. For one a seat, repeat it, or write greedy,random. "
    "Or quick, for fast random play.  [default: the game's network, with no search]"
)


def _listed(strategies: list[str]) -> list[str]:
    """Commas divide built-in names only, since a command may have its own."""
    from kibitz.arena.players import is_users_code

    return [name.strip() for text in strategies for name in ([text] if is_users_code(text) else text.split(","))]


@with_game_flags
def simulate(
    game: Annotated[str, typer.Argument(help=f"{GAME_NAMES}.")],
    players: Annotated[int | None, typer.Option(help="How many players.  [default: 2, or one a strategy]")] = None,
    games: Annotated[int, typer.Option(help="How many games.")] = 1000,
    *,
    strategy: Annotated[list[str] | None, typer.Option("--strategy", "--strategies", help=_STRATEGY_HELP)] = None,
    seconds: SecondsAMove = None,
    playouts: Playouts = None,
    flags: Flags,
    option: GameOptions = None,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Play many games, to see what a seat or a rule is worth. For Jungle Speed, also find a fair handicap."""
    from kibitz.api import simulation
    from kibitz.api.requests import routed
    from kibitz.cli.reports import show_simulation
    from kibitz.show.terminal import progress_bar

    kit, names = kit_named(game), _listed(strategy or [])
    if players is None and len(names) > 1:
        players = len(names)
    in_kernel = all(map(simulation.is_quick, names))
    names = [] if in_kernel and not kit.has_network else names
    fields = given(players=players, games=games, options=read_options(option), seed=seed, threads=threads)
    playing = given(strategies=names or None, seconds=seconds, playouts=playouts)
    if kit.name in flags and not names:
        route, arguments = routed({"command": "simulate", "game": kit.name, **fields, **playing, **flags[kit.name]()})
        report(route.function(**arguments), as_json, kit.display.print_answer)
        return
    if kit.name not in flags and any(fields_of() for fields_of in flags.values()):
        others = " and ".join(f"--{flag}" for fields_of in flags.values() for flag in fields_of.keywords)
        raise UnreadableError("game", f"{others} are for {one_of(flags)}")
    with nullcontext() if in_kernel else progress_bar():
        played = simulation.simulate(kit.name, **fields, **playing)
    report(played, as_json, partial(show_simulation, strategies=names or ["network" if kit.has_network else "quick"]))
