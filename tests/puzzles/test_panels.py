"""Panels for a column, in each format."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import kibitz
from kibitz.puzzles import catalogue
from kibitz.puzzles.links import LONGEST_SITE, read_site
from puzzles.printed import assert_fonts_embedded, codes_in, rendered, texts_of
from support import run_here

PENCIL = catalogue.kinds()["quartex-points"].example
TITLE = "Żółć, $Γωνίες$ и <b>уголки</b> & more"


def words_in(svg):
    return " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())


def test_a_panel_and_its_answer(tmp_path):
    puzzle = kibitz.puzzle(puzzle_id=PENCIL)
    for name in ("corner.svg", "corner.PDF", "corner.png"):
        assert run_here("puzzle", puzzle.puzzle_id, "--panel", tmp_path / name).returncode == 0
    assert (tmp_path / "corner-answer.svg").read_text() == puzzle.svg(solved=True)
    assert (tmp_path / "corner-answer.PDF").read_bytes() == puzzle.pdf(solved=True)
    assert (tmp_path / "corner.png").read_bytes() == puzzle.png()
    assert puzzle.task in words_in(puzzle.svg())
    [page], [text] = PdfReader(tmp_path / "corner.PDF").pages, texts_of(tmp_path / "corner.PDF")
    assert (puzzle.rules in text, page.mediabox.width < 300, page.mediabox.height < 420) == (True, True, True)
    assert_fonts_embedded(io.BytesIO(puzzle.pdf()))


def test_a_years_column_by_one_command(tmp_path):
    order = ["quartex-points", "--grade", "easy", "--size", "3x3", "--count", 52, "--workers", 1, "--title", TITLE]
    ids = run_here("puzzle", *order, "--panel", "week.svg", cwd=tmp_path).stdout.split()[:52]
    assert len(list(tmp_path.iterdir())) == 2 * len({catalogue.open_id(one).likeness for one in ids}) == 104
    assert len({ElementTree.parse(path).getroot().get("viewBox") for path in tmp_path.iterdir()}) == 2
    for number, puzzle_id in enumerate(ids, 1):
        for ending in ("", "-answer"):
            words = words_in((tmp_path / f"week-{number:02}{ending}.svg").read_text())
            assert (TITLE in words, f"No. {number} " in words, puzzle_id in words) == (True, True, True)


def test_a_png_is_fit_for_print_and_shows_what_the_pdf_does():
    puzzle, choices = (
        kibitz.puzzle(puzzle_id=PENCIL),
        {"title": TITLE, "author": "W" * 60, "link": "https://example.org"},
    )
    image = Image.open(io.BytesIO(puzzle.png(**choices)))
    [page] = rendered(puzzle.pdf(**choices), image.info["dpi"][0])
    assert (image.mode, image.info["dpi"][0] >= 300, abs(image.width - page.width) <= 2) == ("RGB", True, True)
    ours, theirs = (np.array(one.convert("L").resize((60, 90), Image.BOX), int) for one in (image, page))
    assert np.abs(ours - theirs).max() < 50
    assert ours[:, [0, -1]].min() == 255
    assert codes_in(image) == codes_in(page) == [f"https://example.org/#/puzzles/{PENCIL}"]
    assert codes_in(Image.open(io.BytesIO(puzzle.png(solved=True, **choices)))) == []


def test_the_longest_address_and_id_can_be_scanned():
    puzzle, site = (
        kibitz.puzzle("quartex-fill", "easy", size="7x6"),
        "https://example.org/".ljust(LONGEST_SITE - 1, "x"),
    )
    [page] = rendered(puzzle.pdf(link=site), 200)
    assert codes_in(page) == [f"{site}/#/puzzles/{puzzle.puzzle_id}"]


@pytest.mark.parametrize(
    ("typed", "site"),
    [
        (" HTTPS://Example.org/games ", "https://example.org/games/"),
        ("https://example.org/games/#/play", "https://example.org/games/"),
        ("https://example.org/games/index.html", "https://example.org/games/index.html"),
        ("http://192.168.1.5:8000?key=1", "http://192.168.1.5:8000/?key=1"),
        ("https://bücher.example/my games", "https://xn--bcher-kva.example/my%20games/"),
    ],
)
def test_a_link_is_read_as_the_sites_own_address(typed, site):
    assert read_site(typed) == site


@pytest.mark.parametrize("kind", ["domino-groups", "quartex-plan", "quartex-endgame"])
def test_an_answer_panel_says_what_the_tempting_way_loses(kind):
    words = words_in(kibitz.puzzle(kind, "medium", seed=2).svg(solved=True))
    assert any(why in words for why in ("would break up", "A is tempting", "wrong start, A,"))


@pytest.mark.parametrize("form", ["svg", "pdf", "png"])
def test_a_column_is_replaced_only_by_the_same_puzzles(tmp_path, form):
    def files():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    order = ["puzzle", "domino-groups", "--count", 2, "--workers", 1, "--panel", f"week.{form}"]
    seed = re.search(r"add --seed (\d+)", run_here(*order, cwd=tmp_path).stdout)[1]
    first = files()
    for other in ([], ["--seed", int(seed) + 1]):
        assert ("would be replaced" in run_here(*order, *other, cwd=tmp_path).stderr, files()) == (True, first)
    with pytest.raises(kibitz.KibitzError, match="would be replaced"):
        kibitz.write_panels([PENCIL], tmp_path / f"week.{form}")
    assert run_here(*order, "--seed", seed, "--title", "Mended", cwd=tmp_path).returncode == 0
    assert [content != first[name] for name, content in files().items()] == [True] * 4
