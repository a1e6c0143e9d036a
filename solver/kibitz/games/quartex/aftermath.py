"""What a placement does at once, by the rules and from the mover's view: the chips taken, and those left to take."""

import math
from typing import NamedTuple

from kibitz_models.game import margin
from kibitz_models.pieces import hidden, listed
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Mark, Placement
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import SYMBOLS, Tile, fitting_faces


class Opening(NamedTuple):
    """A cell on which any of these tiles would earn these chips."""

    chips: list[Mark]
    tiles: list[Tile]


class Aftermath:
    def __init__(self, before: QuartexPosition, move: Placement) -> None:
        seat = before.to_move or 0
        after = rules.lay(before, move)
        self._before, self._after = before, after
        self.taken = before.chips_at(move.cell)
        was, now = rules.scores(before), rules.scores(after)
        self.gain = now[seat] - was[seat] - 1  # Any move rids the hand of a tile, which is worth a point.
        self.rivals_loss = max(was[other] - now[other] for other in range(len(was)) if other != seat)
        self.lead = margin(now, seat)
        self.hand = after.hand_of(seat)
        rivals = [player for other, player in enumerate(after.players) if other != seat and player.active]
        self.has_rivals = bool(rivals)
        self._hidden = sum(hidden(rival.hand) for rival in rivals)
        self._cells = [(cell, chips) for cell in sorted(after.board.frontier) if (chips := after.chips_at(cell))]
        self.own = self._openings(list(self.hand))
        self.certain = self._openings([tile for rival in rivals for tile in listed(rival.hand)])
        # A rival whose hand is listed may still be stuck, and draw another.
        may_draw = after.bag_size and any(not after.board.takes_any(listed(rival.hand)) for rival in rivals)
        self.possible = self._openings(after.unseen if self._hidden or may_draw else [])

    def _openings(self, tiles: list[Tile]) -> list[Opening]:
        """The richest first."""
        board = self._after.board
        found = (
            Opening(chips, [tile for tile in tiles if fitting_faces(tile, board.pattern(cell))])
            for cell, chips in self._cells
        )
        return sorted((opening for opening in found if opening.tiles), key=lambda one: -self.worth(one.chips))

    def worth(self, chips: list[Mark]) -> int:
        """Roughly, to whoever takes them next."""
        return sum(self._after.stacks[SYMBOLS.index(chip.symbol)] - 1 for chip in chips)

    def cells_for(self, tile: Tile) -> int:
        """On the board as the player sees it now."""
        return len({placement.cell for placement in self._before.board.places_for([tile])})

    def was_on_offer(self, chips: list[Mark]) -> bool:
        """The mover could have taken these now, so the move only keeps them."""
        board = self._before.board
        patterns = (board.pattern(cell) for cell in board.frontier if self._before.chips_at(cell) == chips)
        return any(fitting_faces(tile, pattern) for pattern in patterns for tile in self.hand)

    def is_contested(self, chips: list[Mark]) -> bool:
        return any(chip in opening.chips for opening in self.certain + self.possible for chip in chips)

    @property
    def unseen_takers(self) -> int:
        return len({tile for opening in self.possible for tile in opening.tiles})

    @property
    def is_safe(self) -> bool:
        return not self.certain and not self.possible

    @property
    def _risk(self) -> float:
        """The chance that a rival holds a tile that earns a chip, if all hands are as likely."""
        if self.certain:
            return 1.0
        unseen = len(self._after.unseen)
        return 1 - math.comb(unseen - self.unseen_takers, self._hidden) / math.comb(unseen, self._hidden)

    @property
    def threat(self) -> float:
        return self._risk * max((self.worth(one.chips) for one in self.certain + self.possible), default=0)

    @property
    def promise(self) -> float:
        return (1 - self._risk) * self.worth(self.own[0].chips) if self.own else 0
