"""What reading a deck answers. It is apart from the reader, which most requests have no need to load."""

from dataclasses import dataclass
from typing import Literal

from kibitz_models.schema import Json

Role = Literal["name", "clan", "code", "special", "highest", "lowest", "symbols", "copies", "ignored"]


@dataclass(frozen=True)
class ColumnReading:
    """`number` counts from 1. The roles `highest` and `lowest` are attributes, by which end wins."""

    number: int
    heading: str
    role: Role
    reason: str


@dataclass(frozen=True)
class DeckReading:
    """`notes` say how the file was understood, and `warnings` what was left out."""

    deck: Json
    columns: list[ColumnReading]
    notes: list[str]
    warnings: list[str]
