"""Sets the review's marks against a longer search, on games whose moves are good but not the best.

python benchmarks/review.py [GAMES]
"""

import random
import sys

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


def blames(record: Record) -> tuple[int, list[float]]:
    """The number of moves that were reviewed, and for each marked one its loss in the longer search."""
    moves, deal, losses = kibitz.review(record.to_json(), seat=0, playouts=1500).moves, record.deals[0], []
    for made in (move.number - 1 for move in moves if move.mark in MARKED):
        move, history = deal.steps[made].move, deal.history(record.game, made)
        query = Query(LONGER_SECONDS, seed=99, threads=core_count(), top=1, include=(move,), history=history)
        losses.append(find_advice(record.game.view(deal.positions[made], 0), query).moves[-1].loss)
    return len(moves), losses


def main(games: int) -> None:
    for game, players, options in TABLES:
        setups = (Setup(game=game, players=players, options=options, seed=seed) for seed in range(games))
        results = [blames(played(setup)) for setup in setups]
        losses = [loss for _, its_losses in results for loss in its_losses]
        print(
            f"{game}, {players} players: {len(losses)} of {sum(count for count, _ in results)} moves marked. "
            f"The longer search prefers {losses.count(0)} of them; the least loss is {min(losses, default=0):.1%}.",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4)
