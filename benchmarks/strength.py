"""Plays the matches of docs/strength.md, prints its rows and draws its curve. A run that was killed goes on."""

import io
import re
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from kibitz.arena.games import Settings, play_deal
from kibitz.arena.statistics import Standing
from kibitz.batch.journal import Journal
from kibitz.batch.pool import Cluster, results_of
from kibitz.games.hirmu.training.decks import random_cards
from kibitz.kernels.hirmu.deck import NO_CLAN
from kibitz.kit.levels import LEVELS
from kibitz.show.picture import ACCENT
from kibitz_models.saving import write_atomically
from kibitz_models.schema import Json

DECK_SIZES = range(24, 41)


class Row(NamedTuple):
    game: str
    opponent: str
    players: int = 2
    mode: str = ""
    new_decks: bool = False
    challenger: str = "kibitz"

    def __str__(self) -> str:
        table = " ".join(filter(None, (self.game, self.mode, "new-decks" * self.new_decks)))
        return f"{table}, {self.players} players: {self.challenger} against {self.opponent}"


HIRMU_OPPONENTS = (("greedy", 2), ("exploiter", 2), ("policy", 2), ("greedy", 4))
CURVE = {
    seconds: Row("quartex", "kibitz:playouts=0", challenger=f"kibitz:seconds={seconds}")
    for seconds in (0.003, 0.01, 0.03, 0.1, 0.3)
}
ROWS = [
    Row("quartex", "flat"),
    Row("quartex", "flat", 4),
    Row("quartex", "ismcts"),
    Row("domino", "keeper"),
    Row("domino", "ismcts"),
    Row("domino", "keeper", 3),
    *(
        Row("hirmu", opponent, players, mode, new_decks=True)
        for opponent, players in HIRMU_OPPONENTS
        for mode in ("multi-card", "clan")
    ),
    *(Row("hirmu", opponent, 2, mode) for opponent in ("greedy", "ismcts") for mode in ("multi-card", "clan")),
    *CURVE.values(),
    *(
        Row(game, f"kibitz:{lower}", challenger=f"kibitz:{higher}")
        for game in ("quartex", "domino", "hirmu")
        for lower, higher in zip(LEVELS, list(LEVELS)[1:], strict=False)
    ),
]


def new_deck(seed: int, deal: int) -> Json:
    """One that no training has met, of about the size that people play with."""
    random = np.random.default_rng([seed, deal])
    values, clans, specials = random_cards(random)
    while len(values) not in DECK_SIZES or values.shape[1] < 3:
        values, clans, specials = random_cards(random)
    names = [f"a{index}" for index in range(values.shape[1])]

    def card(index: int) -> Json:
        if specials[index]:
            return {"special": True}
        clan = {} if clans[index] == NO_CLAN else {"clan": f"clan {clans[index]}"}
        return clan | {"values": dict(zip(names, abs(values[index]).tolist(), strict=True))}

    return {
        "attributes": names,
        "lowest_wins": [name for name, value in zip(names, values[0], strict=True) if value < 0],
        "cards": [{"name": f"card {index}"} | card(index) for index in range(len(values))],
    }


def wins_in(row: Row, seconds: float, seed: int, deal: int) -> list[float]:
    options = ({"mode": row.mode} if row.mode else {}) | ({"deck": new_deck(seed, deal)} if row.new_decks else {})
    settings = Settings(
        game=row.game,
        challenger=row.challenger,
        opponent=row.opponent,
        players=row.players,
        seconds=seconds,
        seed=seed,
        options=options,
    )
    return [game.win for game in play_deal(settings, deal)]


def draw(standings: dict[Row, Standing], plot: Path) -> None:
    points = {seconds: standings[row] for seconds, row in CURVE.items() if row in standings}
    wins, ends = np.array([one.win for one in points.values()]), np.array([one.interval for one in points.values()])
    figure = Figure(figsize=(5.6, 3.2), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.errorbar(list(points), wins, abs(ends.T - wins), fmt="o-", color=ACCENT, capsize=3)
    axes.set(xscale="log", ylim=(0.45, 0.85), xlabel="seconds a move", ylabel="wins against the bare network")
    axes.set_xticks(list(points), list(map(str, points)))
    axes.minorticks_off()
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    image = io.BytesIO()
    figure.savefig(image, format="png")
    write_atomically(plot, image.getvalue())


def main(
    folder: Annotated[Path, typer.Argument(help="Where the deals are kept.")],
    only: Annotated[str, typer.Option(help="A regular expression that picks rows.")] = "",
    seconds: float = 0.03,
    games: Annotated[int, typer.Option(help="The most for a row.")] = 1200,
    reach: Annotated[float, typer.Option(help="A row ends once its interval is this narrow, in points.")] = 3.0,
    seed: int = 2712,
    workers: int | None = None,
    plot: Annotated[Path | None, typer.Option(help="Where to draw the curve of strength against time.")] = None,
) -> None:
    standings = {}
    folder.mkdir(parents=True, exist_ok=True)
    for row in (row for row in ROWS if re.search(only, str(row))):
        standings[row] = standing = Standing(row.players)
        with Journal(folder / f"{re.sub('[ ,:]+', '-', str(row))}-{seconds}-{seed}.jsonl") as journal:
            played = [entry["wins"] for _, entry in journal.entries()]
            for wins in played:
                standing.add(wins)
            waiting = range(0) if is_narrow(standing, reach) else range(len(played), games // row.players)
            play = partial(wins_in, row, seconds, seed)
            with closing(results_of(play, waiting, Cluster(workers))) as results:
                for wins in results:
                    journal.add({"wins": wins})
                    standing.add(wins)
                    if is_narrow(standing, reach):
                        break
        if standing.deals:
            low, high = standing.interval
            result = f"{standing.win:.1%} ({low * 100:.1f} to {high * 100:.1f})"
            print(f"| {row} | {standing.deals * row.players:,} | {result} |", flush=True)
    if plot:
        draw(standings, plot)


def is_narrow(standing: Standing, reach: float) -> bool:
    return standing.deals > 0 and standing.interval[1] - standing.interval[0] <= reach / 50


if __name__ == "__main__":
    typer.run(main)
