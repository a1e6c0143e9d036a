"""Longer answers, worded for people: reviews, simulations and matches."""

import math
from statistics import NormalDist

from kibitz.arena.summary import Summary
from kibitz.play.review import MARKED, Review, ReviewedMove
from kibitz.search.shares import Simulation
from kibitz.show.terminal import console, print_table
from kibitz_models.errors import counted
from kibitz_models.words import printable


def show_review(review: Review) -> None:
    if review.complete and not review.moves:
        console.print("There is no move to review.")
        return
    several = any(move.deal for move in review.moves)

    def number(move: ReviewedMove) -> str:
        return f"{move.deal + 1}.{move.number}" if several else str(move.number)

    def lost(move: ReviewedMove) -> str:
        return f"{move.loss:.1%}" if move.points is None else f"{move.points:g} points"

    def show_better(move: ReviewedMove) -> None:
        console.print(f"{number(move)}. {move.move} lost {lost(move)}. Better is {move.better}: {move.why}.")

    marked = [move for move in review.moves if move.mark in MARKED]
    for seat in sorted({move.seat for move in review.moves}):
        average, in_all = review.average_loss[seat], review.lost[seat]
        console.print(
            f"Seat {seat} lost {average:.1%} a move on average, and {in_all:.0%} in marked moves.", style="bold"
        )
        if own := [move for move in marked if move.seat == seat]:
            console.print("Its worst move:")
            show_better(max(own, key=lambda move: (move.points is None, move.points or move.loss)))
        console.print()
    rows = (
        (number(m), str(m.seat), m.move, f"{m.win:.0%}", lost(m) if m.better else "", m.mark, m.better or "")
        for m in review.moves
    )
    columns = {"": "right", "seat": "right", "move": "wrap", "win": "right", "lost": "right", "mark": "left"}
    print_table(columns | {"better": "wrap"}, rows)
    console.print()
    for move in marked:
        show_better(move)
    if not review.complete:
        console.print("The review was stopped before the end.")


def _seats_beyond_noise(played: Simulation) -> list[int]:
    """The 5% risk is divided among the seats, or a fair table of five would often seem to favour one."""
    seats = len(played.wins)
    even, comparisons = 1 / seats, 1 if seats == 2 else seats
    noise = NormalDist().inv_cdf(1 - 0.025 / comparisons) * math.sqrt(played.games * even * (1 - even)) + 0.5
    return [seat for seat, wins in enumerate(played.wins) if abs(wins - played.games * even) > noise]


def show_simulation(played: Simulation, strategies: list[str]) -> None:
    seats, length = len(played.wins), played.moves / played.games
    console.print(f"{played.games:,} games in {played.seconds:.2f} s, {length:.1f} moves a game", style="bold")
    names, clear = strategies * seats, _seats_beyond_noise(played)
    rows = (
        (
            str(seat),
            printable(names[seat]),
            f"{share:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{round(100 * (share - 1 / seats), 1) + 0.0:+.1f}",
            "beyond the noise" if seat in clear else "within the noise",
        )
        for seat, (share, (low, high)) in enumerate(zip(played.shares, played.intervals, strict=True))
    )
    columns = {"seat": "left", "player": "wrap", "wins": "right", "95% interval": "right", "edge": "right", "": "left"}
    print_table(columns, rows)
    console.print(f"The edge is in points over an even {1 / seats:.1%}.")
    if seats > 2:
        console.print(f"The noise allows for looking at {seats} seats at once.")
    if len(set(strategies)) > 1:
        console.print("The players differ, so an edge is the seat's and its player's together.")


def show_summary(match: Summary) -> None:
    low, high = match.interval
    elo, lowest, highest = (
        f"{value:+.0f}" if value is not None else "unbounded" for value in (match.elo, *match.elo_interval)
    )
    console.print(printable(f"{' against '.join(match.names)}, {counted(match.games, 'game')}"), style="bold")
    console.print(f"Wins {match.win:.1%} (95% interval {low:.1%} to {high:.1%})")
    console.print(f"Elo {elo} ({lowest} to {highest})")
    console.print("By seat: " + ", ".join(f"{win:.1%}" for win in match.win_by_seat))
    if match.margin is not None:
        console.print(f"Mean margin {match.margin:+.1f}")
    console.print("Median seconds a move: {:.3f} against {:.3f}".format(*match.seconds_a_move))
    for forfeit in match.forfeited:
        console.print(printable(str(forfeit)))
    if match.conclusion:
        console.print(match.conclusion)
