"""The value network's inputs: the row that each has in its weights, and the steps that amounts are told in."""

import math

import numpy as np

from kibitz.kernels.marks import inlined
from kibitz.kernels.network import Rows, clipped, network_rows
from kibitz.kernels.quartex.layout import MAX_SEATS, TILE_COUNT, Survey, Table
from kibitz_models.quartex.rules import HAND_SIZE
from kibitz_models.quartex.tiles import TILES, faces_of

# Most features mean something else as the bag runs down, so each stage has its own rows.
STAGE_OF_BAG = np.digitize(np.arange(TILE_COUNT + 1), [0, 1, 2, 3, 5, 8, 14, 25])
STAGES = 9  # Stage 0 is the last few tiles of the hands.
ROUGHLY = np.digitize(np.arange(TILE_COUNT + 1), [1, 2, 4, 6, 10])
POINT_SCALE = 0.1
NO_SET_UP = 5
PAIRS_ROUGHLY = np.digitize(np.arange(256), [1, 3, 7, 14, 26])
_KINDS = [(len(set(tile)), len(faces_of(tile)), max(map(tile.count, tile))) for tile in TILES]
KINDS = len(set(_KINDS))
KIND_OF_TILE = np.array([sorted(set(_KINDS)).index(kind) for kind in _KINDS])
MOST_WANTED = 12
# By the tiles that rivals hold, the unseen tiles, and those that are wanted: the chance that a rival has one.
HELD_CHANCE = np.array(
    [
        [
            [
                1 - math.comb(max(unseen - wanted, 0), held) / (math.comb(unseen, held) or 1)
                for wanted in range(MOST_WANTED + 1)
            ]
            for unseen in range(TILE_COUNT + 1)
        ]
        for held in range(HAND_SIZE * (MAX_SEATS - 1) + 1)
    ],
    np.float32,
)

_stage = Rows()
CHIPS = _stage.reserve(11, 11)  # Own, and the leading rival's.
STACK = _stage.reserve(11)
HELD_SHOWING = _stage.reserve(6)
OPEN_POINT = _stage.reserve(2, 2, 3, 5)  # Completes several; opens another; own tiles; unseen tiles that fit.
HALF_POINT = _stage.reserve(3, 6)  # Own tiles and unseen tiles that fit.
OWN_GAIN = _stage.reserve(9, 2, 5)  # A scoring cell's worth; whether we fit it; unseen tiles that do.
RIVAL_GAIN = _stage.reserve(9, 2, 5)
CLOSE_LEAD = _stage.reserve(13)
SECOND_LEAD = _stage.reserve(21)
LEADER_SEAT = _stage.reserve(5, 2)  # Turns until the leading rival moves; whether it is out.
OWN_TILES = _stage.reserve(5, 5, 5)  # That score; that fit nowhere; that can be laid without opening a point.
UNSEEN_SCORING = _stage.reserve(16)
UNSEEN_USELESS = _stage.reserve(8)
HAND_SIZES = _stage.reserve(5, 6)  # Own, and the next seat's unless it is out.
LEAD = _stage.reserve(1)  # Scaled by the lead.
OUTPUTS = _stage.reserve(2)
SET_UP = _stage.reserve(6, 6)  # The risk in our safest way to open a point and complete it; a rival's ways.
SAFEST_SET_UP = _stage.reserve(6)
HELD_USE = _stage.reserve(KINDS, 2, 2, 2)  # A tile of ours scores; is part of a set-up; fits by a half point.
EXPOSED_POINT = _stage.reserve(2, 2, 2)  # As for OPEN_POINT, scaled by the chance that a rival holds a tile for it.
EXPECTED_LOSS = _stage.reserve(2)  # By whether we fit the cell, scaled by that chance and a rival's gain.
EXPECTED_GAIN = _stage.reserve(2)  # The same, for the other chance and our gain.
THREAT = _stage.reserve(9, 9)  # The chance that a rival can gain; the most that it could.
BEST_GAIN = _stage.reserve(9, 9)  # Our best gain; the chance that a rival can take it first.
CHAIN = _stage.reserve(2, 6, 6)  # A set-up starts with a chip; our risk; unseen tiles that would open it for us.
RIVAL_SET_UP = _stage.reserve(2)  # By whether it starts with a chip, scaled by a rival's chance to hold both tiles.
SET_UP_GAIN = _stage.reserve(9, 5)  # What the point of our set-up is worth; its risk.
ANSWERED = _stage.reserve(2, 6)  # Unseen tiles that open a point for us: without and with a chip for the rival.
ROWS_OF_VERSION_2 = _stage.used
KEPT_GAIN = _stage.reserve(9, 3, 5)  # A cell that we fit: its worth; unseen tiles that fit; the chance of a spoiler.
ASSURED_POINT = _stage.reserve(2)  # By whether it opens another, scaled by the chance that it is still ours next turn.
ASSURED_GAIN = _stage.reserve(1)  # Scaled by that chance and our gain.
TWO_GAINS = _stage.reserve(9, 9)  # The two largest of those products.
SOLE_CORNERS = _stage.reserve(2)  # Scaled by our tiles' corners that no unseen tile could complete; that one could.
HELD_SOLE = _stage.reserve(5, 2)  # A tile's corners of the first kind; whether it fits by a half point.
STAGE_ROWS = _stage.used

_all = network_rows()
FIRST_STAGE = _all.reserve(STAGES, STAGE_ROWS)
UNSEEN_SHOWING = _all.reserve(TILE_COUNT)
SYMBOL_CLOCK = _all.reserve(TILE_COUNT + 1)  # Tiles still in play.
WHOLE_CLOCK = _all.reserve(TILE_COUNT + 1)
ROW_COUNT = _all.used


@inlined
def stage_of(table: Table, held: int) -> int:
    """For a seat that holds so many tiles after its move."""
    return int(STAGE_OF_BAG[table.bag_size]) if table.bag_size or held > 2 else 0


@inlined
def gain_step(gain: int) -> int:
    return clipped((gain + 1) // 2, -1, 7)


@inlined
def held_chance(survey: Survey, wanted: int) -> float:
    return float(HELD_CHANCE[survey.rivals_hold, survey.unseen_count, min(wanted, MOST_WANTED)])
