"""Whatever comes in, the result is an answer or an error of ours."""

import copy
import json
from functools import partial

import pytest
from hypothesis import example as always_try
from hypothesis import given, settings
from hypothesis import strategies as st

import kibitz
from kibitz.games import kit_of, kits
from kibitz.games.hirmu.decks.reading import read_deck_bytes
from kibitz.web import entries, lines, opening
from kibitz_models.domino.tiles import TILES, read_hand
from kibitz_models.errors import KibitzError
from kibitz_models.files import decode, parse_json
from support import EXAMPLES, example

POSITIONS = [example(f"{name}.json") for name in ("table", "endgame", "domino", "hirmu", "jungle-speed")]
CARDS, TYPED = ((EXAMPLES / name).read_text() for name in ("my-cards.csv", "table.txt"))
REQUESTS = [
    *({"command": "hint", "position": position, "playouts": 5} for position in POSITIONS),
    *({"command": "score", "position": position} for position in POSITIONS),
    {"command": "plan", "position": POSITIONS[0], "tiles": 1},
    {"command": "perft", "position": POSITIONS[1], "depth": 2},
    {
        "command": "score",
        "game": "domino",
        "hand": ["1|2", "2|2"],
        "table": {"groups": [4, 5]},
        "grouping": ["12 22"],
    },
    {
        "command": "fill",
        "shape": ["##"],
        "tiles": ["YYYY", "RRRR"],
        "fixed": ["YYYY@0,0"],
        "torus": False,
        "seconds": 0.05,
    },
    {"command": "deck", "deck": kibitz.load_deck(EXAMPLES / "my-cards.csv")},
    {
        "command": "judge",
        "game": "hirmu",
        "attribute": "speed",
        "plays": [["Volcano"], ["Allosaurus", "Baryonyx"]],
    },
    {
        "command": "review",
        "playouts": 2,
        "record": {"game": "domino", "deals": [{"start": POSITIONS[2], "steps": [{"move": "take 2|6"}]}]},
    },
    example("grab.json"),
]
WORDS = [
    "YYYY",
    "YRBP@0,0",
    "1|2",
    "7R",
    "inward",
    "outward",
    "colour",
    "Volcano",
    "clan",
    "one-card",
    "discard",
    "speed",
    *(kit.name for kit in kits()),
]
VALUES = st.recursive(
    st.sampled_from([None, True, False, 1.5, 2**70, "", "\ud800", *WORDS])
    | st.integers(-1, 6)
    | st.integers(0, 60)
    | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["hand", "laid", "top", "Y", "\ud800"]), inner, max_size=2)
    ),
    max_leaves=4,
)


def unless_refused(read, *given, **named):
    """Only the first reading of damaged input may be refused. Whatever is done with its result must work."""
    try:
        return read(*given, **named)
    except KibitzError:
        return None


def slots(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


@st.composite
def damaged(draw, originals):
    data = copy.deepcopy(draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(1, 2))):
        holder, key = draw(st.sampled_from([slot for slot in slots(data) if slot[1] not in ("playouts", "seconds")]))
        if draw(st.integers(0, 4)):
            holder[key] = draw(VALUES)
        elif len(holder) > 1:
            del holder[key]
    return data


@st.composite
def mistyped(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + draw(st.text(' \n\t,;:."-@#0123456789YRe(', max_size=4) | st.text(max_size=2))
            + text[at + draw(st.integers(0, 8)) :]
        )
    return text


@settings(max_examples=700)
@given(damaged(REQUESTS))
def test_a_damaged_request_is_answered_or_refused(request):
    result = json.loads(json.dumps(kibitz.ask(request), allow_nan=False))
    assert "error" not in result or result["error"]["message"]


@given(damaged([{"position": position} for position in POSITIONS]), st.sampled_from(WORDS))
@always_try({"position": POSITIONS[0]}, "YYYY")
def test_the_page_can_make_the_moves_that_it_is_offered(fields, word):
    if opened := unless_refused(opening.open_game, text=json.dumps(fields.get("position"))):
        unless_refused(entries.next_entry, opened["record"], "move", move=word)
        for option in lines.show_position(opened["record"])["options"][:1]:
            after = entries.next_entry(opened["record"], "move", move=option["move"])
            assert "needs" in after or after["entry"]["move"] == option["move"]


@given(mistyped(CARDS).map(str.encode) | st.binary(max_size=60))
@always_try(CARDS.encode())
def test_a_deck_that_is_read_round_trips(data):
    if read := unless_refused(read_deck_bytes, data):
        assert read_deck_bytes(json.dumps(read.deck.to_json()).encode()).deck == read.deck


@given(mistyped(TYPED))
@always_try(TYPED)
def test_a_typed_table_that_is_read_round_trips(text):
    if position := unless_refused(kibitz.Position.from_text, text):
        assert kibitz.Position.from_json(position.to_json()) == position


@pytest.mark.parametrize(
    ("data", "move"),
    [
        (POSITIONS[0], "YRBP@0,-1"),
        (POSITIONS[2], "take 2|6"),
        (POSITIONS[3], 'speed:"Allosaurus"+Baryonyx'),
        (POSITIONS[3], "speed:?+?"),
        (POSITIONS[4], "grab 0 ms=3 fingers=4, drop 1 height=2.5, give 1"),
    ],
)
@given(st.data())
def test_a_move_that_is_read_round_trips(data, move, typing):
    state = kibitz.Position.from_json(data)._state
    read = partial(kit_of(state).game.read_move, state)
    for understood in (read(move), unless_refused(read, typing.draw(mistyped(move)))):
        assert understood is None or read(str(understood)) == understood


@given(
    st.lists(st.sampled_from(TILES), unique=True),
    st.sampled_from(["{}|{}", "[{}-{}]", "({}, {})", "{}{}"]),
    st.sampled_from([" ", ", ", ";", "\r\n"]),
)
def test_hands_in_any_style(tiles, style, gap):
    assert read_hand(gap.join(style.format(*reversed(tile)) for tile in tiles), "hand") == tuple(sorted(tiles))


@given(st.binary(max_size=40) | mistyped('{"seconds": [1.5e3, -2e30, 1e308, 7]}').map(str.encode))
@always_try(b"[1e999]")
@always_try(b"[NaN]")
def test_json_that_is_read_can_be_written(data):
    """Random bytes alone are hardly ever JSON."""
    value = unless_refused(lambda: parse_json(decode(data, "file"), "file"))
    assert json.loads(json.dumps(value, allow_nan=False)) == value
