"""OpenSpiel's observer, for every kind of observation."""

from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

from kibitz.arena.openspiel import tensors, texts
from kibitz.arena.openspiel.nodes import Node, Setup
from kibitz.arena.openspiel.state import State
from kibitz_models.errors import check_seat


class Observer:
    def __init__(self, setup: Setup, kind: Any) -> None:
        self._setup = setup
        self._public, self._recall, self._private = kind.public_info, kind.perfect_recall, kind.private_info
        shapes = {name: np.shape(part) for name, part in self._parts(Node(setup, setup.any_opening()), 0).items()}
        sizes = [int(np.prod(shape)) for shape in shapes.values()]
        self.tensor = np.zeros(sum(sizes), np.float32)
        self.dict: dict[str, NDArray[np.float32]] = {
            name: flat.reshape(shape)
            for (name, shape), flat in zip(shapes.items(), np.split(self.tensor, np.cumsum(sizes)), strict=False)
        }

    def set_from(self, state: State, player: int) -> None:
        self.tensor.fill(0)  # During the deal, the parts of the table are left so.
        for name, part in self._parts(state.node, player).items():
            self.dict[name][...] = part

    def string_from(self, state: State, player: int) -> str:
        seats = self._open_seats(player)
        if not self._public:
            return (texts.private_past if self._recall else texts.private_present)(state.node, seats)
        return (texts.past if self._recall else texts.present)(state.node, seats)

    def _open_seats(self, player: int) -> range:
        """Those whose private information is observed."""
        if self._private == pyspiel.PrivateInfoType.SINGLE_PLAYER:
            check_seat(player, self._setup.players, "player")
            return range(player, player + 1)
        return range(self._setup.players if self._private == pyspiel.PrivateInfoType.ALL_PLAYERS else 0)

    def _parts(self, node: Node, player: int) -> tensors.Parts:
        parts = tensors.public_parts(node, recall=self._recall) if self._public else {}
        private = [tensors.private_parts(node, seat, recall=self._recall) for seat in self._open_seats(player)]
        if len(private) == 1:
            return {"player": np.arange(self._setup.players) == player} | parts | private[0]
        return parts | {name: np.array([own[name] for own in private]) for own in private[:1] for name in own}
