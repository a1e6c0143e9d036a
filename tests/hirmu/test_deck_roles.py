"""Steps 2 and 3: each column's role, what the user is told, and how the user overrules it."""

import json
import re
import shlex

import pytest
from rich.cells import cell_len

import kibitz
from hirmu.decks import CASES, cards_of, read, refusal_of
from kibitz.show.terminal import console
from support import run_here

FOUR = "Brumvale,Tikkaroo,Moltrim,Quenzo"
DINOSAURS = "Rex,Allo,Trike,Steg", "red,red,blue,blue", "length,weight,speed"
# The names, the clans, the attributes with < where the lowest wins, and the first card's values.
READINGS = {
    **dict.fromkeys(
        ["list.json", "extra-fields.json", "property-lists.json"], ("Brumvale,Tikkaroo", ",", "power,speed", 12, 60)
    ),
    "flat-cards.json": ("Brumvale,Tikkaroo", ",", "power,speed", 12.5, 60),
    "described-attributes.json": ("Brumvale,Tikkaroo", "Waders,Diggers", "Power,<weight", 12, 600),
    "rows-as-arrays.json": ("Brumvale,Tikkaroo,Moltrim", ",,", "Power,<weight", 12, 600),
    "group-before-name.csv": (FOUR, "Nordried,Nordried,Südried,Südried", "Kraft,Tempo", 12, 60),
    "card-codes.csv": ("Wolkenflitzer,Moorbrummer,Kieselblitz,Tannenrumpler", "1,1,2,2", "Tempo,Gewicht", 120, 900),
    "code-first-no-header.csv": (FOUR, "A,A,B,B", "attribute 1,attribute 2", 12, 600),
    "code-first-header-pt.csv": (FOUR, "A,A,B,B", "Força,Peso", 12, 600),
    "number-column.csv": ("Brumvale,Tikkaroo,Moltrim", ",,", "Kraft,Tempo", 80, 60),
    "picture-as-clan.csv": (
        "Brumvale,Tikkaroo,Moltrim",
        ",,",
        ",".join(f"attribute {n}" for n in "1234"),
        10,
        34,
        8,
        9,
    ),
    "labels-in-rows.csv": ("Brumvale,Tikkaroo,Moltrim", ",,", "speed,power,year", 200, 190, 2015),
    "flag-with-header.csv": (FOUR, "A,A,,B", "forca,peso", 12, 600),
    "bounded-values.csv": (FOUR, ",,,", "power,lairs", 12, 5),
    "direction-in-each-value.json": ("Brackwater,Gullmouth,Kelpby,Tern Quay", ",,,", "boats,<rainy days", 41, 190),
    **dict.fromkeys(
        ["values-by-property-id.json", "values-by-property-id-reordered.json"],
        ("Moth,Wasp,Gnat,Midge", ",,,", "range,<lap time", 140, 61.5),
    ),
    "half-say-yes.csv": (
        "Pipkin,Dorrel,Mabbit,Quoll,Snerd,Tolly,Urvin,Wexel",
        "A,A,A,A,B,B,B,B",
        "attribute 1,attribute 2",
        12,
        340,
    ),
    "running-times.csv": ("Alder,Birch,Cedar,Damson", ",,,", "running time,prizes", 119, 4),
    "east-asian-date.xlsx": ("Rex,Sail Back,Trike,Raptor,Stego,Diplo", ",,,,,", "speed", 17),
    "elapsed-minutes.xlsx": ("Rex,Sail Back,Trike,Raptor,Stego,Diplo", ",,,,,", "speed,lap", 17, 83),
    "word-scale.csv": ("Brumvale,Tikkaroo,Moltrim", ",,", "power", 12),
    "hash-name.csv": ("Rex,#Hashtag,Spike", ",,", "length,weight,speed", 12, 8000, 27),
    "hash-header.csv": ("A,B", ",", "power,<price,seats", 120, 8000, 2),
    "cars-0-60.csv": ("A,B,C", ",,", "top speed,0-60 mph,power", 250, 4.5, 300),
    "numbers-as-names.csv": ("911,308 GT,Beetle,500", ",,,", "power,price", 385, 120000),
    **dict.fromkeys(
        ["merged-clans.xlsx", "unit-format.xlsx", "hidden-sheet.xlsx", "longer-notes-sheet.xlsx"],
        (*DINOSAURS, 12, 8000, 27),
    ),
    "number-beside-text.xlsx": (*DINOSAURS, 12.5, 8000, 27),
    "percent-format.xlsx": (*DINOSAURS, 12, 8000, 25),
}


def values(reading, attribute):
    return [card["values"][attribute] for card in reading.deck.to_json()["cards"]]


@pytest.mark.parametrize("name", READINGS)
def test_a_deck_as_people_make_it(name):
    reading = read(CASES / name)
    cards, deck = cards_of(reading), reading.deck
    assert (
        ",".join(card[0] for card in cards),
        ",".join(card[1] or "" for card in cards),
        ",".join("<" * (name in deck.lowest_wins) + name for name in deck.attributes),
        *cards[0][2:],
    ) == READINGS[name]
    assert reading.warnings == []


def test_the_values_that_were_misread():
    assert values(read(CASES / "number-beside-text.xlsx"), "length") == [12.5, 1.125, 8, 7]
    assert values(read(CASES / "percent-format.xlsx"), "speed") == [25, 50, 75, 10]
    assert values(read(CASES / "bounded-values.csv"), "lairs") == [5, 10, 0, 1]
    assert cards_of(read(CASES / "flag-with-header.csv"))[2] == ("Moltrim", None, "special")
    assert cards_of(read(CASES / "values-by-property-id-reordered.json"))[1] == ("Wasp", None, 95, 48.2)
    assert values(read(CASES / "scaled-format.ods"), "population") == [5_600_000, 380_000, 540_000, 800, 68_000_000]
    assert values(read(CASES / "conditional-format.xlsx"), "fans")[:5] == [8_000_000_000, 250, 6_000_000, 15, 400]
    assert values(read(CASES / "running-times.csv"), "running time") == [119, 132, 91, 58]
    assert cards_of(read(CASES / "polish-windows-1250.csv"))[0] == ("Żółw", None, 3, 10)
    assert values(read("name,lap\nA,1:23.5\nB,59\nC,1:00:00"), "lap") == [83.5, 59, 3600]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("380000|68 million|1,5 Mio.", [380_000, 68_000_000, 1_500_000]),
        ("11000|68M", [11_000, 68_000_000]),
        ("68 million|84 million", [68, 84]),
        ("$385m|$2.2bn|$90m", [385, 2200, 90]),
        ("12 m|15|3 m", [12, 15, 3]),
        ("4 kilos|20 gramos|2 toneladas|1 kilo", [4, 0.02, 2000, 1]),
        ("2 v|6 kk|3 v", [2, 0.5, 3]),
        ("375 kW (510 PS)|90 kW (122 PS)", [375, 90]),
        ("5,5 l/100 km|4,8 l/100 km", [5.5, 4.8]),
        ("7/10|9/10", [7, 9]),
        ("5'11\u2033|6 ft 2 in", [71, 74]),
        ("6'|5'11|5' 7\"", [72, 71, 67]),
        ("2h|1 h 59 min|58m|1h05", [120, 119, 58, 65]),
        ("2m21s|59 s", [141, 59]),
        ("59:30|1:02:10", [3570, 3730]),
        ("$1.5T|$31B|$20B", [1500, 31, 20]),
        ("€5|7 €|9 EUR", [5, 7, 9]),
        ("★★★☆☆|★☆☆☆☆", [3, 1]),
    ],
)
def test_values_as_quartets_print_them(cells, expected):
    reading = read("name;x\n" + "\n".join(f"card {'a' * n};{cell}" for n, cell in enumerate(cells.split("|"), 1)))
    assert (values(reading, "x"), reading.warnings) == (expected, [])


def test_a_column_of_units_and_a_header_of_years():
    assert values(read("name,weight,unit\nCat,4,kg\nMouse,20,g\nDog,30,kg"), "weight") == [4, 0.02, 30]
    assert read("Club,2021,2022,2023\nNorth,61,69,84\nSouth,67,74,44").deck.attributes == ("2021", "2022", "2023")


@pytest.mark.parametrize(
    "header",
    [
        "no,name,family,special,power,price (lowest wins)",
        "Nro,Nimi,Heimo,Erikoiskortti,Voima,Hinta (pienin voittaa)",
        "Nr.,Bezeichnung,Gruppe,Supertrumpf,Kraft,Preis (niedrigster gewinnt)",
        "N°,Nom,Famille,Atout,Force,Prix (le plus bas gagne)",
        "Número,Nombre,Familia,Comodín,Fuerza,Precio (menor gana)",
        "NUMERO,NOME,CLÃ,Super Trunfo,FORÇA,PREÇO (menor vence)",
    ],
)
def test_headings_in_six_languages(header):
    reading = read(f"{header}\n7,Brumvale,a,0,12,5\n9,Tikkaroo,b,0,7,6\n4,Boom,c,1,,")
    assert [column.role for column in reading.columns] == ["ignored", "name", "clan", "special", "highest", "lowest"]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("a,b,c,d\n1,x,Rex,5\n2,x,Allo,9\n3,z,Steg,4\n4,z,Trike,7", "ignored clan name highest"),
        ("name,special,count\nRex,65,4000\nAllo,80,9000", "name highest highest"),
        ("name,legs\nRex,1\nAllo,2\nSteg,3", "name highest"),
        ("name,weight\nRex,8t\nAllo,2t\nSteg,500g", "name highest"),
        ("make,model,power\nAlder,205,128\nAlder,308,130\nBirch,911,450", "clan name highest"),
        ("T34,east,26\nM4,west,30", "name clan highest"),
        ("name,flies,size,swims,age\nRex,no,5,yes,3\nAllo,yes,9,no,4", "name ignored highest ignored highest"),
        ("D001,Rex,5\nD002,Allo,9", "code name highest"),
        ("name,diet,size\nRex,meat,5\nAllo,meat,9\nSteg,plants,4\nTrike,plants,7", "name ignored highest"),
        ("name,size,pace\nRex,5,slow\nAllo,9,slow\nSteg,4,fast\nTrike,7,fast", "name highest ignored"),
        ("name,size,born\nRex,5,4.3.2015\nAllo,9,14.12.2016", "name highest ignored"),
        ("Wesen,Art,Kraft\nRex,Echse,5\nAllo,Vogel,9", "name ignored highest"),
        ("nazwa,rodzina,waga\n" + "".join(f"R{n}x,{'ab'[n // 4]},{n * 3}\n" for n in range(8)), "name clan highest"),
        ("name,trump,size\nRex,yes,5\nAllo,no,9\nSteg,yes,4\nTrike,no,7", "name ignored highest"),
    ],
)
def test_the_shape_decides(text, roles):
    assert " ".join(column.role for column in read(text).columns) == roles


def test_the_quartet_is_the_part_of_a_code_that_four_cards_share():
    rows = [f"{letter}{number},beast {letter * number}x,{number * 7}" for number in (1, 2) for letter in "ABCD"]
    assert [card.clan for card in read("\n".join(rows)).deck.cards] == [*"11112222"]


def follow(advice, path):
    """The deck that results from doing what a warning or a note says."""
    words = advice.split(" with --")[1:]
    done = run_here("deck", path, "--json", *(word for part in words for word in shlex.split(f"--{part}")))
    assert "warning" not in done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(("name", "cell"), [("one-blank.csv", "length"), ("mixed-column.csv", "reach")])
def test_a_bad_cell_costs_one_card_and_the_advice_keeps_it(name, cell):
    done = run_here("deck", CASES / name, "--json")
    assert [card["name"] for card in json.loads(done.stdout)["cards"]] == ["Brumvale", "Moltrim", "Quenzo"]
    warning = done.stderr.splitlines()[-1]
    assert warning.startswith(f"kibitz: warning: line 3, {cell}: 'Tikkaroo' has ")
    assert len(follow(warning, CASES / name)["cards"]) == 4
    with pytest.warns(kibitz.KibitzWarning, match="Tikkaroo"):
        assert kibitz.load_deck(CASES / name) == json.loads(done.stdout)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name,size\nRex,5\n# Allo,9", "line 3: '# Allo' is left out as a comment"),
        ("name,size,age\nRex,5,\nAllo,9,\nSteg,4,3", "columns left out: age (most cards have no number"),
        ("name,size,thrust\nRex,5,4 x 311 kN\nAllo,9,2 x 90 kN", "columns left out: thrust ('4 x 311 kN' is not"),
        ("name,size,pace\nRex,5,slow\nAllo,9,fast", "columns left out: pace (words, with no scale"),
    ],
)
def test_what_is_left_out_is_a_warning(text, expected, tmp_path):
    (path := tmp_path / "deck.csv").write_text(text)
    with pytest.warns(kibitz.KibitzWarning, match=re.escape(expected)):
        kibitz.load_deck(path)


def test_a_scale_makes_words_an_attribute():
    done = run_here("deck", CASES / "word-scale.csv", "--scale", "Pace=slow, fast,Very Fast", "--json")
    assert [card["values"]["pace"] for card in json.loads(done.stdout)["cards"]] == [1, 3, 2]
    assert kibitz.load_deck(CASES / "word-scale.csv", scale={3: ["slow", "fast", "very fast"]}) == json.loads(
        done.stdout
    )
    minerals = read("name,cleavage\nTalc,perfect\nQuartz,none\nOpal,odd", scale={"cleavage": ["none", "perfect"]})
    assert values(minerals, "cleavage") == [2, 1]
    assert "'Opal' has 'odd', which is not on the scale" in minerals.warnings[0]


def test_every_role_can_be_overruled():
    path = CASES / "code-first-header-pt.csv"
    reading = kibitz.inspect_deck(path, name="codigo", clan=2, attributes=["Peso", "4"], lowest_wins="peso")
    assert reading.deck["cards"][0] == {"name": "A1", "clan": "Brumvale", "values": {"Peso": 600, "Força": 12}}
    assert (reading.deck["attributes"], reading.deck["lowest_wins"]) == (["Peso", "Força"], ["Peso"])
    assert reading.columns[0] == kibitz.ColumnReading(1, "Código", "name", "as you chose")
    assert {card.clan for card in read(path, clan="none").deck.cards} == {None}
    assert [card.clan for card in read(path, clan="Código").deck.cards] == [*"AABB"]
    assert not any(card.special for card in read(CASES / "flag-with-header.csv", special="none").deck.cards)


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"name": "Nme"}, "--name: unknown column 'Nme'; did you mean 'Nome'?"),
        ({"clan": 9}, "--clan: there is no column 9: they count from 1 to 5"),
        ({"name": 2, "clan": "Nome"}, "--clan: the column 'Nome' is already chosen with --name"),
        ({"attributes": ("Grupo",)}, "has no numbers in the column 'Grupo'. Write one in each cell, or put its words"),
        ({"lowest_wins": ("Nome",)}, "lowest_wins: the column 'Nome' is not an attribute"),
        ({"scale": {"Grupo": ["A", "a"]}}, "--scale: 'a,a' should be two or more different words, lowest first"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_refused(choices, expected):
    assert refusal_of(CASES / "code-first-header-pt.csv", **choices).startswith(expected)


def test_a_wide_report_keeps_each_name_and_best_attribute(monkeypatch):
    monkeypatch.setattr(console, "width", 80)
    lines = run_here("deck", CASES / "seven-attributes.csv").stdout.split("each card beats")[1].splitlines()
    assert max(map(len, lines)) <= 80
    rows = [line.split() for line in lines if line.startswith("Moltrim")]
    assert {tuple(row[:2]) for row in rows} == {("Moltrim", "acceleration")}
    assert [share for row in rows for share in row[2:]] == ["100%", *["0%"] * 6]


def test_a_long_name_is_shown_whole_and_its_row_stays_in_line(monkeypatch, tmp_path):
    monkeypatch.setattr(console, "width", 80)
    name = "The longest name in the deck by a good many letters"
    (deck := tmp_path / "deck.csv").write_text(f"name,速度\n{name},9\n恐竜,4\n", encoding="utf-8")
    header, long, rest, short = run_here("deck", deck).stdout.split("each card beats:\n")[1].splitlines()[:4]
    assert (long, rest.split(), short.split()) == (name, ["速度", "100%"], ["恐竜", "速度", "0%"])
    assert cell_len(header) == cell_len(rest) == cell_len(short)
