"""What Jungle Speed supplies."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kibitz.kit import Kit

if TYPE_CHECKING:
    from collections.abc import Callable

    from kibitz.command import Route
    from kibitz.kit.display import Display
    from kibitz.kit.engine import Engine
    from kibitz.kit.page import Page
    from kibitz.kit.race import Race
    from kibitz.search.workers import Work
    from kibitz_models.game import Game
    from kibitz_models.jungle_speed.rules import Event
    from kibitz_models.jungle_speed.table import JunglePosition
    from kibitz_models.schema import Json


class JungleKit(Kit["JunglePosition", "Event"]):
    name, title = "jungle-speed", "Jungle Speed"
    takes_turns = False

    @cached_property
    def game(self) -> Game[JunglePosition, Event]:
        from kibitz_models.jungle_speed.game import JungleSpeed

        return JungleSpeed()

    @cached_property
    def engine(self) -> Engine[JunglePosition, Event]:
        from kibitz.games.jungle_speed.engine import JungleEngine

        return JungleEngine(self.game)

    @cached_property
    def display(self) -> Display[JunglePosition, Event]:
        from kibitz.games.jungle_speed.display import JungleDisplay

        return JungleDisplay(self.game)

    @cached_property
    def page(self) -> Page[JunglePosition, Event]:
        from kibitz.games.jungle_speed.page import JunglePage

        return JunglePage(Path(__file__).with_name("static"))

    def race(self) -> Race[JunglePosition, Event]:
        from kibitz.games.jungle_speed.race import TotemRace

        return TotemRace()

    def whole_games(self, players: int, seed: int, options: Json, *, at_random: bool) -> Work:
        from kibitz.games.jungle_speed.counting import random_play

        return random_play(players, seed, options)

    def routes(self) -> list[Route]:
        from kibitz.games.jungle_speed.commands import ROUTES

        return ROUTES

    def examples(self) -> dict[str, Json]:
        from kibitz.games.jungle_speed.commands import EXAMPLES

        return EXAMPLES

    def flags(self) -> dict[str, Callable[..., Json]]:
        from kibitz.games.jungle_speed import cli

        return {"simulate": cli.simulate_flags}


KIT = JungleKit()
