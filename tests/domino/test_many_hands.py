import csv
import json
import random
import subprocess

import numpy as np
import pytest

import kibitz
from kibitz_models.domino.tiles import TILES, read_hand, read_tiles
from support import COMMAND, EXAMPLES, answer, example, refusal, run

PIPS = np.array([random.Random(seed).sample(TILES, 14) for seed in range(60)])
TEXTS = [" ".join(f"{a}|{b}" for a, b in hand) for hand in PIPS]


def test_every_form_of_hands_gives_the_scores_of_single_hands():
    scores = [kibitz.score_hand(text).score for text in TEXTS]
    forms = PIPS, PIPS[..., ::-1].astype(np.uint8), PIPS.tolist(), list(PIPS), iter(TEXTS), map(str.split, TEXTS)
    for hands in (*forms, np.array(TEXTS)):
        assert kibitz.score_hands(hands) == kibitz.HandScores("optimal", scores)
    assert kibitz.score_hand(PIPS[0]) == kibitz.score_hand(PIPS[0].tolist()) == kibitz.score_hand(TEXTS[0])
    assert kibitz.score_hands(PIPS, highest=9).scores == scores
    assert kibitz.score_hands(np.tile(PIPS, (150, 1, 1))).scores == scores * 150
    assert answer("score", hands=TEXTS) == answer("score", game="domino", hands=TEXTS)
    assert answer("score", hands=[*TEXTS, []]) == {"status": "optimal", "scores": [*scores, 0]}
    assert (kibitz.score_hands(PIPS[:0]).scores, kibitz.score_hands(PIPS[:2, :0]).scores) == ([], [0, 0])


@pytest.mark.parametrize(
    ("tile", "expected"),
    [
        ((7, 1), r"hands\[8500\]\[3\]: 7\|1 is not in a set whose highest number is 6"),
        ((-1, 1), r"hands\[8500\]\[3\]: -1\|1 is not in a set"),
        (PIPS[40, 0, ::-1], r"hands\[8500\]\[3\]: .* is already at "),
    ],
)
def test_a_bad_tile_in_an_array_is_named(tile, expected):
    hands = np.tile(PIPS, (150, 1, 1))
    hands[8500, 3] = tile
    with pytest.raises(kibitz.KibitzError, match=expected):
        kibitz.score_hands(hands)


@pytest.mark.parametrize("hands", [PIPS.astype(float), PIPS[0], PIPS[..., :1]])
def test_an_array_of_another_form_is_refused(hands):
    with pytest.raises(kibitz.UnreadableError, match=r"whole numbers as \(hands, tiles, 2\)"):
        kibitz.score_hands(hands)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"hands": "1|2 1|3"}, "hands: should be a list of hands"),
        ({"hands": ["1|2", 5]}, "hands[1]: should be a list or text"),
        ({"hands": [["1|2", None]]}, "hands[0][1]: should be a tile"),
        ({"hands": ["1|2", "1|9"]}, "hands[1]: 1|9 is not in a set"),
        ({"hands": ["1|2 1|3 1|4"], "table": {"groups": [4]}}, "hands[0]: the hand has 3 tiles of suit 1"),
        ({"hands": [], "hand": "1|2"}, "hands: unknown field"),
    ],
)
def test_bad_hands_are_refused(fields, expected):
    assert refusal("score", **fields).startswith(expected)


def test_looking_tiles_up_agrees_with_reading_them():
    chooser, read = random.Random(1), 0
    for _ in range(3000):
        text = "".join(chooser.choices(["1|2", "3-1", "45", "6:6", "10|2", *" ,;[]()\"'\n\t"], k=6))
        highest = chooser.choice([6, 12])
        try:
            hand = read_hand(text, "hand", highest)
        except kibitz.KibitzError:
            continue
        assert hand == tuple(sorted(read_tiles(text, highest)))
        read += len(hand) > 1
    assert read > 100


def test_each_line_reads_a_file_as_people_save_it_and_stops_at_a_bad_line(tmp_path):
    lines = ["# my hands", "1|2 1|5", "", ",,", "\U0001f03a \U0001f03d 6|6,,", "(1,2) (3,4)", "1|2 1|8", "1|2"]
    (tmp_path / "hands.csv").write_bytes("\r\n".join(lines).encode("utf-16"))
    done = run("score", "--each-line", "hands.csv", cwd=tmp_path)
    rows = [(row["line"], row["score"], row["status"]) for row in csv.DictReader(done.stdout.splitlines())]
    assert rows == [("2", "4", "optimal"), ("5", "3", "optimal"), ("6", "-6", "optimal")]
    assert (done.returncode, done.stderr.splitlines()[-1]) == (
        2,
        "kibitz: hands.csv, line 7: 1|8 is not in a set whose highest number is 6",
    )


def test_each_line_takes_a_file_over_the_usual_limit_with_another_set_and_table(tmp_path):
    (tmp_path / "table.json").write_text('{"groups": [9]}')
    (tmp_path / "hands.txt").write_text(f"1|9 2|9 # {'-' * 1000}\n" * 9000 + "7|7")
    done = run("score", "--each-line", "hands.txt", "--highest", 9, "--table", "table.json", "--json", cwd=tmp_path)
    assert [json.loads(line)["score"] for line in done.stdout.splitlines()] == [9] * 9000 + [-1]


def test_scoring_a_position_does_not_read_a_hands_table(tmp_path):
    done = run("score", EXAMPLES / "table.json", "--table", tmp_path / "missing.json", "--json")
    assert json.loads(done.stdout) == answer("score", position=example("table.json"))


def test_each_line_answers_a_pipe_line_by_line():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "score", "--each-line", "-", "--json"], **pipes) as scorer:
        for hand, score in (("1|2 1|5", 4), ("6|6", -1)):
            print(hand, file=scorer.stdin, flush=True)
            assert json.loads(scorer.stdout.readline())["score"] == score
