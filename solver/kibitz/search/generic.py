"""Search and random play for any game, through the protocol alone."""

import random
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from kibitz.kernels.types import UNIT, Ints, new_tally, tally_row
from kibitz.search.halving import rank_by_sampling
from kibitz.search.query import Hint, Query
from kibitz.search.workers import Work
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.game import AnyGame, Position, margin, win_shares
from kibitz_models.registry import game_of


def play_at_random(game: AnyGame, position: Position, seed: str) -> tuple[list[int], int]:
    """The final scores, and the moves made."""
    chance, chooser, made = SeededChance(f"{seed} deal"), random.Random(f"{seed} play"), 0
    while position.to_move is not None and (moves := game.moves(position)):
        position = game.play(position, chooser.choice(moves), chance)
        made += 1
    return game.scores(position), made


def _sample(view: Position, moves: list[Any], seed: int, chosen: Ints, first: int, count: int) -> Ints:
    assert view.to_move is not None
    game, tally = game_of(view), new_tally(len(chosen))
    for world in range(first, first + count):
        state = game.sample(view, SeededChance(f"{seed} {world} hidden"))
        for row, index in enumerate(chosen):
            after = game.play(state, moves[index], SeededChance(f"{seed} {world} first"))
            scores, _ = play_at_random(game, after, f"{seed} {world}")
            tally[row] += tally_row(win_shares(scores)[view.to_move], margin(scores, view.to_move))
    return tally


def hint(position: Position, query: Query, deadline: Deadline) -> Hint:
    moves = query.candidates(game_of(position).moves(position))
    alone = replace(query, threads=1)  # Python code gains nothing from threads.
    ranked, spent = rank_by_sampling(moves, partial(_sample, position, moves, query.seed), alone, deadline)
    explained = [replace(move, why=f"wins {move.win:.0%} of games played on at random") for move in ranked]
    return Hint(status="estimated", moves=explained[: query.top], playouts=spent)


def flat_move(view: Position, query: Query) -> str:
    return hint(view, query, Deadline(query.seconds)).moves[0].move


def greedy_move(view: Position, chooser: random.Random) -> str:
    """The move with the best margin straight afterwards, in one sampled world. Ties fall at random."""
    assert view.to_move is not None
    game, seat, seed = game_of(view), view.to_move, chooser.getrandbits(32)
    state, moves = game.sample(view, SeededChance(seed)), game.moves(view)
    chooser.shuffle(moves)
    return str(max(moves, key=lambda move: margin(game.scores(game.play(state, move, SeededChance(seed))), seat)))


def random_play(game: AnyGame, players: int, seed: int) -> Work:
    """Whole random games. Its sums are each seat's wins in UNITs, then the moves made."""

    def play(first: int, count: int) -> Ints:
        sums = np.zeros(players + 1, np.int64)
        for number in range(first, first + count):
            start = game.start(players, SeededChance(f"{seed} {number} start"), {})
            scores, made = play_at_random(game, start, f"{seed} {number}")
            sums += [*(round(share * UNIT) for share in win_shares(scores)), made]
        return sums

    return play
