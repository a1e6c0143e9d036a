import pickle

import pytest

import kibitz
from kibitz.batch.journal import Journal
from kibitz_models.errors import located
from kibitz_models.files import MAX_BYTES, decode
from support import EXAMPLES, run, run_here

CARDS = "name;size\nCitroën;9\nZoë Müller;2\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "12 15",
        "1|2\u00a01|5",
        CARDS,
        *(f"{start} cards\n{CARDS}" for start in ("BMW", "MZ", "OTTO's")),
        "x" * (MAX_BYTES // 4) + " café au lait",
    ],
    ids=len,
)
def test_text_as_editors_and_spreadsheets_save_it(text, encoding):
    assert decode(text.encode(encoding), "file") == text


@pytest.mark.parametrize("name", sorted(file.name for file in EXAMPLES.iterdir()))
def test_utf_16_with_no_mark_is_read_or_refused_but_never_garbled(name):
    text = (EXAMPLES / name).read_text()
    try:
        result = decode(text.encode("utf-16-le"), "file")
    except kibitz.UnreadableError as error:
        result = str(error)
    assert result in (text, "file: is not text that can be read: save it as UTF-8")


@pytest.mark.parametrize(
    ("command", "content", "byte"),
    [
        ("moves", b"board: YRBP@0,0\n# \x81\x98\n", "0x81"),
        ("deck", b"name,size\r\nR\x81\x98x,9", "0x81"),
        ("score --each-line", b"# " + b"x" * (2**16 - 3) + b"\n1|3 # \xff\n", "0xff"),
        (
            "puzzle --bank",
            b'{"puzzle_id": "Q1E-JAFHTPKWM8E19"}\n{"puzzle_id": "Q1E-JAFHTPKWM8E19", "task": "\xe9"}\n',
            "0xe9",
        ),
    ],
    ids=len,
)
def test_a_byte_that_the_encoding_lacks_is_named_with_its_line(tmp_path, command, content, byte):
    (path := tmp_path / "file.txt").write_bytes(content)
    assert run_here(*command.split(), path).stderr.startswith(f"kibitz: {path}, line 2: the byte {byte} is not ")


def test_a_file_that_is_not_text_is_named(tmp_path):
    (path := tmp_path / "photo.json").write_bytes(bytes(range(256)))
    for command in ("moves", "deck", "review"):
        assert run(command, path).stderr.startswith(f"kibitz: {path}: is not text that can be read: save it as UTF-8")


@pytest.mark.parametrize("left_behind", [b"", b'{"version": 1, "na', bytes(4000)])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_journal_that_was_saved_again_or_cut_short_grows_without_loss(tmp_path, encoding, left_behind):
    path, first = tmp_path / "bank.jsonl", '{"version": 1, "name": "Zoë Müller"}'.encode(encoding)
    path.write_bytes(first + b"\r\n" + left_behind)
    with Journal(path) as journal:
        assert [entry["name"] for _, entry in journal.entries()] == ["Zoë Müller"]
        journal.add({"name": "next"})
    assert path.read_bytes() == first + b'\n{"version": 1, "name": "next"}\n'


def test_an_error_made_from_text_keeps_it_through_a_place_and_a_pickle():
    with pytest.raises(kibitz.KibitzError) as raised, located("position", "players", 1):
        raise kibitz.ImpossibleError("hand[2]", "is wrong")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy)) == (kibitz.ImpossibleError, "position.players[1].hand[2]: is wrong")


def test_a_name_that_looks_like_a_place_is_not_taken_for_one(tmp_path):
    (path := tmp_path / "cards.csv").write_text("name,size\ncards[0],1\nRex,2\ncards[0],3\n")
    assert kibitz.inspect_deck(path).warnings[0].startswith("line 4, name: 'cards[0]' is the name of a different card")
    with pytest.raises(kibitz.KibitzError, match=r"^line 2: 'players\[0\]' is not a face"):
        kibitz.Position.from_text("seat 0: 5\nseat 1: players[0]")
