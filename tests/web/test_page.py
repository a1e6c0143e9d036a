import json
import os
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import kibitz
from kibitz.play.opponents import dealer
from kibitz.play.record import Record
from kibitz_models.quartex.board import read_placement
from kibitz_models.quartex.tiles import SYMBOL_NAMES, tile_of
from support import EXAMPLES, ROOT, example


def photograph(page, name):
    """With KIBITZ_SCREENSHOTS set to a folder, saves the screen at both widths, to look at."""
    if folder := os.environ.get("KIBITZ_SCREENSHOTS"):
        for width, height, scheme in ((1280, 800, "dark"), (390, 844, "light")):
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=f"{folder}/{name}-{width}.png")


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def sees(page, text):
    expect(page.locator("main, #problem").get_by_text(text).first).to_be_visible()


def pick(page, *names):
    for name in names:
        page.locator(f'dialog [data-piece="{name}"]').click()


def words(face):
    return ", ".join(SYMBOL_NAMES[symbol] for symbol in face)


def lay(page, move, first=False):
    """Two taps, or three for the first tile."""
    face, (x, y) = read_placement(move)
    tap(page, f"Lay a tile at column {x}, row {y}")
    if first:
        page.get_by_role("dialog", name="Which tile?").get_by_role("button", name=words(tile_of(face))).click()
    laid = page.get_by_role("img", name=f"column {x}, row {y}: {words(face)}")
    ways = page.get_by_role("dialog", name="Which way up")
    expect(laid.or_(ways)).to_be_visible()
    if ways.is_visible():
        ways.get_by_role("button", name=words(face)).click()
    expect(laid).to_be_visible()


def link_to(position):
    return f"/#/{position['game']}/follow?position={quote(json.dumps(position))}"


def stored(page, key):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", f"kibitz.{key}"))


def test_following_quartex(page, tmp_path):
    page.goto("/")
    photograph(page, "home")
    page.get_by_role("link", name="Quartex").first.click()
    tap(page, "2nd")
    photograph(page, "setup")
    tap(page, "Start")
    pick(page, "PPPP")
    expect(page.get_by_role("dialog", name="Tap your hand (5)")).to_be_visible()
    page.reload()
    tap(page, "With a circle")
    photograph(page, "picker")
    expect(page.locator('dialog [data-piece="RRRR"]')).to_have_count(0)
    pick(page, "BRYY", "YYYY", "BBRR", "BBBP", "PYPY")
    lay(page, "YRBP@0,0", first=True)
    sees(page, "Estimated")
    tap(page, "Play")
    pick(page, "RRRR")
    sees(page, "Enter the move of player 1")
    lay(page, "PPRY@0,-1")
    tap(page, "Undo")
    sees(page, "Enter the move of player 1")
    page.reload()
    expect(page.locator(".board [role=img]")).to_have_count(2)
    with page.expect_download() as download:
        tap(page, "Save record")
    assert [step.draws for step in Record.load(download.value.path()).deals[0].steps] == [[], [["RRRR"]]]


def test_a_linked_position_shows_hints_the_plan_and_unseen_tiles_and_can_be_moved(page):
    page.goto(link_to(example("table.json")))
    sees(page, "thinking")
    expect(page.locator(".status")).to_have_text("≈ Estimated")
    expect(page.locator(".marks .estimated")).to_have_count(1)
    sees(page, "36 unseen tiles, 31 in the bag")
    photograph(page, "quartex")
    tap(page, "Plan")
    sees(page, f"bring you to {kibitz.plan(example('table.json')).score} (proven best)")
    board = page.locator(".board > svg")
    boxes = [board.get_attribute("viewBox")]
    tap(page, "Zoom in")
    boxes.append(board.get_attribute("viewBox"))
    board.drag_to(board, source_position={"x": 30, "y": 30}, target_position={"x": 90, "y": 90})
    boxes.append(board.get_attribute("viewBox"))
    tap(page, "Fit")
    assert (len(set(boxes)), board.get_attribute("viewBox")) == (3, boxes[0])
    page.goto(link_to(example("endgame.json")))
    tap(page, "Replace it")
    sees(page, "✓ Proven")
    expect(page.locator(".marks .proven")).to_have_count(1)
    photograph(page, "endgame")
    tap(page, "Link")
    assert page.get_by_role("textbox", name="Link").input_value().count("position=") == 1


def test_a_move_by_keyboard_alone(page):
    page.goto(link_to(example("endgame.json")))
    sees(page, "✓ Proven")
    for _ in range(40):
        page.keyboard.press("Tab")
        if (page.evaluate("document.activeElement.getAttribute('aria-label')") or "").startswith("Lay a tile"):
            break
    page.keyboard.press("Enter")
    if page.get_by_role("dialog").is_visible():
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(page.get_by_role("status").last).to_contain_text("You: ")
    assert not re.search(r"- (button|img|link)\s*$", page.locator("main").aria_snapshot(), re.MULTILINE)


def test_scoring_domino_hands_onto_the_sheet(page):
    page.goto("/#/domino")
    for tile in ["1-2", "1-5", "1-6", "3-3", "3-4", "3-5", "2-4", "5-5"]:
        tap(page, tile)
    sees(page, "Best groups: 19 points")
    photograph(page, "domino")
    page.get_by_label("Name of player 1").fill("<img src=x>")
    page.keyboard.press("Tab")
    tap(page, "Add for <img src=x>")
    page.goto("/#/domino?hand=11-12")
    sees(page, "Best groups: 4 points")
    tap(page, "Add for <img src=x>")
    page.reload()
    expect(page.locator("tfoot td").first).to_have_text("23")


def test_domino_hints_for_the_draw_and_the_discard(page):
    page.goto(link_to(example("domino.json")))
    sees(page, "Raises the hand from -2 to 7")
    sees(page, "These unseen tiles add 9")
    photograph(page, "domino-follow")
    tap(page, "Play")
    sees(page, "Keeps the hand at 7")
    tap(page, "Discard 3|3")
    sees(page, "Enter the move of player 2")


def test_hirmu_odds_and_an_uploaded_deck(page):
    page.goto("/#/hirmu")
    for name in ("Gallimimus", "Diplodocus", "Stegosaurus"):
        tap(page, name)
    expect(page.locator(".creatures .creature")).to_have_count(3)
    sees(page, "takes this trick")
    photograph(page, "hirmu")
    hostile = (EXAMPLES / "my-cards.csv").read_bytes().replace(b"Rex", b"<script>alert(1)</script>")
    page.locator("input[type=file]").set_input_files({"name": "deck.txt", "mimeType": "text/plain", "buffer": hostile})
    sees(page, "divided by commas")
    tap(page, "One-card")
    tap(page, "<script>alert(1)</script>")
    sees(page, "Length 12 takes this trick 60% of the time")
    page.locator("input[type=file]").set_input_files(
        {"name": "bad.csv", "mimeType": "text/csv", "buffer": hostile.replace(b"8000", b"?")}
    )
    sees(page, "“bad.csv”, line 2, weight: '?' is not a number")


def test_names_that_look_like_seats_tiles_or_moves_stay_as_they_are(page):
    names = ["Seat 600", "YRBP", "A+B: C", "Seats 1 and 2"]
    deck = {
        "attributes": ["size"],
        "cards": [{"name": name, "values": {"size": 9 - n}} for n, name in enumerate(names)],
    }
    hands = [{"hand": ["Seat 600", "A+B: C"]}, {"hand": 2}]
    page.goto(link_to({"game": "hirmu", "mode": "multi-card", "to_move": 0, "deck": deck, "players": hands}))
    expect(page.locator(".hints .move", has_text="C")).to_have_text("Size: A+B: C")
    page.locator(".creatures").get_by_role("button", name="Seat 600").click()
    tap(page, "Size")
    tap(page, "1 card")
    expect(page.get_by_role("dialog", name="Tap what player 2 shows")).to_be_visible()
    pick(page, "YRBP")
    expect(page.locator(".log li")).to_have_text(
        [
            "Player 2: 1 card face down. Shown: player 1 Seat 600, player 2 YRBP. "
            "Player 1 takes the trick: Seat 600 beats YRBP on size, 9 to 8",
            "You: size:Seat 600",
        ]
    )


def test_a_refusal_names_its_place_and_counts_players_from_1(page):
    page.goto(link_to(example("hirmu.json") | {"to_move": 0}))
    expect(page.locator("#problem span")).to_have_text("The link, position.to_move: player 2 lays next.")
    page.goto(link_to(example("domino.json") | {"dead": ["2|6"]}))
    sees(page, "position.players[1].discard: 2|6 is already at dead[0], and the set has no more.")


def test_the_fifth_game_can_be_played(page):
    page.goto("/#/play")
    tap(page, "Higher")
    tap(page, "Start")
    for moves in (2, 4):
        page.get_by_role("button", name="Show").first.click()
        expect(page.locator(".log li")).to_have_count(moves)
    expect(page.locator(".log li").last).to_have_text(re.compile(r"You: shows \d\. Player 1 scores it"))
    expect(page.get_by_role("img", name="Your chance to win")).to_be_visible()


def test_what_the_released_page_saved_opens(page):
    saved = json.loads((ROOT / "tests" / "released" / "page-v1.json").read_text())
    page.goto("/")
    page.evaluate("saved => Object.entries(saved).forEach(([key, text]) => localStorage.setItem(key, text))", saved)
    for screen, texts in {
        "quartex": ["You: ", "Enter the move of player 1"],
        "domino": ["Best groups: 4 points", "Add for Ada"],
        "hirmu": ["Use the Kibitz deck", "takes this trick"],
        "jungle": ["Player 3 had no right to grab"],
        "play": ["Your cards"],
        "puzzles": ["Medium fill puzzle", "Only place", "still empty"],
    }.items():
        page.goto(f"/#/{screen}")
        for text in texts:
            sees(page, text)
    assert {key: stored(page, key.removeprefix("kibitz.")) for key in saved} == {
        k: json.loads(v) for k, v in saved.items()
    }


def test_the_referee_and_the_drill(page):
    page.goto("/#/jungle")
    for seat, colour, card in ((1, "Red", "7R"), (2, "Green", "7G"), (3, "Yellow", "8Y")):
        tap(page, f"Top card of player {seat}: none")
        page.get_by_role("dialog").get_by_role("button", name=colour, exact=True).click()
        pick(page, card)
    sees(page, "Players 1 and 2 may grab")
    tap(page, "Pot: more")
    page.get_by_role("group", name="Who holds the totem?").get_by_role("button", name="3").click()
    sees(page, "Player 3 had no right to grab")
    sees(page, "Player 3 picks up 4 cards")
    photograph(page, "referee")
    page.get_by_role("link", name="Drill").click()
    tap(page, "Start")
    for number in range(1, 11):
        sees(page, f"Pair {number} of 10")
        if number == 2:
            photograph(page, "drill")
        shapes = {image.get_attribute("alt").split(" ", 1)[1] for image in page.locator(".pair img").all()}
        tap(page, "Grab" if len(shapes) == 1 else "Leave it")
    sees(page, "100% right")


@pytest.mark.parametrize("game", ["quartex", "domino", "hirmu"])
def test_playing_the_engine_and_seeing_the_review(page, tmp_path, game):
    page.goto("/#/play")
    tap(page, game.capitalize())
    tap(page, "Beginner")
    tap(page, "Start")
    sees(page, "Your move")
    record = Record.from_json(stored(page, "play")["record"] | {"seed": 1, "deals": []})
    assert record.setup.level == "beginner"

    record.deal(dealer(record))
    while record.position.to_move is not None:
        record.play(record.game.moves(record.position)[0], dealer(record))
    for _ in range(3):
        record.undo(0)
    record.save(tmp_path / "late.json")
    tap(page, "New game")
    page.locator("input[type=file]").set_input_files(tmp_path / "late.json")
    sees(page, "Last moves")
    tap(page, "Hints")
    play = page.get_by_role("button", name="Play", exact=True)
    review = page.get_by_role("heading", name="Review")
    expect(play).to_be_visible()
    photograph(page, f"play-{game}")
    while not review.is_visible():
        with page.expect_response("**/page/game"):
            play.click()
        expect(page.locator(".turn")).not_to_contain_text("thinking")
        page.wait_for_timeout(300)
        expect(play.or_(review)).to_be_visible()
    expect(page.get_by_role("img", name="Your chance to win")).to_be_visible()
    photograph(page, f"review-{game}")
    assert Record.from_json(stored(page, "play")["record"]).position.to_move is None


def test_laying_hirmu_cards_by_hand(page):
    page.goto(link_to(example("hirmu.json")))
    for name in ("Allosaurus", "Diplodocus"):
        page.locator(".creatures").get_by_role("button", name=name).click()
    sees(page, "cannot be laid together")
    page.locator(".creatures").get_by_role("button", name="Diplodocus").click()
    tap(page, "Lay")
    expect(page.get_by_role("dialog", name="Tap what player 1 shows (2)")).to_be_visible()


@pytest.mark.parametrize("kind", ["quartex-fill", "quartex-plan", "quartex-endgame", "domino-groups"])
def test_solving_a_puzzle(page, kind):
    puzzle = kibitz.puzzle(kind, "medium", seed=2)
    page.goto(f"/#/puzzles?id={puzzle.puzzle_id}")
    sees(page, puzzle.task)
    tap(page, "Hint")
    sees(page, puzzle.steps[0].deduction.capitalize())
    for index, part in enumerate(puzzle.solution):
        if kind == "domino-groups":
            for tile in part.split():
                tap(page, tile.replace("|", "-"))
            tap(page, "Group these")
        else:
            lay(page, part)
        if index == 0 and len(puzzle.solution) > 1:
            tap(page, "Check")
            sees(page, "✗")
            photograph(page, kind)
            page.reload()
    tap(page, "Check")
    sees(page, "✓ Solved!")


def test_the_puzzle_of_the_day_and_the_api_docs(page):
    page.goto("/#/puzzles")
    sees(page, "The rules")
    assert stored(page, "puzzles")["puzzle"]["puzzle_id"] == kibitz.puzzle(day="today").puzzle_id
    page.goto("/docs")
    page.get_by_text("POST /api/score").click()
    tap(page, "Send")
    expect(page.locator("pre").first).to_contain_text('"score": 19')
    photograph(page, "docs")
