"""A move's events in the terminal's words."""

from kibitz.show.terminal import sentence
from kibitz_models.words import Event, plain


def told(events: list[Event], own_seat: int) -> str:
    def said(event: Event) -> str:
        mover = "" if event.by is None else "you: " if event.by == own_seat else f"seat {event.by}: "
        return sentence(mover + plain(event.words))

    return " ".join(map(said, events))
