"""A node as an OpenSpiel state."""

import random
from collections.abc import Callable
from typing import Any

import pyspiel

from kibitz.arena.openspiel.nodes import Node
from kibitz.arena.openspiel.resampling import imagined_steps
from kibitz.kit.openspiel import Sight
from kibitz_models.errors import check_seat
from kibitz_models.game import win_shares

_CHANCE, _TERMINAL = pyspiel.PlayerId.CHANCE, pyspiel.PlayerId.TERMINAL


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Any, node: Node) -> None:
        super().__init__(game)
        self.node = node

    def current_player(self) -> Any:
        if self.node.pool:
            return _CHANCE
        mover = self.node.position.to_move
        return _TERMINAL if mover is None else mover

    def is_terminal(self) -> bool:
        return not self.node.pool and self.node.position.to_move is None

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.node.moves)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.node.outcomes

    def _apply_action(self, action: int) -> None:
        self.node = self.node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"draw {self.node.setup.encoding.pieces[action]}"
        return str(action if self.node.pool else self.node.moves.get(action, action))

    def returns(self) -> list[float]:
        if not self.is_terminal():
            return [0.0] * self.node.setup.players
        return win_shares(self.node.setup.encoding.scores(self.node.position))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """A game that `player` cannot tell from this one, made from nothing but what that seat has seen."""
        setup, position = self.node.setup, self.node.position
        check_seat(player, setup.players, "player")
        seen = self._seen_by(player)
        view = position and setup.game.view(position, player)
        chooser = random.Random(sampler())
        while True:  # A try can fail, as when it leaves the next mover stuck.
            steps = imagined_steps(setup, seen, view, player, chooser)
            other = None if steps is None else self._replayed(steps)
            if other is not None and (other._seen_by(player), other.current_player()) == (seen, self.current_player()):
                return other

    def _seen_by(self, seat: int) -> list[Sight]:
        return [sight.seen_by(seat) for sight in self.node.sights]

    def _replayed(self, steps: list[Sight]) -> "State | None":
        encoding = self.node.setup.encoding
        state: State = self.get_game().new_initial_state()
        for step in steps:
            if step.deed == "plays":
                state.apply_action(encoding.actions(state.node.position, [step.move])[0])
            elif state.node.pool:
                state.apply_action(encoding.numbers[step.pieces[0]])
            else:
                return None
        return state

    def __str__(self) -> str:
        node = self.node
        table = "dealing" if node.position is None else node.setup.game.write(node.position)
        move = f" then {node.move}" if node.pool and node.move else ""
        return f"{table}{move} {tuple(node.drawn) if node.pool and node.drawn else ''}"
