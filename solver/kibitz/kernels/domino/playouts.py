"""Domino games played to the end by simple rules."""

from kibitz.kernels.bits import count_bits, lowest_bit, nth_bit, without_lowest
from kibitz.kernels.domino.rules import GAME_OVER, State, deal_world, on_offer, options, play
from kibitz.kernels.domino.scoring import HAND_MASK, Scorer, score_of
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inner
from kibitz.kernels.randomness import choose
from kibitz.kernels.structs import Ints, overwrite
from kibitz.kernels.tally import add_result, add_wins, result_of
from kibitz.kernels.types import Batch, Moves, Tally

WORTH_A_TURN = 12  # A discard that adds this much is taken even if that leaves the wall's extra tile to a rival.


@inner
def best_change(hand: int, tiles: int, to_beat: float, scorer: Scorer) -> int:
    """The one of these tiles whose gain or loss leaves the hand the best score, or 0 if none beats `to_beat`."""
    best = 0
    while tiles:
        tile = 1 << lowest_bit(tiles)
        tiles = without_lowest(tiles)
        score = score_of(hand ^ tile, scorer)
        if score > to_beat:
            best, to_beat = tile, score
    return best


@inner
def unseen_by(state: State, seat: int) -> int:
    seen = state.hands[seat] | state.dead | on_offer(state)
    for other in range(state.players):
        seen |= state.known[other]
    return int(HAND_MASK & ~seen)


@inner
def mean_after_draw(hand: int, unseen: int, scorer: Scorer) -> float:
    total, count = 0, count_bits(unseen)
    while unseen:
        total += score_of(hand | (1 << lowest_bit(unseen)), scorer)
        unseen = without_lowest(unseen)
    return total / count


@inner
def simple_move(state: State, keeps: bool, scorer: Scorer) -> int:
    """Take or discard the tile that raises the score most.

    One who `keeps` discards only on the last turn. One who does not takes only what beats the mean unseen tile.
    """
    tiles, hand = options(state), state.hands[state.mover]
    if not tiles or (keeps and not state.drawing and state.wall_size >= state.players):
        return 0
    if state.drawing and not keeps:
        return best_change(hand, tiles, mean_after_draw(hand, unseen_by(state, state.mover), scorer), scorer)
    return best_change(hand, tiles, float(score_of(hand, scorer)), scorer)


@inner
def _flat_move(state: State, scorer: Scorer) -> int:
    """Keep every tile until the last turn. Take a discard if it is good, or if that wins an extra turn."""
    tiles, hand = options(state), state.hands[state.mover]
    if not tiles or (not state.drawing and state.wall_size >= state.players):
        return 0
    to_beat = score_of(hand, scorer)
    if state.drawing:
        to_beat += -100 if state.wall_size % state.players == 0 else WORTH_A_TURN
    return best_change(hand, tiles, float(to_beat), scorer)


@inner
def random_move(state: State) -> int:
    tiles = options(state)
    chosen = choose(state, count_bits(tiles) + 1)
    return 1 << nth_bit(tiles, chosen - 1) if chosen else 0


@inner
def score_hands(state: State, scorer: Scorer) -> None:
    for seat in range(state.players):
        state.scores[seat] = score_of(state.hands[seat], scorer)


@inner
def outcome(state: State, seat: int, scorer: Scorer) -> tuple[int, int]:
    """A seat's share of the win and its margin, in UNITs, if the game ended now."""
    score_hands(state, scorer)
    return result_of(state.scores, state.players, seat)


@kernel
def flat_playouts(root: State, state: State, moves: Moves, worlds: Batch, tally: Tally, scorer: Scorer) -> None:
    for world in range(worlds.first, worlds.end):
        for index in range(len(moves)):
            overwrite(state, root)
            deal_world(state, worlds.seed, world)
            play(state, moves[index])
            while state.mover != GAME_OVER:
                play(state, _flat_move(state, scorer))
            win, margin = outcome(state, root.mover, scorer)
            add_result(tally, index, win, margin)


@kernel
def random_games(root: State, state: State, games: Batch, wins: Ints, scorer: Scorer) -> int:
    made = 0
    for game in range(games.first, games.end):
        overwrite(state, root)
        deal_world(state, games.seed, game)
        while state.mover != GAME_OVER:
            play(state, random_move(state))
            made += 1
        score_hands(state, scorer)
        add_wins(wins, state.scores, state.players)
    return made
