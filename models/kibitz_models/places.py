"""Where in the input something lies: a path of steps, which is written as text only when it is shown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    path: object

    def __str__(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class Line:
    number: int

    def __str__(self) -> str:
        return f"line {self.number}"


Step = str | int | File | Line  # A text is a field's name, and a number an index in a list.
Place = tuple[Step, ...]


def as_place(where: Step | Place) -> Place:
    return tuple(step for step in (where if isinstance(where, tuple) else (where,)) if step != "")


def place_text(place: Place) -> str:
    """`position.board[3]`, or `cards.csv, line 2, weight`."""
    text = ""
    for before, step in zip((None, *place), place, strict=False):
        if isinstance(before, File | Line):
            text += ", "
        elif before is not None and not isinstance(step, int):
            text += "."
        text += f"[{step}]" if isinstance(step, int) else str(step)
    return text
