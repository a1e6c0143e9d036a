"""Sets what hints state against what happens when every seat follows them, and draws the plot.

It checks three things: that the chances of all seats come to an even share before any fit, that games are won as often
as was said, and in Hirmu that tricks are taken as often as was said. No figure is fitted to the games
of the default seed.
"""

import io
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy.stats import sem

from kibitz.batch.journal import Journal
from kibitz.batch.pool import Cluster, results_of
from kibitz.games import kit_named
from kibitz.search.advice import Rated
from kibitz.search.fit import WIN_FIT
from kibitz.search.intervals import Z_95
from kibitz.search.query import Query
from kibitz.show.picture import ACCENT, FAINT
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.game import Position, win_shares
from kibitz_models.saving import write_atomically
from kibitz_models.schema import Json

LONGEST = 0.05  # Seconds, beside a budget in playouts, for a search that tries a proof.
BANDS = 5
FEWEST_IN_A_BAND = 200
WORLDS, QUICK, PAGES = 60, Query(LONGEST, 12), Query(0.15)  # To measure one position's own chance.


class Table(NamedTuple):
    game: str
    players: int
    mode: str = ""

    def __str__(self) -> str:
        return f"{self.game} {self.mode}".strip() + f", {self.players} players"

    @property
    def group(self) -> str:
        return f"{self.game} {self.mode}".strip() + (", two players" if self.players == 2 else ", more")

    def start(self, chance: SeededChance) -> Position:
        start: Position = kit_named(self.game).game.start(
            self.players, chance, {"mode": self.mode} if self.mode else {}
        )
        return start


TABLES = [
    *(Table("quartex", players) for players in range(2, 6)),
    *(Table("domino", players) for players in range(2, 5)),
    *(Table("hirmu", players, mode) for mode in ("one-card", "multi-card", "clan") for players in range(2, 7)),
]


class Played(NamedTuple):
    before: Position
    hinted: Rated[Any]
    is_estimate: bool
    after: Position


def followed_game(start: Position, budget: Query, seed: int) -> Iterator[Played]:
    """Each seat makes its first hint, or where the hint is a mix, one of its moves by their shares."""
    kit, chance, chooser = kit_named(start.game), SeededChance(f"on {seed}"), random.Random(seed)
    states, moves = [start], list[Any]()
    kit.engine.warm_up()
    while (seat := states[-1].to_move) is not None:
        history = tuple(kit.game.history(states, moves))
        query = Query(budget.seconds, budget.playouts, chooser.getrandbits(31), history=history)
        found = kit.engine.advise(kit.game.view(states[-1], seat), query, Deadline(budget.seconds))
        shares = [rated.play or 0 for rated in found.moves]
        hinted = chooser.choices(found.moves, shares)[0] if any(shares) else found.moves[0]
        moves.append(hinted.move)
        states.append(kit.game.play(states[-1], hinted.move, chance))
        yield Played(states[-2], hinted, found.summary.status == "estimated", states[-1])


def took_trick(played: Sequence[Played]) -> bool:
    """Whether the first mover did. Left-over cards of the last trick go to its winner too."""
    last = next(one for one in played if not getattr(one.after, "attribute", None))
    before, after = (kit_named("hirmu").game.scores(state) for state in (last.before, last.after))
    return all(
        was == now
        for seat, (was, now) in enumerate(zip(before, after, strict=True))
        if seat != played[0].before.to_move
    )


def survey(table: Table, budget: Query, seed: int) -> Json:
    played = list(followed_game(table.start(SeededChance(seed)), budget, seed))
    shares = win_shares(kit_named(table.game).game.scores(played[-1].after))
    estimates = [(at, one, one.before.to_move or 0) for at, one in enumerate(played) if one.is_estimate]
    return {
        "seats": [seat for _, _, seat in estimates],
        "win": [(one.hinted.win, shares[seat]) for _, one, seat in estimates],
        "trick": [
            (one.hinted.trick, took_trick(played[at:])) for at, one, _ in estimates if one.hinted.trick is not None
        ],
    }


def own_chance(table: Table, seed: int) -> Json:
    """With no history and no card face down on the table, every deal that fits the view is as likely as another."""
    game, played = kit_named(table.game).game, followed_game(table.start(SeededChance(seed)), QUICK, seed)
    states = [one.before for one in played if one.is_estimate and getattr(one.before, "leader", None) is None]
    state = random.Random(seed).choice(states)
    view, seat, won = game.view(state, state.to_move or 0), state.to_move or 0, []
    best = kit_named(table.game).engine.advise(view, PAGES, Deadline(PAGES.seconds)).moves[0]
    for world in range(seed * WORLDS, (seed + 1) * WORLDS):
        after = game.play(game.sample(view, chance := SeededChance(world)), best.move, chance)
        *_, end = after, *(one.after for one in followed_game(after, QUICK, world))
        won.append(win_shares(game.scores(end))[seat])
    return {"said": best.win, "won": np.mean(won), "noise": np.var(won, ddof=1) / WORLDS}


def mean_of_seats(table: Table, game: Json) -> float:
    """Of the search's own chances, with the fit undone."""
    seats, said = np.array(game["seats"]), np.array(game["win"])[:, 0]
    if table.players > 2 or table.game == "hirmu":
        said = np.array([WIN_FIT.inverse().applied(chance) for chance in said])
    return float(np.mean([said[seats == seat].mean() for seat in range(table.players)]))


def bands(games: Sequence[Json], figure: str) -> np.ndarray:
    """For each with enough hints: the mean that was said, the mean result, and the reach of its 95% interval."""
    sums = np.zeros((len(games), BANDS, 3))
    for its_sums, game in zip(sums, games, strict=True):
        for said, result in game[figure]:
            its_sums[min(int(said * BANDS), BANDS - 1)] += 1, said, result
    counts, said, won = sums[:, sums[..., 0].sum(axis=0) >= FEWEST_IN_A_BAND].transpose(2, 0, 1)
    total = counts.sum(axis=0)
    # A game's hints share its result, so the error is taken over games.
    gaps = won - said - counts * (won - said).sum(axis=0) / total
    return np.array([said.sum(axis=0), won.sum(axis=0), Z_95 * np.sqrt((gaps**2).sum(axis=0))]).T / total[:, None]


def doubt_in(positions: Sequence[Json]) -> str:
    """The error that is left in one position's chance, beyond the noise of measuring it."""
    said, won, noise = (np.array([position[name] for position in positions]) for name in ("said", "won", "noise"))
    doubt = max(((won - said) ** 2 - noise).sum() / (4 * said * (1 - said)).sum(), 0) ** 0.5
    return f"{len(positions)} chances have a doubt of {doubt:.3f}"


def draw(by_game: dict[str, list[np.ndarray]], plot: Path) -> None:
    figure = Figure(figsize=(3.3 * len(by_game), 3.6), dpi=110, layout="constrained")
    for axes, game in zip(figure.subplots(1, len(by_game), sharey=True, squeeze=False)[0], by_game, strict=True):
        axes.fill_between([0, 1], [-0.03, 0.97], [0.03, 1.03], color=FAINT, alpha=0.25, linewidth=0)
        said, won, reach = np.vstack(by_game[game]).T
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
    games: Annotated[int, typer.Option(min=1, help="With two players, and as many over all larger tables.")] = 1200,
    playouts: int = 100,
    seconds: Annotated[float | None, typer.Option(help="A budget in place of the playouts.")] = None,
    measured: Annotated[int, typer.Option(help="Positions whose own chance is measured, for each table.")] = 0,
    seed: int = 10**6,
    workers: int | None = None,
    plot: Path | None = None,
) -> None:
    def kept(name: str, job: Callable[[int], Json], count: int) -> list[Json]:
        with Journal(folder / f"{re.sub('[ ,]+', '-', name)}-{seed}.jsonl") as journal:
            done = [entry for _, entry in journal.entries()]
            for entry in results_of(job, range(seed + len(done), seed + count), Cluster(workers)):
                journal.add(entry)
                done.append(entry)
        return done

    folder.mkdir(parents=True, exist_ok=True)
    budget = Query(seconds) if seconds else Query(LONGEST, playouts)
    by_group, looks, by_game = defaultdict(list), defaultdict(list), defaultdict(list)
    for table in (table for table in TABLES if re.search(only, str(table))):
        count = max(games // sum(other.group == table.group for other in TABLES), 2)
        played = kept(f"{table} {seconds or playouts}", partial(survey, table, budget), count)
        by_group[table.game, table.group] += played
        looks[table.game] += kept(f"{table} own", partial(own_chance, table), measured) if measured else []
        if table.mode != "one-card":  # There only the leader has a choice.
            gaps = [100 * (mean_of_seats(table, game) - 1 / table.players) for game in played]
            print(f"{table}: {np.mean(gaps):+.1f} ± {Z_95 * sem(gaps):.1f} from an even share", flush=True)
    for (game, group), played in by_group.items():
        by_game[game].append(bands(played, "win"))
        for figure in ("win", "trick"):
            gaps_said = [
                f"{won - said:+.1f} ± {reach:.1f} at {said:.0f}%" for said, won, reach in 100 * bands(played, figure)
            ]
            if gaps_said:
                print(f"{group}, {len(played):,} games, `{figure}`:", "; ".join(gaps_said))
    for game in filter(looks.get, looks):
        print(f"{game}: {doubt_in(looks[game])}")
    if plot:
        draw(by_game, plot)


if __name__ == "__main__":
    typer.run(main)
