import io
import json
import random
import re

import pytest
from openpyxl import Workbook

import kibitz
from kibitz.games.hirmu.decks.reading import read_deck_bytes
from kibitz_models.hirmu.deck import read_deck
from kibitz_models.hirmu.trick import Ranking, winner_of
from support import EXAMPLES, run_here

CLEAN = (EXAMPLES / "my-cards.csv").read_text()
DECK = read_deck_bytes(CLEAN.encode()).deck
BODY = CLEAN.split("\n", 1)[1]


def workbook():
    book, stored = Workbook(), io.BytesIO()
    for row in [["My deck"], [], *(line.split(",") for line in CLEAN.splitlines())]:
        book.active.append([float(cell) if cell[:1].isdigit() else cell or None for cell in row])
    book.save(stored)
    return stored.getvalue()


SAME_DECK = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "a clan in two cases": CLEAN.replace("red", "RED").replace("RED", "red", 1),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": "\n".join(
        " ".join(f'"{cell}"' if " " in cell else cell or "-" for cell in line.split(",")) for line in CLEAN.splitlines()
    ),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "utf-16": CLEAN.encode("utf-16"),
    "title and empty rows": "My dinosaurs, 2nd edition\n,,,,\n\n" + CLEAN + "\n\n",
    "no header": BODY,
    "capitals and units in the header": "Name,Clan,Length (m),Weight [kg],SPEED\n" + BODY,
    "a column of text": "\n".join(
        f"{line},{'notes' if not i else 'lived long ago'}" for i, line in enumerate(CLEAN.splitlines())
    ),
    "row numbers": "\n".join(f"{i or ''},{line}" for i, line in enumerate(CLEAN.splitlines())),
    "grouped digits": CLEAN.replace("8000", "8 000").replace("16000", '"16,000"'),
    "every thousand grouped": re.sub(r"(\d+)(\d00),", r'"\1,\2",', CLEAN),
    "the name last": "\n".join(",".join(line.split(",")[2:] + line.split(",")[1::-1]) for line in CLEAN.splitlines()),
    "units": CLEAN.replace("8000", "8 t").replace(",15,", ",15 kg,").replace("250", "250kg").replace("1.8", "1.8 m"),
    "ranges": CLEAN.replace(",12,", ",11-13,").replace(",9,", ",8 \u2013 10 m,"),
    "xlsx": workbook(),
    "json": json.dumps(DECK.to_json()),
}


@pytest.mark.parametrize("name", SAME_DECK)
def test_a_deck_as_people_save_it(name):
    data = SAME_DECK[name]
    assert read_deck_bytes(data if isinstance(data, bytes) else data.encode()).deck == DECK


def test_the_clean_deck():
    cards = DECK.to_json()["cards"]
    assert cards[2] == {
        "name": "Long Neck",
        "clan": "green",
        "values": {"length": 26.5, "weight": 16000, "speed": 14},
    }
    assert cards[4:] == [
        {"name": "Sail Back", "values": {"length": 3.5, "weight": 250, "speed": 15}},
        {"name": "Asteroid", "special": True},
    ]


@pytest.mark.parametrize("typed", ["BIG RED", "big  red", "big\u00a0red", "big red.", "\uff42ig red"])
def test_a_slip_of_typing_does_not_split_a_clan(typed):
    read = read_deck_bytes(f"name,clan,size\nRex,big red,9\nRaptor,{typed},2\nSpike,big reds,5\n".encode())
    assert [card.clan for card in read.deck.cards] == ["big red", "big red", "big reds"]


def test_other_attributes_copies_and_encodings():
    read = read_deck_bytes(
        "Car;Price (lowest wins);Power\nCitroën C3;9 500 €;60\nCitroën C3;9 500 €;60\nAudi;30 000 €;110\n".encode(
            "cp1252"
        )
    )
    deck = read.deck.to_json()
    assert (deck["attributes"], deck["lowest_wins"]) == (["Price", "Power"], ["Price"])
    assert deck["cards"][:2] == [{"name": "Citroën C3", "values": {"Price": 9500, "Power": 60}}] * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLEAN.replace("\n", ",1\n").replace("speed,1", "speed"), "line 2: has 6 cells, not 5"),
        ("name,size\n,9\n,4", "has no card that can be read; line 2, name: the card has no name"),
        ("name,pace\nRex,slow\nAllo,fast", "has no column of numbers to compare"),
        ("12,8000\n2,15", "has no column of names. Choose one with --name"),
        ("name;weight\nRex;8.400\nRaptor;15\n", "'8.400', in line 2 of the column 'weight', could be read in two ways"),
        ("", "holds no cards"),
        ("PK\x03\x04junk", "is not an xlsx or ods workbook"),
    ],
)
def test_unclear_decks_are_refused_with_the_line(text, expected):
    with pytest.raises(kibitz.KibitzError) as refused:
        read_deck_bytes(text.encode())
    assert str(refused.value).startswith(expected)


@pytest.mark.parametrize(
    ("text", "lost", "expected"),
    [
        (CLEAN.replace("8000", "heavy"), "Rex", "line 2, weight: 'Rex' has 'heavy', which is not a number"),
        (CLEAN.replace("8000", ""), "Rex", "line 2, weight: 'Rex' has no value"),
        (CLEAN.replace("8000", "9e20"), "Rex", "line 2, weight: 'Rex' has '9e20', which is over the limit"),
        (CLEAN.replace("Raptor", "Rex"), "Raptor", "line 3, name: 'Rex' is the name of a different card, in line 2"),
        (CLEAN.replace("Raptor", ""), "Raptor", "line 3, name: the card has no name"),
        (CLEAN.replace("Raptor", "Rap\x1btor"), "Raptor", r"line 3, name: 'Rap\x1btor' has a name that should"),
        (CLEAN.replace("1.8", "1,8"), "Raptor", "line 3: 'Raptor' has 6 cells, not 5"),
        (
            CLEAN.replace("8000", "8 km").replace("weight", "weight (kg)"),
            "Rex",
            "line 2, weight: 'Rex' has '8 km', which is not a measure in kg",
        ),
    ],
)
def test_a_bad_cell_costs_its_card_alone(text, lost, expected):
    read = read_deck_bytes(text.encode())
    assert read.deck.cards == tuple(card for card in DECK.cards if card.name != lost)
    assert [warning[: len(expected)] for warning in read.warnings] == [expected]


def test_the_report():
    values = {"Big": (9, 9), "Twin": (5, 5), "Other": (5, 5), "Weak": (1, 9.5)}
    cards = [{"name": name, "values": {"size": size, "cost": cost}} for name, (size, cost) in values.items()]
    report = kibitz.study_deck({"attributes": ["size", "cost"], "lowest_wins": ["cost"], "cards": cards})
    assert report.cards[:2] == [
        kibitz.CardOdds("Big", "size", {"size": 1, "cost": 1 / 3}),
        kibitz.CardOdds("Twin", "cost", {"size": 1 / 3, "cost": 2 / 3}),
    ]
    assert (report.never_win, report.full_ties) == (["Weak"], [["Twin", "Other"]])


@pytest.mark.parametrize("seed", range(5))
def test_the_report_counts_the_tricks_that_the_rules_give(seed):
    draw, attributes = random.Random(seed).randint, ["size", "cost", "age"]
    cards = [{"name": f"Beast {card}", "values": {name: draw(1, 3) for name in attributes}} for card in range(14)]
    specials = [{"name": name, "special": True} for name in ("Comet", "Flood")]
    data = {"attributes": attributes, "lowest_wins": ["cost"], "cards": cards + specials}
    deck = read_deck(data)
    for card in kibitz.study_deck(data).cards:
        for attribute in attributes:
            ranking = Ranking(deck, "numbers", attribute)
            wins = sum(winner_of(ranking, [(card.name,), (other,)]) == 0 for other in deck.by_name)
            assert card.odds[attribute] == wins / 15


def test_the_command_says_how_it_read_the_file_and_keeps_names_as_text():
    shown = run_here(
        "deck", "-", "--lowest-wins", "weight", typed=CLEAN.replace("Rex", "[red]Rex").replace(",", ";")
    ).stdout
    assert "columns divided by semicolons" in shown
    assert "weight (lowest wins)" in shown
    assert "[red]Rex" in shown
    assert json.loads(run_here("deck", EXAMPLES / "my-cards.csv", "--json").stdout) == kibitz.load_deck(
        EXAMPLES / "my-cards.csv"
    )
