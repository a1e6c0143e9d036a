"""What the value network is told about a move, from the mover's view and before any tile is drawn.

Each suit is a part of the network's inputs.
"""

import numpy as np

from kibitz.kernels.bits import count_bits
from kibitz.kernels.domino.playouts import mean_after_draw, unseen_by
from kibitz.kernels.domino.rules import State, on_offer
from kibitz.kernels.domino.scoring import SUIT_TILES, SUITS, TILE_COUNT, Scorer, score_of
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import FIRST_PART, WHOLE, Inputs, Rows, begin, clipped, network_rows, note, note_scaled
from kibitz_models.domino.best import pack_hand
from kibitz_models.domino.rules import IDLE_ROUNDS, SEATS
from kibitz_models.domino.tiles import Domino

DRAWS, TAKES, ENDS_TURN = range(3)  # The kinds of move.
STAGE_OF_WALL = np.digitize(np.arange(TILE_COUNT + 1), [2, 3, 4, 5, 7, 10, 14])
STAGES = 8
DOUBLES = pack_hand(Domino(suit, suit) for suit in range(SUITS))
COUNTS = SUITS + 1
MOST_SEATS = SEATS[-1]
POOL_TELLS_FROM = 6  # With two players and a wall this small, the unseen tiles are nearly the rival's hand.
POINT_SCALE = 0.1
USUAL_SCORE = np.array([0.29 * size**2 + 1.6 * size - 3 for size in range(TILE_COUNT + 1)])  # Only centres the inputs.

_stage = Rows()
OWN_AND_UNSEEN = _stage.reserve(COUNTS, COUNTS)
OWN_AND_KNOWN = _stage.reserve(COUNTS, 4)  # Tiles that rivals took in the open.
DOUBLE = _stage.reserve(2, COUNTS)  # Ours, by our tiles; unseen, by the unseen.
OUR_OFFER = _stage.reserve(COUNTS, 3)  # It shows the suit: by the tiles that rivals may hold, and are known to.
RIVAL_OFFER = _stage.reserve(COUNTS)
KIND = _stage.reserve(3, 2, MOST_SEATS)  # The move; whether it leaves a discard; the wall's remainder.
SPARE_TURNS = _stage.reserve(3, 5)  # Before a draw from the wall is forced.
SIZE_LEAD = _stage.reserve(MOST_SEATS - 1, 7)  # Over each rival in turn.
RIVAL_OFFERS = _stage.reserve(MOST_SEATS - 1)
SCORE = _stage.reserve(3)  # This and those below are scaled, and by the kind of move.
DRAW_GAIN = _stage.reserve(1)
POOL_LEAD = _stage.reserve(3)
OFFER_GAIN = _stage.reserve(1)
OFFER_GAIN_ROUGHLY = _stage.reserve(9)
OWN_SIZE = _stage.reserve(18)
OUTPUTS = _stage.reserve(2)
STAGE_ROWS = _stage.used

_all = network_rows()
FIRST_STAGE = _all.reserve(STAGES, STAGE_ROWS)
WALL = _all.reserve(3, TILE_COUNT + 1)
ROW_COUNT = _all.used


@inlined
def _describe_suits(inputs: Inputs, base: int, hand: int, unseen: int, known: int, discard: int, offers: int) -> None:
    for suit in range(SUITS):
        tiles, part = SUIT_TILES[suit], FIRST_PART + suit
        own, others, theirs = count_bits(hand & tiles), count_bits(unseen & tiles), count_bits(known & tiles)
        note(inputs, part, base + OWN_AND_UNSEEN + own * COUNTS + others)
        if theirs:
            note(inputs, part, base + OWN_AND_KNOWN + own * 4 + min(theirs, 3))
        if DOUBLES & tiles & (hand | unseen):
            note(inputs, part, base + DOUBLE + (own if DOUBLES & tiles & hand else COUNTS + others))
        if discard & tiles:
            note(inputs, part, base + OUR_OFFER + (others + theirs) * 3 + min(theirs, 2))
        if offers & tiles:
            note(inputs, part, base + RIVAL_OFFER + own)


@inner
def describe(state: State, move: int, scorer: Scorer, inputs: Inputs) -> None:
    seat, wall, unseen = state.mover, state.wall_size, unseen_by(state, state.mover)
    kind = ENDS_TURN if not state.drawing else TAKES if move else DRAWS
    hand, discard = state.hands[seat] ^ move, move if kind == ENDS_TURN else 0
    base, size, score = FIRST_STAGE + STAGE_OF_WALL[wall] * STAGE_ROWS, count_bits(hand), score_of(hand, scorer)
    begin(inputs, SUITS, base + OUTPUTS)
    known, offers = 0, on_offer(state) & ~move
    for turns in range(state.players - 1):
        rival = (seat + 1 + turns) % state.players
        known |= state.known[rival]
        note(inputs, WHOLE, base + SIZE_LEAD + turns * 7 + clipped(size - state.sizes[rival], -3, 3))
        if turns and state.discards[rival] & offers:  # The next seat's discard dies before anyone can take it.
            note(inputs, WHOLE, base + RIVAL_OFFERS + turns)
    _describe_suits(inputs, base, hand, unseen, known, discard, offers & ~state.discards[(seat + 1) % state.players])
    spare = IDLE_ROUNDS * state.players - (0 if kind == DRAWS else state.idle + (kind == TAKES))
    note(inputs, WHOLE, WALL + kind * (TILE_COUNT + 1) + wall)
    note(inputs, WHOLE, base + KIND + (kind * 2 + (discard != 0)) * MOST_SEATS + wall % state.players)
    note(inputs, WHOLE, base + SPARE_TURNS + kind * 5 + clipped(spare, 0, 4))
    note(inputs, WHOLE, base + OWN_SIZE + min(size, 17))
    note_scaled(inputs, WHOLE, base + SCORE + kind, (score - USUAL_SCORE[size]) * POINT_SCALE)
    if kind == DRAWS:
        note_scaled(inputs, WHOLE, base + DRAW_GAIN, (mean_after_draw(hand, unseen, scorer) - score) * POINT_SCALE)
    if state.players == 2 and wall <= POOL_TELLS_FROM:
        pool = score_of(unseen | known, scorer)
        note_scaled(inputs, WHOLE, base + POOL_LEAD + kind, (score - pool + 9 * wall) * POINT_SCALE)
        if discard:
            gain = score_of(unseen | known | discard, scorer) - pool
            note_scaled(inputs, WHOLE, base + OFFER_GAIN, gain * POINT_SCALE)
            note(inputs, WHOLE, base + OFFER_GAIN_ROUGHLY + clipped(gain // 3, -1, 7))
