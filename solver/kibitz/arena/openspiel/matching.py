"""Gives each piece that was out of sight a hidden draw that could have brought it. Times are indexes of sights."""

import random
from typing import Any, NamedTuple


class Place(NamedTuple):
    """A hidden draw. With no seat, it is a place in the pool at the end."""

    time: int
    seat: int | None


class Stray(NamedTuple):
    """A piece that left the pool between two times, if at all. `seat` drew it, if that is known."""

    piece: Any
    seat: int | None
    since: int
    until: int

    def fits(self, place: Place) -> bool:
        return self.since < place.time < self.until and self.seat in (None, place.seat)


def match(strays: list[Stray], places: list[Place], chooser: random.Random) -> list[Stray] | None:
    """A stray for each place, if there is a way.

    The most pressed choose first. That makes all ways equally likely, unless some strays have a later `since`.
    """
    taken: dict[int, Stray] = {}

    def settle(stray: Stray, tried: set[int]) -> bool:
        """Takes a free place, or else makes another stray move."""
        fitting = [index for index, place in enumerate(places) if stray.fits(place)]
        if free := [index for index in fitting if index not in taken]:
            taken[chooser.choice(free)] = stray
            return True
        for index in chooser.sample(fitting, len(fitting)):
            if index not in tried:
                tried.add(index)
                if settle(taken[index], tried):
                    taken[index] = stray
                    return True
        return False

    if all(settle(stray, set()) for stray in sorted(strays, key=lambda stray: (stray.until, -stray.since))):
        return [taken[index] for index in range(len(places))]
    return None
