"""Sets the win chances that Kibitz gives in self-play against what happens, and draws the plot."""

import io
from functools import partial
from pathlib import Path

import numpy as np
import typer
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import kibitz
from kibitz.batch.pool import Cluster, results_of
from kibitz.show.picture import ACCENT, FAINT
from kibitz_models.files import write_atomically
from kibitz_models.game import win_shares


def self_play(playouts: int, seed: int) -> np.ndarray:
    """For each tenth of predicted chance: the estimates made, their sum, and the wins that followed."""
    position, predictions = kibitz.Position.deal("quartex", seed=seed), []
    while (seat := position.to_move) is not None:
        found = kibitz.hint(position.view(seat), playouts=playouts, seed=seed, threads=1, top=1)
        if found.status == "estimated":
            predictions.append((seat, found.moves[0].win))
        position = position.play(found.moves[0].move, seed=seed)
    shares, sums = win_shares(kibitz.score_position(position).scores), np.zeros((10, 3))
    for seat, win in predictions:
        sums[min(int(win * 10), 9)] += 1, win, shares[seat]
    return sums


def main(
    games: int = 1000,
    playouts: int = 100,
    workers: int | None = None,
    plot: Path = Path("docs/calibration.png"),
) -> None:
    by_game = np.array(list(results_of(partial(self_play, playouts), range(10**6, 10**6 + games), Cluster(workers))))
    counts, predicted, won = by_game.sum(axis=0).T
    predicted, won = predicted / counts, won / counts
    # A game's estimates share one result, so the error is taken over games.
    reach = 1.96 * np.sqrt(((by_game[..., 2] - won * by_game[..., 0]) ** 2).sum(axis=0)) / counts
    for row in zip(counts, predicted, won, reach, strict=True):
        print("{:7.0f} estimates: predicted {:6.1%}, won {:6.1%} +- {:.1%}".format(*row))
    figure = Figure(figsize=(5, 4.6), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.fill_between(
        [0, 1], [-0.05, 0.95], [0.05, 1.05], color=FAINT, alpha=0.18, linewidth=0, label="within 5 points"
    )
    axes.errorbar(predicted, won, reach, fmt="o", color=ACCENT, capsize=3, label="each tenth, with its 95% interval")
    axes.set(
        xlim=(0, 1),
        ylim=(0, 1),
        xlabel="predicted chance",
        ylabel="games won",
        title=f"Quartex self-play, {games:,} games",
    )
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)
    image = io.BytesIO()
    figure.savefig(image, format="png")
    write_atomically(plot, image.getvalue())


if __name__ == "__main__":
    typer.run(main)
