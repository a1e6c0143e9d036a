"""A Hirmu deck of one's own: typing it in, keeping it, and the options that go with it."""

import io
import json

import openpyxl
import pytest
from playwright.sync_api import expect

import kibitz
from support import ROOT
from web.fingers import control, held_back, open_record, photograph, press, sees, stored, tap
from web.hosts import on_both_hosts

LARGE_TEXT = "document.documentElement.style.fontSize = '150%'"
BROKEN_WORDS = """(within) => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), broken = [];
  for (let text; (text = texts.nextNode()); )
    for (const word of text.parentElement.closest(within) ? text.data.matchAll(/[\\p{L}\\d\\u202f]+/gu) : []) {
      const range = new Range(), card = text.parentElement.closest(".creature");
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const isCut = card && range.getBoundingClientRect().right > card.getBoundingClientRect().right;
      const lines = new Set([...range.getClientRects()].map(({ top }) => top));
      if (lines.size > 1 || isCut) broken.push(word[0]);
    }
  return broken;
}"""


def field(page, label):
    return page.locator(".typed-field").get_by_role("textbox", name=label, exact=True)


def enter(page, *texts):
    for text in texts:
        page.keyboard.type(text)
        page.keyboard.press("Enter")


def begin(page, *texts):
    page.goto("#/hirmu/deck")
    field(page, "Name").click()
    enter(page, *texts)


def follow(page, link):
    press(page, page.locator("main").get_by_role("link", name=link, exact=True))


def upload(page, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.locator("input[type=file]").first.set_input_files(
        {"name": "deck", "mimeType": "text/plain", "buffer": content}
    )


def use(page, deck, address="#/hirmu"):
    page.goto(address)
    upload(page, deck)
    tap(page, "Use this deck")
    sees(page, f"Your own deck: {len(deck['cards'])} cards")


def deck_of(count, **more):
    cards = [{"name": f"c{n}", "clan": f"k{n % 3}", "values": {"size": n}, **more} for n in range(count)]
    return {"attributes": ["size"], "cards": cards}


def downloaded(page, *taps):
    with page.expect_download() as download:
        tap(page, *taps)
    return download.value.path()


def open_card(page, number):
    press(page, page.locator(".typed-cards button").nth(number - 1))


def games(page):
    saved = page.evaluate("({ ...localStorage })")
    return [json.loads(text) for key, text in saved.items() if key.startswith("kibitz.game.")]


REX = ("Rex", "red", "12,5", "7 000", "27")
ANT = ("Ant", "", "1", "2", "3")


@on_both_hosts
def test_a_deck_is_typed_in_and_gives_a_hint_and_a_file_that_reads_back_equal(page):
    page.goto("#/hirmu")
    follow(page, "Type in your own deck")
    field(page, "Name").click()
    enter(page, *REX)
    page.keyboard.type("<b>Raptor")
    tap(page, "red")
    expect(field(page, "Length")).to_be_focused()
    expect(field(page, "Length")).to_have_attribute("inputmode", "decimal")
    enter(page, "1.8", "15", "40", *ANT)
    page.keyboard.type("Comet")
    tap(page, "Special", "Next card")
    sees(page, "Your own deck: 4 cards")
    file = downloaded(page, "Export")
    deck = json.loads(file.read_text())
    assert deck["cards"] == [
        {"name": "Rex", "clan": "red", "values": {"length": 12.5, "weight": 7000, "speed": 27}},
        {"name": "<b>Raptor", "clan": "red", "values": {"length": 1.8, "weight": 15, "speed": 40}},
        {"name": "Ant", "values": {"length": 1, "weight": 2, "speed": 3}},
        {"name": "Comet", "special": True},
    ]
    assert kibitz.inspect_deck(file).deck == deck
    follow(page, "Pick your cards")
    tap(page, "Rex")
    expect(page.locator(".glance")).to_contain_text("Rex")
    use(page, deck)
    assert stored(page, "hirmu")["upload"]["deck"] == deck
    page.goto("#/hirmu/deck")
    page.get_by_role("main").get_by_role("link", name="Play", exact=True).click()
    expect(page.get_by_role("button", name="Hirmu", exact=True)).to_have_attribute("aria-pressed", "true")


def test_every_keystroke_outlasts_a_reload_and_a_slow_answer_loses_none(page):
    with held_back(page, "**/page/typed-deck"):
        begin(page, *REX, "Spike", "green")
        page.keyboard.type("9,")
        page.goto("#/hirmu/new")
        sees(page, "Your latest changes do not count yet")
    sees(page, "Your own deck: 1 card, with length, weight, speed. 1 card is left out")
    follow(page, "Edit your deck")
    page.reload()
    for label, text in {"Name": "Spike", "Clan, if it has one": "green", "Length": "9,", "Weight": ""}.items():
        expect(field(page, label)).to_have_value(text)
    sees(page, "red · 12,5 · 7 000 · 27")


def test_mistakes_are_named_beside_their_fields_as_they_are_typed(page):
    def says(label, text):
        expect(field(page, label)).to_have_accessible_description(text)

    begin(page, "Rex", "hunters", "12", "8000", "27", "Rex", "huntres", "1o", "7,000")
    says("Name", "Card 1 is a different card with this name.")
    says("Length", "“1o” is not a plain number, such as 12,5 or 7 000.")
    says("Weight", "“7,000” can be read in two ways. Which do you mean? 7000 7")
    says("Speed", "")
    sees(page, "Did you mean “hunters”?")
    photograph(page, "deck-mistakes")
    press(page, page.locator(".mistake").get_by_role("button", name="hunters"))
    tap(page, "7000")
    field(page, "Length").fill("10")
    field(page, "Name").fill("Allo")
    tap(page, "Next card", "Mend card 2")
    says("Speed", "The number is missing.")
    tap(page, "Special")
    says("Clan, if it has one", "A special card has no clan.")
    tap(page, "Special", "The cards have symbols")
    field(page, "Speed").fill("32")
    for label in ("Length", "Weight", "Speed"):
        field(page, f"{label}: symbols").fill("3")
    open_card(page, 1)
    says("Length: symbols", "Other cards have symbols. To play with symbols, this one needs them too.")
    sees(page, "Your own deck: 2 cards")
    page.goto("#/hirmu")
    sees(page, "Numbers are compared, since Rex has no symbols.")
    allo = stored(page, "hirmu")["upload"]["deck"]["cards"][1]
    assert (allo["clan"], [*allo["values"].values()], [*allo["symbols"].values()]) == (
        "hunters",
        [10, 7000, 32],
        [3] * 3,
    )


def test_attributes_and_cards_are_changed_and_nothing_goes_without_a_question(page):
    begin(page, *REX, *ANT)
    page.get_by_text("Attributes:").click()
    field(page, "Attribute 1").fill("Speed")
    expect(field(page, "Attribute 3")).to_have_accessible_description("Another attribute has this name.")
    field(page, "Attribute 1").fill("price")
    tap(page, "Lowest wins")
    remove = page.get_by_role("group", name="weight").get_by_role("button", name="Remove")
    for answer in ("Cancel", "Remove it"):
        press(page, remove)
        tap(page, answer)
    tap(page, "Add an attribute")
    page.keyboard.type("age")
    sees(page, "2 cards are left out")
    open_card(page, 1)
    field(page, "Age").fill("66")
    tap(page, "Copy")
    sees(page, "Your own deck: 2 cards")
    field(page, "Name").fill("Twin")
    sees(page, "1 card is left out")
    expect(page.locator(".typed-cards .fault")).to_have_text("Left out: The number is missing.")
    assert len(json.loads(downloaded(page, "Export", "Export them").read_text())["cards"]) == 2
    open_card(page, 3)
    tap(page, "Delete", "Cancel")
    expect(field(page, "Name")).to_have_value("Ant")
    tap(page, "Delete", "Delete it")
    deck = json.loads(downloaded(page, "Export").read_text())
    values = {"price": 12.5, "speed": 27, "age": 66}
    assert deck["cards"] == [{"name": name, "clan": "red", "values": values} for name in ("Rex", "Twin")]
    assert (deck["attributes"], deck["lowest_wins"]) == ([*values], ["price"])


def test_an_uploaded_deck_is_edited_and_a_game_that_was_begun_keeps_its_own(page):
    deck = deck_of(10)
    deck["cards"][1]["values"]["size"] = 1.125
    use(page, deck, "#/hirmu/new")
    tap(page, "Join a game under way")
    sees(page, "Tap the cards of your hand")
    page.goto("#/hirmu/deck")
    open_card(page, 2)
    field(page, "Name").fill("Mite")
    page.goto("#/hirmu")
    expect(control(page, "Mite")).to_be_visible()
    assert stored(page, "hirmu")["upload"]["deck"]["cards"][1] == deck["cards"][1] | {"name": "Mite"}
    [game] = games(page)
    assert game["setup"]["options"]["deck"]["cards"] == deck["cards"]


def test_no_other_deck_pushes_a_typed_one_out_and_the_library_carries_it(page):
    begin(page, *REX, "Half")
    tap(page, "New deck", "Start a new deck")
    begin(page, *ANT)
    use(page, deck_of(4))
    tap(page, "Use the Kibitz deck")
    press(page, page.get_by_role("dialog").get_by_role("button", name="Use the Kibitz deck"))
    sees(page, "The Kibitz deck: 39 cards")
    page.goto("#/library")
    expect(page.locator(".library li")).to_have_count(3)
    library = downloaded(page, "Export the library")
    page.evaluate("localStorage.clear()")
    page.reload()
    for said in ("Added 1 deck", "Nothing was added"):
        upload(page, library.read_bytes())
        sees(page, said)
    page.goto("#/hirmu/deck")
    tap(page, "New deck", "Start a new deck", "Your other decks", "Your deck of 2 cards that begins with Rex")
    expect(page.locator(".typed-cards strong")).to_have_text(["1. Rex", "2. Half"])
    page.goto("#/library")
    expect(page.locator(".library li")).to_have_count(2)


@pytest.mark.parametrize(("address", "start"), [("#/play/new", "Start"), ("#/hirmu/new", "Start from the deal")])
def test_the_forms_offer_symbols_and_specials_where_the_deck_has_them(page, address, start):
    def form():
        page.goto(address)
        tap(page, *["Hirmu"] * (start == "Start"))

    form()
    tap(page, "Symbols", "Without specials", start)
    page.wait_for_url("**/game/*")
    assert games(page)[0]["setup"]["options"] == {
        "mode": "multi-card",
        "compare": "symbols",
        "specials": False,
        "hand_size": 5,
    }
    use(page, deck_of(18))
    form()
    sees(page, "Numbers are compared, since your deck has no symbols.")
    sees(page, "Your deck has no special cards.")
    tap(page, "Clan", "6")
    sees(page, "6 players need at least 21 cards for the clan game, and the deck has 18.")
    tap(page, "5", start)
    page.wait_for_url("**/game/*")
    assert max(games(page), key=lambda game: game["touched"])["setup"]["options"].keys() == {"mode", "deck"}


def test_only_a_hand_that_could_be_dealt_can_be_picked(page):
    picked, shown = page.locator(".clan [aria-pressed=true]"), page.locator(".creatures .title")
    page.goto("#/hirmu")
    tap(page, "Asteroid", "Allosaurus", "Baryonyx", "Neovenator", "Gallimimus", "Diplodocus", "Triceratops")
    expect(shown).to_have_count(7)
    tap(page, "6")
    expect(shown).to_have_count(6)
    tap(page, "Clan")
    sees(page, "Tap up to 4 cards")
    expect(control(page, "Stegosaurus")).to_be_disabled()
    press(page, picked.filter(has_text="Baryonyx"))
    tap(page, "Stegosaurus", "Without specials", "Symbols")
    expect(control(page, "Asteroid")).to_be_hidden()
    expect(picked).to_have_count(3)
    expect(shown).to_have_text(["Allosaurus", "Neovenator", "Stegosaurus"])
    expect(page.locator(".creature .attribute b").first).to_have_text("4")
    use(page, deck_of(18))
    expect(picked).to_have_count(0)
    expect(page.locator(".glance")).to_contain_text("6 players need at least 21 cards")
    tap(page, "5", "c0", "c1", "c2", "c3")
    expect(shown).to_have_count(4)


@pytest.mark.parametrize(("width", "text"), [(360, ""), (360, LARGE_TEXT), (1280, ""), (1280, LARGE_TEXT)])
def test_with_three_players_the_best_move_is_in_sight_after_each_tap(page, width, text):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto("#/hirmu")
    page.evaluate(text or "0")
    best = page.locator(".glance small" if width < 860 else ".pinned li button").first
    for name in ("Dimetrodon", "3", "Tyrannosaurus", "Dryosaurus", "Volcano", "Speed"):
        tap(page, name)
        expect(best).to_contain_text("%")
        expect(best).to_be_in_viewport(ratio=1)
        is_clear = "e => e.getBoundingClientRect().bottom <= document.querySelector('nav').getBoundingClientRect().top"
        assert width >= 860 or best.evaluate(is_clear)


def test_a_sheet_with_no_cards_shows_no_columns_and_cannot_be_used(page):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "size", "pace"], ["Rex", 9, 2], ["Ant", 1, 3]):
        book.active.append(row)
    book.create_sheet("Empty")
    book.create_sheet("Remarks").append(["Bought in May"])
    book.save(file)
    page.goto("#/hirmu")
    upload(page, file.getvalue())
    for sheet in ("Empty", "Remarks"):
        expect(page.locator(".deck-column")).to_have_count(3)
        tap(page, sheet)
        expect(page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
        expect(control(page, sheet)).to_have_attribute("aria-pressed", "true")
        expect(page.locator(".deck-column", has_text="pace")).to_have_count(0)
        expect(control(page, "Use this deck")).to_be_disabled()
        tap(page, "Sheet")
    tap(page, "Use this deck")
    sees(page, "Your own deck: 2 cards")


@pytest.mark.parametrize("text", ["", LARGE_TEXT])
def test_no_word_breaks_on_a_card_or_in_the_editor(page, text):
    deck = json.loads((ROOT / "models/kibitz_models/hirmu/deck.json").read_text())
    deck["cards"][0] |= {"name": "Micropachycephalosaurus", "clan": "Marginocephalians"}
    deck["cards"][1]["values"]["weight"] = 150_000
    deck["cards"][2]["values"]["weight"] = 150_000_000
    hand = [card["name"] for card in deck["cards"][:5]]
    page.set_viewport_size({"width": 360, "height": 740})
    use(page, deck)
    page.evaluate(text or "0")
    tap(page, *hand)
    expect(page.locator(".creature")).to_have_count(5)
    assert page.evaluate(BROKEN_WORDS, ".creatures, .clan, .glance") == []
    start = {"game": "hirmu", "mode": "multi-card", "deck": deck, "to_move": 0}
    players = [{"hand": hand}, {"hand": ["Diplodocus", "Asteroid"]}]
    steps = [{"move": f"weight:{hand[1]}"}, {"move": "Diplodocus"}]
    open_record(page, {"game": "hirmu", "deals": [{"start": start | {"players": players}, "steps": steps}]})
    expect(page.locator("button .creature")).to_have_count(4)
    photograph(page, "long-names")
    assert page.evaluate(BROKEN_WORDS, ".creature") == []
    page.goto("#/hirmu")
    follow(page, "Edit your deck")
    page.get_by_text("Attributes:").click()
    open_card(page, 1)
    expect(field(page, "Name")).to_be_in_viewport()
    assert page.evaluate(BROKEN_WORDS, "main") == []
    assert page.locator("main").evaluate("main => main.scrollWidth") <= 360
