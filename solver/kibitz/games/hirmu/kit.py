"""What Hirmu supplies."""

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
    from kibitz.kit.openspiel import Encoding
    from kibitz.kit.page import Page
    from kibitz.search.workers import Work
    from kibitz_models.game import Game
    from kibitz_models.hirmu.position import HirmuPosition
    from kibitz_models.hirmu.rules import Move
    from kibitz_models.schema import Json


class HirmuKit(Kit["HirmuPosition", "Move"]):
    name, title = "hirmu", "Hirmu"
    has_network = True

    @cached_property
    def game(self) -> Game[HirmuPosition, Move]:
        from kibitz_models.hirmu.game import Hirmu

        return Hirmu()

    @cached_property
    def engine(self) -> Engine[HirmuPosition, Move]:
        from kibitz.games.hirmu.engine import HirmuEngine

        return HirmuEngine(self.game)

    @cached_property
    def display(self) -> Display[HirmuPosition, Move]:
        from kibitz.games.hirmu.display import HirmuDisplay

        return HirmuDisplay(self.game)

    @cached_property
    def page(self) -> Page[HirmuPosition, Move]:
        from kibitz.games.hirmu.page import HirmuPage

        return HirmuPage(Path(__file__).with_name("static"))

    def whole_games(self, players: int, seed: int, options: Json, *, at_random: bool) -> Work:
        from kibitz.games.hirmu.counting import whole_games

        return whole_games(players, seed, options, at_random)

    def openspiel(self) -> Encoding:
        from kibitz.games.hirmu.openspiel import ENCODING

        return ENCODING

    def routes(self) -> list[Route]:
        from kibitz.games.hirmu.commands import ROUTES

        return ROUTES

    def examples(self) -> dict[str, Json]:
        from kibitz.games.hirmu.commands import EXAMPLES

        return EXAMPLES

    def terminal_commands(self) -> list[Callable[..., None]]:
        from kibitz.games.hirmu import cli

        return [cli.deck]

    def option_files(self) -> dict[str, Callable[[Path], object]]:
        from kibitz.games.hirmu import cli

        return {"deck": cli.deck_option}


KIT = HirmuKit()
