"""Alpha-beta over a few moves a turn, for two players with open hands and an empty bag.

It is an estimate. In close endings of ten tiles, a breadth of 4 names the winner nine times in ten, in a hundredth
of the time of a proof.
"""

import math

from kibitz.kernels.bits import count_bits, mixed, scramble, widened
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import chance_of
from kibitz.kernels.quartex.frames import Frame, Tools, enter, leave, quick_bound, take_back
from kibitz.kernels.quartex.judging import Judge, best_move, judge_move
from kibitz.kernels.quartex.layout import GAME_OVER, Table
from kibitz.kernels.quartex.policy import bring_forward, list_promising
from kibitz.kernels.quartex.sight import UNBOUNDED, margin_of
from kibitz.kernels.quartex.table import lay, settle

NETWORK_FROM_TILES = 8  # From here up, the network chooses among three times as many of the policy's favourites.
SURE_BY = 1.0  # In log-odds.


@inner
def _open(table: Table, frame: Frame, breadth: int, judge: Judge) -> None:
    enter(table, frame)
    count = list_promising(table, frame.moves, frame.promise, judge.policy)
    if count_bits(table.in_play) >= NETWORK_FROM_TILES:
        for index in range(min(count, 3 * breadth)):
            move = bring_forward(frame.moves, frame.promise, index, count)
            _, frame.promise[index] = judge_move(table, move, judge)
        count = min(count, 3 * breadth)
    frame.count = min(count, breadth)
    for index in range(frame.count):
        bring_forward(frame.moves, frame.promise, index, count)


@inner
def _bound(table: Table, target: int, breadth: int, tools: Tools) -> int:
    """At or over `target`, a margin that the mover reaches; under it, one that it cannot exceed."""
    judge, frames = tools.judge, tools.frames
    ply, frames[0].target = 0, target
    _open(table, frames[0], breadth, judge)
    while True:
        frame, child = frames[ply], frames[ply + 1]
        if frame.best >= frame.target or frame.tried == frame.count:
            leave(table, frame)
            if ply == 0:
                return widened(frame.best)
            ply -= 1
            take_back(table, frames[ply], frame.best, frame.seat)
            continue
        lay(table, widened(frame.moves[frame.tried]))
        settle(table, 1 - frame.seat)
        frame.tried += 1
        child.target = frame.target if table.mover == frame.seat else 1 - frame.target
        if table.mover == GAME_OVER:
            take_back(table, frame, margin_of(table, frame.seat), frame.seat)
            continue
        bound = quick_bound(table, child.target)
        if bound != UNBOUNDED:
            take_back(table, frame, bound, table.mover)
        else:
            _open(table, child, breadth, judge)
            ply += 1


@inlined
def _key(table: Table, breadth: int) -> int:
    """The order of the moves counts, since it decides between moves of equal promise."""
    key = mixed(mixed(scramble(breadth), table.hands[0]), table.hands[1])
    for laid in range(table.laid):
        key = mixed(key, table.trail[laid].move)
    return mixed(key, (table.out << 1) | table.mover)


@inner
def narrow_margin(table: Table, breadth: int, tools: Tools) -> int:
    """A bound on the mover's margin that tells a win, a tie and a loss apart. Late worlds recur, so it is kept."""
    key, in_play, memo = _key(table, breadth), table.in_play, tools.memo
    entry = memo[key & (len(memo) - 1)]
    if entry.key != key:
        table.in_play = table.hands[0] | table.hands[1]  # Without face-down tiles.
        bound = _bound(table, 1, breadth, tools)
        entry.key, entry.at_least = key, bound if bound else min(_bound(table, 0, breadth, tools), 0)
        table.in_play = in_play
    return widened(entry.at_least)


@inner
def prospects(table: Table, breadth: int, tools: Tools) -> tuple[float, float]:
    """The mover's chance and margin. The search moves the network's log-odds as far as it was measured to deserve.

    It is left out where it could not put the result in doubt, which is in most endings, and with a breadth of 0.
    """
    (_, odds, margin), trust = best_move(table, 3, tools.judge), 1 + math.log(max(breadth, 1))
    if not breadth or abs(odds) > trust + SURE_BY:
        return chance_of(odds), margin
    bound = narrow_margin(table, breadth, tools)
    margin = max(margin, bound) if bound > 0 else min(margin, bound) if bound else 0
    return chance_of(odds + ((bound > 0) - (bound < 0)) * trust), margin
