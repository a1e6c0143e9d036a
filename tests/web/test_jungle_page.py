"""The Jungle Speed referee and drill."""

import pytest
from playwright.sync_api import expect

from kibitz_models.jungle_speed.cards import COLOUR_NAMES
from web.fingers import control, photograph, pick, press, sees, stored, tap
from web.hosts import on_both_hosts

HOLDER, ARROW = "Who holds the totem?", "Arrow in force"
SHOW_DRILL = {
    "the browser's tab": """isShown => {
      if (isShown) delete document.hidden;
      else Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""",
    "the page's tab": """isShown => new Promise((resume) => {
      addEventListener("hashchange", () => resume(), { once: true });
      location.hash = isShown ? "#/jungle/drill" : "#/jungle";
    })""",
}


def set_top(page, seat, card):
    press(page, page.get_by_role("button", name=f"Top card of player {seat}:"))
    if card[-1] in COLOUR_NAMES:
        page.get_by_role("dialog").get_by_role("button", name=COLOUR_NAMES[card[-1]].capitalize(), exact=True).click()
    pick(page, card)


def lay_out(page, *cards):
    for seat, card in enumerate(cards, 1):
        set_top(page, seat, card)


def choose(page, question, answer):
    press(page, page.get_by_role("group", name=question).get_by_role("button", name=answer, exact=True))


def rules(page, *texts):
    """The ruling card says all this, in sight."""
    for text in texts:
        expect(page.locator(".dispute-ruling .stack:not(.stale)").get_by_text(text)).to_be_in_viewport(ratio=1)


def answer_pair(page, number, rightly=True):
    sees(page, f"Pair {number} of 10")
    shapes = {image.get_attribute("alt").split(" ", 1)[1] for image in page.locator(".pair img").all()}
    tap(page, "Grab" if (len(shapes) == 1) == rightly else "Leave it")


def test_the_ruling_follows_an_arrow_stays_in_sight_and_names_a_fault_in_plain_words(page):
    page.goto("#/jungle")
    set_top(page, 1, "7R")
    set_top(page, 2, "8R")
    sees(page, "Nobody may grab")
    set_top(page, 3, "colour")
    sees(page, "Players 1 and 2 may grab")
    set_top(page, 3, "inward")
    sees(page, "Players 1, 2 and 3 may grab")
    set_top(page, 3, "7R")
    expect(page.locator(".ruling")).to_contain_text("Player 3's top card: the red ")
    expect(page.locator(".ruling")).to_contain_text("is already player 1's top card")
    expect(page.locator(".ruling")).to_be_in_viewport(ratio=1)


@on_both_hosts
def test_the_referee_and_the_drill(page):
    page.goto("#/jungle")
    for seat, colour, card in ((1, "Red", "7R"), (2, "Green", "7G"), (3, "Yellow", "8Y")):
        tap(page, f"Top card of player {seat}: none")
        tap(page, colour)
        pick(page, card)
    sees(page, "Players 1 and 2 may grab")
    tap(page, "Pot: more")
    page.get_by_role("group", name="Who holds the totem?").get_by_role("button", name="3").click()
    sees(page, "Player 3 had no right to grab")
    sees(page, "Player 3 picks up 4 cards")
    photograph(page, "referee")
    tap(page, "Asmodee 2010")
    page.get_by_role("button", name="Top card of player 3").click()
    pick(page, "inward")
    page.get_by_role("group", name="Who holds the totem?").get_by_role("button", name="1").click()
    sees(page, "Player 1 wins the duel against player 2")
    tap(page, "The inward arrow")
    sees(page, "player 1 wins the race")
    tap(page, "Last card")
    sees(page, "Player 3 picks up 4 cards")
    photograph(page, "referee-by-the-book")
    tap(page, "Spanish rule book")
    sees(page, "Player 1 wins the duel against player 2")
    page.get_by_role("link", name="Drill").click()
    tap(page, "Start")
    for number in range(1, 11):
        answer_pair(page, number)
    sees(page, "100% right")
    photograph(page, "drill")


@pytest.mark.parametrize("is_covered", [False, True])
def test_a_colour_arrow_does_not_outlast_its_dispute(page, is_covered):
    page.goto("#/jungle")
    lay_out(page, "7R", "10R", "1G" if is_covered else "colour")
    if is_covered:
        choose(page, ARROW, "Colour")
    choose(page, HOLDER, "1")
    page.evaluate("scrollTo(0, 0)")
    rules(page, "Player 1 wins the duel against player 2", "A colour arrow is in force: colours are matched")
    lay_out(page, "4R", "4G", "13Y")
    rules(page, "Players 1 and 2 may grab, in a duel", "No arrow is in force")
    choose(page, HOLDER, "2")
    rules(page, "Player 2 wins the duel against player 1")


def test_a_covered_colour_arrow_can_be_entered_before_the_cards(page):
    page.goto("#/jungle")
    choose(page, ARROW, "Colour")
    lay_out(page, "7R", "7G", "1R")
    rules(page, "Players 1 and 3 may grab, in a duel", "colours are matched")


@pytest.mark.parametrize(("first", "last"), [("inward", "inward"), ("colour", "outward")])
def test_an_arrow_that_leaves_the_table_gives_way_to_one_on_show(page, first, last):
    page.goto("#/jungle")
    lay_out(page, first, "7G", last)
    set_top(page, 1, "4R")
    rules(page, f"{last} arrow is in force")
    set_top(page, 1, first)
    rules(page, f"{first} arrow is in force")
    set_top(page, 1, "4R")
    rules(page, f"{last} arrow is in force")
    tap(page, "Players: fewer")
    rules(page, "Nobody may grab", "No arrow is in force")


def test_a_drop_a_choice_and_a_last_card_do_not_reach_the_next_dispute(page):
    page.goto("#/jungle")
    rules(page, "Rules: Spanish rule book")
    tap(page, "Asmodee 2010")
    lay_out(page, "7R", "7G", "inward")
    tap(page, "Last card")
    choose(page, HOLDER, "1")
    tap(page, "The inward arrow")
    rules(page, "whose last card is the inward arrow", "Rules: Asmodee 2010")
    tap(page, "Yes")
    rules(page, "Player 1 dropped the totem")
    lay_out(page, "4R", "4G", "inward")
    rules(page, "Players 1, 2 and 3 may grab")
    choose(page, HOLDER, "1")
    rules(page, "Player 1 wins the duel against player 2")
    tap(page, "The inward arrow")
    rules(page, "player 1 wins the race")


def test_a_new_dispute_keeps_only_the_players_and_the_rules(page):
    page.goto("#/jungle")
    tap(page, "Players: more", "Asmodee 2010", "Pot: more")
    lay_out(page, "7R", "colour")
    choose(page, HOLDER, "1")
    tap(page, "Yes")
    rules(page, "Player 1 dropped the totem", "The pot has 1 card.")
    tap(page, "New dispute")
    rules(page, "Nobody may grab", "No arrow is in force. Rules: Asmodee 2010")
    expect(page.get_by_text("Tap to set")).to_have_count(4)
    expect(control(page, "Top card of player 1: none")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("away", SHOW_DRILL)
def test_the_drills_clock_stops_while_it_is_out_of_sight(page, away):
    show = SHOW_DRILL[away]
    page.goto("#/jungle/drill")
    tap(page, "Start")
    sees(page, "Pair 1 of 10")
    with page.expect_request_finished():  # The next pair arrives while the drill is away.
        control(page, "Grab").evaluate(f"grab => {{ grab.click(); return ({show})(false); }}")
    page.evaluate(show, True)
    tap(page, "Go on")
    sees(page, "Pair 2 of 10")
    page.evaluate(show, False)
    page.evaluate("() => { const now = performance.now.bind(performance); performance.now = () => now() + 3600_000; }")
    page.evaluate(show, True)
    tap(page, "Go on")
    answer_pair(page, 2)
    assert [result["ms"] < 60_000 for result in stored(page, "drill")["results"]] == [True, True]


def test_the_drills_last_answer_is_judged(page):
    page.goto("#/jungle/drill")
    results = [{"right": True, "ms": 500}] * 9
    page.evaluate("results => localStorage.setItem('kibitz.drill', JSON.stringify({ results }))", results)
    page.reload()
    tap(page, "Go on")
    answer_pair(page, 10, rightly=False)
    sees(page, "90% right, typically in 500 ms")
    sees(page, "✗ They were")
    tap(page, "Start")
    sees(page, "Pair 1 of 10")
    expect(page.get_by_text("✗ They were")).to_have_count(0)
