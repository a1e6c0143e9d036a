"""What a Quartex hint makes of the moves that were seen."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import kibitz
from kibitz.games.quartex.past import pack_past
from kibitz.games.quartex.sampling import Playouts
from kibitz.kernels.entries import kernel
from kibitz.kernels.quartex.history import Past, deal_by_history
from kibitz.kernels.quartex.layout import Table
from kibitz.kernels.quartex.packing import pack, pack_tiles
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.history import Turn
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Board, read_placement
from kibitz_models.quartex.game import Quartex
from kibitz_models.quartex.history import earlier_tables
from kibitz_models.quartex.rules import SWAP, Player, QuartexPosition
from kibitz_models.quartex.tiles import TILES, tile_of
from support import Draws, played, refusal

GAME = Quartex()
STUCK = ("BBBB", "BBBP", "BBPP", "PPPP", "RRRR")
OPENING = {"game": "quartex", "board": ["YYYY@0,0", "YRRY@1,0"], "removed": ["BPBP"], "to_move": 0}
OPENING["players"] = [{"hand": ["BYYY", "PYYY", "RYYY", "BRBR", "BYBY"]}, {"hand": 5}]
FIRST, SECOND = {"seat": 0, "move": "YYYY@0,0"}, {"seat": 1, "move": "YRRY@1,0"}


@kernel
def kernel_deal(table: Table, root: Table, past: Past, deal: int) -> None:
    deal_by_history(table, root, past, 0, deal)


def dealt(view, history, deals=range(3000)):
    """Each numbered deal's hands, and its weight."""
    root, (past, _) = pack(view), pack_past(view, history)
    table = root.copy()
    for deal in deals:
        kernel_deal(table, root, past, deal)
        assert table.bag_size == view.bag_size
        yield table.hands.tolist(), past.likelihood


@pytest.mark.parametrize("players", [2, 3, 5])
def test_the_history_gives_back_the_tables_that_an_onlooker_saw(players):
    for seed in range(3):
        positions, moves = played(GAME, players, seed)
        history = GAME.history(positions, moves)
        GAME.check_history(positions[-1], history)
        tables = [
            t for t, turn in zip(earlier_tables(positions[-1], history), history, strict=True) if turn.move != SWAP
        ]
        for table, position in zip(tables, positions, strict=False):
            mover = position.to_move
            assert (table.board, table.to_move) == (position.board, mover)
            assert [p.chips for p in table.players] == [p.chips for p in position.players]
            assert (table.players[mover].hand, table.bag_size) == (len(position.players[mover].hand), position.bag_size)


def test_a_record_tells_which_hand_was_shown():
    start = QuartexPosition(Board(), (Player(("YYYY", "BYYY", "PYYY", "RYYY", "BRBR")), Player(STUCK)), ("BPBP",), 0)
    moves = [read_placement(FIRST["move"]), read_placement(SECOND["move"])]
    new_hand = [tile_of("YRRY"), "BBBR", "BBRR", "BRRR", "PPPR"]
    swapped = GAME.play(start, moves[0], Draws(["BYBY"], new_hand))
    assert GAME.history([start, swapped], moves[:1]) == [Turn(0, moves[0]), Turn(1, SWAP, STUCK)]
    after = GAME.play(swapped, moves[1], Draws(["RRRR"]))
    assert GAME.history([start, swapped, after], moves) == [Turn(0, moves[0]), Turn(1, moves[1], STUCK)]


def test_a_hand_holds_no_more_of_the_shown_tiles_than_it_has_drawn_since():
    view, shown = GAME.read(OPENING), pack_tiles(STUCK)
    pool = [*STUCK, *[tile for tile in view.unseen if tile not in STUCK][:5]]
    view = replace(view, removed=tuple(sorted({*view.removed, *view.unseen} - set(pool))))
    weights = Counter()
    for hands, weight in dealt(view, [Turn(1, read_placement(SECOND["move"]), STUCK)]):
        weights[(hands[1] & shown).bit_count()] += weight
    # Four tiles of the new hand are left, and then one was drawn from the other six.
    others = pool[5:]
    ways = Counter(drawn in STUCK for kept in combinations(others, 4) for drawn in set(pool) - set(kept))
    assert set(weights) == {0, 1}
    assert weights[1] / weights.total() == pytest.approx(ways[True] / ways.total(), abs=0.03)


def test_tiles_that_we_put_back_are_in_no_hand_and_were_not_removed():
    view = GAME.read(OPENING | {"board": ["YYYY@0,0"], "removed": 1})
    for hands, _ in dealt(view, [Turn(0, SWAP, STUCK)], range(300)):
        assert (hands[1].bit_count(), hands[1] & pack_tiles(STUCK)) == (5, 0)


def test_the_moves_that_were_seen_make_the_true_tiles_likelier():
    position, positions, moves, gains = GAME.start(2, Draws(TILES[:1], TILES[5:50:9], TILES[9:54:9]), {}), [], [], []
    for made in range(40):
        positions.append(position)
        view, history = GAME.view(position, position.to_move), tuple(GAME.history(positions, moves))
        if made > 3:
            playouts, true = (
                Playouts(view, rules.moves(view), Query()),
                pack_tiles(position.hand_of(1 - position.to_move)),
            )
            playouts.recall(Query(playouts=900, history=history), Deadline())
            hands = [hands[1 - position.to_move] for hands, _ in dealt(view, history, playouts._deals.tolist())]
            gains.append(np.mean([(hand & true).bit_count() for hand in hands]) - 25 / len(view.unseen))
        moves.append(read_placement(kibitz.hint(GAME.write(view), playouts=40).moves[0].move))
        position = kibitz.Position(position).play(str(moves[-1]))._state
    assert np.mean(gains) > 0.1


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ([SECOND | {"move": "YRBY@1,0"}], "history[0].move: YRBY@1,0 is not on the board"),
        ([SECOND, SECOND], "history[0].move: YRRY@1,0 is not on the board, or is listed twice"),
        ([SECOND | {"seat": 0}], "history[0].seat: seat 1 would have moved next, not seat 0"),
        ([FIRST | {"seat": 1}, SECOND], "history[0].seat: seat 0 would have moved next, not seat 1"),
        ([SECOND | {"seat": 2}], "history[0].seat: there is no seat 2"),
        ([SECOND | {"move": "out"}], "history[0].move: seat 1 is not out"),
        ([SECOND | {"move": "wall"}], "history[0].move: 'wall' is not a placement"),
        ([SECOND | {"shown": ["BBYY"]}], "history[0].shown: BBYY fitted the board"),
        ([SECOND | {"shown": ["BPBP"]}], "history[0].shown: BPBP was elsewhere"),
        ([SECOND | {"shown": ["BRBR"]}], "history[0].shown: these went into the bag, and seat 0 cannot have drawn"),
        ([SECOND | {"shown": ["BB"]}], "history[0].shown: 'BB'"),
        ([SECOND | {"showed": []}], "history[0].showed: unknown field 'showed'; did you mean 'shown'?"),
        (["YRRY@1,0"], "history[0]: should be a JSON object"),
    ],
)
def test_a_history_that_contradicts_the_position_is_refused(history, expected):
    assert refusal("hint", position=OPENING, history=history).startswith(expected)


def test_a_history_must_agree_with_the_chips_and_the_shape_of_the_board():
    row = OPENING | {"board": ["YYYY@0,0", "YRRY@1,0", "RRRR@2,0"]}
    assert "the board falls apart" in refusal("hint", position=row, history=[SECOND])
    square = OPENING | {"board": ["YRBP@0,0", "RYYB@1,0", "PBRR@0,1", "BYPR@1,1"]}
    square["players"] = [{"hand": ["YYYY"], "chips": {"B": 1}}, {"hand": 5}]
    assert "does not hold the chips" in refusal("hint", position=square, history=[{"seat": 1, "move": "BYPR@1,1"}])
