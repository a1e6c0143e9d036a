"""A puzzle in the terminal, and the verdict on an attempt."""

from kibitz.api.puzzles import Attempt
from kibitz.puzzles.catalogue import Proven
from kibitz.show.terminal import console
from kibitz_models.words import plain


def show_puzzle(puzzle: Proven, hints: int | None) -> None:
    """With so many steps of its solution, or with all."""
    puzzle_id, steps = puzzle.puzzle_id, puzzle.steps
    console.print(f"{puzzle.kind.name}, {puzzle.grade}: {puzzle_id}\n", style="bold", soft_wrap=True)
    puzzle.kind.show(puzzle.content)
    console.print(puzzle.kind.task(puzzle.content))
    for number, step in enumerate(steps[:hints], 1):
        console.print(f"{number}. {step.deduction.capitalize()}: {plain(step.words)}")
    if hints is not None and hints < len(steps):
        console.print(f"\nFor a hint: kibitz puzzle {puzzle_id} --hints {hints + 1}", style="dim", soft_wrap=True)
        console.print(f"To answer:  kibitz check {puzzle_id} ...", style="dim", soft_wrap=True)


def show_attempt(verdict: Attempt) -> None:
    place = "" if verdict.at is None else f" at number {verdict.at + 1}"
    console.print("Correct." if verdict.correct else f"Not the answer{place}: {verdict.why}.")
