"""Jungle Speed against the engine: the time that a person takes to type races against the other seats'."""

import random

from kibitz_models.errors import KibitzError
from kibitz_models.jungle_speed.referee import Grab
from kibitz_models.jungle_speed.rules import FLIP, Event
from kibitz_models.jungle_speed.table import JunglePosition

HOW_TO_RACE = "Press Enter to go on. Type g and Enter to grab: your time counts."
# Typing a grab is slower than making one, and the engine's reflexes allow for that.
QUICKEST_MS, SLOWEST_MS = 900, 2500


class TotemRace:
    go_on = FLIP

    def event(
        self, position: JunglePosition, seat: int, typed: str, ms: int, slowness: float, chooser: random.Random
    ) -> Event:
        """Every other seat with the right grabs, and `seat` if it says so. If nobody does, a card is flipped."""
        word, _, choice = typed.casefold().partition(" ")
        if word not in ("", "flip", "g", "grab") or choice not in ("", "as=inward"):
            raise KibitzError("", HOW_TO_RACE)
        usual = QUICKEST_MS + (SLOWEST_MS - QUICKEST_MS) * slowness
        times = {other: round(usual * chooser.lognormvariate(0, 0.25)) for other in position.may_grab}
        times.pop(seat, None)
        if word in ("g", "grab"):
            times[seat] = ms
        quickest_first = sorted(times, key=times.__getitem__)
        grabs = [Grab(player=racer, ms=times[racer], height=place) for place, racer in enumerate(quickest_first)]
        if choice and quickest_first[:1] == [seat]:
            grabs[0] = grabs[0].model_copy(update={"counts_as": "inward"})
        return Event(tuple(grabs))
