"""A match or a tournament as JSON, CSV and a plot."""

import json
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from kibitz.arena.folder import SUMMARY_NAME
from kibitz.arena.match import Match
from kibitz.arena.series import Series
from kibitz.arena.standings import TournamentResult
from kibitz.arena.statistics import Standing, win_at
from kibitz.command import to_json
from kibitz.show.picture import ACCENT, FAINT
from kibitz.show.reports import csv_bytes, png_bytes, short_label
from kibitz_models.saving import write_atomically

MOST_POINTS = 400


def _games_csv(series: Series) -> bytes:
    names = [[series.sides[side].name for side in pair] for pair in series.pairs]
    rows = (
        (deal, game.seat, *names[pairing], game.win, game.margin, game.moves, game.forfeit)
        for deal, pairing, game in series.played()
    )
    return csv_bytes([("deal", "seat", "challenger", "opponent", "win", "margin", "moves", "forfeit"), *rows])


def _standings_csv(result: TournamentResult) -> bytes:
    names = [placing.name for placing in result.standings]
    figures = ("share", "share_low", "share_high", "elo", "elo_low", "elo_high", "forfeits")
    rows = (
        (p.name, p.share, *p.interval, p.elo, *p.elo_interval, p.forfeits, *map(result.cross_table[p.name].get, names))
        for p in result.standings
    )
    return csv_bytes([("name", *figures, *(f"against {name}" for name in names)), *rows])


def _win_rate_plot(match: Match) -> bytes:
    players, deals = match.conditions.players, len(match.deals)
    standing, course, step = Standing(players), [], -(-deals // MOST_POINTS)
    for games in match.deals:
        standing.add([game.win for game in games])
        if (deals - standing.deals) % step == 0:
            course.append((standing.deals * players, standing.win, *match.interval_for(standing)))
    played, wins, lows, highs = zip(*course, strict=True)
    figure = Figure(figsize=(7, 4), dpi=120, layout="constrained")
    axes = figure.subplots()
    band = "95% interval" if match.sprt is None else "95% interval, valid at any stop"
    axes.fill_between(played, lows, highs, color=ACCENT, alpha=0.15, linewidth=0, label=band)
    rate = f"win rate, now {wins[-1]:.1%}" + (" (leans toward the verdict)" if match.verdict else "")
    axes.plot(played, wins, color=ACCENT, marker="o", markevery=[-1], label=rate)
    axes.axhline(1 / players, color=FAINT, linestyle="--", linewidth=1, label="equal strength")
    if match.sprt is not None:
        stronger = f"{match.sprt:g} Elo stronger"
        axes.axhline(win_at(match.sprt, players), color=FAINT, linestyle=":", linewidth=1, label=stronger)
    axes.set(xlabel="games", ylim=(0, 1.02))
    sides = " against ".join(short_label(side.name) for side in match.sides)
    axes.set_title(f"{match.conditions.game}: {sides}", parse_math=False)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)
    return png_bytes(figure)


def _ratings_plot(result: TournamentResult) -> bytes:
    placings = result.standings[::-1]
    rows, (lows, highs) = range(len(placings)), zip(*(placing.elo_interval for placing in placings), strict=True)
    figure = Figure(figsize=(7, 1.4 + 0.4 * len(rows)), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.axvline(0, color=FAINT, linestyle="--", linewidth=1)
    axes.hlines(rows, lows, highs, color=ACCENT)
    axes.plot([placing.elo for placing in placings], rows, "o", color=ACCENT)
    labels = [short_label(p.name) + (f" ({p.forfeits} forfeited)" if p.forfeits else "") for p in placings]
    axes.locator_params(axis="x", nbins=6)
    axes.set_yticks(rows, labels, parse_math=False)
    axes.set(xlabel="Elo, with 95% intervals; 0 is the entrants' mean", ylim=(-0.6, len(rows) - 0.4))
    axes.set_title(f"{result.settings['game']}: {result.games:,} games a pairing")
    return png_bytes(figure)


def _write_summary_and_games(series: Series, summary: object, folder: Path) -> None:
    write_atomically(folder / SUMMARY_NAME, json.dumps(to_json(summary), indent=2) + "\n")
    write_atomically(folder / "games.csv", _games_csv(series))


def write_match_reports(match: Match, folder: Path) -> None:
    _write_summary_and_games(match, match.summary(), folder)
    write_atomically(folder / "win-rate.png", _win_rate_plot(match))


def write_tournament_reports(tournament: Series, result: TournamentResult, folder: Path) -> None:
    _write_summary_and_games(tournament, result, folder)
    write_atomically(folder / "standings.csv", _standings_csv(result))
    write_atomically(folder / "ratings.png", _ratings_plot(result))
