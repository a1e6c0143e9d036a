"""From a first puzzle on: the clock, best times, Next, marks that clear themselves, and a printed code."""

import json
import re
import zipfile

from playwright.sync_api import expect

import kibitz
from puzzles.printed import codes_in, rendered, texts_of
from web.fingers import control, photograph, press, sees, stored, tap
from web.hosts import on_both_hosts
from web.test_library import bring_in
from web.test_puzzle_page import PENCIL, opened, point, write

OUT_OF_SIGHT = """(isHidden) => {
  Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def shown(page):
    expect(page).to_have_url(re.compile(r"#/puzzles/\w+-\w+$"))
    puzzle = kibitz.puzzle(puzzle_id=page.url.rpartition("/")[2])
    sees(page, f"Rating {puzzle.rating} · Puzzle ID: {puzzle.puzzle_id}")
    return puzzle


def solve(page, puzzle):
    for mark in puzzle.solution:
        write(page, mark)
    sees(page, "✓ Solved!")


def minutes_pass(page, minutes):
    page.clock.fast_forward(minutes * 60_000)


def best_times(page):
    return sorted((time["seconds"] // 60, time["used_hints"]) for time in stored(page, "best-times")["times"])


@on_both_hosts
def test_a_newcomer_starts_easy_and_next_is_a_little_harder(page):
    page.goto("#/puzzles")
    first = shown(page)
    tap(page, "Got it")
    solve(page, first)
    photograph(page, "puzzle-solved")
    tap(page, "Next")
    expect(page).not_to_have_url(re.compile(first.puzzle_id))
    second = shown(page)
    assert (first.kind, first.grade, second.kind) == ("quartex-points", "easy", "quartex-points")
    assert 0 < second.rating - first.rating <= 60


@on_both_hosts
def test_a_printed_code_opens_its_puzzle_with_hints(page, tmp_path):
    page.goto("./")
    puzzle = kibitz.puzzle("domino-groups", "hard", seed=1)
    kibitz.write_book([puzzle.puzzle_id], tmp_path / "book.pdf", paper="6x9", link=page.url.rstrip("/"))
    [address] = (code for image in rendered(tmp_path / "book.pdf", 150) for code in codes_in(image))
    page.goto("about:blank")
    page.goto(address)
    sees(page, puzzle.task)
    tap(page, "Got it", "Hint")
    sees(page, puzzle.steps[0].text.split(".")[0])
    photograph(page, "domino-hard")


def test_the_clock_runs_only_in_sight_of_the_puzzle_and_can_be_hidden(page):
    page.clock.install()
    opened(page, kibitz.puzzle(puzzle_id=PENCIL))
    minutes_pass(page, 30)
    tap(page, "Got it")
    timer = page.get_by_role("timer")
    for minute, (leave, come_back) in enumerate(
        [
            (lambda: page.evaluate(OUT_OF_SIGHT, True), lambda: page.evaluate(OUT_OF_SIGHT, False)),
            (lambda: (page.get_by_role("link", name="Print").click(), sees(page, "Puzzles to print")), page.go_back),
            (lambda: page.goto("about:blank"), page.go_back),
        ],
        1,
    ):
        minutes_pass(page, 1)
        leave()
        minutes_pass(page, 30)
        come_back()
        expect(timer).to_have_text(re.compile(rf"^{minute}:\d\d$"))
    tap(page, "Hide clock")
    page.reload()
    expect(control(page, "Show clock")).to_be_visible()
    expect(timer).to_have_count(0)
    minutes_pass(page, 60)
    tap(page, "Show clock")
    expect(timer).to_have_text(re.compile(r"^1:03:\d\d$"))


def test_best_times_mark_hints_and_travel_with_the_library(page):
    page.clock.install()
    for seed, (minutes, hint, best) in enumerate(
        [(9, False, [(9, False)]), (2, True, [(2, True), (9, False)]), (20, False, [(2, True), (9, False)])]
    ):
        puzzle = opened(page, kibitz.puzzle("quartex-points", "easy", size="3x3", seed=seed))
        tap(page, *["Got it"] * (not seed), *["Hint"] * hint)
        minutes_pass(page, minutes)
        solve(page, puzzle)
        expect(page.locator(".solved .note")).to_have_text(re.compile(rf"^{minutes}:\d\d{', with hints' * hint}"))
        assert best_times(page) == best
    minutes_pass(page, 5)
    tap(page, "Undo", "Redo")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^20:"))
    expect(page.get_by_role("row", name="Points, easy")).to_have_text(re.compile(r"9:\d\d2:\d\d"))
    page.goto("#/library")
    with page.expect_download() as download:
        tap(page, "Export the library")
    library = json.loads(download.value.path().read_text())
    page.evaluate("localStorage.clear()")
    bring_in(page, library)
    sees(page, "Added 3 puzzles and 2 best times.")
    times = [time | {"seconds": 300} for time in library["best_times"]]
    bring_in(page, library | {"best_times": times})
    sees(page, "Brought 1 best time up to date.")
    assert best_times(page) == [(2, True), (5, False)]
    opened(page, puzzle)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^20:"))


def test_work_that_was_begun_with_no_clock_sets_no_best_time(page):
    puzzle = kibitz.puzzle(puzzle_id=PENCIL)
    begun = {"puzzle_id": PENCIL, "kind": puzzle.kind, "grade": "easy", "attempt": puzzle.solution[1:]}
    page.goto("#/library")
    bring_in(page, {"kibitz": "library", "version": 1, "puzzles": [begun | {"solved": False, "at": 1}]})
    sees(page, "Added 1 puzzle")
    opened(page, puzzle)
    write(page, puzzle.solution[0])
    sees(page, "✓ Solved!")
    expect(page.get_by_text("Best times")).to_have_count(0)


def test_marks_that_an_entry_rules_out_clear_themselves_and_undo_brings_them_back(page):
    puzzle = opened(page, kibitz.puzzle(puzzle_id=PENCIL))
    tap(page, "Got it", "Marks")
    for name in ("0,2", "1,3", "3,0"):
        for symbol in "YRBP":
            write(page, f"{symbol}@{name}")
    tap(page, "Marks")
    every = "perhaps circle or square or star or cross"
    for entries, left in [(["B@0,1", "B@1,2"], "perhaps cross"), ([], every)]:
        for mark in entries:
            assert mark in puzzle.solution
            write(page, mark)
        tap(page, *["Undo"] * 2 * (not entries))
        expect(point(page, "0,2")).to_have_accessible_name(f"Point 0,2: {left}")
        expect(point(page, "3,0")).to_have_accessible_name(f"Point 3,0: {every}")
    write(page, "Y@0,1")  # No tile fits then, and a slip must not wipe out the marks.
    expect(point(page, "0,2")).to_have_accessible_name(f"Point 0,2: {every}")


def downloaded(page, label):
    with page.expect_download() as download:
        press(page, control(page, label))
    return download.value.path()


def test_the_print_form_has_the_layout_choices_and_panels(page):
    def pick(group, label):
        press(page, page.get_by_role("group", name=group, exact=True).get_by_role("button", name=label, exact=True))

    page.goto("#/puzzles/print")
    page.get_by_label("Author").fill("The <club>")
    page.get_by_label("Link").fill("https://example.org")
    tap(page, "Fill", "6\N{MULTIPLICATION SIGN}9", "Cut-outs", "Steps", "Easy")
    pick("Puzzles", "2")
    pick("Per page", "8")
    tap(page, "Make the PDF")
    expect(page.get_by_text("on 6x9 paper, at most 2 will fit")).to_be_in_viewport()
    pick("Per page", "1")
    tap(page, "Make the PDF")
    book = downloaded(page, "Download the PDF")
    text = " ".join(texts_of(book))
    assert ("The <club>" in text, "Key steps" in text, "cut out" in text) == (True, False, False)
    assert [len(codes) for codes in map(codes_in, rendered(book, 150)) if codes] == [1, 1]
    tap(page, "Make another", "Panels", "SVG", "Make the panels")
    with zipfile.ZipFile(downloaded(page, "Download the panels")) as panels:
        assert panels.namelist() == [f"puzzle-0{number}{end}.svg" for number in (1, 2) for end in ("", "-answer")]
        assert "The &lt;club&gt;" in panels.read("puzzle-02.svg").decode()
