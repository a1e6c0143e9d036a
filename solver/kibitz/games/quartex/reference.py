"""Positions from random play, and brute force on the readable rules: slow, plain and easy to trust."""

import random

from kibitz_models.chance import SeededChance
from kibitz_models.game import margin
from kibitz_models.quartex import rules
from kibitz_models.quartex.game import Quartex
from kibitz_models.quartex.rules import QuartexPosition

_NO_DRAWS = SeededChance(0)


def random_position(seed: int, laid: int, players: int = 2) -> QuartexPosition:
    """The position after so many random moves, or the last one before the game ends."""
    chance, chooser = SeededChance(seed), random.Random(f"moves {seed}")
    position = Quartex().start(players, chance, {})
    for _ in range(laid):
        after = rules.play(position, chooser.choice(rules.moves(position)), chance)
        if after.to_move is None:
            break
        position = after
    return position


def leaves(position: QuartexPosition, depth: int) -> int:
    if depth == 0 or position.to_move is None:
        return 1
    return sum(leaves(rules.play(position, move, _NO_DRAWS), depth - 1) for move in rules.moves(position))


def minimax(position: QuartexPosition, seat: int) -> int:
    if position.to_move is None:
        return margin(rules.scores(position), seat)
    values = (minimax(rules.play(position, move, _NO_DRAWS), seat) for move in rules.moves(position))
    return max(values) if position.to_move == seat else min(values)


def best_run(position: QuartexPosition, tiles: int) -> int:
    """The mover's best score from laying up to so many tiles in a row."""
    assert position.to_move is not None
    onward = [best_run(rules.lay(position, move), tiles - 1) for move in rules.moves(position)] if tiles else []
    return max([rules.scores(position)[position.to_move], *onward])
