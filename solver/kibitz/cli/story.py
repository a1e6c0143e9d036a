"""A move's events in the terminal's words."""

from kibitz.show.terminal import sentence
from kibitz_models.words import Event, Seat, plain


def told(events: list[Event], own_seat: int | None) -> str:
    """`own_seat` is called "you", which suits only what is told in the past tense."""

    def said(event: Event) -> str:
        return sentence(
            plain(tuple("you" if isinstance(word, Seat) and word.seat == own_seat else word for word in event.words))
        )

    return " ".join(map(said, events))
