"""Games that the hint's search plays against itself, with what it found at each turn, to learn from."""

from dataclasses import replace
from pathlib import Path

from kibitz.games.quartex import hints
from kibitz.games.quartex.sampling import Playouts
from kibitz.kernels.quartex.packing import pack, pack_placement
from kibitz.kernels.quartex.study import MOST_RATED, SearchedGame
from kibitz.kernels.structs import Memory
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.pieces import hidden
from kibitz_models.quartex import rules
from kibitz_models.quartex.game import Quartex
from kibitz_models.quartex.rules import Move

PLAYOUTS = 300
SECONDS = 0.09  # Only an ending needs them. With more, a proof with a tile in the bag would take half of each game.


def searched_game(players: int, weights: Path, seed: int) -> Memory:
    """That of a `SearchedGame`."""
    hints.warm_up()
    game, chance, found, moves = Quartex(), SeededChance(seed), SearchedGame(), list[Move]()
    states = [game.start(players, chance, {})]
    while (seat := states[-1].to_move) is not None:
        view, history = game.view(states[-1], seat), tuple(game.history(states, moves))
        query = Query(SECONDS, PLAYOUTS, seed + len(moves), top=MOST_RATED, history=history, weights=weights)
        # The best few of all moves would be the lucky ones, so the network chooses which are rated.
        query = replace(query, among=Playouts(view, rules.moves(view), query).likeliest()[:MOST_RATED])
        rated, turn, table = hints.advise(view, query, Deadline(SECONDS)).moves, found.turns[len(moves)], pack(view)
        turn.mover, turn.in_play, turn.out, turn.bag_size = seat, table.in_play, table.out, view.bag_size
        turn.hands[:players] = [
            hand | (1 << hidden(player.hand)) - 1 for hand, player in zip(table.hands, view.players, strict=False)
        ]
        turn.count = count = len(rated)
        turn.moves[:count], turn.wins[:count], turn.margins[:count] = zip(
            *((pack_placement(one.move), one.win, one.margin) for one in rated), strict=True
        )
        moves.append(rated[0].move)
        states.append(game.play(states[-1], moves[-1], chance))
    found.count = len(moves)
    return found.memory
