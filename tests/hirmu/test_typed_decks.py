"""A deck that is typed on the page."""

import json

import pytest

from hirmu.decks import read
from kibitz.games.hirmu.decks.typed import deck_as_typed, read_typed
from kibitz_models.hirmu.deck import built_in_deck


def card(name, *values, clan="", special=False, symbols=()):
    return {"name": name, "clan": clan, "special": special, "values": list(values), "symbols": list(symbols)}


def typed(*cards, attributes=("size",), has_symbols=True, lowest=()):
    attributes = [{"name": name, "lowest_wins": name in lowest} for name in attributes]
    return read_typed({"attributes": attributes, "has_symbols": has_symbols, "cards": list(cards)})


def names(answer):
    return [entry["name"] for entry in answer["deck"]["cards"]]


def fields(answer):
    return [[mistake["field"] for mistake in mistakes] for mistakes in answer["mistakes"]["cards"]]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("12,5", 12.5), ("12.5", 12.5), ("7 000", 7000), (" 150\u202f000 ", 150_000), ("7 000,25", 7000.25),
        ("1,234,567", 1_234_567), ("0,125", 0.125), ("1,1250", 1.125), (",5", 0.5), ("12,", 12), ("-3", -3), ("0", 0),
    ],
)  # fmt: skip
def test_a_number_is_read_as_people_type_it(text, value):
    answer = typed(card("Rex", text))
    assert (answer["deck"]["cards"], fields(answer)) == ([{"name": "Rex", "values": {"size": value}}], [[]])


@pytest.mark.parametrize(
    "text", ["8 t", "6-7", "1o", "1,2,3", "1..2", "7 00 0", "nan", "1e9", "9" * 13, "9" * 99, "5²"]
)
def test_what_is_no_plain_number_is_named_at_once_and_leaves_its_card_out(text):
    answer = typed(card("Rex", text), card("Ant", "1"))
    [[mistake], []] = answer["mistakes"]["cards"]
    assert (mistake["field"], mistake["is_unfinished"], names(answer)) == ("values 0", False, ["Ant"])
    assert answer["notes"] == ["1 card is left out until it is finished."]


@pytest.mark.parametrize("text", ["", "-", "7 0", "1 500 00"])
def test_a_number_that_is_only_begun_is_unfinished(text):
    [[mistake]] = typed(card("Rex", text))["mistakes"]["cards"]
    assert mistake["is_unfinished"]


@pytest.mark.parametrize(
    ("text", "values"), [("7,000", [7000, 7]), ("1.125", [1125, 1.125]), ("-2,500", [-2500, -2.5])]
)
def test_three_decimals_are_never_guessed_and_each_fix_gives_what_its_label_says(text, values):
    answer = typed(card("Rex", text), card("Ant", "0,5"))
    [[mistake], []] = answer["mistakes"]["cards"]
    assert (names(answer), [float(label) for label, _ in mistake["fixes"]]) == (["Ant"], values)
    assert [typed(card("Rex", fix))["deck"]["cards"][0]["values"]["size"] for _, fix in mistake["fixes"]] == values


def test_copies_share_a_name_and_a_different_card_never_pushes_a_whole_one_out():
    assert fields(typed(card("Rex", "1"), card("Rex ", "1,0"))) == [[], []]
    answer = typed(card("Rex"), card("Rex", "2"), card("Rex", "3"), card("Rex", "2"))
    assert answer["deck"]["cards"] == [{"name": "Rex", "values": {"size": 2}}] * 2
    assert fields(answer) == [["values 0", "name"], ["name"], ["name"], ["name"]]
    assert answer["mistakes"]["cards"][2][0]["message"] == "Card 2 is a different card with this name."


def test_a_special_has_no_clan_and_needs_no_values_and_a_blank_card_is_no_mistake():
    answer = typed(card("Comet", "x", special=True), card("Flood", clan="red", special=True), card(" "), card("", "1"))
    assert (names(answer), fields(answer)) == (["Comet"], [[], ["clan"], [], ["name"]])
    assert answer["notes"] == ["2 cards are left out until they are finished."]


def test_symbols_on_only_some_cards_are_named():
    cards = card("a", "1", "1", symbols=["1", "2"]), card("b", "2", "2"), card("c", "3", "3", symbols=["1"])
    answer = typed(*cards, card("Comet", special=True), attributes=["size", "pace"])
    assert (names(answer), fields(answer)) == (["a", "b", "Comet"], [[], ["symbols 0"], ["symbols 1"], []])
    without = typed(*cards, attributes=["size", "pace"], has_symbols=False)
    assert (fields(without), "symbols" in json.dumps(without["deck"])) == ([[], [], []], False)


@pytest.mark.parametrize(
    ("usual", "other", "is_slip"),
    [
        *(("hunters", slip, True) for slip in ("hunter", "huntrs", "hunetrs", "hunterss", "gunters", "Hunters.")),
        ("red", "rde", True), ("long-necks", "long necks", True), ("long-necks", "longnecks", True),
        ("hunters", "giant hunters", False), ("hunters", "runners", False), ("Team A", "Team B", False),
        ("clan1", "clan2", False), ("A", "B", False),
    ],
)  # fmt: skip
def test_a_clan_that_differs_by_a_slip_is_doubted_and_its_card_stays(usual, other, is_slip):
    answer = typed(card("a", "1", clan=usual), card("b", "2", clan=usual), card("c", "3", clan=other))
    fixes = [[mistake["fixes"] for mistake in mistakes] for mistakes in answer["mistakes"]["cards"]]
    assert (names(answer), fixes) == (["a", "b", "c"], [[], [], [[[usual, usual]]] * is_slip])


def test_attributes_need_names_of_their_own_and_the_limits_are_named():
    answer = typed(card("a", "1", "2", "3"), attributes=["size", " ", "Size"])
    assert ([m["field"] for m in answer["mistakes"]["attributes"]], names(answer)) == (
        ["attributes 1", "attributes 2"],
        [],
    )
    [mistake] = typed(attributes=[f"a{n}" for n in range(21)])["mistakes"]["attributes"]
    assert mistake["message"] == "A deck has at most 20 attributes."
    answer = typed(*(card(f"c{n}", "1") for n in range(1001)))
    assert (len(names(answer)), fields(answer)[-1]) == (1000, ["name"])


ODD_NAMES = ["name", "clan", "special", "size symbols", "price (lowest wins)", "cost ↓", "1", "-", "id", "copies", "t"]


@pytest.mark.parametrize("odd", ODD_NAMES)
@pytest.mark.parametrize("lowest", [False, True])
def test_the_exported_deck_reads_back_equal_and_can_be_typed_on(odd, lowest):
    cards = [
        card(odd, "1,1250", "0,000001", clan="special", symbols=["1", "2"]),
        card('"A+B: C"\t', "7 000", "-1 000 000 000 000", clan=odd),
        card("Asteroid", "0", "0"),
        *[card("none", special=True)] * 2,
    ]
    deck = typed(*cards, attributes=["size", odd], lowest=[odd] * lowest)["deck"]
    assert (len(deck["cards"]), deck.get("lowest_wins")) == (5, [odd] if lowest else None)
    assert read(json.dumps(deck, indent=1, ensure_ascii=False)).deck.to_json() == deck
    assert read_typed(**deck_as_typed(deck))["deck"] == deck


def test_the_built_in_deck_is_typed_without_a_mistake():
    deck = built_in_deck().to_json()
    answer = read_typed(**deck_as_typed(deck))
    assert (answer["deck"], any(fields(answer))) == (deck, False)


@pytest.mark.parametrize("edit", [{"remark": "torn"}, {"values": {"length": "n/a", "weight": 1, "speed": 1}}])
def test_one_edited_card_in_an_exported_file_leaves_the_others_their_values_and_symbols(edit):
    deck = built_in_deck().to_json()
    first, *others = deck["cards"]
    assert read(json.dumps(deck | {"cards": [first | edit, *others]})).deck.to_json()["cards"][-len(others) :] == others
