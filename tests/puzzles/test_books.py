"""Books, sheets and panels, read back from their PDFs."""

import io
import re
import unicodedata
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import kibitz
from kibitz.api.books import make_mix
from kibitz.batch.pool import Cluster
from kibitz.puzzles import catalogue
from kibitz.puzzles.mix import read_mix
from support import run_here

EXAMPLES = [kind.example for kind in catalogue.kinds().values()]
TITLE = "Żółć, Γωνίες и <b>уголки</b> & more"


def texts_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def assert_fonts_embedded(pdf):
    fonts = [font for page in PdfReader(pdf).pages for font in page["/Resources"]["/Font"].values()]
    assert fonts
    assert all("/FontFile2" in font.get_object().get("/FontDescriptor", {}) for font in fonts)


def test_a_book_of_several_kinds_by_one_command(tmp_path):
    book, title = tmp_path / "book.pdf", unicodedata.normalize("NFD", TITLE)
    order = ["domino-groups,quartex-points", "--grade", "rising", "--count", 6, "--size", "3x3", "--workers", 1]
    assert run_here("puzzle", *order, "--seed", 1, "--title", title, "--paper", "A5", "--pdf", book).returncode == 0
    cover, *pages = texts_of(book)
    whole = " ".join(pages)
    assert (TITLE in cover, PdfReader(book).metadata.title) == (True, TITLE)
    assert round(PdfReader(book).pages[0].mediabox.width) == 420
    assert [text.split()[0] for text in pages] == [str(number) for number in range(2, len(pages) + 2)]
    assert re.findall(r"\d\. (Domino|Quartex) \w+ [●○]+ (\w+)", whole) == [
        (game, grade) for grade in ("Easy", "Medium", "Hard") for game in ("Domino", "Quartex")
    ]
    assert whole.count("Example.") == 2
    assert whole.index("How to play") < whole.index("1. Domino") < whole.index("Step by step") < whole.index("Answers")
    assert_fonts_embedded(book)


@pytest.mark.parametrize(("paper", "width", "sheet"), [("a4", 595, False), ("Letter", 612, True), ("a5", 420, False)])
def test_cut_outs_have_nothing_on_their_backs(tmp_path, paper, width, sheet):
    large = kibitz.puzzle("quartex-fill", "easy", size="7x6").puzzle_id
    kibitz.write_book([*EXAMPLES, large, large], tmp_path / "book.pdf", paper=paper, sheet=sheet)
    pages = texts_of(tmp_path / "book.pdf")
    cut = [number for number, text in enumerate(pages, 1) if ": back" in text or "Pieces to cut out" in text]
    assert round(PdfReader(tmp_path / "book.pdf").pages[0].mediabox.width) == width
    assert (len(cut) > 1, {number % 2 for number in cut}) == (True, {1})
    assert all(text == f"{n + 1} This is the back of pieces to cut out." for n in cut for text in [pages[n]])
    assert any("Step by step" in text for text in pages) != sheet


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--title", "冬", "--pdf", "b.pdf"], "title: '冬' (U+51AC) cannot be printed"),
        (["--title", "חורף", "--pdf", "b.pdf"], "cannot be printed"),
        (["--title", "x" * 121, "--pdf", "b.pdf"], "limit of 120"),
        (["--paper", "a3", "--pdf", "b.pdf"], "paper"),
        (["--title", "Winter"], "add --pdf"),
        (["--grade", "rising", "--bank", "b.jsonl"], "one kind and one grade"),
        (["--panel", "p.svg"], "one puzzle at a time"),
    ],
)
def test_what_cannot_be_printed_is_refused_before_any_is_made(tmp_path, options, said):
    done = run_here("puzzle", "quartex-points", "--count", 1000, *options, cwd=tmp_path)
    assert (done.returncode, said in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("count", [1, 3])
def test_a_sheet_of_given_ids_has_its_answers_on_a_leaf_of_their_own(tmp_path, count):
    ids = ",".join([EXAMPLES[-1]] * count + [EXAMPLES[0]] * (count > 1))
    assert run_here("puzzle", f"{ids},", "--sheet", "--pdf", tmp_path / "sheet.pdf").returncode == 0
    *for_the_class, answers = texts_of(tmp_path / "sheet.pdf")
    assert (len(for_the_class) % 2, answers.count("Puzzle ")) == (0, ids.count(",") + 1)
    assert ("Y: circle" in for_the_class[0], "Answers" in "".join(for_the_class)) == (True, False)
    assert "ID 2: " in run_here("puzzle", f"{EXAMPLES[0]},Q1E-X").stderr


def test_a_mix_replaces_its_repeats(monkeypatch):
    monkeypatch.setattr("kibitz.games.domino.puzzle.SIZES", {"easy": (2, 2)})
    ids = list(make_mix(read_mix(["domino-groups", "quartex-fill"], "easy", 4, None, 0), Cluster(workers=1)))
    assert len({catalogue.open_id(puzzle_id).likeness for puzzle_id in ids}) == 4
    monkeypatch.setattr("kibitz.puzzles.mix.MOST_REPEATS_IN_A_ROW", 20)
    with pytest.raises(kibitz.KibitzError, match="only repeats"):
        list(make_mix(read_mix(["domino-groups", "quartex-fill"], "easy", 6, None, 0), Cluster(workers=1)))


def test_a_panel_and_its_answer(tmp_path):
    puzzle = kibitz.puzzle(puzzle_id=EXAMPLES[-1])
    for name in ("corner.svg", "corner.PDF"):
        assert run_here("puzzle", puzzle.puzzle_id, "--panel", tmp_path / name).returncode == 0
    assert (tmp_path / "corner-answer.svg").read_text() == puzzle.svg(solved=True)
    assert (tmp_path / "corner-answer.PDF").read_bytes() == puzzle.pdf(solved=True)
    assert puzzle.task in " ".join(" ".join(ElementTree.parse(tmp_path / "corner.svg").getroot().itertext()).split())
    [page], [text] = PdfReader(tmp_path / "corner.PDF").pages, texts_of(tmp_path / "corner.PDF")
    assert (puzzle.rules in text, page.mediabox.width < 300, page.mediabox.height < 400) == (True, True, True)
    assert_fonts_embedded(io.BytesIO(puzzle.pdf()))
