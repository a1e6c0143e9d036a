"""The answers that every game shares, worded for people."""

from rich.columns import Columns

from kibitz.api.play import Moves, Scores
from kibitz.show.terminal import console
from kibitz_models.errors import counted


def show_scores(answer: Scores) -> None:
    console.print("If the game ended now: " + ", ".join(f"seat {i} has {s}" for i, s in enumerate(answer.scores)))


def show_moves(answer: Moves) -> None:
    if not answer.moves:
        console.print(f"No move: {answer.reason}.")
        return
    console.print(counted(len(answer.moves), "move"), style="bold")
    console.print(Columns([legal.move for legal in answer.moves], padding=(0, 2)))
