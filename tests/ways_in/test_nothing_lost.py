"""No command destroys a file, and none ignores what it was given in silence."""

import json
import os
import shutil
import stat

import pytest

import kibitz
from kibitz.batch.journal import Journal
from kibitz_models.saving import locked
from support import EXAMPLES, ROOT, answer, example, run, run_here

PUZZLE = "puzzle quartex-points --grade easy --seed 1"
PLAY = "play domino --level beginner --seed 1 --seconds 0.01"


@pytest.fixture
def folder(tmp_path):
    for name in ("table.json", "my-cards.csv"):
        shutil.copy(EXAMPLES / name, tmp_path)
    for name in ("notes.txt", "p-answer.svg", "games.csv"):
        (tmp_path / name).write_text("mine")
    (tmp_path / "link.svg").symlink_to("table.json")
    (tmp_path / "hard.svg").hardlink_to(tmp_path / "table.json")
    (tmp_path / "here").symlink_to(".")
    (tmp_path / "lost.svg").symlink_to("nowhere/lost.svg")
    return tmp_path


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        *(
            (f"{command} table.json --svg {svg}", f"--svg: {svg} would replace the input table.json")
            for command in ("hint", "moves", "plan", "score")
            for svg in ("table.json", "link.svg", "hard.svg", "here/table.json")
        ),
        ("hint table.json --history notes.txt --svg notes.txt", "would replace the input notes.txt"),
        ("score 1|2 --table notes.txt --svg notes.txt", "would replace the input notes.txt"),
        ("fill notes.txt --svg notes.txt", "would replace the input notes.txt"),
        ("fill 2x2 --tiles notes.txt --svg notes.txt", "would replace the input notes.txt"),
        ("play hirmu --option deck=my-cards.csv --record my-cards.csv", "would replace the input my-cards.csv"),
        ("arena --game hirmu --option deck=games.csv --out here", "would replace the input games.csv"),
        ("puzzle --bank notes.txt --pdf here/notes.txt", "would replace the file of --bank, notes.txt"),
        (f"{PUZZLE} --bank new --pdf new", "--pdf: new would replace the file of --bank"),
        (f"{PUZZLE} --panel p.svg --svg p-answer.svg", "p-answer.svg would replace the file of --"),
        (f"{PUZZLE} --bank .", ".: is a folder"),
        (f"{PLAY} --record here", "here: is a folder"),
        (
            f"{PUZZLE} --count 500 --pdf nowhere/book.pdf",
            "nowhere/book.pdf: cannot be written: there is no folder nowhere",
        ),
        (f"{PLAY} --record nowhere/game.json", "there is no folder nowhere"),
        ("hint table.json --svg lost.svg", "lost.svg: cannot be written: there is no folder"),
        ("arena --out notes.txt/match", "notes.txt is a file"),
        ("play nowhere/game.json", "cannot be read"),
    ],
)
def test_a_bad_output_is_refused_before_any_work(folder, command, expected):
    before = contents(folder)
    done = run_here(*command.split(), cwd=folder)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert expected in done.stderr
    assert contents(folder) == before


def test_standard_input_is_an_input_too(folder):
    with (folder / "table.json").open() as table:
        done = run("moves", "-", "--svg", "table.json", typed=None, stdin=table, cwd=folder)
    assert (done.returncode, "standard input" in done.stderr) == (2, True)


def test_a_bank_makes_its_folder_and_a_device_takes_any_output(tmp_path):
    assert (
        run_here(*f"{PUZZLE} --count 1 --workers 1 --bank new/b --pdf new/b.pdf".split(), cwd=tmp_path).returncode == 0
    )
    assert run_here("moves", EXAMPLES / "table.json", "--svg", os.devnull).returncode == 0


def test_a_record_has_one_writer_and_keeps_its_mode(tmp_path):
    record, link = tmp_path / "game.json", tmp_path / "link.json"
    assert run_here(*PLAY.split(), "--record", record).returncode == 0
    link.symlink_to(record)
    record.chmod(0o600)
    before = record.read_text()
    with locked(record):
        for command in (["play", link], ["companion", "domino", "--record", link]):
            assert run_here(*command, typed="wall\n").stderr == f"kibitz: {link}: is being written by another run\n"
    assert record.read_text() == before
    run_here("play", link, typed="wall\n")
    assert record.read_text() != before
    assert (stat.S_IMODE(record.stat().st_mode), link.is_symlink()) == (0o600, True)


def test_a_bank_is_locked_through_a_link_and_every_run_locks_the_same_file(tmp_path):
    bank, link = tmp_path / "bank.jsonl", tmp_path / "other" / "link.jsonl"
    link.parent.mkdir()
    link.symlink_to(bank)
    with Journal(bank):
        waiting = (tmp_path / ".bank.jsonl.lock").open()
        assert "another run" in run_here(*PUZZLE.split(), "--bank", link).stderr
    with waiting, Journal(link):
        assert os.path.samestat(os.fstat(waiting.fileno()), (tmp_path / ".bank.jsonl.lock").stat())


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (f"{PUZZLE} --paper letter", "--paper has no effect without --pdf"),
        (f"{PUZZLE} --workers 2", "--workers has no effect unless several"),
        (f"{PUZZLE} --count 2 --workers 1 --hints 1", "--hints has no effect on several puzzles"),
        (f"{PUZZLE} --json --solution", "--solution has no effect with --json"),
        ("score table.json --all", "--all has no effect on a position"),
        ("deck my-cards.csv --sheet 2", "--sheet has no effect"),
        ("simulate domino --games 2 --seconds 1", "has no effect without strategies"),
        ("arena random random --games 2 --workers 1 --patience 3", "patience has no effect"),
        ("play hirmu --option mode=clan --option hand_size=6", "options.hand_size: it has no effect in the clan game"),
    ],
)
def test_an_option_with_nothing_to_act_on_is_a_warning(folder, command, expected):
    done = run_here(*command.split(), cwd=folder)
    warnings = [line for line in done.stderr.splitlines() if line.startswith("kibitz: warning: ")]
    assert (done.returncode, [expected in warning for warning in warnings]) == (0, [True])


def test_a_resumed_record_keeps_its_set_up_and_says_so(tmp_path):
    command = *PLAY.split(), "--record", tmp_path / "game.json"
    assert run_here(*command).stderr == run_here(*command).stderr == ""
    assert "--players has no effect when a record is resumed" in run_here(*command, "--players", 3).stderr


def test_a_rival_who_is_out_on_an_empty_board_is_a_warning_on_every_way_in():
    position = {"game": "quartex", "to_move": 0, "players": [{"hand": ["YRBP"]}, {"hand": 5, "out": True}]}
    said = "position.players[1].out: the board is empty"
    done = run_here("moves", "-", typed=json.dumps(position))
    assert (done.returncode, done.stderr.count(said)) == (0, 1)
    assert answer("moves", position=position)["warnings"][0].startswith(said)
    assert "warnings" not in answer("moves", position=example("table.json"))
    with pytest.warns(kibitz.KibitzWarning, match="cannot be out yet"):
        kibitz.Position.from_json(position)


def test_a_record_that_contradicts_itself_opens_with_warnings():
    deal = {"start": example("domino.json")}
    done = run_here("replay", "-", typed=json.dumps({"game": "domino", "deals": [deal, deal]}))
    assert (done.returncode, done.stderr.splitlines()) == (
        0,
        [
            "kibitz: warning: deals: the record has more of them than the 1 game that `games` gives",
            "kibitz: warning: deals[0]: this game is unfinished, but another follows it",
        ],
    )


def test_a_name_cannot_turn_its_line_round(tmp_path):
    others = "".join(f"R\u202eex {number},\u2067a,{number}\n" for number in range(1, 5))
    (deck := tmp_path / "deck.csv").write_text(f"name,clan,si\u202eze\nR\u202eex,\u2067a,9\nAllo,b,4\n{others}")
    shown = run_here("deck", deck).stdout
    position = kibitz.Position.deal("hirmu", options={"deck": kibitz.load_deck(deck), "mode": "clan"})
    for text in (shown, position.svg()):
        assert "Rex" in text
        assert not {"\u202e", "\u2067"} & set(text)
    assert kibitz.judge_hirmu("size", [["Rex"], ["Allo"]], deck=kibitz.load_deck(deck)).winner == 0


@pytest.mark.parametrize("numbering", ["{}:[{}, {}]", "{}. {}|{}", "{}) {}-{}", " {}: {}|{}", "{}: ({} {})"])
def test_a_hand_with_numbered_lines(numbering):
    text = (ROOT / "tests" / "cases" / "numbered-hand.txt").read_text()
    tiles = [json.loads(line.partition(":")[2]) for line in text.splitlines()]
    typed = "\n".join(numbering.format(number, *tile) for number, tile in enumerate(tiles, 5))
    assert answer("score", hand=typed)["score"] == answer("score", hand=text)["score"] == 19
    assert answer("score", hand="1: 2, 1: 5\n1:6") == answer("score", hand="1|2 1|5 1|6")


@pytest.mark.parametrize("name", ["table.json", "table.txt"])
def test_a_position_as_it_is_pasted(name):
    text = (EXAMPLES / name).read_text()
    annotated = "// from the club\n" + text.replace("]", ",]", 1).replace("{", "{ /* a 'note' */", 1)
    for pasted in (f"Look:\n```\n{text}\n```\nYour move!", annotated if name.endswith("json") else text):
        assert (
            run_here("moves", "-", "--json", typed=pasted).stdout
            == run_here("moves", EXAMPLES / name, "--json").stdout
            != ""
        )
