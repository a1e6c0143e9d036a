"""The one registry. A line here gives a game the conformance tests, a search, the arena and the ways in."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from kibitz.kit import AnyKit
from kibitz_models.errors import look_up

if TYPE_CHECKING:
    from kibitz_models.game import Position

_PACKAGES = [
    "kibitz.games.quartex",
    "kibitz.games.domino",
    "kibitz.games.hirmu",
    "kibitz.games.jungle_speed",
]


def register(package: str) -> None:
    """Add a game that lies outside this package. Like the others, it has its `KIT` in a module named `kit`."""
    if package not in _PACKAGES:
        _PACKAGES.append(package)
        kits.cache_clear()


def package_of(kit: AnyKit) -> str:
    return type(kit).__module__.removesuffix(".kit")


@cache
def kits() -> tuple[AnyKit, ...]:
    return tuple(import_module(f"{package}.kit").KIT for package in _PACKAGES)


def kit_named(name: object) -> AnyKit:
    return look_up(name, {kit.name: kit for kit in kits()}, "game", "game")


def kit_of(position: "Position") -> AnyKit:
    return next(kit for kit in kits() if kit.name == position.game)
