"""Cards: a shape number with a colour, such as `7R`, or an arrow."""

import re
from dataclasses import dataclass

from kibitz_models.errors import UnreadableError, quoted

COLOURS = "RYGP"
COLOUR_NAMES = {"R": "red", "Y": "yellow", "G": "green", "P": "purple"}
ARROWS = ("inward", "outward", "colour")  # Of arrows that appear together, the first here counts.
SHAPES = 18
FAMILY_SIZE = 3  # Shapes 1 to 3 are nearly alike, then 4 to 6, and so on.

Card = str


@dataclass(frozen=True)
class CardSet:
    shapes: int = SHAPES
    inward: int = 3
    outward: int = 3
    colour: int = 2

    def cards(self, players: int) -> list[Card]:
        """With two or three players the colour arrows are taken out."""
        arrows = ["inward"] * self.inward + ["outward"] * self.outward + ["colour"] * self.colour * (players > 3)
        return [f"{shape}{colour}" for shape in range(1, self.shapes + 1) for colour in COLOURS] + arrows


def shape_of(card: Card | None) -> int | None:
    return None if card is None or card in ARROWS else int(card[:-1])


def colour_of(card: Card | None) -> str | None:
    return None if card is None or card in ARROWS else card[-1]


def look_alike(first: Card | None, second: Card | None) -> bool:
    """Different shapes of one family."""
    one, other = shape_of(first), shape_of(second)
    return bool(one and other and one != other and (one - 1) // FAMILY_SIZE == (other - 1) // FAMILY_SIZE)


def read_card(text: str) -> Card:
    word = text.strip().casefold().replace("color", "colour")
    if word in ARROWS:
        return word
    if found := re.fullmatch(r"0?([1-9][0-9]?) ?([rygp])", word):
        return found[1] + found[2].upper()
    raise UnreadableError(
        "",
        f"{quoted(text)} is not a card: write a shape from 1 with R, Y, G or P, or inward, outward or colour",
    )
