"""A puzzle in the terminal, and the verdict on an attempt."""

import shlex
from collections.abc import Iterable

from kibitz.api.puzzles import Attempt, Step, described_step
from kibitz.puzzles.catalogue import Proven
from kibitz.show.terminal import console


def _show_steps(steps: Iterable[Step]) -> None:
    for number, step in enumerate(steps, 1):
        console.print(f"{number}. {step.deduction.capitalize()}: {step.text}")


def show_puzzle(puzzle: Proven, hints: int | None) -> None:
    """With so many steps of its solution, or with all."""
    puzzle_id, kind, steps = puzzle.puzzle_id, puzzle.kind, puzzle.steps
    console.print(f"{kind.name}, {puzzle.grade}, rating {puzzle.rating}: {puzzle_id}\n", style="bold", soft_wrap=True)
    kind.show(puzzle.content)
    console.print(puzzle.task, style="bold")
    if hints == 0:
        console.print(kind.rules)
    _show_steps(map(described_step, steps[:hints]))
    if hints is not None and hints < len(steps):
        console.print(f"\nFor a hint: kibitz puzzle {puzzle_id} --hints {hints + 1}", style="dim", soft_wrap=True)
        form = kind.answer_form(puzzle.content)
        console.print(f"To answer:  kibitz check {puzzle_id} {form}", style="dim", soft_wrap=True)
    else:
        console.print(f"\nThe answer: {shlex.join(kind.answer_typed(puzzle.content, puzzle.answer))}", soft_wrap=True)


def show_attempt(verdict: Attempt) -> None:
    place = "" if verdict.at is None else f", at part {verdict.at + 1} of your attempt"
    console.print("Correct." if verdict.correct else f"Not the answer{place}: {verdict.why}.")
    _show_steps(verdict.steps or ())
