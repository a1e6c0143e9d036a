"""`python -m kibitz.training` retrains a game's networks."""

from pathlib import Path
from typing import Annotated

import typer

from kibitz.games import kit_named
from kibitz.search.lessons import Lesson
from kibitz_models.errors import KibitzError
from kibitz_models.game import check_seats
from kibitz_models.saving import FileUse, check_files


def main(
    out: Annotated[Path, typer.Option(help="The file to save the networks in.")],
    game: str = "quartex",
    players: Annotated[int, typer.Option(help="Hirmu has one network for any number.")] = 2,
    rounds: Annotated[int, typer.Option(min=1, help="Of 1,000 games each.")] = 700,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    start: Annotated[Path | None, typer.Option(help="Go on from this file. By default, from nothing.")] = None,
    exploit: Annotated[bool, typer.Option("--exploit", help="In Hirmu, learn only to beat the usual policy.")] = False,
) -> None:
    """Train a game's networks by self-play."""
    try:
        kit = kit_named(game)
        check_seats(players, kit.game.seats)
        if exploit and "exploiter" not in kit.engine.baselines():
            raise KibitzError("--exploit", f"{kit.name} has no exploiter")
        check_files([*([FileUse(start, "read", "--start")] if start else []), FileUse(out, "write", "--out")])
        print(f"training for {rounds:,} rounds, which cannot be resumed once stopped", flush=True)
        kit.engine.train(Lesson(players, rounds, out, seed, start, exploit))
        print(f"saved {out}")
    except KibitzError as error:
        raise typer.BadParameter(str(error)) from None


if __name__ == "__main__":
    typer.run(main)
