"""A Jungle Speed table: the piles, the arrow in force, and who has the right to grab."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Literal

from kibitz_models.jungle_speed.cards import Card, CardSet, colour_of, shape_of
from kibitz_models.pieces import hidden, listed, replaced, size

SEATS = range(2, 17)

Pile = tuple[Card, ...] | int
Ending = Literal["two-remain", "first-win"]
Edition = Literal["default", "asmodee-2010"]


class OpenRace(StrEnum):
    """Why everyone may grab."""

    INWARD_ARROW = "an inward arrow is up"
    ONE_COLOUR = "all three top cards have one colour"
    NO_FLIP = "nobody can flip"


def joined(*piles: Pile) -> Pile:
    """Once unknown cards are among them, only the count is kept."""
    if any(map(hidden, piles)):
        return sum(map(size, piles))
    return tuple(card for pile in piles for card in listed(pile))


@dataclass(frozen=True)
class Player:
    face_down: Pile  # The next to flip is first.
    covered: Pile = ()
    top: Card | None = None

    @property
    def face_up(self) -> Pile:
        return joined(self.covered, (self.top,) if self.top else ())

    @property
    def cards(self) -> int:
        return size(self.face_down) + size(self.covered) + (self.top is not None)


@dataclass(frozen=True)
class JunglePosition:
    game: ClassVar[str] = "jungle-speed"

    players: tuple[Player, ...]
    to_move: int | None
    pot: Pile = ()
    arrow: str | None = None  # Under `outward`, the next flip is everyone's.
    seen: tuple[Card, ...] = ()  # Covered cards that the asker remembers, but not where they lie.
    card_set: CardSet = CardSet()  # noqa: RUF009 (it is frozen)
    ending: Ending = "two-remain"
    edition: Edition = "default"
    cancelled: tuple[int, ...] = ()  # Seats whose top cards were in a duel that a grab called off.

    @property
    def by_the_book(self) -> bool:
        return self.edition == "asmodee-2010"

    @property
    def named(self) -> list[Card]:
        piles = [self.pot, self.seen, *(pile for p in self.players for pile in (p.face_down, p.covered))]
        return [card for pile in piles for card in listed(pile)] + [p.top for p in self.players if p.top]

    @property
    def unseen(self) -> list[Card]:
        return list((Counter(self.card_set.cards(len(self.players))) - Counter(self.named)).elements())

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.cards]

    @property
    def is_over(self) -> bool:
        left, players = len(self.still_in), len(self.players)
        return left < players and (self.ending == "first-win" or left <= 2)

    @property
    def duels(self) -> list[list[int]]:
        """The groups of seats whose top cards match. A cancelled duel starts again when a new card joins it."""
        groups: dict[object, list[int]] = {}
        for seat, player in enumerate(self.players):
            if key := (colour_of if self.arrow == "colour" else shape_of)(player.top):
                groups.setdefault(key, []).append(seat)
        cancelled = set(() if self.arrow == "colour" else self.cancelled)
        return [seats for seats in groups.values() if len(seats) > 1 and not cancelled.issuperset(seats)]

    @property
    def open_race(self) -> OpenRace | None:
        if self.arrow == "inward":
            return OpenRace.INWARD_ARROW
        colours = {colour_of(player.top) for player in self.players}
        if len(self.players) == 3 and len(colours) == 1 and None not in colours:
            return OpenRace.ONE_COLOUR
        if not any(player.face_down for player in self.players) and not self.duels:
            return OpenRace.NO_FLIP
        return None

    @property
    def may_grab(self) -> list[int]:
        return self.still_in if self.open_race else sorted(seat for duel in self.duels for seat in duel)

    def duel_of(self, seat: int) -> list[int]:
        return next((seats for seats in self.duels if seat in seats), [])

    def ending_on(self, arrow: str) -> list[int]:
        """The seats that show this arrow as their last card, in the edition that has rules for that."""
        players = enumerate(self.players if self.by_the_book else ())
        return [seat for seat, player in players if player.top == arrow and not player.face_down]

    def with_player(self, seat: int, player: Player) -> "JunglePosition":
        """The seat's top card changes, so no earlier duel of its own counts."""
        cancelled = tuple(other for other in self.cancelled if other != seat)
        return replace(self, players=replaced(self.players, seat, player), cancelled=cancelled)
