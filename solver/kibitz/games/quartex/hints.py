"""Quartex hints: sampled with the value network, and proven for two players once the bag has one tile or none."""

from functools import partial

from kibitz.games.quartex.endgame import is_open_endgame
from kibitz.games.quartex.proofs import proven_or_narrowed
from kibitz.games.quartex.sampling import Playouts
from kibitz.kernels.entries import load
from kibitz.kernels.quartex.endgame import advance_table, search
from kibitz.kernels.quartex.packing import write_moves
from kibitz.kernels.quartex.search import add_likelihoods, add_playouts, ending_breadth, first_impressions
from kibitz.kernels.quartex.weights import network_for
from kibitz.kernels.worlds import resample
from kibitz.search.advice import Advice, Hint, Rated
from kibitz.search.calibration import Calibration
from kibitz.search.halving import rank_by_sampling
from kibitz.search.query import Query, in_order
from kibitz_models.deadline import Deadline
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition

SHORTLIST = 8  # The network's favourites, which alone are searched unless more are to be shown.
PLAYOUTS_A_SECOND = 40_000  # Of one turn, on one core with two players.
THOROUGH_SECONDS = 5  # Of one core: the page's longest hint, on two.
QUICKEST_LAST_BAG_PROOF = 0.1  # With less time, it all goes to sampling.
DOUBT = 0.045
CALIBRATIONS = {  # By the number of players.
    2: Calibration(1.02, -0.43, DOUBT),
    3: Calibration(0.91, -0.32, DOUBT),
    4: Calibration(0.86, -0.25, DOUBT),
    5: Calibration(0.97, -0.14, DOUBT),
}


def warm_up() -> None:
    load(write_moves, first_impressions, add_likelihoods, resample, ending_breadth, add_playouts, search, advance_table)
    network_for(2)


def advise(position: QuartexPosition, query: Query, deadline: Deadline) -> Advice[Placement]:
    position = rules.deduce(rules.without_face_down(position))
    playouts = Playouts(position, query.candidates(rules.moves(position)), query.seed)
    playouts.keep(playouts.likeliest())
    if _can_prove(position, query, deadline):
        guesses = [
            Rated(move, win, (0, 1), margin, noise=0.5)
            for move, (win, margin) in zip(playouts.moves, playouts.impressions(), strict=True)
        ]
        found = proven_or_narrowed(position, guesses, partial(_sampled, position, playouts, query), query, deadline)
    else:
        found = _sampled(position, playouts, query, deadline)
    return Advice(query.shown(in_order(found.moves, query.objective)), found.summary)


def _can_prove(position: QuartexPosition, query: Query, deadline: Deadline) -> bool:
    """A proof takes each unseen tile to be as likely in the bag as another, which a tile that was shown is not."""
    if not is_open_endgame(position) or not position.bag_size:
        return is_open_endgame(position)
    shown = {tile for turn in query.history for tile in turn.shown}
    return deadline.remaining >= QUICKEST_LAST_BAG_PROOF and shown.isdisjoint(position.unseen)


def _sampled(position: QuartexPosition, playouts: Playouts, query: Query, deadline: Deadline) -> Advice[Placement]:
    players = len(position.players)
    rate = PLAYOUTS_A_SECOND * 2 / players
    affordable = deadline.remaining * query.working_threads * rate
    budget = max(min(query.playouts or affordable, affordable), query.thorough * THOROUGH_SECONDS * rate)
    playouts.keep(query.shortlist(playouts.moves, SHORTLIST))
    playouts.recall(query, deadline)
    finalists = len(playouts.moves) if players == 2 and position.bag_size <= 1 else 2  # Few worlds, each tried once.
    ranked, spent = rank_by_sampling(playouts.moves, playouts.guided(budget), query, deadline, finalists)
    return Advice(list(map(CALIBRATIONS[players].applied, ranked)), Hint(status="estimated", playouts=spent))
