"""Sets the chances that hints state against what happens between equal players, and draws the plot.

At every turn of many games, a short search picks a move and a second one gives its chance, so that a lucky sample
does not flatter it. The move is then played on from the true state. A few of those positions are searched again at the
page's budgets, which shows how far a longer search moves the chance.

Chances are kept as the search found them. So after `CALIBRATIONS` change, the same folder can be read again.
"""

import io
import random
import re
from collections import defaultdict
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
from scipy.stats import sem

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
from kibitz_models.deadline import Deadline
from kibitz_models.game import Position, win_shares
from kibitz_models.saving import write_atomically
from kibitz_models.schema import Json

CHOOSING, RATING = 60, 150  # Playouts.
LONGEST = 0.05  # Seconds, for a search that tries a proof.
PAGE_SECONDS = (0.15, 0.6, 2.5)
EQUALS = (Contestant(style="search", playouts=12, shortlist=3),) * 2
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


def uncalibrated(table: Table, chance: float) -> float:
    return float(expit((logit(chance) - table.calibration.shift) / table.calibration.slope))


def hinted_game(table: Table, seed: int) -> Iterator[Asked]:
    game, chance = kit_named(table.game).game, SeededChance(seed)
    states = [game.start(table.players, chance, {"mode": table.mode} if table.mode else {})]
    moves: list[Any] = []
    while (seat := states[-1].to_move) is not None:
        view, kit = game.view(states[-1], seat), kit_named(table.game)
        query = Query(LONGEST, CHOOSING, seed * 1000 + len(moves), history=tuple(game.history(states, moves)))
        kit.engine.warm_up()
        moves.append(kit.engine.choose(view, query, Deadline(LONGEST)))
        found = find_advice(view, replace(query, playouts=RATING, seed=query.seed + 500, among=(moves[-1],)))
        if found.summary.status == "estimated":
            yield Asked(states[-1], query, moves[-1], uncalibrated(table, found.moves[0].win))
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
    won = [played_on(table, h.state, h.move, h.query.seed) for h in hints]
    return {"said": [h.chance for h in hints], "won": won}


def longer_searches(table: Table, seed: int) -> Json:
    game, asked = kit_named(table.game).game, random.Random(seed).choice(list(hinted_game(table, seed)))
    view = game.view(asked.state, asked.state.to_move or 0)
    found = [find_advice(view, replace(asked.query, seconds=seconds, playouts=None)) for seconds in PAGE_SECONDS]
    return {"shifts": [uncalibrated(table, advice.moves[0].win) - asked.chance for advice in found]}


def own_chance(table: Table, seed: int) -> Json:
    """With no history and no card face down on the table, every deal that fits the view is as likely as another."""
    game, hints = kit_named(table.game).game, hinted_game(table, seed)
    state = random.Random(seed).choice([h.state for h in hints if getattr(h.state, "leader", None) is None])
    view = game.view(state, state.to_move or 0)
    best = find_advice(view, Query(PAGE_SECONDS[0], seed=seed)).moves[0]
    said, worlds = uncalibrated(table, best.win), range(seed * WORLDS, (seed + 1) * WORLDS)
    won = [played_on(table, game.sample(view, SeededChance(world)), best.move, world) for world in worlds]
    return {"said": said, "won": np.mean(won), "noise": np.var(won, ddof=1) / WORLDS}


def tenths(table: Table, games: Sequence[Json]) -> np.ndarray:
    """For each tenth with enough hints: the mean chance, the mean result, and the reach of its 95% interval."""
    sums = np.zeros((len(games), 10, 3))
    for its_sums, game in zip(sums, games, strict=True):
        for said, won in zip(map(table.calibration.chance, game["said"]), game["won"], strict=True):
            its_sums[min(int(said * 10), 9)] += 1, said, won
    counts, said, won = sums[:, sums[..., 0].sum(axis=0) >= FEWEST_IN_A_TENTH].transpose(2, 0, 1)
    total = counts.sum(axis=0)
    # A game's hints share its hidden hands, so the error is taken over games.
    gaps = won - said - counts * (won - said).sum(axis=0) / total
    return np.array([said.sum(axis=0), won.sum(axis=0), Z_95 * np.sqrt((gaps**2).sum(axis=0))]).T / total[:, None]


def refitted(games: Sequence[Json]) -> list[float]:
    """The slope and shift that would fit these games best."""
    said, won = (np.concatenate([game[name] for game in games]) for name in ("said", "won"))
    odds = logit(said.clip(0.001, 0.999))
    line = minimize(lambda line: ((expit(line[0] * odds + line[1]) - won) ** 2).sum(), [1, 0]).x
    return [round(float(number), 2) for number in line]


def doubt_in(positions: Sequence[tuple[Table, Json]]) -> str:
    """The error that is left in one position's chance, beyond the noise of measuring it."""
    said = np.array([table.calibration.chance(position["said"]) for table, position in positions])
    won, noise = (np.array([position[name] for _, position in positions]) for name in ("won", "noise"))
    doubt = max(((won - said) ** 2 - noise).sum() / (4 * said * (1 - said)).sum(), 0) ** 0.5
    return f"{len(positions)} chances have a doubt of {doubt:.3f}"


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
    folder: Annotated[Path, typer.Argument(help="Where the games are kept. Use a new one after the search changes.")],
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
    by_table, looks, moved = {}, defaultdict(list), defaultdict(list)
    for table in (table for table in TABLES if re.search(only, str(table))):
        played = kept(survey, table, games)
        by_table[table] = tenths(table, played)
        moved[table.game] += [entry["shifts"] for entry in kept(longer_searches, table, longer)]
        looks[table.game] += [(table, entry) for entry in kept(own_chance, table, measured)]
        if not len(by_table[table]):
            raise typer.BadParameter(f"{table}: no tenth has {FEWEST_IN_A_TENTH} hints", param_hint="--games")
        said, won, reach = 100 * max(by_table[table], key=lambda tenth: abs(tenth[1] - tenth[0]))
        print(
            f"{table}: {sum(len(game['said']) for game in played):,} hints in {len(by_table[table])} tenths;",
            f"widest gap {won - said:+.1f} ± {reach:.1f} at {said:.0f}%; best fit {refitted(played)}",
            flush=True,
        )
    for game in looks:
        if looks[game]:
            print(f"{game}: {doubt_in(looks[game])}")
        if len(moved[game]) > 1:
            added = zip(PAGE_SECONDS, 100 * np.mean(moved[game], axis=0), 100 * Z_95 * sem(moved[game]), strict=True)
            print(
                f"{game}:", ", ".join(f"{seconds} s adds {mean:+.1f} ± {reach:.1f}" for seconds, mean, reach in added)
            )
    if plot:
        draw(by_table, plot)


if __name__ == "__main__":
    typer.run(main)
