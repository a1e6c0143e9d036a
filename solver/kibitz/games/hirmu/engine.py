"""The Hirmu search and its baselines, behind the common protocol."""

from functools import partial

from kibitz.games.hirmu import baselines, hints, sampling
from kibitz.games.hirmu.comparison import HirmuComparison
from kibitz.games.hirmu.training.rounds import train
from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.duel import Game, duel
from kibitz.kernels.hirmu.search import new_tools
from kibitz.kernels.hirmu.state import MODES, pack, undealt
from kibitz.kernels.hirmu.weights import EXPLOITER_FILE, USUAL_FILE, networks_in
from kibitz.kit.engine import Engine, Player
from kibitz.kit.levels import Level
from kibitz.search.duels import Sides, native_duel, pack_sides
from kibitz.search.native import per_thread
from kibitz.search.workers import Work
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move

# Greedy play is too near the search to fit two levels between them, so these slip at random.
SLIPS = {"beginner": 0.9, "casual": 0.62, "club": 0.38, "expert": 0.17}


class HirmuEngine(Engine[HirmuPosition, Move]):
    levels = {name: Level(random=share, playouts=100) for name, share in SLIPS.items()} | {"full": Level()}
    warm_up = staticmethod(hints.warm_up)
    advise = staticmethod(hints.advise)
    choose = staticmethod(hints.choose)
    comparison = staticmethod(HirmuComparison)
    train = staticmethod(train)
    greedy_move = staticmethod(baselines.greedy_move)

    def baselines(self) -> dict[str, Player[HirmuPosition, Move]]:
        return {
            "flat": baselines.flat_move,
            "policy": partial(baselines.policy_move, USUAL_FILE),
            "exploiter": partial(baselines.policy_move, EXPLOITER_FILE),
        }

    def duel(self, start: HirmuPosition, sides: Sides, seed: int, seat: int | None = None) -> Work:
        deck, networks = pack_deck(start.deck, start.compare), [networks_in(s.weights or USUAL_FILE) for s in sides]
        opening = undealt(MODES.index(start.mode), len(start.players), start.hand_size, len(start.deck.cards))
        root = opening if seat is None else pack(start)
        game, (ours, theirs) = per_thread(Game), (per_thread(partial(new_tools, deck, own)) for own in networks)
        return native_duel(
            lambda match, deals: duel(root, match, deals, game(), ours(), theirs()),
            pack_sides(sides, lambda _: sampling.TRICKS_AHEAD, sampling.SHORTLIST),
            range(len(start.players)) if seat is None else [seat],
            seed,
        )
