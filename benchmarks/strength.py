"""Plays the matches of docs/strength.md, and prints its rows. A run that was killed goes on where it stopped."""

import re
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer

from kibitz.arena.games import Settings, play_deal
from kibitz.arena.statistics import Standing
from kibitz.batch.journal import Journal
from kibitz.batch.pool import Cluster, results_of
from kibitz.games.hirmu.training.decks import random_cards
from kibitz.kernels.hirmu.deck import NO_CLAN
from kibitz.kit.levels import LEVELS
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
ROWS = [
    Row("quartex", "flat"),
    Row("quartex", "flat", 4),
    Row("domino", "keeper"),
    Row("domino", "keeper", 3),
    *(
        Row("hirmu", opponent, players, mode, new_decks)
        for new_decks in (False, True)
        for opponent, players in HIRMU_OPPONENTS
        for mode in ("multi-card", "clan")
    ),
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


def main(
    folder: Annotated[Path, typer.Argument(help="Where the deals are kept.")],
    only: Annotated[str, typer.Option(help="A regular expression that picks rows.")] = "",
    seconds: float = 0.03,
    games: Annotated[int, typer.Option(help="The most for a row.")] = 1200,
    reach: Annotated[float, typer.Option(help="A row ends once its interval is this narrow, in points.")] = 3.0,
    seed: int = 2712,
    workers: int | None = None,
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for row in (row for row in ROWS if re.search(only, str(row))):
        standing = Standing(row.players)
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


def is_narrow(standing: Standing, reach: float) -> bool:
    return standing.deals > 0 and standing.interval[1] - standing.interval[0] <= reach / 50


if __name__ == "__main__":
    typer.run(main)
