"""Sets the chances that hints state against what happens between equal players, and draws the plot.

A short search gives a hint at every turn of many games, and each hinted move is played on from the true state. A few
of those positions are searched again at the page's budgets, which shows how far a longer search moves the chance.
"""

import io
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy.optimize import minimize
from scipy.special import expit, logit

from kibitz.batch.journal import Journal
from kibitz.batch.pool import Cluster, results_of
from kibitz.games import kit_named
from kibitz.kernels.types import FAIR, UNIT
from kibitz.play.hints import find_advice
from kibitz.search.calibration import Calibration
from kibitz.search.duels import Contestant
from kibitz.search.intervals import Z_95
from kibitz.search.query import Query
from kibitz.show.picture import ACCENT, FAINT
from kibitz_models.chance import SeededChance
from kibitz_models.files import write_atomically
from kibitz_models.game import Position, win_shares
from kibitz_models.schema import Json

SHORT_SEARCH = 300
PAGE_SECONDS = (0.15, 0.6, 2.5)
EQUALS = (Contestant(style="search", playouts=30, shortlist=4),) * 2
WORLDS = 60  # From which one position's own chance is measured.
FEWEST_IN_A_TENTH = 100


class Table(NamedTuple):
    game: str
    players: int
    mode: str = ""
    continuations: int = 1  # For each hint.

    def __str__(self) -> str:
        return f"{self.game} {self.mode}".strip() + f", {self.players} players"

    @property
    def calibration(self) -> Calibration:
        in_use: dict[object, Calibration] = import_module(f"kibitz.games.{self.game}.hints").CALIBRATIONS
        return in_use[(self.mode, self.players) if self.mode else self.players]


TABLES = [
    *(Table("quartex", players) for players in range(2, 6)),
    *(Table("domino", players, continuations=2) for players in range(2, 5)),
    *(Table("hirmu", players, mode, 2) for mode in ("one-card", "multi-card", "clan") for players in range(2, 7)),
]


class Asked(NamedTuple):
    """A hint's first move, and its chance, in a true state."""

    state: Position
    query: Query
    move: Any
    chance: float


def hinted_game(table: Table, seed: int) -> Iterator[Asked]:
    game, chance = kit_named(table.game).game, SeededChance(seed)
    states = [game.start(table.players, chance, {"mode": table.mode} if table.mode else {})]
    moves: list[Any] = []
    while (seat := states[-1].to_move) is not None:
        query = Query(None, SHORT_SEARCH, seed * 1000 + len(moves), history=tuple(game.history(states, moves)))
        found = find_advice(game.view(states[-1], seat), replace(query, top=1))
        if found.summary.status == "estimated":
            yield Asked(states[-1], query, found.moves[0].move, found.moves[0].win)
        moves.append(found.moves[0].move)
        states.append(game.play(states[-1], moves[-1], chance))


def played_on(table: Table, state: Position, move: Any, seed: int) -> float:
    """The mover's share of the wins, with the luck of the draws taken out."""
    kit, seat = kit_named(table.game), state.to_move or 0
    after = kit.game.play(state, move, SeededChance(f"on {seed}"))
    if after.to_move is None:
        return win_shares(kit.game.scores(after))[seat]
    return float(kit.engine.duel(after, EQUALS, seed, seat)(0, table.continuations)[FAIR] / UNIT / table.continuations)


def survey(table: Table, seed: int) -> Json:
    hints = list(hinted_game(table, seed))
    return {"said": [h.chance for h in hints], "won": [played_on(table, h.state, h.move, h.query.seed) for h in hints]}


def longer_searches(table: Table, seed: int) -> Json:
    game, asked = kit_named(table.game).game, random.Random(seed).choice(list(hinted_game(table, seed)))
    view = game.view(asked.state, asked.state.to_move or 0)
    found = [find_advice(view, replace(asked.query, seconds=seconds, playouts=None)) for seconds in PAGE_SECONDS]
    return {"shifts": [advice.moves[0].win - asked.chance for advice in found]}


def own_chance(table: Table, seed: int) -> Json:
    """With no history and no card face down on the table, every deal that fits the view is as likely as another."""
    game, hints = kit_named(table.game).game, hinted_game(table, seed)
    state = random.Random(seed).choice([h.state for h in hints if getattr(h.state, "leader", None) is None])
    view = game.view(state, state.to_move or 0)
    best = find_advice(view, Query(PAGE_SECONDS[0], seed=seed)).moves[0]
    worlds = range(seed * WORLDS, (seed + 1) * WORLDS)
    won = [played_on(table, game.sample(view, SeededChance(world)), best.move, world) for world in worlds]
    return {"error": np.mean(won) - best.win, "noise": np.var(won, ddof=1) / WORLDS, "interval": best.interval}


def tenths(games: Sequence[Json]) -> np.ndarray:
    """For each tenth with enough hints: the mean chance, the mean result, and the reach of its 95% interval."""
    sums = np.zeros((len(games), 10, 3))
    for its_sums, game in zip(sums, games, strict=True):
        for said, won in zip(game["said"], game["won"], strict=True):
            its_sums[min(int(said * 10), 9)] += 1, said, won
    counts, said, won = sums[:, sums[..., 0].sum(axis=0) >= FEWEST_IN_A_TENTH].transpose(2, 0, 1)
    total = counts.sum(axis=0)
    # A game's hints share its hidden hands, so the error is taken over games.
    gaps = won - said - counts * (won - said).sum(axis=0) / total
    return np.array([said.sum(axis=0), won.sum(axis=0), Z_95 * np.sqrt((gaps**2).sum(axis=0))]).T / total[:, None]


def refitted(table: Table, games: Sequence[Json]) -> tuple[float, float]:
    """The slope and shift that would fit these games best."""
    odds, won = (np.concatenate([game[name] for game in games]) for name in ("said", "won"))
    odds = logit(odds.clip(0.001, 0.999))
    slope, shift = minimize(lambda line: ((expit(line[0] * odds + line[1]) - won) ** 2).sum(), [1, 0]).x
    return round(slope * table.calibration.slope, 2), round(slope * table.calibration.shift + shift, 2)


def doubt_in(positions: Sequence[Json]) -> str:
    errors, noises, intervals = (np.array([p[name] for p in positions]) for name in ("error", "noise", "interval"))
    real, allowed = max((errors**2 - noises).mean(), 0) ** 0.5, ((np.diff(intervals) / 2 / Z_95) ** 2).mean() ** 0.5
    return f"{len(positions)} chances are off by {real * 100:.1f} points; their intervals allow for {allowed * 100:.1f}"


def draw(by_table: dict[Table, np.ndarray], plot: Path) -> None:
    games = list(dict.fromkeys(table.game for table in by_table))
    figure = Figure(figsize=(3.3 * len(games), 3.6), dpi=110, layout="constrained")
    for axes, game in zip(figure.subplots(1, len(games), sharey=True, squeeze=False)[0], games, strict=True):
        axes.fill_between([0, 1], [-0.05, 0.95], [0.05, 1.05], color=FAINT, alpha=0.25, linewidth=0)
        said, won, reach = np.vstack([points for table, points in by_table.items() if table.game == game]).T
        axes.errorbar(said, won, reach, fmt="o", color=ACCENT, markersize=2.5, elinewidth=0.6)
        axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="stated chance", ylabel="games won", title=kit_named(game).title)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.label_outer()
    image = io.BytesIO()
    figure.savefig(image, format="png")
    write_atomically(plot, image.getvalue())


def main(
    folder: Annotated[Path, typer.Argument(help="Where the games are kept. Use a new one after a change.")],
    only: Annotated[str, typer.Option(help="A regular expression that picks tables.")] = "",
    games: Annotated[int, typer.Option(min=1, help="For each table.")] = 150,
    longer: Annotated[int, typer.Option(help="Positions to search at the page's budgets, for each table.")] = 8,
    measured: Annotated[int, typer.Option(help="Positions whose own chance is measured, for each table.")] = 10,
    seed: int = 10**6,
    workers: int | None = None,
    plot: Path | None = None,
) -> None:
    def kept(job: Any, table: Table, count: int) -> list[Json]:
        with Journal(folder / f"{re.sub('[ ,]+', '-', str(table))}-{job.__name__}-{seed}.jsonl") as journal:
            done = [entry for _, entry in journal.entries()]
            for entry in results_of(partial(job, table), range(seed + len(done), seed + count), Cluster(workers)):
                journal.add(entry)
                done.append(entry)
        return done

    folder.mkdir(parents=True, exist_ok=True)
    by_table, looks = {}, dict[str, list[Json]]()
    for table in (table for table in TABLES if re.search(only, str(table))):
        played, shifts = kept(survey, table, games), [e["shifts"] for e in kept(longer_searches, table, longer)]
        by_table[table] = tenths(played)
        looks.setdefault(table.game, []).extend(kept(own_chance, table, measured))
        said, won, reach = 100 * max(by_table[table], key=lambda tenth: abs(tenth[1] - tenth[0]))
        print(
            f"{table}: {sum(len(game['said']) for game in played):,} hints in {len(by_table[table])} tenths;",
            f"widest gap {won - said:+.1f} ± {reach:.1f} at {said:.0f}%; best fit {refitted(table, played)}",
            f"; longer searches add {(100 * np.mean(shifts, axis=0)).round(1)}" * bool(shifts),
            flush=True,
        )
    for game, positions in looks.items():
        print(f"{game}: {doubt_in(positions) if positions else 'no chance was measured alone'}")
    if plot:
        draw(by_table, plot)


if __name__ == "__main__":
    typer.run(main)
