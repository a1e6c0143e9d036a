"""Longer answers, worded for people: reviews, simulations and matches."""

from kibitz.arena.summary import Summary
from kibitz.play.review import MARKED, Review, ReviewedMove
from kibitz.search.simulation import Simulation
from kibitz.show.terminal import console, print_table
from kibitz_models.errors import counted


def show_review(review: Review) -> None:
    several = any(move.deal for move in review.moves)

    def number(move: ReviewedMove) -> str:
        return f"{move.deal + 1}.{move.number}" if several else str(move.number)

    rows = (
        (
            number(move),
            str(move.seat),
            move.move,
            f"{move.win:.0%}",
            f"{move.loss:.1%}" if move.better else "",
            move.mark,
            move.better or "",
        )
        for move in review.moves
    )
    columns = {"": "right", "seat": "right", "move": "wrap", "win": "right", "lost": "right", "mark": "left"}
    print_table(columns | {"better": "wrap"}, rows)
    for move in (move for move in review.moves if move.mark in MARKED):
        console.print(f"\n{number(move)}. {move.move} is {move.versus}.")
    seats = sorted({move.seat for move in review.moves})
    console.print("\nLost in marked moves: " + ", ".join(f"seat {seat} {review.lost[seat]:.0%}" for seat in seats))
    if not review.complete:
        console.print("The review was stopped before the end.")


def show_simulation(played: Simulation) -> None:
    length = played.moves / played.games
    console.print(f"{played.games:,} games in {played.seconds:.2f} s, {length:.1f} moves a game", style="bold")
    rows = ((str(seat), f"{wins / played.games:.1%}") for seat, wins in enumerate(played.wins))
    print_table({"seat": "left", "wins": "right"}, rows)


def show_summary(match: Summary) -> None:
    settings, (low, high) = match.settings, match.interval
    elo, lowest, highest = (
        f"{value:+.0f}" if value is not None else "unbounded" for value in (match.elo, *match.elo_interval)
    )
    console.print(
        f"{settings['challenger']} against {settings['opponent']}, {counted(match.games, 'game')}",
        style="bold",
    )
    console.print(f"Wins {match.win:.1%} (95% interval {low:.1%} to {high:.1%})")
    console.print(f"Elo {elo} ({lowest} to {highest})")
    console.print("By seat: " + ", ".join(f"{win:.1%}" for win in match.win_by_seat))
    if match.margin is not None:
        console.print(f"Mean margin {match.margin:+.1f}")
    console.print("Median seconds a move: {:.3f} against {:.3f}".format(*match.seconds_a_move))
    if match.forfeits:
        console.print(f"{counted(match.forfeits, 'game')} forfeited; with --out, games.csv gives the reasons")
    if match.verdict:
        console.print(f"The sequential test has decided: the challenger is {match.verdict}")
