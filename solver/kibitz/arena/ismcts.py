"""OpenSpiel's information-set Monte Carlo tree search as a player."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from kibitz.arena.openspiel.nodes import ENCODINGS, Node
from kibitz.arena.openspiel.state import State
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError
from kibitz_models.game import Position

UCT_C = 1.0  # For returns from 0 to 1. It equals the 2 that OpenSpiel's examples use for -1 to 1.


class _TimeIsUpError(Exception):
    """Ends the bot's search, which can only count simulations."""


def _ismcts_move(view: Position, query: Query) -> Any:
    """Worlds are sampled from the view, which is quicker than replaying a past. So the tree's keys are observations."""
    deadline, chance = Deadline(query.seconds), SeededChance(query.seed)
    parameters = {"players": len(view.players), **ENCODINGS[view.game].parameters_of(view)}
    game = pyspiel.load_game(f"kibitz_{view.game}", parameters)
    setup = game.first_node.setup
    numbers = np.random.RandomState(query.seed)
    sampled = 0

    def world(*_: object) -> State:
        nonlocal sampled
        sampled += 1
        if sampled > 3 and deadline.expired:  # The root, and two simulations to give it a child.
            raise _TimeIsUpError
        return State(game, Node(setup, setup.game.sample(view, chance)))

    simulations = max(query.playouts or 10**9, 2)
    evaluator = RandomRolloutEvaluator(1, numbers)
    bot = ISMCTSBot(game, evaluator, UCT_C, simulations, random_state=numbers, use_observation_string=True)
    bot.set_resampler(world)
    root = world()
    try:
        policy = bot.run_search(root)
    except _TimeIsUpError:
        policy = bot.get_final_policy(root, bot.lookup_node(root))
    actions, weights = zip(*policy, strict=True)
    return root.node.moves[random.Random(query.seed).choices(actions, weights)[0]]


def ismcts_player(game: str) -> Callable[[Position, Query], Any]:
    if game not in ENCODINGS:
        raise KibitzError("", f"ismcts plays only these games: {', '.join(ENCODINGS)}")
    return _ismcts_move
