"""Any game played at random, through the protocol alone."""

import random
from typing import Any

import numpy as np

from kibitz.kernels.structs import Ints
from kibitz.kernels.types import new_tally, tally_row
from kibitz.search.simulation import sums_of_game
from kibitz.search.workers import Work
from kibitz_models.chance import SeededChance
from kibitz_models.game import AnyGame, Position, margin, win_shares
from kibitz_models.schema import Json


def play_at_random(game: AnyGame, position: Position, seed: str) -> tuple[list[int], int]:
    """The final scores, and the moves made."""
    chance, chooser, made = SeededChance(f"{seed} deal"), random.Random(f"{seed} play"), 0
    while position.to_move is not None and (moves := game.moves(position)):
        position = game.play(position, chooser.choice(moves), chance)
        made += 1
    return game.scores(position), made


def random_playouts(
    game: AnyGame, view: Position, moves: list[Any], seed: int, chosen: Ints, first: int, count: int
) -> Ints:
    assert view.to_move is not None
    tally = new_tally(len(chosen))
    for world in range(first, first + count):
        state = game.sample(view, SeededChance(f"{seed} {world} hidden"))
        for row, index in enumerate(chosen):
            after = game.play(state, moves[index], SeededChance(f"{seed} {world} first"))
            scores, _ = play_at_random(game, after, f"{seed} {world}")
            tally[row] += tally_row(win_shares(scores)[view.to_move], margin(scores, view.to_move))
    return tally


def random_games(game: AnyGame, players: int, seed: int, options: Json | None = None) -> Work:
    """Whole random games. Its sums are each seat's wins in UNITs, then the moves made."""

    def play(first: int, count: int) -> Ints:
        sums = np.zeros(players + 1, np.int64)
        for number in range(first, first + count):
            start = game.start(players, SeededChance(f"{seed} {number} start"), options or {})
            sums += sums_of_game(*play_at_random(game, start, f"{seed} {number}"))
        return sums

    return play
