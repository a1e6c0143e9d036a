"""Hirmu cards."""

from collections.abc import Sequence

from kibitz.show.picture import FAINT, INK, IVORY, Label, Picture, Shape, rectangle
from kibitz_models.hirmu.deck import Compare, Deck, plain_number

WIDTH, LINE = 2.7, 0.32


def _fitted(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "\u2026"


def cards_picture(deck: Deck, compare: Compare, names: Sequence[str], across: int = 4) -> Picture:
    picture, height = Picture("Hirmu cards"), 1 + LINE * len(deck.attributes)
    for index, card in enumerate(deck.by_name[name] for name in names):
        x, y = index % across * (WIDTH + 0.2), index // across * (height + 0.2)
        picture.add(
            Shape(rectangle(x, y, WIDTH, height), IVORY, INK),
            Label((x + 0.15, y + 0.28), _fitted(card.name, 19), 0.2, "start", bold=True),
            Label(
                (x + 0.15, y + 0.56),
                _fitted("special" if card.special else card.clan or "no clan", 21),
                0.18,
                "start",
                FAINT,
            ),
        )
        for row, number in enumerate(card.values if compare == "numbers" else card.symbols):
            picture.add(
                Label((x + 0.15, y + 0.98 + row * LINE), _fitted(deck.attributes[row], 11), 0.2, "start"),
                Label((x + WIDTH - 0.15, y + 0.98 + row * LINE), str(plain_number(number)), 0.2, "end"),
            )
    return picture
