"""Importing this registers each game whose kit has an encoding as the OpenSpiel game `kibitz_NAME`."""

from functools import cached_property
from typing import Any

import pyspiel

from kibitz.arena.openspiel.nodes import ENCODINGS, GAMES, Node, Setup
from kibitz.arena.openspiel.observer import Observer
from kibitz.arena.openspiel.state import State
from kibitz_models.errors import UnreadableError
from kibitz_models.schema import Json


def _defaults(name: str) -> Json:
    return {"players": 2, **ENCODINGS[name].parameters}


def _setup(name: str, parameters: Json) -> Setup:
    return Setup(name, parameters["players"], {key: value for key, value in parameters.items() if key != "players"})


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
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(name),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    name: str

    def __init__(self, params: Json | None = None) -> None:
        params = _defaults(self.name) | (params or {})
        setup = _setup(self.name, params)
        info = pyspiel.GameInfo(
            num_distinct_actions=setup.encoding.action_count(setup.any_opening()),
            max_chance_outcomes=len(setup.encoding.pieces),
            num_players=setup.players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=setup.encoding.longest_game,
        )
        super().__init__(_game_type(self.name), info, params)

    @cached_property
    def first_node(self) -> Node:
        """Not set by `__init__`, which unpickling skips."""
        return Node.first(_setup(self.name, self.get_parameters()))

    def new_initial_state(self) -> State:
        return State(self, self.first_node)

    def max_chance_nodes_in_history(self) -> int:
        return len(ENCODINGS[self.name].pieces) ** 2  # Stuck players can draw through the bag again and again.

    def make_py_observer(self, iig_obs_type: Any = None, params: Json | None = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # Given no type, OpenSpiel's C++ passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise UnreadableError("params", f"these observers take no parameters, but were given {params}")
        if iig_obs_type is None:
            iig_obs_type = pyspiel.IIGObservationType(perfect_recall=False)
        if not isinstance(iig_obs_type, pyspiel.IIGObservationType):
            raise UnreadableError("iig_obs_type", "should be a pyspiel.IIGObservationType")
        return Observer(self.first_node.setup, iig_obs_type)


for _name in ENCODINGS:
    # Pickle finds a game's class by its name in this module.
    _class = type(f"{_name.title().replace('-', '')}Game", (_Game,), {"name": _name, "__module__": __name__})
    globals()[_class.__name__] = _class
    pyspiel.register_game(_game_type(_name), _class)
