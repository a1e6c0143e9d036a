"""Why this move, and why not mine: `include`, `loss`, `versus`, symmetry, and a review's second look."""

import json
import re
from itertools import permutations

import pytest

import kibitz
from kibitz.games import kit_named
from kibitz.play import review
from kibitz.play.hints import find_advice
from kibitz.play.record import Record
from kibitz.search.advice import Advice, Hint, Rated
from kibitz.search.query import Query
from kibitz_models.quartex.board import read_placement
from kibitz_models.quartex.tiles import tile_of
from support import EXAMPLES, answer, case, example, played, refusal, request_at, run_here

TABLES = [
    ("quartex", 2, {}),
    ("quartex", 3, {}),
    ("domino", 2, {}),
    ("hirmu", 2, {"mode": "clan"}),
    ("hirmu", 3, {"mode": "multi-card"}),
    ("hirmu", 2, {"mode": "one-card"}),
    ("higher", 2, {}),
]


def hinted(position, **fields):
    return answer("hint", position=position, **{"playouts": 300} | fields)["moves"]


def advice(position, **query):
    return {str(r.move): r for r in find_advice(kibitz.Position.from_json(position)._state, Query(**query)).moves}


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_any_move_can_be_included_and_no_two_share_a_reason(name, players, options):
    game = kit_named(name).game
    positions, moves = played(game, players, 2, options)
    for made in sorted({0, 1, len(moves) // 3, len(moves) // 2 + 1, len(moves) - 2}):
        request = request_at(game, positions, moves, made)
        legal = [entry["move"] for entry in answer("moves", position=request["position"])["moves"]]
        include = [legal[-1], legal[len(legal) // 2], legal[-1]]
        first, *others = listed = answer("hint", **request, playouts=300, top=4, include=include)["moves"]
        names = [move["move"] for move in listed]
        assert len(set(names)) == len(names) == len({move["why"] for move in listed})
        assert set(names[4:]) <= set(include) <= set(names)
        assert first["loss"] == 0
        assert all(len(move["why"].split()) <= 20 for move in listed)
        assert all(move["loss"] == pytest.approx(first["win"] - move["win"]) and move["loss"] >= 0 for move in others)
        assert all(re.search("likely to win|within the noise|by symmetry|no other", move["versus"]) for move in listed)


def test_an_included_move_is_searched_as_fully_as_the_best():
    table = example("table.json")
    everything = advice(table, playouts=3000, top=100)
    worst = list(everything.values())[-1]
    best, _, included = advice(table, playouts=3000, top=2, include=(worst.move,)).values()
    assert included.move == worst.move
    assert included.sequel.playouts == best.sequel.playouts > 10 * worst.sequel.playouts


def test_an_included_move_is_proven_with_the_rest():
    ending = example("endgame.json")
    everything = hinted(ending, top=100)
    first, last = hinted(ending, top=1, include=[everything[-1]["move"]])
    assert [(m["win"], m["margin"]) for m in (first, last)] == [
        (m["win"], m["margin"]) for m in everything[:: len(everything) - 1]
    ]
    assert (last["line"][0], "noise" in last["versus"]) == (last["move"], False)
    assert f"margin: {last['margin']:+g}, against {first['margin']:+g}" in last["versus"]
    assert everything[1]["move"] in hinted(ending, top=1)[0]["versus"]


@pytest.mark.parametrize(
    ("position", "include", "expected"),
    [
        ("table.json", ["nonsense"], "include[0]: 'nonsense' is not a placement"),
        ("table.json", ["YYYY@9,9"], "include[0]: "),
        ("table.json", ["out"], "include[0]: the mover has a tile that fits"),
        ("domino.json", ["wall", "keep"], "include[1]: this is the draw phase"),
        ("hirmu.json", ["Allosaurus+Diplodocus"], "include[0]: 'Allosaurus' and 'Diplodocus' are not of one clan"),
        ("jungle-speed.json", ["grab 0"], "include[0]: "),
        ("table.json", "YYYY@0,0", "include: should be a valid list"),
    ],
)
def test_a_move_that_cannot_be_included_is_refused(position, include, expected):
    assert refusal("hint", position=example(position), include=include).startswith(expected)


def test_versus_tells_the_gap_and_the_figures_that_differ_and_when_a_gap_is_noise():
    elbow = {"game": "quartex", "board": ["YRBP@0,0", "RYYB@1,0", "PBRR@0,1"], "removed": ["PPPP"], "to_move": 1}
    elbow["players"] = [{"hand": 5}, {"hand": ["BYPR", "YYYY", "RRBB", "BBBP", "YPYP"]}]
    first, taking = hinted(elbow, playouts=1900, top=1, include=["BYPR@1,1"])
    gap, *differences = taking["versus"].split("; ")
    assert re.fullmatch(rf"\d\.\d% less likely to win than {first['move']}", gap)
    assert {
        f"tile used: BRPY, against {tile_of(first['move'][:4])}",
        "chips taken: a blue chip, against no chip",
    } < set(differences)
    assert (taking["figures"]["points off a rival"], "off a rival" in taking["versus"]) == ("0", False)
    assert "within the noise" in hinted(elbow, playouts=2)[1]["versus"]


def test_what_follows_a_move_is_counted_rightly():
    """With every hand listed, a rival either can complete the corner, wants the discard, beats the card, or not."""
    table = {"game": "quartex", "board": ["YYYY@0,0", "YRRY@1,0"], "to_move": 0}
    for tile, share in (("YRBP", 1), ("BBBB", 0)):
        hands = [{"hand": ["YYPP", "RRRR"]}, {"hand": [tile, "BBRR", "RRPP"]}]
        move = read_placement("YYPP@0,1")
        assert advice(table | {"players": hands}, playouts=50, include=(move,))[str(move)].sequel.rival == share

    hands = [{"hand": ["0|1", "1|1", "5|6", "2|3"]}, {"hand": ["6|6", "0|6", "1|6", "2|6", "3|6"]}]
    discards = advice({"game": "domino", "phase": "discard", "to_move": 0, "dead": 1, "players": hands}, playouts=200)
    assert [discards[move].sequel.rival for move in ("keep", "discard 5|6")] == [0, 1]

    hands = [{"hand": 2, "laid": ["Baryonyx"]}, {"hand": ["Gallimimus", "Diplodocus", "Volcano"]}]
    trick = {"game": "hirmu", "mode": "multi-card", "to_move": 1, "leader": 0, "attribute": "speed", "players": hands}
    taken = {name: rated.sequel.own for name, rated in advice(trick, playouts=50).items()}
    assert taken == {"Gallimimus": 1, "Diplodocus": 0, "Volcano": 1}


def canonical(placements):
    """A board, whichever way it is turned, flipped and shifted."""
    corners = [
        (2 * x + dx, 2 * y + dy, face[corner], tile_of(face))
        for face, (x, y) in placements
        for corner, (dx, dy) in enumerate(((0, 0), (1, 0), (1, 1), (0, 1)))
    ]
    shapes = []
    for turn in range(8):
        corners = [(y, x, *rest) if turn == 4 else (-y, x, *rest) for x, y, *rest in corners]
        left, top = min(c[0] for c in corners), min(c[1] for c in corners)
        shapes.append(sorted((x - left, y - top, *rest) for x, y, *rest in corners))
    return repr(min(shapes))


@pytest.mark.parametrize(
    "board", [[], ["YYYY@0,0"], ["YRYR@3,-2"], ["YYRR@0,0"], ["YYYY@0,0", "YRRY@1,0"], ["YRBP@0,0"]]
)
def test_quartex_moves_that_make_the_same_board_are_listed_once(board):
    hands = [{"hand": ["YYYR", "YYBB", "YRYB", "RRBP", "PPPP"]}, {"hand": 5}]
    position = {"game": "quartex", "board": board, "removed": 1, "to_move": 0, "players": hands}
    game = kit_named("quartex").game
    state = game.read(position)
    boards = {str(move): canonical([*state.board.placements, move]) for move in game.moves(state)}
    listed = [move["move"] for move in hinted(position, top=1000, playouts=1)]
    assert sorted(boards[move] for move in listed) == sorted(set(boards.values()))
    assert len(answer("moves", position=position)["moves"]) == len(boards)
    for twin in sorted(set(boards) - set(listed))[:1]:
        *others, last = hinted(position, top=1000, include=[twin])
        [same] = [move for move in others if boards[move["move"]] == boards[twin]]
        assert (last["move"], last["win"], len(others)) == (twin, same["win"], len(listed))


def test_recolouring_is_a_symmetry_only_while_it_keeps_every_known_tile():
    position = {"game": "quartex", "to_move": 0, "players": [{"hand": ["YYYY", "RRRR"]}, {"hand": 5}]}
    assert [len(hinted(position | {"removed": [tile]}, playouts=1)) for tile in ("PPPP", "YYYP")] == [1, 2]


@pytest.mark.parametrize("dead", [[], ["2|2"], ["2|6", "3|6"], ["2|3", "3|4"]])
def test_domino_discards_that_differ_only_in_the_names_of_suits_are_listed_once(dead):
    hand = ["1|2", "1|3", "1|4", "5|5"]
    position = {
        "game": "domino",
        "phase": "discard",
        "to_move": 0,
        "dead": dead,
        "players": [{"hand": hand}, {"hand": 3}],
    }

    def renamed(tiles, order):
        return sorted(sorted(order[int(pips)] for pips in tile.split("|")) for tile in tiles)

    kinds = {
        f"discard {tile}": repr(
            min([renamed(pile, o) for pile in (hand, dead, [tile])] for o in permutations(range(7)))
        )
        for tile in hand
    } | {"keep": ""}
    assert sorted(kinds[move["move"]] for move in hinted(position, top=9)) == sorted(set(kinds.values()))


def test_two_specials_are_one_move_unless_both_are_asked_for():
    hands = [{"hand": 2, "laid": 1}, {"hand": ["Asteroid", "Volcano", "Allosaurus"]}]
    position = {
        "game": "hirmu",
        "mode": "multi-card",
        "to_move": 1,
        "leader": 0,
        "attribute": "speed",
        "players": hands,
    }
    assert sorted(move["move"] for move in hinted(position)) == ["Allosaurus", "Asteroid"]
    moves = hinted(position, include=["Volcano"])
    assert (moves[-1]["move"], sum(move["play"] for move in moves)) == ("Volcano", pytest.approx(1))


def test_a_move_on_the_command_line():
    worst = hinted(example("table.json"), top=100)[-1]["move"]
    arguments = ["hint", EXAMPLES / "table.json", "--playouts", 300, "--top", 1, "--move", worst]
    assert json.loads(run_here(*arguments, "--json").stdout)["moves"] == hinted(
        example("table.json"), top=1, include=[worst]
    )


def test_the_review_marks_no_move_that_a_long_hint_ranks_first():
    record = Record.from_json(case("quartex-followed-hints.json"))
    [deal], moves = record.deals, kibitz.review(record.to_json(), playouts=1500).moves
    marked = [move.number - 1 for move in moves if move.mark in review.MARKED]
    assert marked
    for made in marked:
        query = Query(playouts=12_000, seed=9, threads=2, thorough=True, history=deal.history(record.game, made))
        assert find_advice(deal.positions[made], query).moves[0].move != deal.steps[made].move


def test_a_mark_needs_a_second_search_that_looks_as_far_as_a_hint(monkeypatch):
    position = kibitz.Position.from_json(example("table.json"))._state
    good, bad = kit_named("quartex").game.moves(position)[:2]
    queries = []

    def advise(view, query, deadline):
        queries.append(query)
        order = (good, bad) if query.thorough else (bad, good)
        moves = [Rated(move, win, (win, win), 0, noise=0.01) for move, win in zip(order, (0.6, 0.4), strict=True)]
        return Advice(moves, Hint(status="estimated"))

    monkeypatch.setattr(kit_named("quartex").engine, "advise", advise)
    assert review.judge(position, good, Query(playouts=10)).mark == "best"
    assert [(query.thorough, query.playouts) for query in queries] == [(False, 10), (True, 1500)]
