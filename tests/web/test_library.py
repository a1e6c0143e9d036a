"""The whole library as one file, and keeping it from the browser's tidying."""

import json
import re

import pytest
from playwright.sync_api import expect

from support import released
from web.fingers import control, exported, moves_in, open_record, photograph, sees, stored, tap
from web.hosts import on_site
from web.records import DOMINO

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"
PUZZLE = "Q1E-JAFHTPKWM8E19"
SHEET = {"players": 2, "names": ["<b>Ada", "Bo", "Player 3", "Player 4"], "scores": [[19, None, 4], [-6], [], []]}


def fill(page, address="./"):
    """With all that the released pages saved: games with a side line, puzzles, a sheet and a deck."""
    saved = released("page-v1.json") | released("page-library-v1.json") | {"kibitz.domino": json.dumps(SHEET)}
    page.goto(address)
    page.evaluate("saved => Object.entries(saved).forEach(([key, text]) => localStorage.setItem(key, text))", saved)
    page.reload()


def export(page, address=""):
    page.goto(f"{address}#/library")
    with page.expect_download() as download:
        tap(page, "Export the library")
    return json.loads(download.value.path().read_text())


def bring_in(page, library):
    page.goto("#/library")
    content = library if isinstance(library, bytes) else json.dumps(library).encode()
    with page.expect_file_chooser() as chooser:
        tap(page, "Import a library")
    chooser.value.set_files({"name": "mine.json", "mimeType": "application/json", "buffer": content})


def storage(page):
    return page.evaluate("({ ...localStorage })")


def in_order(library):
    return library | {"games": sorted(library["games"], key=lambda game: game["id"])}


@on_site
def test_a_library_moves_from_the_server_to_the_site_and_a_second_import_adds_nothing(page, server):
    fill(page, server[0])
    library = export(page, f"{server[0]}/")
    sees(page, "holds 5 games, 2 puzzles, 1 score sheet and 1 deck.")
    bring_in(page, library)
    sees(page, "Added 5 games, 2 puzzles, 1 score sheet and 1 deck.")
    photograph(page, "imported")
    assert in_order(export(page)) == in_order(library)
    before = storage(page)
    bring_in(page, json.dumps(library, indent=4, sort_keys=True).replace("\n", "\r\n").encode("utf-16"))
    sees(page, "Nothing was added")
    assert storage(page) == before
    ids = {game["name"]: game["id"] for game in library["games"] if not game["id"].startswith("v1")}
    for address, text in {
        f"game/{ids['Quartex at the table']}": "Side line",
        f"game/{ids['Dinosaurs']}": "Rex+Raptor beats Sail Back",
        "domino": "Score sheet",
        "hirmu": "Your own deck",
        f"puzzles?id={PUZZLE}": "Under way",
    }.items():
        page.goto(f"#/{address}")
        sees(page, text)
    expect(page.get_by_role("button", name="Point 3,2: square")).to_be_visible()


def test_a_game_that_went_on_is_brought_up_to_date_and_one_that_parted_is_kept_twice(page):
    def after(*taps):
        page.goto(game)
        tap(page, *taps)
        expect(page.get_by_role("progressbar")).to_be_hidden()
        return export(page)

    open_record(page, DOMINO)
    sees(page, "Enter the move of player 2")
    game = page.url
    early, late = after(), after("Draw from the wall", "Keep all")
    bring_in(page, early)
    sees(page, "Nothing was added")
    after("Undo")
    bring_in(page, late)
    sees(page, "Brought 1 game up to date")
    page.goto(game)
    assert moves_in(exported(page))[-2:] == ["wall", "keep"]
    after("Undo", "Discard 0|0")
    for said in ("Added 1 game", "Nothing was added"):
        bring_in(page, late)
        sees(page, said)
    endings = {game["name"]: game["nodes"][str(game["cursor"])]["entry"]["move"] for game in export(page)["games"]}
    assert endings == {"game": "discard 0|0", "game (imported)": "keep"}


def test_work_that_is_here_is_never_replaced_by_other_work(page):
    fill(page)
    ours = export(page)
    [puzzle] = (puzzle for puzzle in ours["puzzles"] if puzzle["puzzle_id"] == PUZZLE)
    deck = {"deck": {"attributes": ["size"], "cards": [{"name": n, "values": {"size": len(n)}} for n in ("a", "bb")]}}
    sheet = SHEET | {"scores": [[7], [], [], []]}
    theirs = ours | {"puzzles": [puzzle | {"attempt": ["Y@0,1"]}], "sheets": [sheet], "decks": [deck | {"notes": []}]}
    for said in ("^Set 1 score sheet and 1 deck aside.* Kept your own work on 1 puzzle", "^Kept your own work"):
        bring_in(page, theirs)
        expect(page.get_by_role("status")).to_have_text(re.compile(said))
    assert export(page) == ours | {name: ours[name] + theirs[name] for name in ("sheets", "decks")}
    sees(page, "<b>Ada: 7 · Bo: 0")
    photograph(page, "spares")
    tap(page, "Use it")
    expect(page.locator(".total")).to_have_text(["7", "0"])
    assert export(page)["sheets"] == [sheet, SHEET]
    bring_in(page, ours | {"puzzles": [puzzle | {"attempt": [*puzzle["attempt"], "Y@0,1"]}]})
    sees(page, "Brought 1 puzzle up to date")
    assert stored(page, f"puzzle.{PUZZLE}")["attempt"][-1] == "Y@0,1"


def test_a_bad_file_names_its_fault_and_changes_nothing(page):
    fill(page)
    good = export(page)
    page.evaluate("localStorage.clear()")
    page.reload()
    game = next(game for game in good["games"] if game["name"] == "Sunday")
    nodes = game["nodes"]

    def with_game(**fields):
        return good | {"games": [*good["games"], game | fields]}

    for bad, fault in [
        (b"", "it is not a Kibitz library"),
        (DOMINO, "For a single game, use “Open a file”"),
        (json.dumps(good).encode()[:-40], "it is cut short or damaged"),
        (good | {"version": 2}, "version 2, which needs a newer Kibitz"),
        (good | {"gmaes": []}, "gmaes: is not one of games, puzzles"),
        (good | {"puzzles": {}}, "puzzles: should be a list"),
        (good | {"sheets": [SHEET | {"scores": [["9"], [], [], []]}]}, "sheets[0].scores[0][0]: should be a whole"),
        (good | {"decks": [{"deck": {}}]}, "decks[0].deck.attributes: is missing"),
        (json.dumps(good).replace('"length": 12', '"length": "n/a"').encode(), "values.length: should be a number"),
        (with_game(id="../x"), "games[5].id: should be letters"),
        (with_game(setup=game["setup"] | {"game": "chess"}), "games[5].setup.game: should be quartex or"),
        (with_game(cursor=99), "games[5]: no line of the game leads to entry 99"),
        (with_game(nodes={key: node for key, node in nodes.items() if key != "3"}), "games[5].nodes.3: is missing"),
        (with_game(nodes=nodes | {"3": nodes["3"] | {"children": [2]}}), "games[5].nodes.2.parent: should be 3"),
        (with_game(nodes=nodes | {"1": nodes["1"] | {"entry": {"move": "wall"}}}), "nodes.1.entry: should be a start"),
    ]:
        bring_in(page, bad)
        expect(page.locator("#problem")).to_contain_text(fault)
        assert storage(page) == {}


def test_a_save_that_was_refused_is_made_once_a_deletion_leaves_room(page):
    open_record(page, DOMINO, "old.json")
    sees(page, "Enter the move of player 2")
    page.evaluate("""() => {
      const set = Storage.prototype.setItem;
      Storage.prototype.setItem = function (key, text) {
        if (this.length) throw new DOMException("full");
        set.call(this, key, text);
      };
    }""")
    open_record(page, DOMINO, "new.json")
    sees(page, "Enter the move of player 2")
    sees(page, "This browser will not save")
    assert len(export(page)["games"]) == 2
    page.get_by_role("button", name="Delete").last.click()
    tap(page, "Delete it")
    page.reload()
    expect(page.get_by_label("Name of the game")).to_have_value("new")


@pytest.mark.parametrize(
    ("agent", "is_installed", "is_warned"), [(IPHONE, False, 1), (IPHONE, True, 0), ("", False, 0)]
)
def test_storage_is_asked_to_persist_and_safari_is_warned_once_there_is_something_to_lose(
    page, agent, is_installed, is_warned
):
    page.add_init_script(f"""
      if ({json.dumps(agent)}) Object.defineProperty(navigator, "userAgent", {{ value: {json.dumps(agent)} }});
      navigator.standalone = {json.dumps(is_installed)};
      window.asked = 0;
      navigator.storage.persist = async () => ++asked;""")
    page.goto("#/domino")
    tap(page, "1-2")
    sees(page, "Best groups: ")
    warning = page.get_by_text("Safari deletes your games")
    assert (page.evaluate("asked"), warning.count()) == (0, 0)
    tap(page, "Add for Player 1")
    sees(page, "They appear here")
    assert (page.evaluate("asked"), warning.count()) == (1, is_warned)
    if is_warned:
        photograph(page, "safari")
        tap(page, "Got it")
        page.reload()
        expect(control(page, "1-2")).to_be_visible()
        assert warning.count() == 0
