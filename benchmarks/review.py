"""Sets the review's marks against a longer search, on games whose moves are good but not the best.

python benchmarks/review.py [GAMES]
"""

import random
import sys
from dataclasses import replace

import kibitz
from kibitz.play.hints import find_advice
from kibitz.play.opponents import dealer
from kibitz.play.record import Record, Setup
from kibitz.play.review import MARKED
from kibitz.search.query import Query, core_count

TABLES = [("quartex", 2, {}), ("quartex", 3, {}), ("domino", 2, {}), ("hirmu", 2, {"mode": "clan"})]
LONGER_SECONDS = 6


def played(setup: Setup) -> Record:
    """Each move is one of a quick hint's first three, since those are the ones that could be blamed wrongly."""
    record, chooser = Record(setup), random.Random(setup.seed)
    record.deal(dealer(record))
    while (seat := record.position.to_move) is not None:
        view, query = record.game.view(record.position, seat), Query(playouts=300, top=3, history=record.history)
        record.play(chooser.choice(find_advice(view, query).moves).move, dealer(record))
    return record


def blames(record: Record) -> tuple[int, list[tuple[bool, float]]]:
    """The number of reviewed moves. For each marked one: whether by points, and its loss in the longer search."""
    moves, deal, losses = kibitz.review(record.to_json(), seat=0, playouts=1500).moves, record.deals[0], []
    for marked in (move for move in moves if move.mark in MARKED):
        made, by_points = marked.number - 1, marked.points is not None
        move, history = deal.steps[made].move, deal.history(record.game, made)
        query = Query(LONGER_SECONDS, seed=99, threads=core_count(), top=1, include=(move,), history=history)
        view = record.game.view(deal.positions[made], 0)
        found = find_advice(view, replace(query, objective="margin" if by_points else "win")).moves
        losses.append((by_points, found[0].margin - found[-1].margin if by_points else 100 * found[-1].loss))
    return len(moves), losses


def main(games: int) -> None:
    for game, players, options in TABLES:
        setups = (Setup(game=game, players=players, options=options, seed=seed) for seed in range(games))
        results = [blames(played(setup)) for setup in setups]
        for by_points, unit in ((False, "% of chance"), (True, " points")):
            losses = [loss for _, its_losses in results for kind, loss in its_losses if kind == by_points]
            print(
                f"{game}, {players} players: {len(losses)} of {sum(count for count, _ in results)} moves marked. "
                f"The longer search prefers {losses.count(0)}; the least loss is {min(losses, default=0):.1f}{unit}.",
                flush=True,
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4)
