"""What domino rummy supplies."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kibitz.kit import Kit

if TYPE_CHECKING:
    from collections.abc import Callable

    from kibitz.command import Route
    from kibitz.kit.benchmark import Case, Family, Problems
    from kibitz.kit.display import Display
    from kibitz.kit.engine import Engine
    from kibitz.kit.open_model import OpenModel
    from kibitz.kit.openspiel import Encoding
    from kibitz.kit.page import Page
    from kibitz.kit.puzzle import AnyKind
    from kibitz.search.workers import Work
    from kibitz_models.domino.rules import DominoPosition, Move
    from kibitz_models.game import Game
    from kibitz_models.schema import Json


class DominoKit(Kit["DominoPosition", "Move"]):
    name, title = "domino", "Domino rummy"
    has_network = True
    puzzle_names = ("domino-groups",)

    @cached_property
    def game(self) -> Game[DominoPosition, Move]:
        from kibitz_models.domino.game import DominoRummy

        return DominoRummy()

    @cached_property
    def engine(self) -> Engine[DominoPosition, Move]:
        from kibitz.games.domino.engine import DominoEngine

        return DominoEngine(self.game)

    @cached_property
    def display(self) -> Display[DominoPosition, Move]:
        from kibitz.games.domino.display import DominoDisplay

        return DominoDisplay(self.game)

    @cached_property
    def page(self) -> Page[DominoPosition, Move]:
        from kibitz.games.domino.page import DominoPage

        return DominoPage(Path(__file__).with_name("static"))

    def whole_games(self, players: int, seed: int, options: Json, *, at_random: bool) -> Work:
        from kibitz.games.domino.counting import whole_games

        return whole_games(players, seed, options, at_random)

    def routes(self) -> list[Route]:
        from kibitz.games.domino.commands import ROUTES

        return ROUTES

    def examples(self) -> dict[str, Json]:
        from kibitz.games.domino.commands import EXAMPLES

        return EXAMPLES

    def flags(self) -> dict[str, Callable[..., Json]]:
        from kibitz.games.domino import cli

        return {"score": cli.score_flags}

    def models(self) -> dict[str, Callable[[Json], OpenModel]]:
        from kibitz.games.domino.model import MODELS

        return MODELS

    def puzzle_kinds(self) -> list[AnyKind]:
        from kibitz.games.domino.puzzle import DominoGroups

        return [DominoGroups()]

    def openspiel(self) -> Encoding:
        from kibitz.games.domino.openspiel import ENCODING

        return ENCODING

    def benchmarks(self) -> list[Case]:
        from kibitz.games.domino.benchmarks import CASES

        return list(CASES)

    def problems(self) -> Problems:
        from kibitz.games.domino.problems import PROBLEMS

        return PROBLEMS

    def families(self) -> list[Family]:
        from kibitz.games.domino.families import FAMILIES

        return FAMILIES


KIT = DominoKit()
