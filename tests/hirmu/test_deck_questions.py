"""Where two readings are both likely, the reader stops, and each option that it names gives that reading."""

import base64
import json
import random
import re
import shlex
from pathlib import Path

import pytest

from hirmu.decks import CASES, cards_of, read, refusal_of
from kibitz.games.hirmu.decks.upload import preview_upload, read_upload
from support import run_here

STAR = "name,size,star\n" + "".join(f"R{n}x,{n * 3},{'x' * (n == 4)}\n" for n in range(8))
HARBOURS = "6: boats,<rainfall,quay length,<mooring fee: Brackwater 41 910 320 14"
# The cause; and for each way on, the number of cards, the attributes and the first card.
QUESTIONS = [
    (CASES / "across-plain.csv", "across the page", [HARBOURS.replace("<", ""), "4: Brackwater"]),
    (CASES / "across-with-unit-and-direction.xlsx", "across the page", [HARBOURS, None]),
    (CASES / "two-currencies.csv", "mixes $ and €", ["4: speed: Alder 140"]),
    (CASES / "heights-with-dashes.csv", "'6-2', which may be no range", ["4: goals: Alder 14"]),
    (CASES / "uncomputed-formulas.xlsx", "'ratio' were never computed", ["4: power,weight: Rex 9 8"]),
    ("name,height,age\nRex,5-11,3\nAllo,6-7,4", "'5-11', which may be no range", ["2: age: Rex 3"]),
    ("name;size\nRex;1.125\nAllo;2,5", "'1.125', in line 2", ["2: size: Rex 1.125", "2: size: Rex 1125"]),
    ("name;age;size\nRex;2,5;8,000", "'8,000', in line 2", ["1: age,size: Rex 2.5 8000", "1: age,size: Rex 2.5 8"]),
    ('[{"name": "Rex", "size": "8,400"}]', "'8,400', in card 1", ["1: size: Rex 8400", "1: size: Rex 8.4"]),
    ("name,weight,age\nRex,8 t,3\nAllo,2000,4\nSteg,900,5", "none for '2000'", ["3: age: Rex 3"]),
    ("name,weight,age\nRex,8 t,3\nAllo,15 kg,4\nSteg,6,5", "none for '6'", ["3: age: Rex 3"]),
    ("name,memory,age\nRex,512 KB,3\nAllo,2 MB,4", "'2 MB', which cannot be turned into 'kb'", ["2: age: Rex 3"]),
    ("name,time,age\nRex,2:01:09,3\nAllo,2:05,4", "with hours or with minutes", ["2: age: Rex 3"]),
    ("name,mass,age\nMite,2e-8,3\nFlea,4e-7,4", "too small to tell apart", ["2: age: Mite 3"]),
    ("name,size,,name,age\nRex,5,,Owl,3\nAllo,9,,Swan,7", "'name' heads two columns", ["2: size: Rex 5"]),
    ("dex,name,size\n25,Rex,5\n133,Allo,9", "'dex' may only number", ["2: size: Rex 5", "2: dex,size: Rex 25 5"]),
    ("name,size,\nRex,5,1\nAllo,9,4", "column 3 may only", ["2: size: Rex 5", "2: size,attribute 2: Rex 5 1"]),
    (
        "name,zone,size\nRex,a,5\nAllo,a,9\nSteg,b,4\nTrike,b,7",
        "'zone' may hold",
        ["4: size: Rex a 5", "4: size: Rex 5"],
    ),
    ("name,clan,size\nRex,a,5\nAllo,,9\nSteg,b,4\nTrike,,7", "only one card", ["4: size: Rex a 5", "4: size: Rex 5"]),
    (STAR, "'star' may mark the special cards", ["8: size: R0x 0"] * 2),
    *(
        (text, "he file says '", ["2: <lap: Rex 5", "2: lap: Rex 5"])
        for text in (
            "# lowest wins: lap\nname,lap\nRex,5\nAllo,9",
            "name,lap\nRex,5\nAllo,9\n* the lowest lap wins",
            '{"rules": "The lowest lap wins.", "cards": [{"name": "Rex", "lap": 5}, {"name": "Allo", "lap": 9}]}',
        )
    ),
    ("name,lap (fastest wins)\nRex,5\nAllo,9", "which end", ["2: <lap: Rex 5", "2: lap: Rex 5"]),
    (
        json.dumps([{"name": name, "lap": {"value": 5, "wins": end}} for name, end in (("A", "low"), ("B", "high"))]),
        "'wins' is 'low' and 'wins' is 'high'",
        ["2: <lap: A 5", "2: lap: A 5"],
    ),
]


def described(deck):
    card, lowest = deck["cards"][0], deck.get("lowest_wins", ())
    first = " ".join(map(str, [card["name"], *filter(None, [card.get("clan")]), *card["values"].values()]))
    return f"{len(deck['cards'])}: {','.join('<' * (name in lowest) + name for name in deck['attributes'])}: {first}"


@pytest.mark.parametrize(("source", "cause", "readings"), QUESTIONS, ids=[cause for _, cause, _ in QUESTIONS])
def test_the_command_and_the_page_ask_the_same_and_each_answer_settles_it(source, cause, readings, tmp_path):
    data = source.read_bytes() if isinstance(source, Path) else source.encode()
    (path := tmp_path / "deck").write_bytes(data)
    stopped, content = run_here("deck", path), base64.b64encode(data).decode()
    preview = preview_upload(content, {})
    assert (stopped.returncode, stopped.stdout, stopped.stderr.count("\n")) == (2, "", 1)
    assert cause in stopped.stderr
    assert cause[1:] in preview["problem"]
    options = re.findall(r" with (--.*?)(?:, or |$)", stopped.stderr.strip())
    for option, (_, choices), expected in zip(options, preview["answers"], readings, strict=True):
        if expected:
            deck = json.loads(run_here("deck", path, "--json", *shlex.split(option)).stdout)
            assert described(deck).startswith(expected)
            assert read_upload(content, choices)["deck"] == deck


def test_what_the_answers_about_clans_and_specials_mean():
    merged = "name,clan,size\nRex,a,5\nAllo,,9\nSteg,b,4\nTrike,,7"
    assert [card.clan for card in read(merged, clan="clan").deck.cards] == [*"aabb"]
    assert [[card.special for card in read(STAR, special=mark).deck.cards][4] for mark in ("star", "none")] == [
        True,
        False,
    ]


def test_questions_come_one_at_a_time():
    path = CASES / "trump-flag.csv"
    assert refusal_of(path).startswith("column 4 may mark the special cards")
    assert refusal_of(path, special=4).startswith("column 3 may only number or label the cards")
    assert cards_of(read(path, special=4, attributes="5,6"))[1:3] == [
        ("Tikkaroo", "A", 20, 55),
        ("Moltrim", None, "special"),
    ]


def test_a_row_for_each_value_is_no_deck():
    rows = [
        f"{name},{stat},{len(name + stat)}" for name in ("Rex", "Allo", "Trike") for stat in ("pace", "bulk", "wit")
    ]
    assert refusal_of("\n".join(["name,stat,value", *rows])).startswith(
        "most names in the column 'name' are on several"
    )


def random_table(chooser, cards, attributes):
    """With headings and names that the reader does not know. Half of the decks rate everything on one scale."""
    tops = [100] * attributes if chooser.random() < 0.5 else [10 ** chooser.uniform(1, 4) for _ in range(attributes)]
    rows = [[f"Okaz {'x' * (card + 1)}", *(chooser.randint(2, int(top)) for top in tops)] for card in range(cards)]
    return [[chooser.choice(["", "nazwa"]), *(f"cecha {letter}" for letter in "abcdefgh"[:attributes])], *rows]


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize("seed", range(40))
def test_a_deck_that_runs_down_needs_no_option_and_one_that_runs_across_is_never_misread(seed):
    chooser = random.Random(seed)
    rows = random_table(chooser, chooser.randint(8, 32), chooser.randint(3, 6))
    deck, turned = read(as_csv(rows)).deck, as_csv(zip(*rows, strict=True))
    assert len(deck.cards) == len(rows) - 1
    assert "--across" in refusal_of(turned)
    assert read(f"My deck\n\n{turned}", across=True).deck == deck
