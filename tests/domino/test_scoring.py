import random
from collections import Counter
from itertools import accumulate, combinations

import networkx as nx
import numpy as np
import pytest

import kibitz
from kibitz.games.domino import large_hands
from kibitz.games.domino.families import level_table
from kibitz.games.domino.groupings import read_table
from kibitz.games.domino.large_hands import Brancher, best_large_split
from kibitz.games.domino.puzzle import DominoGroups
from kibitz.games.domino.splits import PileSolver
from kibitz.kernels.domino.scoring import best_scores
from kibitz_models.deadline import Deadline
from kibitz_models.domino.best import best_split, best_splits, pack_hand, unpack_hand
from kibitz_models.domino.partition import best_grouping, groupings_scoring
from kibitz_models.domino.scoring import STANDARD, by_suit, price
from kibitz_models.domino.tiles import TILES, Domino, full_set
from support import answer, refusal

HAND = "1|2 1|5 1|6 3|3 3|4 3|5 2|4 5|5"
POINTS = np.array([0, 0, 4, 12, 24, 40, 60, 70])


def covering_hands():
    """For each graph on seven suits: its tiles, and its best score with each of the 128 sets of doubles.

    The method shares nothing with the kernel's: it lists every vector of suit sizes that the tiles can give.
    """
    doubles = np.array([[chosen >> suit & 1 for suit in range(7)] for chosen in range(128)])
    for graph in (graph for graph in nx.graph_atlas_g() if len(graph) == 7):
        codes = np.zeros(1, np.int64)
        for low, high in graph.edges:
            codes = np.union1d(codes + 8**low, codes + 8**high)
        sizes = codes[:, None] >> 3 * np.arange(7) & 7
        # A suit adds its points times 8, plus 1 if it is a single. Float products are exact here, and quick.
        worth = (POINTS * 8 + (np.arange(8) == 1)).astype(np.float32)
        totals = (worth[sizes] @ (1 - doubles.T) + worth[sizes + 1] @ doubles.T).astype(np.int16)
        cost = np.array([0, 1, 6, 15, 20, 25, 30, 35], np.int16)
        yield [Domino(*sorted(edge)) for edge in graph.edges], ((totals >> 3) - cost[totals & 7]).max(axis=0)


def test_the_kernel_on_all_covering_hands():
    doubles = np.array([pack_hand(Domino(s, s) for s in range(7) if chosen >> s & 1) for chosen in range(128)])
    checked, best_by_size = 0, {}
    for tiles, expected in covering_hands():
        hands = pack_hand(tiles) | doubles
        assert np.array_equal(best_scores(hands), expected), tiles
        checked += len(hands)
        for size, score in zip(np.bitwise_count(hands).tolist(), expected.tolist(), strict=True):
            best_by_size[size] = max(score, best_by_size.get(size, score))
    assert checked == 133_632
    assert [best_by_size[size] for size in (7, 14, 27, 28)] == [70, 129, 220, 219]


def test_hands_that_differ_only_by_the_names_of_suits_are_alike():
    graphs, classes = [graph for graph in nx.graph_atlas_g() if len(graph) == 7], []
    for graph in graphs:
        # Burnside: the sets of doubles that each of the graph's symmetries leaves alone.
        symmetries = list(nx.isomorphism.GraphMatcher(graph, graph).isomorphisms_iter())
        classes.append(sum(2 ** cycle_count(mapping) for mapping in symmetries) // len(symmetries))
    assert sum(classes) == 79_264
    for graph, expected in list(zip(graphs, classes, strict=True))[::40]:
        tiles = [Domino(*sorted(edge)) for edge in graph.edges]
        hands = ([*tiles, *(Domino(s, s) for s in range(7) if chosen & (1 << s))] for chosen in range(128))
        assert len(set(map(DominoGroups().likeness, hands))) == expected


def cycle_count(mapping):
    count, waiting = 0, set(mapping)
    while waiting:
        count, node = count + 1, waiting.pop()
        while (node := mapping[node]) in waiting:
            waiting.remove(node)
    return count


def test_the_kernel_agrees_with_cp_sat():
    chooser = random.Random(1)
    hands = [sorted(chooser.sample(TILES, size)) for size in range(23) for _ in range(4)]
    assert best_scores(map(pack_hand, hands)).tolist() == [best_grouping(hand).grouping.score for hand in hands]


@pytest.mark.parametrize(
    ("hand", "score"),
    [
        (HAND, 19),
        ("0|0 0|2 0|4 1|1 2|2 2|4 4|4", 11),
        (" ".join(map(str, TILES)), 219),
        ([], 0),
        ("6|6", -1),
        ("0|0 1|1", -6),
        ("0|0 1|1 2|2", -15),
    ],
)
def test_known_scores(hand, score):
    result = answer("score", game="domino", hand=hand)
    assert (result["status"], result["score"]) == ("optimal", score)


def partitions(tiles):
    if not tiles:
        yield []
        return
    first, *others = tiles
    for count in range(len(others) + 1):
        for mates in combinations(others, count):
            if set(first).intersection(*mates):
                for rest in partitions([tile for tile in others if tile not in mates]):
                    yield [(first, *mates), *rest]


@pytest.mark.parametrize("seed", range(20))
def test_every_optimum_under_odd_tables_agrees_with_brute_force(seed):
    chooser = random.Random(seed)
    highest = chooser.choice([3, 4, 9])
    hand = sorted(chooser.sample(full_set(highest), 7))
    table = {
        "groups": [chooser.randint(-3, 12) for _ in range(9)],
        "singles": [chooser.randint(-2, 9)],
        "each_single": chooser.randint(0, 4),
    }
    scored = {}
    for parts in partitions(hand):
        groups, singles = [part for part in parts if len(part) > 1], sum(len(part) == 1 for part in parts)
        cost = table["singles"][0] if singles == 1 else singles * table["each_single"]
        scored[frozenset(frozenset(map(str, group)) for group in groups)] = (
            sum(table["groups"][len(g) - 2] for g in groups) - cost
        )
    result = kibitz.score_hand(list(map(str, hand)), highest=highest, table=table, all_optima=True)
    listed = [frozenset(frozenset(group.tiles) for group in split.groups) for split in result.optima]
    assert (result.score, result.optima_complete, len(set(listed))) == (
        max(scored.values()),
        True,
        len(listed),
    )
    assert set(listed) == {split for split, score in scored.items() if score == result.score}


def test_a_users_grouping_is_priced():
    result = kibitz.score_hand(HAND, grouping=["1|2 1|5 1|6", ["3|3", "3|4", "3|5"]])
    assert (result.yours.score, result.yours.singles, result.loss) == (18, ["2|4", "5|5"], 1)


def test_a_score_out_of_time_claims_no_proof():
    listing = kibitz.score_hand(list(map(str, TILES)), seconds=1e-9, all_optima=True)
    assert (listing.score, listing.optima_complete) == (219, False)
    too_large = {"highest": 20, "table": {"groups": [size * size for size in range(2, 22)]}, "seconds": 1e-9}
    hand = list(map(str, full_set(20)))
    result = kibitz.score_hand(hand, **too_large)
    assert (result.status, result.score < result.bound) == ("feasible", True)
    assert kibitz.score_hands([["1|2"], hand], **too_large) == kibitz.HandScores("feasible", [-1, result.score], [1])


def odd_table(chooser):
    """Groups may cost, and singles may pay."""
    scale = chooser.choice([3, 30, 10**6])
    each, *points = (chooser.randint(-scale, scale) for _ in range(14 + chooser.choice([0, 1, 2, 5, 30])))
    return {"groups": points[:13], "singles": points[13:], "each_single": each}


@pytest.mark.parametrize("seed", range(3))
def test_the_pile_kernel_and_the_bound_agree_with_cp_sat_under_any_table(seed):
    chooser = random.Random(seed)
    for _ in range(25):
        highest, table = chooser.choice([3, 6, 9, 12]), odd_table(chooser)
        hand = sorted(chooser.sample(full_set(highest), chooser.randint(0, min(26, len(full_set(highest))))))
        best = best_grouping(hand, read_table(table)).grouping.score
        found = kibitz.score_hand(list(map(str, hand)), highest=highest, table=table)
        assert (found.status, found.score, found.bound) == ("optimal", best, best)
        assert kibitz.score_hands([hand], highest=highest, table=table).scores == [best]
        hurried = best_grouping(hand, read_table(table), Deadline(0))
        assert hurried.grouping.score <= best <= hurried.bound


def test_branch_and_bound_agrees_with_the_pile_kernel_under_any_table():
    chooser = random.Random(7)
    for number in range(900):
        rising = {"groups": list(accumulate(sorted(chooser.sample(range(-5, 60), 13))))}
        tables = [odd_table(chooser), rising, odd_table(chooser) | rising]
        table, tiles = read_table(tables[number % 3]), full_set(chooser.choice([1, 3, 6, 9]))
        hand = sorted(chooser.sample(tiles, chooser.randint(1, min(20, len(tiles)))))
        found, best = Brancher(hand, table).run(10**6, Deadline()), PileSolver(table).score(hand)
        assert (found.status, found.grouping.score, found.bound) == ("optimal", best, best)


def test_branch_and_bound_agrees_with_brute_force():
    chooser = random.Random(8)
    for _ in range(40):
        hand, table = sorted(chooser.sample(full_set(4), 7)), read_table(odd_table(chooser))
        best = max(price(hand, parts, table).score for parts in partitions(hand))
        assert Brancher(hand, table).run(10**6, Deadline()).grouping.score == best


def test_a_large_hand_has_true_bounds_until_it_is_proven_and_cp_sat_gets_a_turn(monkeypatch):
    hand, table = sorted(random.Random(9).sample(full_set(12), 45)), level_table(12)
    best, steps = PileSolver(table).score(hand), []
    monkeypatch.setattr(large_hands, "STEPS_A_SLICE", 20)
    brancher = Brancher(hand, table)
    while not steps or steps[-1].status != "optimal":
        steps.append(brancher.run(1, Deadline()))
    assert len(steps) > 5
    assert all(step.grouping.score <= best <= step.bound for step in steps)
    monkeypatch.setattr(large_hands, "STEPS_A_SLICE", 0)
    found = best_large_split(hand, table, Deadline())
    assert (found.status, found.grouping.score) == ("optimal", best)


def test_a_table_that_rewards_singles_has_a_true_bound():
    table = {"groups": [1], "singles": [-7]}
    assert answer("score", hand="3|5", table=table, seconds=0.000001)["bound"] == 7
    assert read_table(table).ceiling(1) == 7


def test_of_several_best_splits_the_answer_is_the_one_listed_first():
    chooser, tied = random.Random(2), 0
    for size in [*range(19), *[14] * 15]:
        hand = list(map(str, chooser.sample(TILES, size)))
        best, (first, *others) = kibitz.score_hand(hand), kibitz.score_hand(hand[::-1], all_optima=True).optima
        assert (best.score, best.groups, best.singles) == (first.score, first.groups, first.singles)
        tied += bool(others)
    assert tied > 10


def test_the_split_of_any_hand_has_the_best_score():
    hands = np.random.default_rng(3).integers(0, 1 << 28, 2000)
    assert [best_split(unpack_hand(hand)).score for hand in hands.tolist()] == best_scores(hands).tolist()


def test_the_best_splits_are_those_that_cp_sat_lists():
    chooser, unique = random.Random(4), 0
    for _ in range(2000):
        hand = sorted(chooser.sample(TILES, chooser.randint(0, 16)))
        found = list(best_splits(hand))
        assert groupings_scoring(hand, found[0].score, STANDARD, 1000, Deadline()) == (found, True)
        unique += len(found) == 1
    assert 500 < unique < 1500


def test_the_best_splits_of_double_nine_hands_are_those_that_cp_sat_lists():
    chooser = random.Random(6)
    hands = (sorted(chooser.sample(full_set(9), chooser.randint(12, 24))) for _ in range(150))
    for hand in (hand for hand in hands if max(map(len, by_suit(hand).values())) <= 7):
        found = list(best_splits(hand))
        assert groupings_scoring(hand, found[0].score, STANDARD, 1000, Deadline()) == (found, True)
        assert best_grouping(hand).grouping.score == found[0].score


def test_the_best_splits_are_those_that_brute_force_finds():
    chooser = random.Random(5)
    for _ in range(60):
        hand = sorted(chooser.sample(full_set(chooser.choice([3, 4, 6, 9])), 8))
        splits = [price(hand, parts) for parts in partitions(hand)]
        best = max(split.score for split in splits)
        assert Counter(best_splits(hand)) == Counter(split for split in splits if split.score == best)


def test_the_pile_kernel_gives_the_same_split_as_plain_python():
    chooser = random.Random(6)
    for _ in range(20):
        hand, table = sorted(chooser.sample(full_set(9), 14)), read_table(odd_table(chooser))
        assert PileSolver(table, 10**6).split(hand) == PileSolver(table).split(hand)


@pytest.mark.parametrize(
    "text",
    [
        "[1|2][1|5]", "1-2, 5-1", "12 15", "1:2;1:5;", "(1,2) (1,5)", "1\u20132 5\u20141", "1 | 2\r\n1 | 5\r\n",
        "\U0001f03a\U0001f03d", "\U0001f06c \U0001f087", "1 2\n1 5",
        "# my hand\n1;2\n1;5", '"1"|"2"|\n"1"|"5"|',
        "\ufeff1,2\n5,1", "[[1, 2], [1, 5]]", '["1|2", "1|5"]',
    ],
)  # fmt: skip
def test_hands_as_people_write_them(text):
    assert kibitz.score_hand(text).groups == [kibitz.Group(1, ["1|2", "1|5"], 4)]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"hand": "1|2 2|1"}, "hand[1]: 1|2 is already at hand[0]"),
        ({"hand": ["1|2", "1|7"]}, "hand[1]: 1|7 is not in a set whose highest number is 6"),
        ({"hand": "1|2 3"}, "hand: 3 is only half a tile"),
        ({"hand": "1|2 three"}, "hand: 'three' is not a tile"),
        ({"hand": "1|2 1|-3"}, "hand: '|-3' is not a tile"),
        ({"hand": "123"}, "hand: '123' is not a tile"),
        ({"hand": 5}, "hand: should be a list or text"),
        ({"hand": HAND, "grouping": ["1|2 3|3"]}, "grouping[0]: no one number is on all"),
        ({"hand": HAND, "grouping": ["1|2 1|5", "1|5 5|5"]}, "grouping[1]: 1|5 is used twice"),
        ({"hand": [f"0|{n}" for n in range(8)], "highest": 9}, "table: the hand has 8 tiles of suit 0"),
    ],
)
def test_bad_hands_are_refused(fields, expected):
    assert refusal("score", game="domino", **fields).startswith(expected)
