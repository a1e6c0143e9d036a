"""Work on a puzzle is not lost, and each tap is answered: undo and redo, addresses, failures and refusals."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

import kibitz
from web.fingers import control, held_back, laid, lay, photograph, press, sees, stored, tap, words
from web.test_puzzle_page import PENCIL, enter, how_many, opened, point, write

FAILURES = {
    "a crash": {"status": 500, "body": "Internal Server Error"},
    "no JSON": {"status": 404, "body": "<html>"},
    "out of time": {"status": 400, "json": {"error": {"field": "request", "message": "was stopped", "words": ["x"]}}},
}
BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, label = text.parentElement.closest("button, a, h1");
    for (const word of label ? text.data.matchAll(/\\w+/g) : []) {
      const range = new Range(), box = label.getBoundingClientRect();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = [...range.getClientRects()];
      if (lines.length > 1 || lines.some(({ left, right }) => left < box.left || right > box.right + 0.5))
        broken.push(word[0]);
    }
  }
  return broken;
}"""


@contextmanager
def failing(page, question, failure="a crash"):
    page.route(f"**/page/{question}", lambda route: route.fulfill(**FAILURES[failure]))
    yield
    page.unroute(f"**/page/{question}")


def started(page, kind):
    puzzle = opened(
        page, kibitz.puzzle(puzzle_id=PENCIL) if kind == "points" else kibitz.puzzle(kind, "medium", seed=2)
    )
    tap(page, "Got it")
    return puzzle


def attempt_at(page, puzzle):
    return stored(page, f"puzzle.{puzzle.puzzle_id}")["attempt"]


@pytest.mark.parametrize(
    ("kind", "taking_back"),
    [("quartex-fill", "Take back the tile at column 0, row 0"), ("domino-groups", "Take back group 1")],
)
def test_what_was_taken_back_returns_with_undo_and_goes_again_with_redo(page, kind, taking_back):
    puzzle = started(page, kind)
    first, second = puzzle.solution[:2]
    for part in (first, second):
        enter(page, kind, part)
    tap(page, taking_back)
    page.reload()
    for button, left in [
        ("Undo", [first, second]),
        ("Undo", [first]),
        ("Redo", [first, second]),
        ("Redo", [second]),
        ("Undo", [first, second]),
    ]:
        tap(page, button)
        assert attempt_at(page, puzzle) == left
    expect(control(page, taking_back)).to_be_visible()
    enter(page, kind, puzzle.solution[2])
    expect(control(page, "Redo")).to_be_disabled()


@pytest.mark.parametrize("kind", ["quartex-plan", "quartex-endgame"])
def test_a_laid_tile_is_undone_and_redone_by_keyboard(page, kind):
    move = started(page, kind).solution[0]
    lay(page, move)
    for keys, count in [("Control+z", 0), ("Control+z", 0), ("Control+Shift+Z", 1), ("Control+Shift+Z", 1)]:
        page.keyboard.press(keys)
        expect(laid(page, move)).to_have_count(count)


def test_released_work_and_a_tick_are_undone_and_redone(page):
    saved = json.loads((Path(__file__).parents[1] / "released" / "page-library-v1.json").read_text())
    key = f"kibitz.puzzle.{PENCIL}"
    page.goto("./")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, saved[key]])
    puzzle = started(page, "points")
    tile = control(page, words("BPRY"))
    press(page, tile)
    tap(page, "Undo")
    expect(tile).to_have_attribute("aria-pressed", "false")
    tap(page, "Undo", "Undo")
    expect(control(page, "Undo")).to_be_disabled()
    tap(page, "Redo", "Redo", "Redo")
    expect(tile).to_have_attribute("aria-pressed", "true")
    assert attempt_at(page, puzzle) == json.loads(saved[key])["attempt"]


@pytest.mark.parametrize("failure", FAILURES)
def test_check_and_hint_say_that_they_failed_and_ask_again(page, failure):
    puzzle = started(page, "points")
    write(page, puzzle.solution[0])
    for button, question, said, again, answer in [
        ("Check", "puzzle-verdict", "Your answer could not be checked.", "Try again", ".ruling"),
        ("Hint", "puzzle-hints", "The hint could not be worked out.", "Hint", ".steps li"),
    ]:
        with failing(page, question, failure):
            tap(page, button)
            expect(page.get_by_text(said)).to_be_in_viewport()
            photograph(page, "puzzle-failure")
        tap(page, again)
        expect(page.locator(answer)).to_have_count(1)
        expect(page.get_by_text(said)).to_have_count(0)


def test_a_puzzle_its_example_and_its_board_are_asked_for_again(page):
    puzzle = kibitz.puzzle("quartex-fill", "medium", seed=2)
    for question, said, then in [
        ("puzzle", "The puzzle could not be opened.", page.get_by_text(puzzle.task)),
        ("puzzle-example", "The example could not be drawn.", page.locator(".example")),
        ("puzzle-table", "The board could not be brought up to date.", page.locator(".board")),
    ]:
        page.goto("about:blank")
        with failing(page, question):
            page.goto(f"#/puzzles/{puzzle.puzzle_id}")
            sees(page, said)
        tap(page, "Try again")
        expect(then).to_be_visible()
    with failing(page, "puzzle"):
        tap(page, "Puzzle of the day")
        expect(page.get_by_text("The puzzle could not be made.")).to_be_in_viewport()
    tap(page, "Puzzle of the day")
    expect(page).not_to_have_url(re.compile(puzzle.puzzle_id))


def test_a_failure_that_no_panel_shows_is_told_over_the_page(page):
    alert = page.locator("#problem p")
    with failing(page, "puzzle"):
        page.goto(f"#/puzzles/{PENCIL}")
        sees(page, "could not be opened")
        expect(alert).to_have_count(0)
    with failing(page, "shapes"):
        page.goto("#/jungle")
        expect(alert).to_contain_text("Kibitz failed to work out a part of this screen.")
    with page.expect_response("**/page/shapes") as answer:
        press(page, alert.get_by_role("button", name="Try again"))
    assert answer.value.ok
    expect(alert).to_have_count(0)


def test_a_failure_is_forgotten_when_its_screen_is_left(page):
    with failing(page, "puzzle"):
        page.goto(f"#/puzzles/{PENCIL}")
        sees(page, "could not be opened")
    page.get_by_role("link", name="Print").click()
    sees(page, "Puzzles to print")
    page.go_back()
    sees(page, "Easy points puzzle")


def test_a_puzzle_whose_making_ran_out_of_time_is_not_refused(own_server):
    with own_server(max_seconds=0.001) as (address, _):
        asked = {"kind": "quartex-points", "grade": "hard", "size": "7x6"}
        assert httpx.post(f"{address}/page/puzzle", json=asked, timeout=60).json()["error"]["field"] == "request"


def test_a_book_goes_on_after_a_failure_and_a_reload(page):
    page.goto("#/puzzles/print")
    tap(page, "Domino", "Points")
    how_many(page, 2)
    with failing(page, "book"):
        tap(page, "Make the PDF")
        sees(page, "The PDF could not be finished.")
        job = stored(page, "print-job")
        page.reload()
        sees(page, "The PDF could not be finished.")
    tap(page, "Try again")
    sees(page, "Your book of 2 puzzles is ready")
    assert stored(page, "print-job") == job


def test_each_tab_keeps_its_puzzle_and_back_returns_to_the_one_before(page):
    puzzle, other = started(page, "points"), kibitz.puzzle("domino-groups", "medium", seed=2)
    second = page.context.new_page()
    second.goto(f"#/puzzles?id={other.puzzle_id.lower()}")
    expect(second).to_have_url(re.compile(f"#/puzzles/{other.puzzle_id}$"))
    enter(second, other.kind, other.solution[0])
    page.bring_to_front()
    page.reload()
    sees(page, puzzle.task)
    for tab in ("Print", "Solve"):
        page.get_by_role("link", name=tab).click()
    sees(page, puzzle.task)
    tap(page, "Open")
    sees(page, other.task)
    page.go_back()
    sees(page, puzzle.task)
    tap(page, "Link")
    expect(page.get_by_role("textbox", name="Link")).to_have_value(page.url)


def test_a_puzzle_that_comes_late_does_not_replace_the_one_gone_to_since(page):
    other = opened(page, kibitz.puzzle("domino-groups", "medium", seed=2))
    started(page, "points")
    with held_back(page, "**/page/puzzle"):
        tap(page, "New puzzle")
        expect(page.get_by_text("Making the puzzle…")).to_be_in_viewport()
        page.go_back()
        sees(page, other.task)
        expect(page.get_by_text("Making the puzzle…")).to_have_count(0)


def test_check_lights_what_it_names(page):
    started(page, "points")
    for mark in ("B@0,1", "P@1,3"):
        write(page, mark)
    tap(page, "Check")
    sees(page, "✗ The cross at the bottom left of cell 1,2 is wrong")
    expect(page.locator(".grid-point.named")).to_have_accessible_name("Point 1,3: cross")
    photograph(page, "pencil-checked")

    puzzle = started(page, "quartex-endgame")
    lay(page, next(m.move for m in kibitz.moves(puzzle.request["position"]).moves if m.move not in puzzle.solution))
    tap(page, "Check")
    sees(page, "✗")
    expect(page.locator(".lit-cell")).to_have_count(page.locator(".ruling").inner_text().count("on cell"))

    enter(page, "domino-groups", " ".join(started(page, "domino-groups").solution[0].split()[:2]))
    tap(page, "Check")
    sees(page, "needs more dominoes")
    expect(page.locator(".group .lit")).to_have_count(2)


def test_a_hint_goes_when_the_puzzle_is_solved(page):
    puzzle = started(page, "quartex-endgame")
    tap(page, "Hint")
    sees(page, "It is tempting")
    lay(page, puzzle.solution[0])
    expect(page.locator(".steps")).to_be_visible()
    tap(page, "Check")
    sees(page, "✓ Solved!")
    expect(page.locator(".steps, .lit, .lit-cell")).to_have_count(0)


def test_a_hint_on_a_whole_answer_points_to_check(page):
    lay(page, started(page, "quartex-endgame").solution[0])
    tap(page, "Hint")
    sees(page, "Nothing is left to find. Tap Check.")


def test_marks_is_off_in_the_next_puzzle(page):
    started(page, "points")
    tap(page, "Marks", "Points", "3\N{MULTIPLICATION SIGN}3", "New puzzle")
    expect(page).not_to_have_url(re.compile(PENCIL))
    expect(control(page, "Marks")).to_have_attribute("aria-pressed", "false")


def test_refusals_are_sentences_with_the_labels_on_the_screen(page):
    opened(page, kibitz.puzzle(puzzle_id=PENCIL))
    for typed, said in {
        "<b>hello": "'<b>hello' is not a puzzle ID: those start like F1E- or Q1M-.",
        PENCIL[:-1]: "This puzzle ID has a wrong, missing or extra character: compare it with the original.",
        PENCIL.replace("Q1", "Q2"): "This puzzle ID is of version 2, which needs a later Kibitz.",
    }.items():
        page.get_by_label("Puzzle ID").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_text(said, exact=True)).to_be_in_viewport()
    page.goto("#/puzzles/%E0%A4%A")
    sees(page, "is not a puzzle ID")
    page.goto("#/puzzles/print")
    how_many(page, 1)
    tap(page, "Fill", "Plan", "Make the PDF")
    said = page.get_by_text("3 kinds need at least 3 puzzles: choose more Puzzles, or fewer Kinds.", exact=True)
    expect(said).to_be_in_viewport()
    how_many(page, 4)
    expect(said).to_have_count(0)
    page.get_by_label("Title").fill("x" * 121)
    tap(page, "Make the PDF")
    expect(page.get_by_text("The title is over the limit of 120 characters.", exact=True)).to_be_in_viewport()


@pytest.mark.parametrize("font", ["100%", "150%"])
def test_no_label_breaks_on_a_small_phone(page, font):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("./")
    page.evaluate("size => (document.documentElement.style.fontSize = size)", font)
    for kind in ("domino-groups", "quartex-endgame", "points"):
        puzzle = started(page, kind)
        enter(page, puzzle.kind, puzzle.solution[0])
        assert page.evaluate(BROKEN_WORDS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(point(page, "0,0")).to_be_visible()
    page.goto("#/puzzles/print")
    sees(page, "Make the PDF")
    assert page.evaluate(BROKEN_WORDS) == []
