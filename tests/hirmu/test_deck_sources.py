"""Step 1: whatever a deck was saved as, its cells come out right."""

import datetime
import io
import json
import warnings
import zipfile

import pytest
from openpyxl import Workbook

import kibitz
from hirmu.decks import CASES, cards_of, read, refusal_of
from support import run_here

BEASTS = [("Brumvale", None, 12, 60), ("Tikkaroo", None, 7, 85)]
CLANS = [("Brumvale", "red", 12, 60), ("Tikkaroo", "blue", 7, 85)]
ONE, TWO = ({"name": name, "power": power, "speed": speed} for name, _, power, speed in BEASTS)
STATS = {"Brumvale": {"power": 12, "speed": 60}, "Tikkaroo": {"power": 7, "speed": 85}}


def workbook(*rows, change=lambda sheet: None):
    book, stored = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(stored)
    return stored.getvalue()


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (STATS, BEASTS),
        ({"cards": STATS}, BEASTS),
        ({"game": {"title": "Bog", "beasts": [ONE, TWO]}}, BEASTS),
        ([{"name": name, "stats": stats} for name, stats in STATS.items()], BEASTS),
        ([ONE, {"Name": "Tikkaroo", "SPEED": 85, "power": 7}], BEASTS),
        ([card | {"speed": {"value": card["speed"], "unit": "km/h"}} for card in (ONE, TWO)], BEASTS),
        ([["name", "power", "speed"], ["Brumvale", 12, 60], ["Tikkaroo", 7, 85]], BEASTS),
        ({"columns": ["name", "power", "speed"], "data": [["Brumvale", 12, 60], ["Tikkaroo", 7, 85]]}, BEASTS),
        ({"attributes": ["power", "speed"], "cards": [["Brumvale", 12, 60], ["Tikkaroo", 7, 85]]}, BEASTS),
        ({"name": ["Brumvale", "Tikkaroo"], "power": [12, 7], "speed": [60, 85]}, BEASTS),
        ({key: {"0": ONE[key], "1": TWO[key]} for key in ONE}, BEASTS),
        ({"attributes": ["power", "speed"], "cards": [{"name": n, "values": [*v]} for n, _, *v in BEASTS]}, BEASTS),
        ([card | {"image": {"width": 90}, "__v": 0} for card in (ONE, TWO)], BEASTS),
        ([card | {"deckId": 4, "group_id": 7} for card in (ONE, TWO)], BEASTS),
        *(
            (
                [
                    {"name": name, "stats": [*map(entry, stats.items())][::way]}
                    for (name, stats), way in zip(STATS.items(), (1, -1), strict=True)
                ],
                BEASTS,
            )
            for entry in (
                lambda stat: {"trait_type": stat[0], "value": stat[1]},
                lambda stat: {"base_stat": stat[1], "stat": {"name": stat[0]}},
            )
        ),
        ({"red": [ONE], "blue": [TWO]}, CLANS),
        ({"quartets": [{"name": "red", "cards": [ONE]}, {"name": "blue", "cards": [TWO]}]}, CLANS),
    ],
)
def test_json_in_the_shapes_that_people_give_it(data, expected):
    reading = read(json.dumps(data))
    assert (cards_of(reading), reading.deck.attributes, reading.warnings) == (expected, ("power", "speed"), [])


@pytest.mark.parametrize(
    "text",
    [
        f"{json.dumps(ONE)}\n{json.dumps(TWO)}\n",
        f"Here it is:\n```json\n{json.dumps([ONE, TWO], indent=2)}\n```\nEnjoy!",
        "Here, with 2 cards:\n\n```csv\nname,power,speed\nBrumvale,12,60\nTikkaroo,7,85\n```\nHave fun, 2 players",
        "| **name** | power | speed |\n|:--|--:|--:|\n| Brumvale | 12 | 60 |\n| Tikkaroo | 7 | 85 |\n",
        "+---+\n| name | power | speed |\n+---+---+\n| Brumvale | 12 | 60 |\n| Tikkaroo | 7 | 85 |\n+---+\n",
        "Brumvale,power,12,speed,60\nTikkaroo,speed,85,power,7",
        "name,power,speed\nBrumvale,12[1],60*\nTikkaroo,7,85\nAverage,9.5,72.5\nMax,12,85",
        "name,Brumvale,Tikkaroo\npower,12,7\nspeed,60,85\n",
        "name,power,speed\n,kW,km/h\nBrumvale,12,60\nTikkaroo,7,85\n",
        "# my deck\n# name power speed\nBrumvale 12 60\nTikkaroo 7 85\n",
        "name;power;speed\nBrumvale;12;60\nTikkaroo;7;85\nSumme;19;145\nDurchschnitt;9,5;72,5\n",
    ],
)
def test_text_as_people_type_or_paste_it(text):
    reading = read(text)
    assert (cards_of(reading), reading.deck.attributes, reading.warnings) == (BEASTS, ("power", "speed"), [])


def test_our_own_form_keeps_names_that_a_table_would_read_as_marks():
    cards = [{"name": "#N/A", "clan": "special", "values": {"name": 1, "a (b)": 2}}]
    deck = {"version": 1, "attributes": ["name", "a (b)"], "cards": cards}
    assert read(json.dumps(deck)).deck.to_json() == deck
    assert read(json.dumps(deck), lowest_wins=("a (b)",)).deck.lowest_wins == ("a (b)",)
    assert refusal_of(json.dumps(deck | {"version": 2})).startswith("version: should be 1")


def test_our_own_form_with_a_bad_card_keeps_the_others_and_what_it_says_of_them():
    deck = kibitz.load_deck(CASES / "described-attributes.json")
    deck["cards"] += [{"name": "Moltrim", "values": {"Power": 3}}, {"name": "Boom", "special": True}]
    reading = read(json.dumps(deck))
    assert reading.deck.to_json() == deck | {"cards": deck["cards"][:2] + deck["cards"][3:]}
    assert reading.warnings[0].startswith("card 3, weight: 'Moltrim' has no value")


@pytest.mark.parametrize("name", ["libreoffice.ods", "libreoffice.xlsx"])
def test_a_workbook_with_formats_times_formulas_merges_and_a_hidden_sheet(name):
    reading = read(CASES / name)
    assert cards_of(reading) == [
        ("Brumvale", "red", 1.125, 8000, 25, 83.5, 50),
        ("Tikkaroo", "red", 2, 2000, 50, 59, 100),
        ("Moltrim", "blue", 8, 8000, 8, 90_000, 16),
        ("Quenzo", "blue", 12.5, 300, 10, 120, 20),
    ]
    assert [warning[:34] for warning in reading.warnings] == ["row 8, length: 'Broken' has '#DIV/"]
    assert "which is a spreadsheet error" in reading.warnings[0]
    assert reading.columns[-1] == kibitz.ColumnReading(8, "found", "ignored", "dates or errors")
    assert len(read(CASES / name, sheet="old").deck.cards) == len(read(CASES / name, sheet=1).deck.cards) == 9
    assert refusal_of(CASES / name, sheet="Cars") == "--sheet: unknown sheet 'Cars'; did you mean 'Cards'?"


def test_two_sheets_that_hold_decks_are_a_question():
    def add_sheet(sheet):
        for row in [["name", "size"], ["Quenzo", 3]]:
            (sheet.parent["Spare"] if "Spare" in sheet.parent else sheet.parent.create_sheet("Spare")).append(row)

    both = workbook(["name", "size"], ["Rex", 9], ["Allo", 4], change=add_sheet)
    assert refusal_of(both).endswith("with --sheet Sheet, or read 'Spare' with --sheet Spare")
    assert cards_of(read(both, sheet="Spare")) == [("Quenzo", None, 3)]


def test_escapes_errors_and_dates_in_cells():
    rows = ["Big_x000D_\nRex", 9], ["#N/A", 4], ["Allo", datetime.date(2024, 7, 6)], ["Steg", 2], ["Trike", 3]
    reading = read(workbook(["name", "size"], *rows))
    assert list(reading.deck.by_name) == ["Big Rex", "Steg", "Trike"]
    assert "row 3, name: the card has a name that is a spreadsheet error" in reading.warnings[0]
    assert "row 4, size: 'Allo' has '2024-07-06', which is a date" in reading.warnings[1]


def test_a_card_far_down_a_sheet_is_read_and_too_many_rows_are_refused():
    def far_down(sheet):
        sheet["A9000"], sheet["B9000"] = "Allo", 4

    assert list(read(workbook(["name", "size"], ["Rex", 9], change=far_down)).deck.by_name) == ["Rex", "Allo"]
    assert "over the limit of 5,000 rows" in refusal_of(workbook(["name", "size"], *[["Rex", 9]] * 5001))


def test_the_librarys_warnings_stay_inside():
    whole, stripped = zipfile.ZipFile(io.BytesIO(workbook(["name", "size"], ["Rex", 9]))), io.BytesIO()
    extension = b'<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    with zipfile.ZipFile(stripped, "w") as archive:
        for name in whole.namelist():
            archive.writestr(name, whole.read(name).replace(b"</worksheet>", extension))
    with warnings.catch_warnings(action="error"):
        assert cards_of(read(stripped.getvalue())) == [("Rex", None, 9)]


def test_formulas_without_values_are_named_and_can_be_left_out():
    path = CASES / "formulas-without-values.xlsx"
    assert refusal_of(path).startswith("the formulas in the column 'speed' were never computed")
    assert read(path, attributes=("length,weight",)).deck.attributes == ("length", "weight")


def formatted(*cells):
    def format_cells(sheet):
        for row, (_, number_format) in enumerate(cells, 2):
            sheet.cell(row, 2).number_format = number_format

    return workbook(
        ["name", "x"], *([f"Beast {'a' * n}", value] for n, (value, _) in enumerate(cells)), change=format_cells
    )


@pytest.mark.parametrize(
    "number_format",
    ['0.0,,"M"', '#,##0," k"', '[<1000]0" g";0.0," kg"', "0.00E+00", "#,##0;(#,##0)", '"$"0', '0" %"', "0"],
)
def test_a_format_never_changes_the_size_of_a_number(number_format):
    assert [card[2] for card in cards_of(read(formatted((15.25, number_format), (8_000_000, number_format))))] == [
        15.25,
        8e6,
    ]


def test_a_format_gives_a_unit_a_time_or_a_currency():
    assert cards_of(read(formatted((2, '0" kg"'), (300, "0\\ \\g"))))[1][2] == 0.3
    assert cards_of(read(formatted((83.5 / 86400, "mm:ss.0"), (1.5, "[h]:mm"))))[1][2] == 129_600
    assert "mixes $ and €" in refusal_of(formatted((2, '"$"#,##0'), (3, "#,##0\\ [$€-407]")))


def listed(**said):
    return {"attributes": [{"key": "power"}, {"key": "speed", **said}], "cards": [ONE, TWO]}


def beside(**said):
    return [card | {"speed": {"value": card["speed"], **said}} for card in (ONE, TWO)]


LOWEST = [
    {"higherWins": False}, {"lower_is_better": 1}, {"wins": "min"}, {"better": "Lower"}, {"direction": -1},
    {"compare": "<"}, {"rule": "lowestWins"}, {"order": "asc"}, {"inverse": True}, {"type": "lower_is_better"},
]  # fmt: skip
HIGHEST = [
    {"lowerWins": False},
    {"direction": "max"},
    {"compare": 1},
    {"min": 0, "max": 1, "icon": "a.png", "order": 2},
]


@pytest.mark.parametrize("shape", [listed, beside])
@pytest.mark.parametrize("said", LOWEST + HIGHEST, ids=str)
def test_a_direction_beside_an_attribute_or_a_value(shape, said):
    reading = read(json.dumps(shape(**said)))
    assert (cards_of(reading), reading.deck.lowest_wins, reading.warnings) == (
        BEASTS,
        ("speed",) * (said in LOWEST),
        [],
    )


@pytest.mark.parametrize("shape", [listed, beside])
@pytest.mark.parametrize("said", [{"wins": "faster"}, {"mode": "golf"}, {"flip": True}, {"compare": "0"}], ids=str)
def test_a_field_that_is_not_understood_is_a_question(shape, said):
    text = json.dumps(shape(**said))
    assert refusal_of(text).startswith(
        f"it is unclear which end of the column 'speed' wins, since its '{min(said)}' is"
    )
    assert [read(text, lowest_wins=end).deck.lowest_wins for end in ("speed", "none")] == [("speed",), ()]


@pytest.mark.parametrize(
    "text",
    [
        *(
            json.dumps({"cards": [ONE, TWO]} | said)
            for said in (
                {"lowerIsBetter": ["speed"]},
                {"lowest_wins": "speed"},
                {"invertedStats": ["speed"]},
                {"statConfig": {"power": {"higherIsBetter": True}, "speed": {"higherIsBetter": False}}},
                {"categories": ["power", "speed"], "units": ["kW", "km/h"], "higherIsBetter": [True, False]},
                {"attributes": [{"name": "power", "hint": "Highest wins"}, {"name": "speed", "hint": "Lowest wins"}]},
                {"higherWins": {"power": True, "speed": False}},
                {"rules": {"directions": {"speed": "low"}, "players": 2}, "units": {"speed": "km/h"}},
                {"attributes": {"power": "high", "speed": "low"}},
                {"meta": {"stats": [["power", "kW"], ["speed", "km/h", "lower"]]}},
            )
        ),
        json.dumps([card | {"speedWins": "lower"} for card in (ONE, TWO)]),
        "name,power,speed ↓\nBrumvale,12,60\nTikkaroo,7,85",
        'name,power (max),"speed (km/h, lower is better)"\nBrumvale,12,60\nTikkaroo,7,85',
        "name,power,speed\nunit,kW,km/h\nwins,high,low\nBrumvale,12,60\nTikkaroo,7,85",
        "name,power,speed\nBrumvale,12,60\nTikkaroo,7,85\nBetter,higher,lower",
        "name,power,speed,wins\nBrumvale,12,60,lower\nTikkaroo,7,85,lower",
    ],
)
def test_a_direction_that_is_stated_elsewhere(text):
    reading = read(text)
    assert (cards_of(reading), reading.deck.lowest_wins, reading.warnings) == (BEASTS, ("speed",), [])


def test_a_list_of_those_in_which_the_highest_wins_leaves_the_rest_in_doubt():
    assert "'speed' wins" in refusal_of(json.dumps({"higherIsBetter": ["power"], "cards": [ONE, TWO]}))


def test_the_listed_attributes_are_the_attributes():
    cards = [card | {"rarity": 3 * number} for number, card in enumerate((ONE, TWO))]
    assert read(json.dumps({"attributes": ["speed", "power"], "cards": cards})).deck.attributes == ("speed", "power")


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1251", "Ёж"), ("cp1250", "Łoś"), ("utf-16-be", "Rex"), ("shift_jis", "恐竜")]
)
def test_the_encoding_can_be_named(encoding, name, tmp_path):
    (path := tmp_path / "deck.csv").write_text(f"name,size\n{name},9", encoding=encoding)
    assert json.loads(run_here("deck", path, "--encoding", encoding, "--json").stdout)["cards"][0]["name"] == name


def test_a_wrong_encoding_is_named():
    polish = CASES / "polish-windows-1250.csv"
    assert refusal_of(polish, encoding="utf-8").startswith("line 1: the byte 0xb3 is not utf-8 text")
    assert {refusal_of(polish, encoding=name)[:12] for name in ("polish", "base64")} == {"--encoding: "}
