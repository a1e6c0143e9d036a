"""Whole Hirmu games in which every seat follows the policy."""

from kibitz.kernels.hirmu.dealing import deal_world
from kibitz.kernels.hirmu.policy import policy_move
from kibitz.kernels.hirmu.rules import play
from kibitz.kernels.hirmu.search import Tools
from kibitz.kernels.hirmu.state import NOBODY
from kibitz.kernels.jit import kernel
from kibitz.kernels.tally import add_wins
from kibitz.kernels.types import Ints, Records


@kernel
def network_games(root: Records, scratch: Records, seed: int, first: int, count: int, wins: Ints, tools: Tools) -> int:
    state, (decks, policy, _, surveys, inputs, _), made = scratch[0], tools, 0
    for world in range(first, first + count):
        scratch[0] = root[0]
        deal_world(state, root[0], decks[0], seed, world)
        while state.mover != NOBODY:
            play(state, decks[0], policy_move(state, decks[0], policy, surveys[0], inputs[0]))
            made += 1
        add_wins(wins, state.won, state.players)
    return made
