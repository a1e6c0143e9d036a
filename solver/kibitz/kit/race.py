"""How a person plays a game without turns against the engine: by how quickly they answer."""

import random
from typing import Protocol, TypeVar

P_contra = TypeVar("P_contra", contravariant=True)
M_co = TypeVar("M_co", covariant=True)


class Race(Protocol[P_contra, M_co]):
    @property
    def go_on(self) -> M_co:
        """What an empty line enters at a real table."""

    def event(
        self, position: P_contra, seat: int, typed: str, ms: int, slowness: float, chooser: random.Random
    ) -> M_co:
        """What happens when `seat` types this after so long. The others' `slowness` runs from 0 to 1."""
