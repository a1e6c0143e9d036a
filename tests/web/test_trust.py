"""What a tap does is what the screen showed, its result is in sight, and no work is lost."""

import json
import re

import pytest
from playwright.sync_api import expect

import kibitz
from kibitz.games import kit_named
from kibitz.play.opponents import dealer
from kibitz.play.record import Record
from support import example, played
from web.fingers import (
    control,
    exported,
    laid,
    link_to,
    moves_in,
    open_record,
    photograph,
    pick,
    press,
    sees,
    tap,
    tap_corners,
    tap_placement,
    words,
)
from web.records import DOMINO, followed

QUARTEX = kit_named("quartex").game
BEST, SECOND = "YYBP@-1,-5", "YRBR@1,-5"


def in_sight(page, selector):
    """Whole, and under nothing else."""
    part = page.locator(selector).first
    expect(part).to_be_in_viewport(ratio=0.99)
    assert part.evaluate("""part => {
      const { x, y, width, height } = part.getBoundingClientRect();
      return [2, height - 2].every((down) => part.contains(document.elementFromPoint(x + width / 2, y + down)));
    }""")


def card(page, name):
    press(page, page.locator(".creatures").get_by_role("button", name=name))


def hirmu(mode="multi-card", players=2, **fields):
    hand = ["Allosaurus", "Baryonyx", "Diplodocus", "Gallimimus", "Volcano"][: 4 if mode == "clan" else 5]
    hands = [{"hand": hand}, *({"hand": len(hand)} for _ in range(players - 1))]
    return {"game": "hirmu", "mode": mode, "to_move": 0, "players": hands} | fields


def test_a_hint_is_a_move_a_chance_and_one_reason_that_the_board_lights(page):
    page.goto(link_to(example("table.json")))
    expect(page.locator(".advice .status")).to_have_text("≈ Estimated")
    tap_placement(page, SECOND)
    expect(page.locator(".why")).to_have_text("It takes no chip, but the better move takes a purple chip.")
    expect(page.locator(".lit-point")).to_have_count(1)
    in_sight(page, ".why")
    assert not re.search("playout|noise|range|argin", page.locator("main").inner_text())
    photograph(page, "reason")
    tap(page, "Figures")
    for text in ("playouts", "95% range", "a purple chip"):
        expect(page.get_by_role("dialog")).to_contain_text(text)
    photograph(page, "figures")


def test_the_hinted_move_shows_what_it_earns_and_a_tapped_cell_is_marked(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(link_to(example("table.json")))
    expect(page.locator(".advice .status")).to_have_text("≈ Estimated")
    tap_placement(page, BEST)
    expect(page.locator(".earns").get_by_role("img")).to_have_accessible_name(re.compile("purple|cross"))
    in_sight(page, ".earns")
    photograph(page, "earns")
    press(page, page.get_by_role("button", name="Lay a tile at column 1, row -5"))
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.locator(".free.selected")).to_have_count(1)


@pytest.mark.parametrize("position", [example("table.json"), example("domino.json"), hirmu()], ids=lambda p: p["game"])
def test_with_large_text_a_hint_leaves_the_table_in_sight_and_hides_no_focus(page, position):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(link_to(position))
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    expect(page.locator(".advice .status")).to_have_text(re.compile("Estimated|Proven"))
    photograph(page, f"large-{position['game']}")
    assert page.locator(".pinned-card").bounding_box()["height"] < 740 / 3
    for _ in range(40):
        page.keyboard.press("Tab")
        assert page.evaluate("""() => {
          const [part, card] = [document.activeElement, document.querySelector(".pinned-card")];
          const [{ top, bottom }, over] = [part, card].map((one) => one.getBoundingClientRect());
          return !part.closest("main") || card.contains(part) || top < over.top - 10 || bottom > over.bottom + 10;
        }"""), page.evaluate("document.activeElement.outerHTML")
    control(page, "Figures").press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(control(page, "Figures")).to_be_focused()


def test_the_move_that_was_read_stays_and_a_change_is_announced_before_play_works(page):
    waiting, held = [], []

    def hint(route):
        asked = route.request.post_data_json
        held.append(asked.get("held"))
        if asked["seed"] == 0:  # The first look errs.
            answer = route.fetch(post_data=json.dumps(asked | {"top": 100, "playouts": 2000, "seconds": 9})).json()
            route.fulfill(json=answer | {"moves": answer["moves"][-1:]})
        else:
            waiting.append(route)

    page.route("**/page/hint", hint)
    page.goto(link_to(example("table.json")))
    expect(control(page, "Play")).to_be_enabled()
    read, box = page.locator(".hints .chosen").get_attribute("data-key"), control(page, "Play").bounding_box()
    while not waiting:
        page.wait_for_timeout(20)
    assert held == [None, read]
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    waiting.pop().continue_()
    sees(page, "A better move came up")
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(control(page, "Play")).to_be_disabled()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.clock.resume()
    shown = page.locator(".hints .chosen").get_attribute("data-key")
    tap(page, "Play")
    pick(page, "YYYY" if page.locator('dialog [data-piece="YYYY"]').count() else "RRRR")
    assert [read] != moves_in(exported(page)) == [shown]


@pytest.mark.parametrize("mode", ["multi-card", "clan"])
def test_play_lays_the_ticked_hirmu_card(page, mode):
    page.goto(link_to(hirmu(mode)))
    card(page, "Allosaurus")
    tap(page, "Weight")
    card(page, "Allosaurus")
    card(page, "Diplodocus")
    if mode == "clan":
        card(page, "Baryonyx")
        sees(page, "cannot be laid together")
        expect(control(page, "Play")).to_have_count(0)
        card(page, "Baryonyx")
    tap(page, "Speed")
    expect(page.locator(".creatures [aria-pressed=true]")).to_contain_text(["Diplodocus"])
    tap(page, "Play")
    expect(page.locator(".last-entry")).to_contain_text("You named speed and laid Diplodocus")
    tap(page, "Undo")
    card(page, "Gallimimus")
    press(page, page.locator(".hints li:not(.chosen)", has_not_text="Gallimimus").get_by_role("button").first)
    expect(page.locator(".creatures [aria-pressed=true]", has_text="Gallimimus")).to_have_count(0)


def test_lay_lays_a_card_with_hints_on_and_the_hint_is_in_sight_with_three_players(page):
    position = hirmu(players=3, leader=2, attribute="speed")
    position["players"][2] = {"hand": 4, "laid": 1}
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(link_to(position))
    in_sight(page, ".why")
    in_sight(page, ".hints .chosen")
    card(page, "Baryonyx")
    tap(page, "Lay")
    expect(page.locator(".last-entry")).to_contain_text("You laid Baryonyx")


@pytest.mark.parametrize("game", ["quartex", "domino", "hirmu"])
def test_entering_the_starting_hand_again_changes_only_the_hand(page, game):
    rules = kit_named(game).game
    position = next(
        one
        for one in played(rules, 2, 4, {"mode": "clan"} if game == "hirmu" else {})[0][12:]
        if not one.to_move and getattr(one, "phase", "draw") == "draw" and not getattr(one, "attribute", None)
    )
    view = rules.view(position, 0)
    open_record(page, followed(start := rules.write(view)))
    tap(page, "Mend", "Enter the starting hand again")
    hand = [str(view.unseen[0]), *start["players"][0]["hand"][1:]]
    pick(page, *hand)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(control(page, "Undo")).to_be_enabled()
    mended = exported(page)["deals"][0]["start"]
    assert sorted(mended["players"][0].pop("hand")) == sorted(hand)
    for player in (start["players"][0], mended["players"][0]):
        player.pop("hand", None)
        player.pop("known", None)
    assert mended == start


def test_an_unfinished_set_up_is_exported_as_its_position_and_opens_again(page):
    page.goto("#/quartex")
    tap(page, "Join a game under way")
    tap_corners(page, "YRBP")
    page.goto("#/library")
    tap(page, "Delete")
    with page.expect_download() as download:
        tap(page, "Export it first")
    assert json.loads(download.value.path().read_text())["board"] == ["YRBP@0,0"]
    tap(page, "Delete", "Delete it")
    open_record(page, download.value.path().read_bytes())
    sees(page, "Add the tiles of your hand")
    expect(laid(page, "YRBP@0,0")).to_be_visible()


def test_an_exported_game_keeps_its_side_lines_through_the_terminal_too(page):
    open_record(page, DOMINO)
    tap(page, "Back", "Back", "Back", "Discard 0|0", "Back", "Keep all", "Back to the game", "To the end")
    tap(page, "Draw from the wall", "Undo")
    record = exported(page)
    assert [moves_in({"deals": line})[3:] for line in record["side_lines"]] == [["discard 0|0"], ["keep"]]
    open_record(page, Record.from_json(record).to_json())
    expect(page.locator(".moves .branch")).to_have_count(2)
    assert exported(page) == record


def test_a_set_up_names_a_missing_removed_tile_mends_a_corner_and_can_be_changed_or_left(page):
    page.goto("#/quartex")
    tap(page, "Join a game under way")
    tap_corners(page, "YRBP")
    for cell, corners in (("1, row 0", "YY"), ("0, row 1", "RR")):
        tap(page, f"Lay a tile at column {cell}")
        tap_corners(page, corners)
    tap(page, "Change the tile at column 0, row 0", "Enter it again")
    tap_corners(page, "YRYP")
    for placement in ("YRYP@0,0", "RYYY@1,0", "PYRR@0,1"):
        expect(laid(page, placement)).to_be_visible()
    tap(page, "Add to your hand")
    tap_corners(page, "YYYYRRRRBBBBPPPPBBBP")
    page.get_by_text("Change the players").click()
    tap(page, "3", "2nd")
    sees(page, "This position is possible")
    tap(page, "Add to removed tiles")
    tap_corners(page, "BBBR")
    tap(page, f"Remove {words('BBBR')}")
    sees(page, "The removed tiles: 1 tile missing")
    expect(control(page, "Start")).to_be_disabled()
    tap(page, "With a tile")
    sees(page, "This position is possible")
    page.go_back()
    page.get_by_role("link", name="Quartex", exact=True).click()
    page.get_by_role("link", name="Go on with your set-up").click()
    tap(page, "Start")
    start = exported(page)["deals"][0]["start"]
    assert (len(start["board"]), start["to_move"], [type(p["hand"]) for p in start["players"]]) == (
        3,
        1,
        [int, list, int],
    )
    tap(page, "Edit a copy")
    sees(page, "This position is possible")
    tap(page, "Cancel", "Discard it")
    page.get_by_role("link", name="Your games").click()
    expect(page.locator(".library li")).to_have_count(1)


def test_the_mode_of_a_hirmu_set_up_can_be_changed(page):
    page.goto("#/hirmu/new")
    tap(page, "Join a game under way")
    pick(page, "Allosaurus", "Baryonyx", "Diplodocus", "Volcano", where=".sorted")
    page.get_by_text("Change the players").click()
    tap(page, "Clan", "3", "Start")
    start = exported(page)["deals"][0]["start"]
    assert (start["mode"], [p["hand"] for p in start["players"]][1:], len(start["players"][0]["hand"])) == (
        "clan",
        [4, 4],
        4,
    )


def test_a_refused_start_leaves_no_game(page):
    cards = [{"name": f"Card {n}", "values": {"size": n}} for n in range(18)]
    upload = {"version": 1, "upload": {"deck": {"attributes": ["size"], "cards": cards}, "notes": []}}
    page.goto("#/play")
    page.evaluate("text => localStorage.setItem('kibitz.hirmu', text)", json.dumps(upload))
    tap(page, "Hirmu", "Clan", "6", "Start")
    expect(page.locator("#problem")).to_contain_text("18")
    expect(control(page, "Start")).to_be_visible()
    assert not page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('kibitz.game.'))")


def lost_ending():
    """From a proven loss on, the owner makes the move that loses by most."""
    positions, _ = played(QUARTEX, 2, 1)
    start = next(p for p in positions[45:] if not kibitz.hint(kibitz.Position(p), playouts=1).moves[0].win)
    record = Record.from_json(followed(QUARTEX.write(start), seat=start.to_move, companion=False))
    gaps = []
    while (position := record.position).to_move is not None:
        best, *_, worst = kibitz.hint(kibitz.Position(position), playouts=1, top=100).moves * 2
        if position.to_move == start.to_move:
            gaps.append(best.margin - worst.margin)
        move = worst if position.to_move == start.to_move else best
        record.play(QUARTEX.read_move(position, move.move), dealer(record))
    return record, gaps


def test_a_lost_game_is_marked_by_points_and_the_review_opens_with_the_worst_move(page):
    record, gaps = lost_ending()
    moves = kibitz.review(record.to_json(), seat=record.setup.seat, playouts=1).moves
    assert [move.points or 0 for move in moves] == gaps
    marks = [
        next(m for least, m in ((10, "blunder"), (5, "mistake"), (2, "inaccuracy"), (0, "")) if gap >= least)
        for gap in gaps
    ]
    assert [move.mark * bool(move.better) for move in moves] == marks != [""] * len(marks)
    open_record(page, record.to_json())
    in_sight(page, "table")
    sees(page, "How the scores add up")
    worst = moves[gaps.index(max(gaps))]
    sees(page, f"Your worst move was move {worst.number}")
    sees(page, f"that move gives up {max(gaps):g} points")
    sees(page, f"you gave up about {sum(gaps):g} points in all")
    photograph(page, "worst")
    tap(page, "Show it")
    expect(page.locator(".mark.played, .mark.hint")).to_have_count(2)
    for part in (".board", ".verdict.played", ".advice .why"):
        in_sight(page, part)
    photograph(page, "worst-shown")


def test_a_tap_far_down_the_page_brings_the_board_into_sight(page):
    positions, _ = played(QUARTEX, 2, 1)
    record = Record.from_json(followed(QUARTEX.write(positions[0]), companion=False))
    for _ in range(30):
        record.play(QUARTEX.moves(record.position)[0], dealer(record))
    open_record(page, record.to_json())
    tap(page, "Review")
    in_sight(page, ".review h2")
    assert page.locator(".graph .point rect").first.bounding_box()["width"] >= 30
    for target in (page.locator(".graph .point").first, page.locator(".moves button").nth(9)):
        press(page, target)
        in_sight(page, ".board")


def test_after_a_mend_the_next_move_goes_on_with_the_game(page):
    open_record(page, DOMINO)
    for way in ("Cancel", "Discard 0|0"):
        press(page, page.locator(".moves").get_by_role("button", name="Player 2 discarded"))
        tap(page, "Mend", "Change the move", way)
        if way != "Cancel":
            tap(page, "Mend move 5", "Change the move", "Take 0-0")
        expect(page.locator(".last-entry")).to_contain_text("You kept")
    tap(page, "Draw from the wall")
    assert moves_in(exported(page))[3:] == ["discard 0|0", "take 0|0", "keep", "wall"]


def test_studying_an_old_game_does_not_make_it_the_current_one_and_the_library_tells_games_apart(page):
    positions, moves = played(QUARTEX, 2, 1)
    open_record(page, followed(QUARTEX.write(positions[-3]), *map(str, moves[-2:])), "old.json")
    sees(page, "How the scores add up")
    old = page.url
    for _ in range(2):
        page.goto(link_to(example("table.json")))
        sees(page, "Your move")
    latest = page.url
    page.goto(old)
    tap(page, "Back", "Back")
    page.get_by_role("link", name="Quartex", exact=True).click()
    expect(page).to_have_url(latest)
    page.goto("#/library")
    scores = sorted(QUARTEX.scores(positions[-1]), reverse=True)
    expect(page.locator(".library li").last).to_contain_text(re.compile(f"(won|tied), {scores[0]} to {scores[1]}"))
    assert len({name.input_value() for name in page.get_by_label("Name of the game").all()}) == 3


@pytest.mark.parametrize("page", ["phone", "desktop"], indirect=True)
def test_nothing_lies_over_the_cells_and_the_wheel_is_gentle(page):
    positions, _ = played(QUARTEX, 2, 1)
    page.goto(link_to(QUARTEX.write(QUARTEX.view(positions[46], 0))))
    sees(page, "✓ Proven")
    tap(page, "Zoom in")
    board = page.locator(".board > svg").first
    cells = board.bounding_box()
    assert page.locator(".zoom").bounding_box()["x"] >= cells["x"] + cells["width"] - 1
    for number in page.locator(".along-y text").all():
        assert number.bounding_box()["x"] + number.bounding_box()["width"] <= cells["x"] + 1

    def after(across, down, times):
        for _ in range(times):
            board.dispatch_event("wheel", {"deltaX": across, "deltaY": down})
        left, _, width, _ = map(float, board.get_attribute("viewBox").split())
        return left, width

    start, swiped, scrolled = after(0, 0, 0), after(30, -1, 5), after(0, 4, 25)
    assert (swiped[0] > start[0], swiped[1], scrolled[1]) == (True, start[1], pytest.approx(1.12 * start[1]))


def test_an_empty_board_offers_no_stuck_hand_and_a_link_can_be_copied(page):
    page.context.grant_permissions(["clipboard-read"])
    open_record(page, followed({"game": "quartex", "to_move": 1, "players": [{"hand": ["YRBP"]}, {"hand": 5}]}))
    expect(control(page, "Lay a tile at column 0, row 0")).to_be_visible()
    expect(page.get_by_role("button", name="Stuck")).to_have_count(0)
    tap(page, "Link", "Copy")
    sees(page, "The link is copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.get_by_role("textbox", name="Link").input_value()


def test_chips_and_tricks_say_where_they_came_from(page):
    open_record(page, followed(example("table.json"), {"move": BEST, "draws": [["RRRR"]]}, seat=1))
    expect(page.locator(".last-entry")).to_contain_text(
        "You finished a purple cross, and took a purple chip, now worth 9."
    )
    expect(page.locator(".lit-point")).to_have_count(1)
    expect(page.locator("table tr").last).to_have_text(
        "You1 \N{MULTIPLICATION SIGN} 91 \N{MULTIPLICATION SIGN} 9\N{MINUS SIGN}513"
    )
    record = Record.from_json({"game": "hirmu", "options": {"mode": "clan"}, "seed": 1})
    record.deal(dealer(record))
    while record.position.to_move is not None:
        record.play(record.game.moves(record.position)[-1], dealer(record))
    open_record(page, record.to_json())
    rows = page.locator(".figures tbody tr")
    expect(rows.locator("th")).to_contain_text(["Won in tricks", "Left over at the end", "Total"])
    *parts, total = ([int(cell) for cell in row.locator("td").all_inner_texts()] for row in rows.all())
    assert list(map(sum, zip(*parts, strict=True))) == total == record.totals
    expect(page.get_by_text("Won before the start")).to_have_count(0)
    photograph(page, "hirmu-totals")
