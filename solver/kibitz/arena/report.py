"""A match as JSON, CSV and a plot."""

import csv
import io
import json
from dataclasses import asdict
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from kibitz.arena.match import Match
from kibitz.arena.statistics import Standing
from kibitz.show.picture import ACCENT, FAINT
from kibitz_models.files import write_atomically


def as_plain_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(value, str) and (value.lstrip().startswith(tuple("=+-@")) or value.startswith(tuple("\t\r\n")))
    return f"'{value}" if risky else value


def _games_csv(match: Match) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["deal", "seat", "challenger", "opponent", "win", "margin", "moves", "forfeit"])
    sides = match.settings.challenger, match.settings.opponent
    for deal, games in enumerate(match.deals):
        for game in games:
            row = (deal, game.seat, *sides, game.win, game.margin, game.moves, game.forfeit)
            writer.writerow(map(as_plain_cell, row))
    return text.getvalue()


def _plot(match: Match) -> bytes:
    settings, standing, course = match.settings, Standing(match.settings.players), []
    for games in match.deals:
        standing.add([game.win for game in games])
        course.append((standing.deals * settings.players, standing.win, *standing.interval))
    played, wins, lows, highs = zip(*course, strict=True)
    figure = Figure(figsize=(7, 4), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.fill_between(played, lows, highs, color=ACCENT, alpha=0.15, linewidth=0, label="95% interval")
    axes.plot(played, wins, color=ACCENT, marker="o", markevery=[-1], label=f"win rate, now {wins[-1]:.1%}")
    axes.axhline(1 / settings.players, color=FAINT, linestyle="--", linewidth=1, label="equal strength")
    axes.set(xlabel="games", ylim=(0, 1.02))
    axes.set_title(f"{settings.game}: {settings.challenger[:30]} against {settings.opponent[:30]}", parse_math=False)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)
    image = io.BytesIO()
    figure.savefig(image, format="png")
    return image.getvalue()


def write_reports(match: Match, folder: Path) -> None:
    write_atomically(folder / "summary.json", json.dumps(asdict(match.summary()), indent=2) + "\n")
    write_atomically(folder / "games.csv", _games_csv(match))
    write_atomically(folder / "win-rate.png", _plot(match))
