"""Hirmu hints: an equilibrium where both hands are known, and a search on top of the policy before that."""

import random
from contextlib import suppress
from dataclasses import replace

from kibitz.games.hirmu.mixed import solved_hint
from kibitz.games.hirmu.mixing import FINALISTS
from kibitz.games.hirmu.sampling import sampled
from kibitz.kernels.entries import load
from kibitz.kernels.hirmu.search import add_likelihoods, add_playouts, policy_chances
from kibitz.kernels.hirmu.weights import networks_in
from kibitz.kernels.worlds import resample
from kibitz.search.advice import Advice, Hint, Rated
from kibitz.search.doubt import doubted
from kibitz.search.fit import Fit
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.errors import ImpossibleError
from kibitz_models.hirmu import rules
from kibitz_models.hirmu.equilibrium import open_state
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move

PROOF_SHARE = 0.8
SECONDS_A_MOVE = 0.00005  # To list one more in the answer.
DOUBT = 0.065
TRICK_FITS = Fit(0.89, -0.09), Fit(0.72, -0.35)  # With two players, and with more.


def warm_up() -> None:
    load(policy_chances, add_likelihoods, resample, add_playouts)
    networks_in()


def _solved(position: HirmuPosition, query: Query, deadline: Deadline) -> Advice[Move] | None:
    seat = position.to_move
    assert seat is not None
    if not position.hand_of(seat):
        raise ImpossibleError(("players", seat, "hand"), "turn up the leader's top card, and list it here")
    if state := open_state(position):
        with suppress(OutOfTimeError):
            return solved_hint(position, state, query, deadline.share(PROOF_SHARE))
    return None


def _trick(position: HirmuPosition, rated: Rated[Move]) -> float:
    assert rated.sequel
    fit, counted = TRICK_FITS[len(position.players) > 2], rated.sequel.own
    return round(counted if position.mode == "one-card" else fit.applied(counted), 3)


def advise(position: HirmuPosition, query: Query, deadline: Deadline) -> Advice[Move]:
    if solved := _solved(position, query, deadline):
        return solved
    deadline = deadline.sooner(SECONDS_A_MOVE * min(query.top, len(rules.moves(position))))
    ranked, spent = sampled(position, query, deadline)
    shown = [replace(doubted(one, DOUBT), trick=_trick(position, one)) for one in query.shown(ranked)]
    return Advice(shown, Hint(status="estimated", playouts=spent))


def choose(position: HirmuPosition, query: Query, deadline: Deadline) -> Move:
    """A move of the mix, at random."""
    solved = _solved(position, replace(query, top=len(rules.moves(position))), deadline)
    mixed = solved.moves if solved else sampled(position, replace(query, top=FINALISTS), deadline)[0]
    if mixed[0].play is None:
        return mixed[0].move
    return random.Random(f"mix {query.seed}").choices(mixed, [rated.play or 0 for rated in mixed])[0].move
