"""Typing in the domino score sheet."""

from playwright.sync_api import expect

from web.fingers import control, sees, stored, tap


def cell(page, game, player=1):
    return page.get_by_label(f"Score of Player {player} in game {game}")


def type_in(page, game, keys):
    cell(page, game).select_text()
    cell(page, game).press_sequentially(keys)


def test_a_score_is_kept_as_it_is_typed_and_undone_as_one_step(page):
    page.goto("#/domino")
    type_in(page, 1, "125")
    type_in(page, 2, "-06")
    expect(cell(page, 2)).to_have_value("-06")
    page.reload()
    expect(page.locator(".total").first).to_have_text("119")
    type_in(page, 1, "37")
    control(page, "Undo").dispatch_event("click")  # As in Safari, where a tap leaves the focus in the cell.
    expect(cell(page, 1)).to_have_value("125")
    for total in ("125", "0"):
        tap(page, "Undo")
        expect(page.locator(".total").first).to_have_text(total)
    expect(control(page, "Undo")).to_be_disabled()


def test_what_only_began_as_a_score_leaves_the_cell_as_it_was(page):
    page.goto("#/domino")
    type_in(page, 1, "15")
    page.keyboard.press("Enter")
    for keys in ("12x", "12345", "-"):
        type_in(page, 1, keys)
        page.keyboard.press("Tab")
        sees(page, f"“{keys}” is not a score")
        expect(cell(page, 1)).to_have_value("15")
    assert stored(page, "domino")["earlier"] == [[[], [], [], []]]


def test_a_cell_stays_while_it_is_emptied(page):
    page.goto("#/domino")
    for game in (1, 2, 3):
        type_in(page, game, str(game))
    cell(page, 2).clear()
    cell(page, 3).clear()
    page.keyboard.type("9")
    assert stored(page, "domino")["scores"][0] == [1, None, 9]


def test_add_fills_a_cleared_cell_and_brings_it_into_sight(page):
    page.set_viewport_size({"width": 360, "height": 560})
    page.goto("#/domino?hand=11-12")
    for game in (1, 2, 3):
        type_in(page, game, str(game * 10))
    cell(page, 2).clear()
    page.evaluate("scrollTo(0, 0)")
    control(page, "Add for Player 1").dispatch_event("click")  # Without scrolling to it.
    expect(cell(page, 2)).to_have_value("4")
    expect(cell(page, 2)).to_be_in_viewport(ratio=1)
    assert stored(page, "domino")["scores"][0] == [10, 4, 30]
    page.goto("#/jungle")
    sees(page, "Top cards")
    page.goto("#/domino")
    sees(page, "Score sheet")
    assert page.evaluate("scrollY") == 0
