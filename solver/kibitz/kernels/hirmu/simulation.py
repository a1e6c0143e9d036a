"""Whole Hirmu games in which every seat follows the policy."""

from kibitz.kernels.entries import kernel
from kibitz.kernels.hirmu.dealing import deal_world
from kibitz.kernels.hirmu.policy import AS_TRAINED, policy_move
from kibitz.kernels.hirmu.rules import play
from kibitz.kernels.hirmu.search import Tools
from kibitz.kernels.hirmu.state import NOBODY, State
from kibitz.kernels.structs import Ints, overwrite
from kibitz.kernels.tally import add_wins
from kibitz.kernels.types import Batch


@kernel
def network_games(root: State, games: Batch, wins: Ints, tools: Tools) -> int:
    state, deck, made = tools.played, tools.deck, 0
    for game in range(games.first, games.end):
        overwrite(state, root)
        deal_world(state, root, deck, games.seed, game)
        while state.mover != NOBODY:
            play(state, deck, policy_move(state, deck, tools.networks.policy, tools.survey, tools.inputs, AS_TRAINED))
            made += 1
        add_wins(wins, state.won, state.players)
    return made
