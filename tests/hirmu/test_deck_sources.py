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
    assert [warning[:34] for warning in reading.warnings] == ["row 8, length: 'Broken' has a cell"]
    assert "the spreadsheet error #DIV/0!" in reading.warnings[0]
    assert reading.columns[-1] == kibitz.ColumnReading(8, "found", "ignored", "dates or errors")
    assert len(read(CASES / name, sheet="old").deck.cards) == len(read(CASES / name, sheet=1).deck.cards) == 9
    assert refusal_of(CASES / name, sheet="Cars") == "--sheet: unknown sheet 'Cars'; did you mean 'Cards'?"


def test_of_two_sheets_that_hold_decks_the_other_is_named():
    def add_sheet(sheet):
        for row in [["name", "size"], ["Quenzo", 3]]:
            (sheet.parent["Spare"] if "Spare" in sheet.parent else sheet.parent.create_sheet("Spare")).append(row)

    reading = read(workbook(["name", "size"], ["Rex", 9], ["Allo", 4], change=add_sheet))
    assert len(reading.deck.cards) == 2
    assert reading.warnings[0].endswith("could be a deck too. Choose another with --sheet Spare")


def test_escapes_errors_and_dates_in_cells():
    rows = ["Big_x000D_\nRex", 9], ["#N/A", 4], ["Allo", datetime.date(2024, 7, 6)], ["Steg", 2], ["Trike", 3]
    reading = read(workbook(["name", "size"], *rows))
    assert list(reading.deck.by_name) == ["Big Rex", "Steg", "Trike"]
    assert "row 3, name: the card has a name that is the spreadsheet error #N/A" in reading.warnings[0]
    assert "row 4, size: 'Allo' has a cell that is the date 2024-07-06" in reading.warnings[1]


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
    assert refusal_of(path).startswith("has formulas with no saved values in the column 'speed'")
    assert read(path, attributes=("length,weight",)).deck.attributes == ("length", "weight")
