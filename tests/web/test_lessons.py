"""How to play: its offers, its screens, and what can be tried in them."""

import re

import pytest
from playwright.sync_api import expect

from support import example
from web.fingers import control, held_back, laid, link_to, photograph, press, sees, stored, tap, tap_placement, words
from web.hosts import on_site

GAMES = ["quartex", "domino", "hirmu", "jungle-speed"]
SMALL_PHONE = {"width": 360, "height": 640}
FITS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const bottom = document.querySelector(".lesson").getBoundingClientRect().bottom;
  const tabs = document.querySelector("nav").getBoundingClientRect().top;
  return scrollWidth <= innerWidth && scrollHeight <= innerHeight && bottom <= tabs;
}"""


def link(page, name):
    return page.locator("main").get_by_role("link", name=name, exact=True)


def is_on(page, number):
    expect(page.locator(".lesson-steps .note")).to_have_text(re.compile(rf"^{number} of [5-8]$"))


def is_told(page, text):
    expect(page.locator(".outcome")).to_contain_text(text)
    assert page.evaluate(FITS)


def is_above_the_tabs(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] + box["height"] <= page.locator("nav").bounding_box()["y"]


def open_small(page, address):
    page.set_viewport_size(SMALL_PHONE)
    page.goto(f"#/learn/{address}")


@pytest.mark.parametrize("game", GAMES)
def test_each_screen_has_a_picture_fits_a_small_phone_and_the_last_leads_to_a_game(page, game):
    open_small(page, game)
    count = int(page.locator(".lesson-steps .note").inner_text().split()[-1])
    for number in range(1, count + 1):
        is_on(page, number)
        expect(page.locator(".figure :is(svg, img, .sample-hint)").first).to_be_visible()
        expect(page.get_by_text("The cards turn over")).to_have_count(0)
        assert page.evaluate(FITS), number
        assert not re.search("undefined|null|NaN|false", page.locator(".lesson").inner_text())
        photograph(page, f"learn-{game}-{number}")
        page.keyboard.press("ArrowRight")
    is_on(page, count)
    if game == "jungle-speed":
        tap(page, "Try the drill")
        expect(page).to_have_url(re.compile("#/jungle/drill$"))
    else:
        tap(page, "Try a game")
        for name in (game.capitalize(), "Beginner"):
            expect(control(page, name)).to_have_attribute("aria-pressed", "true")


def test_a_newcomer_lays_a_tile_and_earns_a_chip_with_no_engine(page):
    with held_back(page, re.compile("/(page|api)/")):
        open_small(page, "quartex/2")
        tap(page, words("BPPY"))
        is_told(page, "your yellow circle touches a red square")
        expect(page.locator(".clash")).to_have_count(1)
        tap(page, words("BYBR"))
        is_told(page, "It fits!")
        tap(page, "Next")
        for _ in range(4):
            control(page, "Turn ↻").click()
            is_told(page, "It does not fit")
        tap(page, "Flip ⇆", "Turn ↻")
        is_told(page, "It fits!")
        tap(page, "Next")
        tap_placement(page, "RYPB@-1,0")
        is_told(page, "finishes no shape")
        tap(page, "Take it back")
        tap_placement(page, "RBRY@1,1")
        expect(laid(page, "RBRY@1,1")).to_be_visible()
        is_told(page, "earns a red chip")
        tap(page, "Next")
        sees(page, "7 = 21")
        tap(page, "Take a red chip")
        is_told(page, "worth only 6")
        sees(page, "6 = 18")
        for _ in range(4):
            control(page, "Take a red chip").click()
        is_told(page, "your own score go down")
        expect(control(page, "Take a red chip")).to_be_disabled()


def test_the_other_lessons_judge_what_is_tried(page):
    for address, tries in {
        "domino/4": [("With the 2s", "✗ That makes 24"), ("With the 5s", "✓ Yes, that makes 28")],
        "domino/6": [("5-5", "from 11 down to 3"), ("0-2", "from 11 up to 12")],
        "hirmu/2": [("Length", "Their 9 beats your 6"), ("Speed", "Your 55 beats their 25")],
        "jungle-speed/4": [("Grab", "✗ They only look alike"), ("Another pair", ""), ("Grab", "✓ Yes!")],
    }.items():
        open_small(page, address)
        for name, told in tries:
            tap(page, name)
            is_told(page, told)


def test_with_large_text_a_screen_opens_at_its_top_and_a_result_comes_into_sight(page):
    open_small(page, "quartex/2")
    is_on(page, 2)
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    page.keyboard.press("ArrowRight")
    is_on(page, 3)
    assert page.evaluate("scrollY") == 0
    assert not is_above_the_tabs(page, ".outcome")
    tap(page, "Flip ⇆")
    assert is_above_the_tabs(page, ".outcome")


def test_a_lesson_is_offered_until_it_is_opened_or_declined_and_then_is_a_link(page):
    page.goto("#/domino")
    sees(page, "New to Domino rummy?")
    tap(page, "No, thanks")
    page.reload()
    expect(link(page, "How to play")).to_have_attribute("href", "#/learn/domino")
    expect(page.get_by_text("New to")).to_have_count(0)
    page.goto("#/play")
    sees(page, "New to Quartex?")
    place = control(page, "Domino").bounding_box()
    tap(page, "Domino")
    expect(link(page, "How to play")).to_have_attribute("href", "#/learn/domino")
    assert control(page, "Domino").bounding_box()["y"] == place["y"]
    tap(page, "Hirmu")
    sees(page, "New to Hirmu?")
    press(page, link(page, "How to play"))
    press(page, link(page, "Close"))
    expect(link(page, "How to play")).to_have_attribute("href", "#/learn/hirmu")
    expect(page.get_by_text("New to")).to_have_count(0)
    assert stored(page, "setup.play")["game"] == "hirmu"
    page.goto("#/jungle/drill")
    sees(page, "New to Jungle Speed?")
    page.goto(link_to(example("table.json")))
    expect(control(page, "Hints")).to_be_visible()
    expect(page.get_by_text("New to")).to_have_count(0)
    page.goto("#/")
    links = page.locator('main a[href^="#/learn/"]')
    expect(links).to_have_count(len(GAMES))
    assert {one.get_attribute("href") for one in links.all()} == {f"#/learn/{game}" for game in GAMES}


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_the_way_out_leads_back_from_any_screen_and_the_keys_turn_them(page):
    page.goto("#/domino/follow")
    press(page, link(page, "How to play"))
    control(page, "Next").focus()
    for key, number in (("Enter", 2), ("Enter", 3), ("ArrowRight", 4), ("ArrowLeft", 3), ("Shift+ArrowLeft", 3)):
        page.keyboard.press(key)
        is_on(page, number)
    page.reload()
    is_on(page, 3)
    tap(page, "Back")
    expect(page).to_have_url(re.compile("#/learn/domino/2$"))
    expect(link(page, "Close")).to_have_attribute("href", "#/domino/follow")
    page.go_back()
    expect(page).to_have_url(re.compile("#/domino/follow$"))


def test_an_address_that_names_no_screen_or_no_game(page):
    page.goto("#/learn/hirmu/99")
    is_on(page, 1)
    expect(link(page, "Close")).to_have_attribute("href", "#/")
    page.goto("#/learn/chess")
    sees(page, "No such lesson")


@on_site
def test_on_the_site_a_lesson_needs_no_engine(page, site):
    site.cuts = "runtime"
    open_small(page, "quartex/2")
    sees(page, "download was cut short")
    press(page, page.locator("#problem").get_by_role("button", name="Close"))
    tap(page, words("BYBR"))
    is_told(page, "It fits!")
    page.goto("#/learn/jungle-speed/2")
    sees(page, "The cards turn over when Kibitz is ready")
    assert page.evaluate(FITS)
