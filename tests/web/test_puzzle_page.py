"""Solving and printing puzzles on the page."""

import datetime
import re

import httpx
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import kibitz
from kibitz.puzzles import catalogue
from kibitz_models.quartex.tiles import SYMBOL_NAMES, SYMBOLS
from web.fingers import control, held_back, lay, photograph, press, sees, stored, tap, words
from web.hosts import on_both_hosts

PENCIL = "Q1E-JAFHTPKWM8E19"


def opened(page, puzzle):
    page.goto(f"#/puzzles/{puzzle.puzzle_id}")
    sees(page, puzzle.task)
    return puzzle


def point(page, name):
    return page.get_by_role("button", name=f"Point {name}:")


def write(page, mark):
    symbol, name = mark.split("@")
    point(page, name).tap()
    page.get_by_role("group", name="Write", exact=True).get_by_role("button", name=SYMBOL_NAMES[symbol]).tap()


def enter(page, kind, part):
    if kind == "domino-groups":
        tap(page, *(tile.replace("|", "-") for tile in part.split()), "Group these")
    else:
        (write if kind == "quartex-points" else lay)(page, part)


def how_many(page, count):
    press(page, page.get_by_role("group", name="Puzzles").get_by_role("button", name=str(count), exact=True))


def other_symbol(mark):
    return next(symbol for symbol in SYMBOLS if symbol != mark[0]) + mark[1:]


@pytest.mark.parametrize("kind", ["quartex-points", "quartex-fill", "quartex-plan", "quartex-endgame", "domino-groups"])
@on_both_hosts
def test_a_newcomer_is_shown_how_and_solves_with_hints_from_where_they_are(page, kind):
    puzzle = opened(page, kibitz.puzzle(kind, "medium", seed=2, size="3x3" if kind == "quartex-points" else None))
    example = page.get_by_role("img", name="A small puzzle, and its answer")
    page.wait_for_function("image => image.naturalWidth > 0", arg=example.element_handle())
    photograph(page, f"{kind}-lesson")
    tap(page, "Got it", "Hint")
    expect(example).to_be_hidden()
    sees(page, puzzle.steps[0].deduction.capitalize())
    for index, part in enumerate(puzzle.solution):
        enter(page, kind, part)
        if index == 0 and len(puzzle.solution) > 1:
            tap(page, "Check")
            sees(page, "so far are right")
            expect(page.locator(".ruling")).not_to_contain_text("✗")
            page.reload()
            tap(page, "Hint")
            [step] = kibitz.check(puzzle.puzzle_id, [part], hints=1).steps
            expect(page.locator(".steps li")).to_contain_text([step.text.split()[-1]])
            expect(page.locator(".lit")).to_have_count(len(step.pieces))
            expect(page.locator(".lit-cell, .cell.named")).to_have_count(len(step.cells))
            photograph(page, kind)
    tap(page, "Check")
    sees(page, "✓ Solved!")
    expect(page.locator(".steps, .lit, .lit-cell, .named")).to_have_count(0)


def test_pencil_marks_ticks_and_a_wrong_entry_by_touch(page):
    puzzle = opened(page, kibitz.puzzle(puzzle_id=PENCIL))
    tap(page, "Got it")
    first, tiles = puzzle.steps[0], page.get_by_role("group", name="Tiles")
    its_tile = tiles.get_by_role("button", name=words(first.pieces[0]))
    tap(page, "Marks")
    for symbol in "YRPY":
        write(page, f"{symbol}@0,1")
    expect(point(page, "0,1")).to_have_accessible_name("Point 0,1: perhaps square or cross")
    tap(page, "Hint")
    sees(page, "The pencil marks at the top left of cell 0,1 leave out the right symbol")
    tap(page, "Erase", "Marks")
    expect(its_tile).to_have_attribute("aria-pressed", "false")
    for mark in first.enters:
        write(page, mark)
    expect(its_tile).to_have_attribute("aria-pressed", "true")
    write(page, other_symbol(first.enters[0]))
    expect(page.locator(".cell.clash").first).to_be_visible()
    tap(page, "Hint")
    expect(page.locator(".grid-point.named")).to_have_accessible_name(re.compile(f"Point {first.enters[0][2:]}"))
    photograph(page, "pencil-wrong")
    tap(page, "Undo")
    expect(page.locator(".cell.clash, .steps")).to_have_count(0)
    unused = tiles.get_by_role("button", name=words("BPRY"))
    press(page, unused)
    page.reload()
    expect(unused).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_the_pencil_puzzle_by_keyboard_alone(page):
    puzzle = opened(page, kibitz.puzzle(puzzle_id=PENCIL))
    page.keyboard.press("Shift+Digit2")
    expect(page.locator(".grid-point.chosen")).to_have_accessible_name(re.compile("perhaps square"))
    page.keyboard.press("Control+z")
    expect(page.locator(".grid-point.chosen")).to_have_accessible_name(re.compile("empty"))
    for index, mark in enumerate(puzzle.solution):
        x, y = map(int, mark[2:].split(","))
        for key in ["ArrowLeft", "ArrowUp"] * 4 + ["ArrowRight"] * x + ["ArrowDown"] * y:
            page.keyboard.press(key)
        expect(point(page, mark[2:])).to_be_focused()
        page.keyboard.press(mark[0].lower() if index % 2 else str(SYMBOLS.index(mark[0]) + 1))
    sees(page, "✓ Solved!")
    page.keyboard.press("Delete")
    sees(page, "Under way")


def test_a_verdict_belongs_to_the_attempt_that_was_checked_and_any_tile_can_be_taken_back(page):
    puzzle = opened(page, kibitz.puzzle("quartex-fill", "medium", seed=2))
    for placement in puzzle.solution:
        lay(page, placement)
    with held_back(page, "**/page/puzzle-verdict"):
        tap(page, "Check", "Take back the tile at column 0, row 0")
    expect(page.locator(".fresh circle")).to_have_count(len(puzzle.solution) - 1)
    expect(page.locator(".ruling")).to_have_count(0)
    assert stored(page, f"puzzle.{puzzle.puzzle_id}")["attempt"] == puzzle.solution[1:]


def test_the_puzzle_of_the_day_is_todays_and_yesterdays_keeps_its_progress(page):
    def pencil_day(start):
        days = (start + datetime.timedelta(days) for days in range(5))
        return next(day for day in days if kibitz.puzzle(day=str(day.date())).kind == "quartex-points")

    day = pencil_day(datetime.datetime(2027, 1, 4, 12))
    older, newer = (kibitz.puzzle(day=str(day.date() + datetime.timedelta(later))) for later in (0, 2))
    page.clock.set_system_time(day)
    page.goto("#/puzzles")
    tap(page, "Puzzle of the day")
    sees(page, f"Puzzle ID: {older.puzzle_id}")
    expect(point(page, older.solution[0][2:])).to_be_visible()
    page.clock.set_system_time(day + datetime.timedelta(hours=12, minutes=1))
    write(page, older.solution[0])
    page.clock.set_system_time(day + datetime.timedelta(1))
    write(page, older.solution[1])
    page.reload()
    sees(page, f"Puzzle ID: {older.puzzle_id}")
    page.clock.set_system_time(day + datetime.timedelta(2))
    page.goto("#/puzzles")
    sees(page, newer.task)
    tap(page, "Open")
    expect(point(page, older.solution[0][2:])).to_have_accessible_name(re.compile(SYMBOL_NAMES[older.solution[0][0]]))
    tap(page, "Puzzle of the day")
    sees(page, newer.task)


def test_the_newest_hint_is_seen_whole_with_the_tiles_and_can_be_hidden(page):
    puzzle = opened(page, kibitz.puzzle("quartex-points", "hard", seed=1))
    tap(page, "Got it")
    for step in puzzle.steps[:6]:
        tap(page, "Hint")
        expect(page.locator(".newest-step")).to_contain_text(step.text.split()[-1])
    sees(page, "5 earlier steps")
    for part in (".pencil-grid", ".newest-step"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    tiles, hint = (page.locator(part).bounding_box() for part in (".tile-list", ".puzzle-help"))
    assert tiles["y"] + tiles["height"] <= hint["y"]
    photograph(page, "pencil-hints")
    tap(page, "Hide the hint")
    expect(page.locator(".steps")).to_have_count(0)


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_a_typed_id_clears_the_last_error_and_hands_the_keys_to_the_grid(page):
    opened(page, kibitz.puzzle("domino-groups", "easy"))
    for typed, said in ((PENCIL[:-1] + "X", "This puzzle ID has a wrong"), (PENCIL, "Easy points puzzle")):
        page.get_by_label("Puzzle ID").fill(typed)
        page.keyboard.press("Enter")
        sees(page, said)
    expect(page.get_by_text("This puzzle ID has a wrong")).to_have_count(0)
    page.keyboard.press("4")
    expect(point(page, "2,0")).to_have_accessible_name("Point 2,0: cross")


def test_dominoes_with_no_number_in_common_cannot_be_grouped(page):
    opened(page, kibitz.puzzle(puzzle_id=catalogue.kinds()["domino-groups"].example))
    tap(page, "Got it", "1-1", "2-3")
    expect(control(page, "Group these")).to_be_disabled()


def test_making_a_book(page):
    page.goto("#/puzzles/print")
    page.get_by_label("Title").fill("角")
    tap(page, "Make the PDF")
    expect(page.get_by_text("cannot be printed")).to_be_in_viewport()
    page.get_by_label("Title").fill("Зима <b>")
    tap(page, "Domino", "3\N{MULTIPLICATION SIGN}3", "A5")
    how_many(page, 4)
    photograph(page, "print")
    with held_back(page, "**/page/book"):
        tap(page, "Make the PDF")
        sees(page, "Setting the pages")
        expect(page.locator(".meter rect")).to_have_attribute("width", "80%")
    sees(page, "Your book of 4 puzzles is ready")
    made = stored(page, "print-job")["made"]
    page.reload()
    with page.expect_download() as download:
        press(page, control(page, "Download the PDF"))
    text = "".join(sheet.extract_text() for sheet in PdfReader(download.value.path()).pages)
    assert "Зима <b>" in text
    assert [puzzle["puzzle_id"][:3] for puzzle in made] == ["Q1E", "D1E", "Q1M", "D1H"]
    assert re.findall(r"Rating (\d+) · (\S+)", text) == sorted((str(one["rating"]), one["puzzle_id"]) for one in made)
    assert page.evaluate("JSON.stringify(localStorage).length") < 2000
    tap(page, "Make another")
    page.reload()
    expect(control(page, "Make the PDF")).to_be_visible()


def test_the_servers_limits_hold_for_books(server, own_server):
    book = {"puzzle_ids": [PENCIL] * 61, "design": {}}
    assert httpx.post(f"{server[0]}/page/book", json=book).json()["error"]["field"] == "puzzle_ids"
    with own_server(max_seconds=0.05) as (address, _):
        stopped = httpx.post(f"{address}/page/book", json=book | {"puzzle_ids": [PENCIL] * 60}, timeout=60)
    assert "was stopped" in stopped.json()["error"]["message"]
