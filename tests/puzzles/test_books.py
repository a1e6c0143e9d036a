"""Books and sheets, read back from their PDFs."""

import re
import unicodedata

import pytest
from pypdf import PdfReader

import kibitz
from kibitz.api.books import make_mix
from kibitz.batch.pool import Cluster
from kibitz.kit.puzzle import GRADES
from kibitz.puzzles import catalogue, placing
from kibitz.puzzles.design import MM, read_design
from kibitz.puzzles.mix import read_mix
from kibitz.puzzles.typesetting import Block, Pages, spread
from puzzles.printed import assert_fonts_embedded, codes_in, inked, rendered, texts_of
from support import run_here

EXAMPLES = [kind.example for kind in catalogue.kinds().values()]
TITLE = "Żółć, Γωνίες и <b>уголки</b> & more"
SITE = "https://example.org/kibitz/"


def ids_on(text):
    return re.findall(r"\b[A-Z]1[EMH]-\w+", text)


def outline_of(pdf):
    reader = PdfReader(pdf)
    marks = (mark for item in reader.outline for mark in (item if isinstance(item, list) else [item]))
    return {mark.title: reader.get_destination_page_number(mark) + 1 for mark in marks}


@pytest.fixture(scope="module")
def sixty(tmp_path_factory):
    book = tmp_path_factory.mktemp("book") / "sixty.pdf"
    order = ["quartex-points", "--grade", "rising", "--count", 60, "--seed", 1, "--workers", 1, "--pdf", book]
    layout = ["--paper", "6x9", "--per-page", 2, "--no-steps", "--title", "Corners", "--author", TITLE, "--link", SITE]
    assert run_here("puzzle", *order, *layout).returncode == 0
    return book


def test_sixty_points_puzzles_fit_45_pages_of_6x9_and_climb(sixty):
    pages, about = texts_of(sixty), PdfReader(sixty).metadata
    assert (len(pages) <= 45, [round(side) for side in PdfReader(sixty).pages[0].mediabox[2:]]) == (True, [432, 648])
    assert (about.title, about.author, TITLE in pages[0], "Key steps" in " ".join(pages)) == (
        "Corners",
        TITLE,
        True,
        False,
    )
    assert [len(ids) for ids in map(ids_on, pages) if ids] == [2] * 30
    ratings = list(map(int, re.findall(r"Rating (\d+)", " ".join(pages))))
    assert (len(ratings), sorted(ratings)) == (60, ratings)
    assert " ".join(pages[outline_of(sixty)["Answers"] - 1 :]).count("Puzzle ") == 60
    assert_fonts_embedded(sixty)


def test_a_bound_book_has_a_gutter_and_no_page_nearly_empty(sixty):
    for number, (left, right, height) in enumerate(inked(sixty), 1):
        inner, outer = (left, right) if number % 2 else (right, left)
        assert (inner >= 18.5, outer >= 12, height > 90) == (True, True, True), number


def test_the_contents_and_bookmarks_lead_to_their_pages(sixty):
    pages, outline = texts_of(sixty), outline_of(sixty)
    listed = re.findall(r"(How to play|Puzzles (\d+) to \d+: \w+|Answers) (\d+)", pages[outline["Contents"] - 1])
    assert [title for title, *_ in listed][1:4] == [
        f"Puzzles {20 * n + 1} to {20 * n + 20}: {g}" for n, g in enumerate(GRADES)
    ]
    for title, first, page in listed:
        assert (f"{first}. Quartex points" if first else title) in pages[int(page) - 1]
    assert len(outline) == 64
    assert all(title.split(",")[0] in pages[page - 1] for title, page in outline.items() if title != "Puzzles")


def test_each_rendered_code_holds_its_puzzles_address(sixty):
    for text, image in zip(texts_of(sixty), rendered(sixty, 150), strict=True):
        assert codes_in(image) == [f"{SITE}#/puzzles/{puzzle_id}" for puzzle_id in ids_on(text)]


def test_a_book_of_several_kinds_by_one_command(tmp_path):
    book, title = tmp_path / "book.pdf", unicodedata.normalize("NFD", TITLE)
    order = ["domino-groups,quartex-points", "--grade", "rising", "--count", 6, "--size", "3x3", "--workers", 1]
    assert run_here("puzzle", *order, "--seed", 1, "--title", title, "--paper", "A5", "--pdf", book).returncode == 0
    cover, *pages = texts_of(book)
    whole = " ".join(pages)
    assert (TITLE in cover, PdfReader(book).metadata.title) == (True, TITLE)
    assert round(PdfReader(book).pages[0].mediabox.width) == 420
    assert [text.split()[-1] for text in pages] == [str(number) for number in range(2, len(pages) + 2)]
    assert sorted(puzzle_id[:3] for puzzle_id in ids_on(whole)) == ["D1E", "D1H", "D1M", "Q1E", "Q1H", "Q1M"]
    assert (whole.count("Example."), "Contents" in whole) == (2, False)
    assert whole.index("How to play") < whole.index("1. Domino") < whole.index("Key steps") < whole.index("Answers")


@pytest.mark.parametrize(("paper", "width", "sheet"), [("a4", 595, False), ("Letter", 612, True), ("a5", 420, False)])
def test_cut_outs_have_nothing_on_their_backs_and_can_be_left_out(tmp_path, paper, width, sheet):
    large, book = kibitz.puzzle("quartex-fill", "easy", size="7x6").puzzle_id, tmp_path / "book.pdf"
    kibitz.write_book([*EXAMPLES, large, large, large], book, paper=paper, sheet=sheet)
    pages = texts_of(book)
    cut = [number for number, text in enumerate(pages, 1) if ": back" in text or "Pieces to cut out" in text]
    assert round(PdfReader(book).pages[0].mediabox.width) == width
    assert (len(cut) > 1, {number % 2 for number in cut}) == (True, {1})
    assert all(pages[n] == f"This is the back of pieces to cut out. {n + 1}" for n in cut)
    assert any("Key steps" in text for text in pages) != sheet
    assert min(min(left, right) for left, right, _ in inked(book)) >= 12
    assert run_here("puzzle", ",".join(EXAMPLES), "--no-cutouts", "--pdf", book).returncode == 0
    assert "cut out" not in " ".join(texts_of(book))


def test_a_printed_solution_has_only_the_steps_that_matter(tmp_path):
    puzzles = [kibitz.puzzle(kind, "hard", seed=1) for kind in catalogue.kinds()]
    kibitz.write_book([puzzle.puzzle_id for puzzle in puzzles], tmp_path / "book.pdf")
    printed = " ".join(texts_of(tmp_path / "book.pdf")).partition("Key steps")[2].partition("Answers")[0]
    told = dict(zip(catalogue.kinds(), re.split(r"Puzzle \d", printed)[1:], strict=True))
    what_ifs = [step.text for step in puzzles[-1].steps if step.deduction == "what if"]
    assert [text in told["quartex-points"] for text in what_ifs] == [n < 5 for n in range(len(what_ifs))]
    assert f"still to find: {len(what_ifs) - 5}." in told["quartex-points"]
    assert "Only tile" not in printed
    assert told["domino-groups"].count("would break up") >= 3
    assert re.search(r"(A is tempting, but|wrong start, A,) leads to \d+ at best.* Set up", told["quartex-plan"])
    assert re.search(r"Move A is tempting, but it (loses|only ties).* Move 1 wins", told["quartex-endgame"])


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--title 冬 --pdf b.pdf", "title: '冬' (U+51AC) cannot be printed"),
        ("--author חורף --pdf b.pdf", "the author can be in Latin"),
        (f"--title {'x' * 121} --pdf b.pdf", "limit of 120"),
        ("--paper a3 --pdf b.pdf", "paper"),
        ("--paper 6x9 --per-page 4 --pdf b.pdf", "smaller than 10 mm: on 6x9 paper, at most 2 will fit"),
        ("--paper 6x9 --per-page 2 --size 7x6 --pdf b.pdf", "at most 1 will fit"),
        ("--per-page 999999999 --sheet --pdf b.pdf", "will fit"),
        ("--link example.org --pdf b.pdf", "is not a web address"),
        ("--link javascript:alert(1) --panel p.png", "is not a web address"),
        ("--link https://me:secret@example.org --pdf b.pdf", "password"),
        (f"--link https://example.org/{'x' * 90} --pdf b.pdf", "too long for a small code"),
        ("--title Winter", "add --pdf"),
        (f"--link {SITE}", "add --pdf"),
        ("--grade rising --bank b.jsonl", "one kind and one grade"),
        ("--svg p.svg", "one puzzle at a time"),
        ("--panel p.jpg", "ends in .svg, .pdf or .png"),
        ("--panel p.pdf --pdf p-0007.pdf", "would replace"),
    ],
)
def test_what_cannot_be_printed_is_refused_before_any_is_made(tmp_path, monkeypatch, options, said):
    monkeypatch.setattr("kibitz.cli.puzzles._gather", lambda *_, **__: pytest.fail("puzzles were made"))
    done = run_here("puzzle", "quartex-points", "--count", 1000, *options.split(), cwd=tmp_path)
    assert (done.returncode, said in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("kind", catalogue.kinds())
@pytest.mark.parametrize(("paper", "link"), [("a4", SITE), ("6x9", None)])
def test_the_fullest_layout_that_is_accepted_holds_real_puzzles_at_a_workable_size(kind, paper, link):
    def design(per_page):
        return read_design({"paper": paper, "link": link, "per_page": per_page})

    def is_accepted(per_page):
        try:
            placing.check_fit(read_mix([kind], "hard", 1, None, 0).largest(), design(per_page), pages, pages.height)
        except kibitz.KibitzError:
            return False
        return True

    pages = Pages(design(1))
    most = next(count for count in range(1, 30) if not is_accepted(count + 1))
    puzzles = [catalogue.generate(catalogue.kinds()[kind], "hard", seed) for seed in range(most)]
    entries = [placing.Entry(1, puzzle, puzzle.content, design(most), pages) for puzzle in puzzles]
    [side] = placing.sides_of(entries, design(most), pages.width, pages.height)
    assert side.block().height <= pages.height
    assert min(entry.scale(side.width, side.zoom) for entry in entries) >= puzzles[0].kind.least_mm * MM


def test_python_refuses_the_same(tmp_path):
    for choices, field in [
        ({"per_page": 9, "paper": "a5"}, "per_page"),
        ({"per_page": "2"}, "per_page"),
        ({"link": ""}, "link"),
    ]:
        with pytest.raises(kibitz.KibitzError) as refusal:
            kibitz.write_book(EXAMPLES, tmp_path / "book.pdf", **choices)
        assert (refusal.value.field, list(tmp_path.iterdir())) == (field, [])


def test_a_last_page_is_filled_from_those_before_it():
    assert [page.height for page in spread([Block(10)] * 21, 100)] == [100, 60, 50]
    assert [page.height for page in spread([Block(90), Block(20)], 100)] == [90, 20]


@pytest.mark.parametrize(("count", "on_each_side"), [(1, [1, 0]), (4, [4, 0]), (8, [4, 4]), (9, [4, 4, 1, 0])])
def test_a_sheet_has_a_name_line_several_a_side_and_its_answers_on_a_leaf_of_their_own(tmp_path, count, on_each_side):
    ids = ",".join([EXAMPLES[-1]] * count)
    assert run_here("puzzle", f"{ids},", "--sheet", "--per-page", 4, "--pdf", tmp_path / "sheet.pdf").returncode == 0
    *for_the_class, answers = texts_of(tmp_path / "sheet.pdf")
    assert ([len(ids_on(text)) for text in for_the_class], answers.count("Puzzle ")) == (on_each_side, count)
    assert all(text.startswith("Name Date" if ids_on(text) else "Room to work") for text in for_the_class)
    assert ("Y: circle" in for_the_class[0], "Answers" in "".join(for_the_class)) == (True, False)
    assert "ID 2: " in run_here("puzzle", f"{EXAMPLES[0]},Q1E-X").stderr


def test_a_mix_replaces_its_repeats(monkeypatch):
    monkeypatch.setattr("kibitz.games.domino.puzzle.RECIPES", {"easy": (4, 4, 2)})
    ids = list(make_mix(read_mix(["domino-groups", "quartex-fill"], "easy", 4, None, 0), Cluster(workers=1)))
    assert len({catalogue.open_id(puzzle_id).likeness for puzzle_id in ids}) == 4
    monkeypatch.setattr("kibitz.puzzles.mix.MOST_REPEATS_IN_A_ROW", 20)
    with pytest.raises(kibitz.KibitzError, match="only repeats"):
        list(make_mix(read_mix(["domino-groups", "quartex-fill"], "easy", 12, None, 0), Cluster(workers=1)))
