"""Each game whose kit has an encoding, as the OpenSpiel game `kibitz_NAME`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import pyspiel

from kibitz.games import kit_named, kits
from kibitz_models.game import win_shares
from kibitz_models.words import Words

T = TypeVar("T")

ENCODINGS = {kit.name: encoding for kit in kits() if (encoding := kit.openspiel())}
GAMES = {name: kit_named(name).game for name in ENCODINGS}


class _DrawNeededError(Exception):
    def __init__(self, pool: list[Any]) -> None:
        self.pool = pool


class _Script:
    """Chance that repeats the outcomes chosen so far, then asks for the next."""

    def __init__(self, outcomes: Sequence[Any]) -> None:
        self._outcomes = list(outcomes)

    def draw(self, pool: Sequence[T], count: int, what: Words = ()) -> list[T]:
        count = min(count, len(pool))
        drawn, self._outcomes = self._outcomes[:count], self._outcomes[count:]
        if len(drawn) < count:
            raise _DrawNeededError([piece for piece in pool if piece not in drawn])
        return drawn


@dataclass(frozen=True)
class Node:
    """A settled position, or a deal or move that waits for a draw from `pool`."""

    game: str
    players: int
    position: Any = None
    move: Any = None
    drawn: tuple[Any, ...] = ()
    pool: tuple[Any, ...] = ()

    def __deepcopy__(self, _memo: object) -> "Node":
        return self

    def advanced(self) -> "Node":
        game, chance = GAMES[self.game], _Script(self.drawn)
        try:
            if self.position is None:
                return Node(self.game, self.players, game.start(self.players, chance, {}))
            return Node(self.game, self.players, game.play(self.position, self.move, chance))
        except _DrawNeededError as needed:
            return replace(self, pool=tuple(needed.pool))

    @cached_property
    def moves(self) -> dict[int, Any]:
        moves = GAMES[self.game].moves(self.position)
        return dict(zip(ENCODINGS[self.game].actions(self.position, moves), moves, strict=True))

    def text(self, seat: int | None = None) -> str:
        if self.position is None:
            return "dealing"
        game = GAMES[self.game]
        shown = game.write(self.position if seat is None else game.view(self.position, seat))
        return f"{shown}{f' then {self.move}' if self.pool else ''}"


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Any, node: Node) -> None:
        super().__init__(game)
        self.node = node

    def current_player(self) -> Any:
        if self.node.pool:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.node.position.to_move

    def is_terminal(self) -> bool:
        return not self.node.pool and self.node.position.to_move is None

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.node.moves)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        pool = set(self.node.pool)
        return [(i, 1 / len(pool)) for i, piece in enumerate(ENCODINGS[self.node.game].pieces) if piece in pool]

    def _apply_action(self, action: int) -> None:
        node = self.node
        if node.pool:
            self.node = replace(node, drawn=(*node.drawn, ENCODINGS[node.game].pieces[action])).advanced()
        else:
            self.node = replace(node, move=node.moves[action]).advanced()

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"draw {ENCODINGS[self.node.game].pieces[action]}"
        return str(self.node.moves.get(action, action))

    def returns(self) -> list[float]:
        if not self.is_terminal():
            return [0.0] * self.node.players
        return win_shares(ENCODINGS[self.node.game].scores(self.node.position))

    def __str__(self) -> str:
        return f"{self.node.text()} {self.node.drawn or ''}"


class _Observer:
    """A seat's view as text. The view holds all that the rules depend on, so it serves as information state."""

    tensor = None

    def __init__(self) -> None:
        self.dict: dict[str, Any] = {}

    def set_from(self, state: State, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: State, player: int) -> str:
        return state.node.text(player)


def _game_type(name: str) -> Any:
    return pyspiel.GameType(
        short_name=f"kibitz_{name}",
        long_name=f"Kibitz {name}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.CONSTANT_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=GAMES[name].seats[-1],
        min_num_players=GAMES[name].seats[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=False,
        parameter_specification={"players": 2},
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    name: str

    def __init__(self, params: dict[str, int] | None = None) -> None:
        params, encoding = {"players": 2, **(params or {})}, ENCODINGS[self.name]
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.action_count,
            max_chance_outcomes=len(encoding.pieces),
            num_players=params["players"],
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=encoding.longest_game,
        )
        super().__init__(_game_type(self.name), info, params)

    def new_initial_state(self) -> State:
        return State(self, Node(self.name, self.num_players()).advanced())

    def max_chance_nodes_in_history(self) -> int:
        return len(ENCODINGS[self.name].pieces) ** 2  # Stuck players can draw through the bag again and again.

    def make_py_observer(self, iig_obs_type: object = None, params: object = None) -> _Observer:
        return _Observer()


for _name in ENCODINGS:
    # Pickle finds a game's class by its name in this module.
    _class = type(f"{_name.title().replace('-', '')}Game", (_Game,), {"name": _name, "__module__": __name__})
    globals()[_class.__name__] = _class
    pyspiel.register_game(_game_type(_name), _class)
