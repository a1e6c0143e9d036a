import json

import pytest

import kibitz
from support import EXAMPLES, answer, run_here

TYPED = (EXAMPLES / "table.txt").read_text()
PLAYERS = [{"hand": 5}, {"hand": ["BYPR", "YYYY", "RRBB", "BBBP", "YPYP"]}]
TABLE = {
    "game": "quartex",
    "board": ["YRBP@0,0", "RYYB@1,0", "PBRR@0,1"],
    "removed": ["PPPP"],
    "to_move": 1,
    "players": PLAYERS,
}


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        TYPED.lower().replace("\n", "\r\n"),
        TYPED.upper().replace(" ", "\t"),
        "Quartex\nseat 1 = BYPR, YYYY, RRBB, BBBP, YPYP\nSeat0: 5\n\n"
        "board: YRBP@0,0, RYYB @ 1, 0; PBRR@0,1\nremoved: PPPP\nto move: seat 1",
    ],
)
def test_a_typed_table_is_the_same_as_its_json(text):
    assert kibitz.Position.from_text(text) == kibitz.Position.from_json(TABLE)


def test_chips_and_players_who_are_out():
    text = "board:\nYRBP RYYB\nPBRR BYRR\nremoved: 1 face down\nseat 0: YYYY\nseat 1: 2 tiles, out, chips B"
    assert kibitz.Position.from_text(text).to_json()["players"][1] == {
        "hand": 2,
        "chips": {"B": 1},
        "out": True,
    }
    assert kibitz.Position.from_text(text + "1") == kibitz.Position.from_text(text)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("PBRR .", "RRRR .", "line 4: the top left corner of RRRR@0,1 is R"),
        ("PBRR", "PBR", "line 4: 'PBR' is not a face"),
        ("YYYY", "PPPP", "line 7: pppp is already at line 5"),
        ("removed:", "remved:", "line 5: unknown heading 'remved'; did you mean 'removed'?"),
        ("seat 0", "seat 2", "has no line for seat 0"),
        ("seat 0", "seat 1", "line 7: this was already given on line 6"),
        ("5 tiles", "RRRR", "needs a line such as 'to move: 0'"),
        ("5 tiles", "5 tiles, chips many", "line 6: 'many' is not a list of chips"),
    ],
)
def test_errors_name_the_line(old, new, expected):
    with pytest.raises(kibitz.KibitzError) as refused:
        kibitz.Position.from_text(TYPED.replace(old, new))
    assert str(refused.value).startswith(expected)


@pytest.mark.parametrize("command", ["score", "moves"])
@pytest.mark.parametrize("above", ["Saved today:\n", "table = "])
def test_text_before_json_is_told_as_a_fault_in_the_json(tmp_path, command, above):
    (tmp_path / "table").write_text(above + json.dumps(TABLE, indent=1))
    assert "is not valid JSON: Expecting value at line 1, column 1" in run_here(command, tmp_path / "table").stderr


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{game: "quartex"}', "is not valid JSON"),
        ('{\nmine\n"game": "quartex"}', "is not valid JSON"),
        ('[{"1|2"}, {"1|5"}]', '"score": 4'),
        ("{1,2} {1,5}", '"score": 4'),
    ],
)
def test_score_tells_broken_json_from_tiles_in_braces(tmp_path, content, expected):
    (tmp_path / "mine").write_text(content)
    done = run_here("score", tmp_path / "mine", "--json")
    assert expected in done.stdout + done.stderr


def test_a_word_for_a_number_is_not_blamed_on_quotes():
    with pytest.raises(kibitz.KibitzError, match=r"should be a valid integer$"):
        kibitz.Position.from_text(f"{TYPED}to move: me")


def test_json_in_a_comment_leaves_a_table_as_plain_text():
    assert kibitz.Position.from_text(f"# {json.dumps(TABLE)}\n{TYPED}") == kibitz.Position.from_json(TABLE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_files_in_other_encodings_and_commands_in_any_case(tmp_path, encoding):
    (tmp_path / "table").write_text(TYPED.replace("\n", "\r\n"), encoding)
    assert run_here("SCORE", tmp_path / "table", "--JSON").stdout == '{"scores": [-5, -5]}\n'


def test_field_names_in_any_case():
    shouted = {name.upper(): value for name, value in TABLE.items()}
    assert kibitz.ask({"Command": "moves", "Position": shouted}) == answer("moves", position=TABLE)
