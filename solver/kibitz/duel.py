"""`python -m kibitz.duel` measures one search or network against another, inside the kernels."""

from typing import Annotated

import typer

from kibitz.cli.options import GameOptions, read_options
from kibitz.games import kit_named
from kibitz.kernels.types import STYLES
from kibitz.search.duels import Contestant, run_duel
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz.search.query import core_count
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError, located, unknown

FEWEST_DEALS = 30
_FORM = "search, network, greedy, keeper or random, with settings as in search:playouts=300,weights=new.npz"


def read_contestant(text: str) -> Contestant:
    style, _, settings = text.partition(":")
    if style not in STYLES:
        raise KibitzError("", unknown("player", style, STYLES))
    pairs = (setting.partition("=") for setting in settings.split(",") if setting)
    return Contestant.read(
        {"style": style} | {name: int(value) if value.isdecimal() else value for name, _, value in pairs}
    )


def main(
    challenger: Annotated[str, typer.Argument(help=f"{_FORM}.")],
    opponent: Annotated[str, typer.Argument(help="It takes all the other seats.")],
    game: str = "quartex",
    players: int = 2,
    option: GameOptions = None,
    seconds: Annotated[float, typer.Option(min=0, help="For the whole match. Ctrl-C ends it sooner.")] = 600,
    deals: Annotated[int | None, typer.Option(min=1, help="Stop after so many.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**62)] = 0,
    threads: Annotated[int | None, typer.Option(min=1)] = None,
) -> None:
    """Play paired deals, and give the challenger's share of the wins with its 95% interval."""
    try:
        kit = kit_named(game)
        with located("challenger"):
            first = read_contestant(challenger)
        with located("opponent"):
            second = read_contestant(opponent)
        work = kit.engine.duel(kit.game.start(players, SeededChance(seed), read_options(option)), (first, second), seed)
    except KibitzError as error:
        raise typer.BadParameter(str(error)) from None
    with best_so_far_on_interrupt():
        clock = Deadline(seconds)
        result = run_duel(work, deals, threads or core_count(), clock)
    verdict = f"{challenger} wins {result.fair} without luck, {result.raw} as played"
    if result.deals < FEWEST_DEALS:
        verdict = f"it takes {FEWEST_DEALS * players} for an interval that can be trusted"
    print(f"{result.deals * players:,} games in {clock.elapsed:.0f} s: {verdict}")


if __name__ == "__main__":
    typer.run(main)
