"""A puzzle as it is being solved."""

from typing import Annotated

from pydantic import Field

from kibitz.api.puzzles import open_puzzle
from kibitz.command import command
from kibitz_models.errors import located
from kibitz_models.schema import Count, Json


@command
def puzzle_table(
    puzzle_id: str, attempt: Annotated[list[str], Field(max_length=100)], *, hints: Count = 0, check: bool = False
) -> Json:
    """What its kind shows of an attempt, so many steps of the solution, and with `check` a verdict."""
    puzzle = open_puzzle(puzzle_id)
    with located("attempt"):
        answer = puzzle.kind.page_facts(puzzle.content, attempt)
    answer["steps"] = [step._asdict() for step in puzzle.steps[:hints]] if hints else []
    if check:
        fault = puzzle.fault_in(attempt)
        answer["verdict"] = {"correct": fault is None, "why": fault.words if fault else ()}
    return answer
