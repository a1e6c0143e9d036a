"""The examples in the README and the manual work."""

import json
import re
import shlex
import shutil
from contextlib import chdir

import pytest

import kibitz
from kibitz_models.hirmu.deck import built_in_deck, plain_number
from support import EXAMPLES, ROOT, code_blocks, run, run_here

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("line", "".join(code_blocks("README.md", "sh")).splitlines())
def test_the_readmes_commands(line, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    done = run(*shlex.split(line)[1:], cwd=tmp_path)
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_the_readmes_python(capsys):
    exec("".join(code_blocks("README.md", "python")), {})
    assert "@0,0" in capsys.readouterr().out


def test_the_manuals_files_and_requests():
    typed = re.search(r"```\n(# Faces.*?)```", (ROOT / "docs" / "formats.md").read_text(), re.DOTALL)[1]
    assert kibitz.score_position(kibitz.Position.from_text(typed)).scores == [4, -5]
    history, deck = map(json.loads, code_blocks("docs/formats.md", "json"))
    opening = kibitz.Position.from_text("board: YRBP@0,0 RYYB@1,0\nremoved: PPPP\nseat 0: 5 tiles\nseat 1: BYRR")
    assert kibitz.hint(opening, history=history, playouts=20).moves
    assert len(kibitz.study_deck(deck).cards) == 2
    assert kibitz.ask(json.loads(code_blocks("docs/hirmu.md", "json")[0]))["winner"] == 1
    table = json.loads(code_blocks("docs/domino.md", "json")[0])
    assert kibitz.score_hand([f"0|{n}" for n in range(10)], highest=9, table=table).score == 100


def test_the_deck_page(capsys):
    with chdir(ROOT):
        exec(code_blocks("docs/decks.md", "python")[0], {})
        assert "('length', 'highest', 'as you chose')" in capsys.readouterr().out
        done = run_here(*shlex.split(code_blocks("docs/decks.md", "sh")[0])[1:])
    assert "0 clans, 1 special. Attributes: speed, weight (lowest wins)." in done.stdout


def test_the_printing_page(tmp_path):
    with chdir(tmp_path):
        exec(code_blocks("docs/printing.md", "python")[0], {})
    assert {"book.pdf", "week-06-answer.svg"} < {path.name for path in tmp_path.iterdir()}


def test_the_models_page():
    names = {}
    for block in code_blocks("docs/models.md", "python"):
        exec(block, names)
    assert names["grouping"].solve().score == 6


@pytest.mark.parametrize("notebook", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.name)
def test_notebooks_are_stored_as_run_and_use_public_names_only(notebook):
    cells = [cell for cell in json.loads(notebook.read_text())["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell["outputs"]]
    assert len(outputs) >= len(cells) - 1
    assert [output for output in outputs if output["output_type"] == "error" or output.get("name") == "stderr"] == []
    source = "".join(line for cell in cells for line in cell["source"])
    assert set(re.findall(r"kibitz[._]\w+", source)) <= {f"kibitz.{name}" for name in (*kibitz.__all__, "models")}
    assert not re.search(r"\._\w", source)


def test_the_deck_page_lists_the_decks_values():
    page = re.sub(r" \(\w+\)", "", (ROOT / "docs" / "decks.md").read_text())
    for card in (card for card in built_in_deck().cards if not card.special):
        assert " | ".join([card.name, card.clan or "none", *(str(plain_number(v)) for v in card.values)]) in page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", re.sub(r"(?ms)^```.*?^```", "", path.read_text()), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    for target in re.findall(r"\]\(([^)]+)\)", page.read_text()):
        name, _, anchor = target.partition("#")
        assert (path := page.parent / name if name else page).exists(), target
        assert not anchor or anchor in anchors(path), target
