"""The page's screens other than the study board."""

import json

from playwright.sync_api import expect

from kibitz.api.requests import commands
from support import EXAMPLES, ROOT
from web.fingers import double_tap, held_back, photograph, press, sees, stored, tap
from web.hosts import on_both_hosts


@on_both_hosts
def test_scoring_domino_hands_onto_the_sheet(page):
    page.goto("#/domino")
    for tile in ["1-2", "1-5", "1-6", "3-3", "3-4", "3-5", "2-4", "5-5"]:
        tap(page, tile)
    sees(page, "Best groups: 19 points")
    photograph(page, "domino")
    page.get_by_label("Name of player 1").fill("<img src=x>")
    page.keyboard.press("Tab")
    tap(page, "Add for <img src=x>")
    expect(page.locator(".total").first).to_have_text("19")
    page.goto("#/domino?hand=11-12")
    sees(page, "Best groups: 4 points")
    tap(page, "Add for <img src=x>")
    sees(page, "They appear here")
    page.reload()
    expect(page.locator(".total").first).to_have_text("23")


def test_a_hand_is_added_with_its_own_score_however_slow_the_server_and_a_cell_can_be_mended(page):
    page.goto("#/domino?hand=11-12")
    sees(page, "Best groups: 4 points")
    with held_back(page, "**/page/groups"):
        tap(page, "1-3")
        double_tap(page, page.get_by_role("button", name="Add for Player 1"))
    expect(page.locator(".total")).to_have_text(["12", "0"])
    other = page.context.new_page()
    other.goto("#/domino")
    for tab, seat, typed in ((other, 2, "-6"), (page, 1, "15"), (page, 1, "lots")):
        tab.get_by_label(f"Score of Player {seat} in game 1").fill(typed)
        tab.keyboard.press("Enter")
        expect(page.locator(".total").last).to_have_text("\N{MINUS SIGN}6")
    sees(page, "“lots” is not a score")
    expect(other.locator(".total").first).to_have_text("15")
    assert stored(page, "domino")["scores"] == [[15], [-6], [], []]


@on_both_hosts
def test_hirmu_odds_and_an_uploaded_deck(page):
    page.goto("#/hirmu")
    for name in ("Gallimimus", "Diplodocus", "Stegosaurus"):
        tap(page, name)
    expect(page.locator(".creatures .creature")).to_have_count(3)
    expect(page.locator(".hints .why")).to_be_visible()
    photograph(page, "hirmu")
    hostile = (EXAMPLES / "my-cards.csv").read_bytes().replace(b"Rex", b"<script>alert(1)</script>")
    page.locator("input[type=file]").set_input_files({"name": "deck.txt", "mimeType": "text/plain", "buffer": hostile})
    tap(page, "Use this deck")
    sees(page, "Your own deck: 6 cards")
    tap(page, "One-card")
    tap(page, "<script>alert(1)</script>")
    expect(page.locator(".creatures .creature")).to_have_count(1)
    tap(page, "Figures")
    expect(page.get_by_role("dialog")).to_contain_text("Takes the trick", ignore_case=True)
    tap(page, "Close")
    upload(page, b"no table here")
    sees(page, "“deck.csv”: holds no cards")


def upload(page, content):
    page.locator("input[type=file]").first.set_input_files(
        {"name": "deck.csv", "mimeType": "text/csv", "buffer": content}
    )


def test_a_tap_in_the_preview_changes_a_columns_role(page):
    def give(heading, role):
        page.locator(".deck-column", has_text=heading).click()
        page.locator(".deck-columns .compact").get_by_role("button", name=role).click()

    page.goto("#/hirmu/new")
    sees(page, "The Kibitz deck: 39 cards")
    upload(page, b"code;name;size;pace;cost\nA1;Rex;1.125;slow;5\nA2;Tiny;2.250;fast;3\nB1;Odd;?;fast;4\n")
    preview = page.get_by_role("dialog")
    expect(preview).to_contain_text("could be read in two ways")
    expect(preview.get_by_role("button", name="Use this deck")).to_be_disabled()
    photograph(page, "deck-question")
    tap(page, "Read it as 1125")
    expect(preview).to_contain_text("'Odd' has '?', which is not a number")
    expect(preview).not_to_contain_text("--")
    give("cost", "Lowest wins")
    expect(preview).to_contain_text("cost (lowest wins)")
    give("pace", "Highest wins")
    photograph(page, "deck-preview")
    tap(page, "slow")
    tap(page, "fast")
    expect(preview).to_contain_text("Attributes: size, pace, cost")
    sees(page, "The Kibitz deck: 39 cards")
    tap(page, "Use this deck")
    sees(page, "Your own deck: 2 cards")
    deck = stored(page, "hirmu")["upload"]["deck"]
    assert deck["cards"][0] == {"name": "Rex", "clan": "A", "values": {"size": 1125, "pace": 1, "cost": 5}}
    assert deck["lowest_wins"] == ["cost"]


def test_the_preview_asks_which_way_the_cards_run_and_offers_other_letters(page):
    decks, preview = ROOT / "tests" / "cases" / "decks", page.get_by_role("dialog")
    page.goto("#/hirmu/new")
    sees(page, "The Kibitz deck: 39 cards")
    upload(page, (decks / "across-plain.csv").read_bytes())
    tap(page, "Read each row as a card")
    expect(preview).to_contain_text("4 cards")
    tap(page, "Undo my choices")
    expect(preview.get_by_role("button", name="Use this deck")).to_be_disabled()
    photograph(page, "deck-across")
    tap(page, "Read each column as a card")
    expect(preview).to_contain_text("6 cards")
    tap(page, "Use this deck")
    sees(page, "Your own deck: 6 cards")
    upload(page, (decks / "polish-windows-1250.csv").read_bytes())
    expect(preview).to_contain_text("Żółw")
    photograph(page, "deck-letters")
    tap(page, "Western")
    expect(preview).to_contain_text("line 7: the byte 0x8f is not windows-1252 text")
    tap(page, "Cyrillic")
    expect(preview).to_contain_text("Їуіw")  # noqa: RUF001


def test_a_contradiction_opens_with_a_warning_and_a_name_cannot_turn_its_line(page):
    page.goto("#/quartex/new")
    position = {"game": "quartex", "to_move": 0, "players": [{"hand": ["YRBP"]}, {"hand": 5, "out": True}]}
    upload(page, json.dumps(position).encode())
    sees(page, "the board is empty, and any tile can start it")
    page.goto("#/hirmu/new")
    sees(page, "The Kibitz deck: 39 cards")
    upload(page, "name,size\nR\u202eex,9\nAllo,4\n".encode())
    sees(page, "Rex · Allo")


def test_what_the_released_page_saved_opens(page):
    saved = json.loads((ROOT / "tests" / "released" / "page-v1.json").read_text())
    page.goto("./")
    sees(page, "Pick yours")
    page.evaluate("saved => Object.entries(saved).forEach(([key, text]) => localStorage.setItem(key, text))", saved)
    page.reload()
    for screen, texts in {
        "quartex": ["You laid", "Enter the move of player 1"],
        "domino": ["Best groups: 4 points", "Add for Ada"],
        "hirmu": ["Use the Kibitz deck", "to win"],
        "jungle": ["Player 3 had no right to grab"],
        "play": ["Your cards"],
        "library": ["Quartex · 2 players · 2 moves", "Hirmu clan · 2 players"],
        "puzzles": ["Medium fill puzzle", "1 earlier step", "fits cell 0,1", "still empty"],
    }.items():
        page.goto(f"#/{screen}")
        for text in texts:
            sees(page, text)
    assert {key: stored(page, key.removeprefix("kibitz.")) for key in saved} == {
        k: json.loads(v) for k, v in saved.items()
    }
    page.goto("#/library")
    tap(page, "Delete")
    tap(page, "Delete it")
    page.reload()
    expect(page.locator(".library li")).to_have_count(1)


@on_both_hosts
def test_the_released_library_opens_with_its_side_line_deck_and_puzzle(page):
    saved = json.loads((ROOT / "tests" / "released" / "page-library-v1.json").read_text())
    page.goto("./")
    page.evaluate("saved => Object.entries(saved).forEach(([key, text]) => localStorage.setItem(key, text))", saved)
    games = {game["name"]: game["id"] for game in map(json.loads, saved.values()) if "nodes" in game}
    for address, texts in {
        "library": ["Hirmu clan · 2 players · 4 moves", "Quartex · 2 players", "Domino rummy · 2 players · 6 moves"],
        f"game/{games['Sunday']}": ["Enter the move of player 2"],
        f"game/{games['Quartex at the table']}": ["Side line"],
        f"game/{games['Dinosaurs']}": ["Rex+Raptor beats Sail Back on speed", "0 moves marked"],
        "puzzles?id=Q1E-JAFHTPKWM8E19": ["So its bottom left is a star"],
    }.items():
        page.goto(f"#/{address}")
        for text in texts:
            sees(page, text)
    expect(page.get_by_role("button", name="Point 3,2: square")).to_be_visible()


def test_a_deal_that_the_released_page_was_asking_for_goes_on_beside_the_game_before_it(page):
    saved = json.loads(json.loads((ROOT / "tests" / "released" / "page-v1.json").read_text())["kibitz.follow.quartex"])
    saved["pending"] = {"record": {"game": "quartex", "players": 3, "companion": True}, "draws": [["PPPP"]]}
    page.goto("./")
    page.evaluate("text => localStorage.setItem('kibitz.follow.quartex', text)", json.dumps(saved))
    page.reload()
    page.goto("#/library")
    expect(page.locator(".library li")).to_have_count(2)
    press(page, page.locator(".library li", has_text="3 players").get_by_role("link", name="Open"))
    expect(page.get_by_role("dialog", name="Tap your hand")).to_be_visible()


def test_every_request_can_be_tried_from_its_example_and_an_answer_leaves_with_its_request(page):
    page.goto("/docs")
    requests = page.locator("details.card")
    expect(requests).to_have_count(sum(map(len, commands().values())))
    for request in requests.all():
        request.locator("summary").first.click()
        press(page, request.get_by_role("button", name="Send"))
        expect(request.get_by_role("status")).to_contain_text("200, in")
    expect(requests.first.locator(".answer")).to_contain_text('"score": 19')
    requests.first.scroll_into_view_if_needed()
    photograph(page, "docs")
    requests.first.get_by_role("textbox").fill('{"hand": "9|9"}')
    expect(requests.first.locator(".answer")).to_have_count(0)
    press(page, requests.first.get_by_role("button", name="Send"))
    expect(requests.first.get_by_role("status")).to_contain_text("400, in")
