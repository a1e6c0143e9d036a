"""What a game supplies. All but its rules have a default that works for any game.

Every kit is loaded for `kibitz --help`, so a kit imports each part only when it is asked for.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    from collections.abc import Callable
    from pathlib import Path

    from kibitz.command import Route
    from kibitz.kit.benchmark import Case, Family, Problems
    from kibitz.kit.display import Display
    from kibitz.kit.engine import Engine
    from kibitz.kit.open_model import OpenModel
    from kibitz.kit.openspiel import Encoding
    from kibitz.kit.page import Page
    from kibitz.kit.puzzle import AnyKind
    from kibitz.kit.race import Race
    from kibitz.search.workers import Work
    from kibitz_models.game import Game, Position
    from kibitz_models.schema import Json

P = TypeVar("P", bound="Position")
M = TypeVar("M")


class TypedForm(NamedTuple):
    """A position as a person would type it."""

    recognises: Callable[[str], bool]
    read: Callable[[str], Position]


class Kit(ABC, Generic[P, M]):
    name: str
    title: str
    takes_turns = True
    has_network = False
    puzzle_names: tuple[str, ...] = ()  # Those of `puzzle_kinds`, for `--help`.

    @cached_property
    @abstractmethod
    def game(self) -> Game[P, M]: ...

    @cached_property
    def engine(self) -> Engine[P, M]:
        from kibitz.kit.engine import Engine

        return Engine(self.game)

    @cached_property
    def display(self) -> Display[P, M]:
        from kibitz.kit.display import Display

        return Display(self.game)

    @cached_property
    def page(self) -> Page[P, M]:
        from kibitz.kit.page import Page

        return Page()

    def race(self) -> Race[P, M]:
        raise NotImplementedError(f"only a game without turns has a race, and {self.name} supplies none")

    def whole_games(self, players: int, seed: int, options: Json, *, at_random: bool) -> Work:
        """For `simulate`, with checked options. Unless `at_random`, the seats follow the network, if it has one."""
        from kibitz.search.random_play import random_games

        return random_games(self.game, players, seed, options)

    def routes(self) -> list[Route]:
        """Its own requests."""
        return []

    def examples(self) -> dict[str, Json]:
        """By command, a request that the HTTP API's documentation can show."""
        return {}

    def models(self) -> dict[str, Callable[[Json], OpenModel]]:
        """By command, what makes the constraint model that answers a request, from that request's fields."""
        return {}

    def terminal_commands(self) -> list[Callable[..., None]]:
        return []

    def flags(self) -> dict[str, Callable[..., Json]]:
        """By shared terminal command, a function that takes this game's flags and gives fields of the request."""
        return {}

    def option_files(self) -> dict[str, Callable[[Path], object]]:
        """Readers for the set-up options that name a file on the command line."""
        return {}

    def typed_form(self) -> TypedForm | None:
        return None

    def puzzle_kinds(self) -> list[AnyKind]:
        return []

    def openspiel(self) -> Encoding | None:
        return None

    def benchmarks(self) -> list[Case]:
        return []

    def problems(self) -> Problems:
        """Its requests that `kibitz bench` can compare solvers on."""
        return {}

    def families(self) -> list[Family]:
        """Graded problems, for `kibitz bench`."""
        return []


AnyKit = Kit[Any, Any]
