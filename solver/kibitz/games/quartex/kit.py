"""What Quartex supplies."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kibitz.kit import Kit, TypedForm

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
    from kibitz_models.game import Game
    from kibitz_models.quartex.rules import Move, QuartexPosition
    from kibitz_models.schema import Json


class QuartexKit(Kit["QuartexPosition", "Move"]):
    name, title = "quartex", "Quartex"
    has_network = True
    puzzle_names = ("quartex-plan", "quartex-fill", "quartex-endgame", "quartex-points")

    @cached_property
    def game(self) -> Game[QuartexPosition, Move]:
        from kibitz_models.quartex.game import Quartex

        return Quartex()

    @cached_property
    def engine(self) -> Engine[QuartexPosition, Move]:
        from kibitz.games.quartex.engine import QuartexEngine

        return QuartexEngine(self.game)

    @cached_property
    def display(self) -> Display[QuartexPosition, Move]:
        from kibitz.games.quartex.display import QuartexDisplay

        return QuartexDisplay(self.game)

    @cached_property
    def page(self) -> Page[QuartexPosition, Move]:
        from kibitz.games.quartex.page import QuartexPage

        return QuartexPage(Path(__file__).with_name("static"))

    def whole_games(self, players: int, seed: int, options: Json, *, at_random: bool) -> Work:
        from kibitz.games.quartex.counting import whole_games

        return whole_games(players, seed, options, at_random)

    def routes(self) -> list[Route]:
        from kibitz.games.quartex.commands import ROUTES

        return ROUTES

    def examples(self) -> dict[str, Json]:
        from kibitz.games.quartex.examples import EXAMPLES

        return EXAMPLES

    def terminal_commands(self) -> list[Callable[..., None]]:
        from kibitz.games.quartex import cli

        return [cli.plan, cli.fill, cli.perft]

    def typed_form(self) -> TypedForm:
        from kibitz_models.quartex.plain_text import looks_like_a_table, read_table

        return TypedForm(looks_like_a_table, read_table)

    def models(self) -> dict[str, Callable[[Json], OpenModel]]:
        from kibitz.games.quartex.models import MODELS

        return MODELS

    def puzzle_kinds(self) -> list[AnyKind]:
        from kibitz.games.quartex.puzzles import endgame, fill, plan, points

        return [plan.QuartexPlan(), fill.QuartexFill(), endgame.QuartexEndgame(), points.QuartexPoints()]

    def openspiel(self) -> Encoding:
        from kibitz.games.quartex.openspiel import ENCODING

        return ENCODING

    def benchmarks(self) -> list[Case]:
        from kibitz.games.quartex.benchmarks import CASES

        return list(CASES)

    def problems(self) -> Problems:
        from kibitz.games.quartex.problems import PROBLEMS

        return PROBLEMS

    def families(self) -> list[Family]:
        from kibitz.games.quartex.families import FAMILIES

        return FAMILIES


KIT = QuartexKit()
