"""Following, playing, mending and reviewing a game on the page."""

import json
import re

import pytest
from playwright.sync_api import expect

import kibitz
from kibitz.games import kit_named
from kibitz.play.opponents import dealer
from kibitz.play.record import Record, Setup
from kibitz_models.pieces import listed
from kibitz_models.quartex.board import Board
from kibitz_models.quartex.tiles import SYMBOL_NAMES, SYMBOLS, TILES
from support import EXAMPLES, case, example, played
from web.fingers import (
    control,
    double_tap,
    exported,
    held_back,
    laid,
    lay,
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
from web.hosts import everywhere, on_both_hosts
from web.records import DOMINO, DOMINO_START, followed

QUARTEX = kit_named("quartex").game


def against_engine(game, choose=-1, options=None, seed=1, **setup):
    record = Record(Setup(game=game, level="beginner", seed=seed, options=options or {}, **setup))
    record.deal(dealer(record))
    while record.position.to_move is not None:
        record.play(record.game.moves(record.position)[choose], dealer(record))
    return record


def go_to(page, text):
    press(page, page.locator(".moves").get_by_role("button", name=text).first)


def heading(page):
    return expect(page.locator(".turn"))


@everywhere
def test_following_quartex(page):
    page.goto("./")
    photograph(page, "home")
    page.get_by_role("link", name="Quartex").first.click()
    tap(page, "2nd")
    photograph(page, "new-game")
    tap(page, "Start from the deal")
    pick(page, "PPPP")
    expect(page.get_by_role("dialog", name="Tap your hand")).to_be_visible()
    page.reload()
    last = page.locator('dialog [data-piece="YYYY"]')
    place = last.bounding_box()
    tap_corners(page, "YY")
    photograph(page, "picker")
    expect(page.locator('dialog [data-piece="RRRR"]')).to_be_disabled()
    assert last.bounding_box() == place
    tap_corners(page, "RB")
    pick(page, "YYYY", "BBRR", "BBBP", "PPPY")
    heading(page).to_have_text("Enter the move of player 1")
    tap(page, "Undo", "Enter your hand")
    pick(page, "PPPP", "BRYY", "YYYY", "BBRR", "BBBP", "PYPY")
    lay(page, "YRBP@0,0")
    tap_placement(page, "RRBB@1,0")
    expect(page.locator(".hints .chosen")).to_contain_text("Your idea")
    expect(page.locator(".hints .chosen .why")).to_be_visible()
    photograph(page, "idea")
    double_tap(page, control(page, "Play"))
    double_tap(page, page.locator('dialog [data-piece="RRRR"]'))
    heading(page).to_have_text("Enter the move of player 1")
    expect(page.get_by_role("button", name="Stuck")).to_have_count(0)
    lay(page, "PPRY@0,-1")
    tap(page, "Undo")
    expect(laid(page, "PPRY@0,-1")).to_have_count(0)
    page.reload()
    tap(page, "Redo")
    heading(page).to_have_text("Your move")
    steps = Record.from_json(exported(page)).deals[0].steps
    assert [(str(move), draws) for move, draws in steps] == [
        ("YRBP@0,0", []),
        ("RRBB@1,0", [["RRRR"]]),
        ("PPRY@0,-1", []),
    ]


@on_both_hosts
def test_a_linked_position_shows_hints_the_plan_and_unseen_tiles_and_can_be_moved(page):
    page.goto(link_to(example("table.json")))
    sees(page, "thinking")
    expect(page.locator(".mark.estimated")).to_have_count(1)
    sees(page, "36 unseen tiles, 31 in the bag")
    photograph(page, "quartex")
    tap(page, "Plan")
    sees(page, f"bring you to {kibitz.plan(example('table.json')).score} (proven best)")
    board = page.locator(".board > svg").first
    tap(page, "Fit")
    boxes = [board.get_attribute("viewBox")]
    tap(page, "Zoom in")
    boxes.append(board.get_attribute("viewBox"))
    board.drag_to(board, source_position={"x": 30, "y": 30}, target_position={"x": 90, "y": 90})
    boxes.append(board.get_attribute("viewBox"))
    tap(page, "Fit")
    assert (len(set(boxes)), board.get_attribute("viewBox")) == (3, boxes[0])
    page.goto(link_to(example("endgame.json")))
    sees(page, "✓ Proven")
    tap(page, "Link")
    assert page.get_by_role("textbox", name="Link").input_value().count("position=") == 1
    page.goto("#/library")
    expect(page.locator(".library li")).to_have_count(2)


@pytest.mark.parametrize("page", ["phone", "desktop"], indirect=True)
def test_a_late_hint_can_be_copied_at_a_glance(page):
    positions, _ = played(QUARTEX, 2, 1)
    view = QUARTEX.view(positions[46], positions[46].to_move)
    page.goto(link_to(QUARTEX.write(view)))
    sees(page, "✓ Proven")
    photograph(page, "late")
    best = QUARTEX.read_move(view, page.locator(".hints .chosen").get_attribute("data-key"))
    assert page.locator(".hand .hint [role=img]").get_attribute("aria-label") == words(best.tile)
    face, how = best.tile, page.locator(".how").inner_text().casefold()
    face = face[1] + face[0] + face[3] + face[2] if "flip" in how else face
    for _ in range(next((turns for way, turns in (("right ↻", 1), ("half", 2), ("left ↺", 3)) if way in how), 0)):
        face = face[3] + face[:3]
    assert face == best.face
    mark, board = page.locator(".mark .ring").bounding_box(), page.locator(".board").bounding_box()
    assert mark["width"] >= 40
    for start, length in (("x", "width"), ("y", "height")):
        assert (
            board[start]
            <= mark[start] - mark[length] / 3
            < mark[start] + mark[length] * 4 / 3
            <= board[start] + board[length]
        )
    for part in (".mark .ring", ".hand", ".how", ".hints .chosen .odds"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_rival_can_be_stuck_and_going_out_is_asked_about_first(page):
    table = {"game": "quartex", "board": ["YYYY@0,0"], "to_move": 1, "players": [{"hand": ["YYYR"]}, {"hand": 5}]}
    open_record(page, followed(table))
    tap(page, "Stuck, and redrew")
    expect(page.locator(".last-entry")).to_contain_text("Player 2 got stuck, and drew a new hand")
    hands = [{"hand": ["YYYR"]}, {"hand": 1}]
    removed = [tile for tile in TILES if tile not in ("YYYY", "RYYY", "BBBB")]
    open_record(
        page, followed({"game": "quartex", "board": ["YYYY@0,0"], "removed": removed, "to_move": 1, "players": hands})
    )
    tap(page, "Stuck and out", "Cancel")
    heading(page).to_have_text("Enter the move of player 2")
    tap(page, "Stuck and out", "Yes, out")
    sees(page, "Player 2 (out)")


def test_a_move_by_keyboard_alone(page):
    page.goto(link_to(example("endgame.json")))
    sees(page, "✓ Proven")

    def tab_to(start):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent").startswith(
                start
            ):
                return page.keyboard.press("Enter")
        return pytest.fail(f"Tab never reached {start}")

    tab_to("Lay a tile")
    if page.get_by_role("dialog").is_visible():
        tab_to(("circle", "square", "star", "cross"))
    sees(page, "Your idea")
    tab_to("Play")
    expect(page.locator(".last-entry")).to_contain_text("You laid")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".last-entry")).to_contain_text("The start")
    assert not re.search(r"- (button|img|link)\s*$", page.locator("main").aria_snapshot(), re.MULTILINE)


@everywhere
def test_a_mend_keeps_later_moves_and_names_the_one_that_it_makes_illegal(page):
    open_record(page, DOMINO)
    go_to(page, "You drew")
    tap(page, "Mend")
    photograph(page, "mend")
    tap(page, "Change what was drawn or shown")
    pick(page, "5|5")
    sees(page, "Move 2 is not legal here")
    photograph(page, "illegal")
    tap(page, "Mend move 2", "Change the move", "Discard 5|5")
    tap(page, "Mend move 3", "Change the move", "Take 5-5")
    expect(page.locator(".notice")).to_have_count(0)
    assert moves_in(exported(page)) == ["wall", "discard 5|5", "take 5|5", "discard 1|6", "take 1|6", "keep"]
    go_to(page, "The start")
    tap(page, "Mend", "Edit the starting position")
    pick(page, "3|3", "4|4", where=".sorted")
    tap(page, "Save", "To the end")
    mended = Record.from_json(exported(page))
    assert list(map(str, mended.position.hand_of(0))) == ["1|2", "1|5", "1|6", "4|4"]
    tap(page, *["Undo"] * 4)
    assert Record.from_json(exported(page)).to_json() == Record.from_json(DOMINO).to_json()


def test_a_forgotten_move_is_put_in_and_a_doubled_one_taken_out(page):
    open_record(page, followed(DOMINO_START | {"to_move": 1}, "keep", "keep", {"move": "wall", "draws": [["6|6"]]}))
    tap(page, "Mend move 1", "Add a forgotten move before it", "Draw from the wall")
    tap(page, "Mend move 3", "Remove it, and keep the later moves", "To the end")
    heading(page).to_have_text("Your move")
    assert moves_in(exported(page)) == ["wall", "keep", "wall"]


RANDOM_EDITS = """async () => {
  const tree = await import("/static/study/tree.js");
  const { edited, undone, redone } = await import("/static/study/edits.js");
  let seed = 1;
  const anyOf = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  let game = { ...tree.treeOf({ deals: [{ start: {} }] }), undo: [], redo: [] };
  const states = [game.nodes];
  for (let made = 0; made < 150; made++) {
    const [id, entry] = [anyOf(Object.keys(game.nodes).slice(2).map(Number)), { move: `m${made}` }];
    const edit = id ? anyOf(["add", "add", "add", "replace", "insertBefore", "takeOut", "cutOff", "promote"]) : "add";
    const after = edited(game, (draft) => tree[edit](draft, id ?? 1, entry, anyOf([false, false, true])));
    if (after.undo.length > game.undo.length) states.push(after.nodes);
    game = after;
  }
  const walk = (step) => states.slice(1).map(() => (game = step(game)).nodes);
  return { states, undone: walk(undone), redone: walk(redone) };
}"""


def test_any_edits_leave_a_tree_and_can_all_be_undone_and_redone(page):
    page.goto("./")
    walked = page.evaluate(RANDOM_EDITS)
    states = walked["states"]
    assert (walked["undone"], walked["redone"]) == (states[-2::-1], states[1:])
    assert max(map(len, states)) > 15
    for nodes in states:
        links = sorted((int(name), child) for name, node in nodes.items() for child in node["children"])
        assert links == sorted((node["parent"], int(name)) for name, node in nodes.items() if name != "0")
        assert all(sum("side" not in nodes[str(child)] for child in node["children"]) <= 1 for node in nodes.values())


@on_both_hosts
def test_a_side_line_has_hints_and_leaves_the_game_as_it_was(page):
    page.goto(link_to(example("table.json")))
    tiles = len(example("table.json")["board"])
    tap(page, "Try", "It is a side line: draw at random", "Guess their move")
    expect(page.locator(".board .laid [role=img]")).to_have_count(tiles + 2)
    expect(page.locator(".hints li")).to_have_count(3)
    photograph(page, "side-line")
    tap(page, "Back to the game")
    expect(page.locator(".board .laid [role=img]")).to_have_count(tiles)
    assert moves_in(exported(page)) == []
    page.reload()
    go_to(page, "Side line")
    tap(page, "More…", "Make it the game")
    assert len(moves_in(exported(page))) == 2


@on_both_hosts
def test_joining_a_quartex_game_of_twelve_tiles(page):
    positions, _ = played(QUARTEX, 2, 4)
    view = QUARTEX.view(positions[12], 0)
    assert any(player.chips != (0,) * 4 for player in view.players)
    page.goto("#/quartex")
    tap(page, "Join a game under way")
    page.evaluate("document.addEventListener('click', () => { window.taps = (window.taps ?? 0) + 1 })")
    board = Board()
    for placement in view.board.placements:
        if board.faces:
            tap(page, "Lay a tile at column {}, row {}".format(*placement.cell))
        tap_corners(
            page, [s for s, known in zip(placement.face, board.pattern(placement.cell), strict=True) if known == "."]
        )
        board = board.with_tile(placement)
    assert page.evaluate("taps") <= 40
    expect(page.locator(".pinned-bar")).to_contain_text("completed")
    for seat, name in enumerate(("You", "Player 2")):
        for symbol, count in zip(SYMBOLS, view.players[seat].chips, strict=True):
            tap(page, *[f"{name}: {SYMBOL_NAMES[symbol]} chips: more"] * count)
    tap(page, "Add to your hand")
    tap_corners(page, view.board.placements[3].face)
    expect(page.locator(".pinned-bar")).to_contain_text("Your hand:")
    expect(page.locator(".board .wrong, .pile .wrong")).to_have_count(2)
    photograph(page, "set-up")
    tap(page, f"Remove {words(view.board.placements[3].tile)}")
    tap_corners(page, "".join(view.hand_of(0)[:4]))
    expect(page.locator(".pinned-bar")).to_contain_text("Your hand: has 4 tiles")
    tap_corners(page, view.hand_of(0)[4])
    page.reload()
    tap(page, "Add to removed tiles")
    tap_corners(page, listed(view.removed)[0])
    tap(page, "Start")
    expect(page.locator(".hints li")).to_have_count(3)
    assert exported(page)["deals"][0]["start"] == QUARTEX.write(view)


@on_both_hosts
def test_joining_domino_and_hirmu_games(page):
    page.goto("#/domino/new")
    tap(page, "Join a game under way")
    pick(page, "1|2", "1|5", where=".sorted")
    expect(page.locator(".pinned-bar")).to_contain_text("Your hand: has 2 tiles")
    pick(page, "3|3", where=".sorted")
    for place, tiles in (
        ("Dead tiles", ["0|0"]),
        ("Player 2's discard", ["1|6"]),
        ("Seen in player 2's hand", ["4|4"]),
    ):
        tap(page, place)
        pick(page, *tiles, where=".sorted")
    photograph(page, "set-up-domino")
    tap(page, "Start")
    sees(page, re.compile("your score to 11|one tile more|one tile fewer"))
    photograph(page, "domino-follow")
    start = exported(page)["deals"][0]["start"]
    assert (start["dead"], start["players"][1]) == (["0|0"], {"hand": 3, "known": ["4|4"], "discard": "1|6"})

    page.goto("#/hirmu/new")
    tap(page, "Join a game under way")
    pick(page, "Allosaurus", "Diplodocus", where=".sorted")
    tap(page, "Won by player 2")
    pick(page, "Volcano", "Baryonyx", where=".sorted")
    tap(page, "Speed")
    expect(page.locator(".pinned-bar")).to_contain_text("Your hand: makes 2 cards to play and not 5")
    tap(page, *["Player 2: cards in the hand: fewer"] * 3)
    photograph(page, "set-up-hirmu")
    tap(page, "Start")
    sees(page, "Player 2 named speed")
    assert exported(page)["deals"][0]["start"]["players"][1] == {"hand": 1, "won": ["Baryonyx", "Volcano"], "laid": 1}


def test_two_tabs_show_the_latest_and_lose_nothing(page):
    open_record(page, DOMINO)
    heading(page).to_have_text("Enter the move of player 2")
    other = page.context.new_page()
    other.goto(page.url)
    heading(other).to_have_text("Enter the move of player 2")
    tap(page, "Draw from the wall")
    expect(other.locator(".last-entry")).to_contain_text("Player 2 drew from the wall")
    # A tab that sleeps hears of no change, and so still offers what it last drew.
    other.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    tap(page, "Keep all")
    heading(page).to_have_text("Your move")
    tap(other, "Discard 0|0")
    expect(page.locator(".notice")).to_contain_text("Side line")
    assert moves_in(exported(page)) == [*moves_in(DOMINO), "wall", "keep"]


def test_a_slow_server_takes_one_entry_and_shows_that_it_waits(page):
    open_record(page, DOMINO)
    heading(page).to_have_text("Enter the move of player 2")
    with held_back(page, "**/page/entry"):
        tap(page, "Draw from the wall")
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(control(page, "Draw from the wall")).to_have_count(0)
        page.reload()
    expect(page.locator(".last-entry")).to_contain_text("Player 2 drew from the wall")
    double_tap(page, control(page, "Keep all"))
    heading(page).to_have_text("Your move")
    assert moves_in(exported(page)) == [*moves_in(DOMINO), "wall", "keep"]


def test_a_stopped_server_is_waited_for(page, own_server):
    with own_server() as (base, _):
        page.goto(f"{base}/#/play")
        tap(page, "Domino", "Beginner", "Start", "Draw from the wall")
        expect(control(page, "Keep all")).to_be_visible()
        page.route("**/page/entry", lambda route: route.continue_() if "move" in route.request.post_data_json else None)
        tap(page, "Keep all")
        heading(page).to_have_text("Player 2 is thinking…")
    page.unroute("**/page/entry")
    tap(page, "Back", "Forward")
    sees(page, "does not answer")
    with own_server(port=int(base.rpartition(":")[2])):
        heading(page).to_have_text("Your move")
        expect(page.locator("#problem p")).to_have_count(0)
        tap(page, "Undo")
        expect(page.locator(".last-entry")).to_contain_text("You drew")


def test_the_library_keeps_renames_exports_and_deletes(page):
    open_record(page, json.dumps(DOMINO).encode("utf-16"), "Sunday.json")
    heading(page).to_have_text("Enter the move of player 2")
    open_record(page, (EXAMPLES / "table.txt").read_bytes(), "table.txt")
    heading(page).to_have_text("Your move")
    open_record(page, b'{"game": "domino", "deals": [{"start": {}}]}', "bad.json")
    sees(page, "“bad.json”, deals[0].start")
    names = page.get_by_label("Name of the game")
    names.last.fill("<b>Sunday</b>")
    page.keyboard.press("Enter")
    page.reload()
    expect(names).to_have_count(2)
    assert [name.input_value() for name in names.all()] == ["table", "<b>Sunday</b>"]
    photograph(page, "library")
    tap(page, "Delete", "Cancel")
    expect(names).to_have_count(2)
    tap(page, "Delete", "Delete it")
    expect(names).to_have_count(1)
    assert moves_in(exported(page)) == moves_in(DOMINO)


def test_a_browser_that_will_not_save_says_so_and_plays_on(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    open_record(page, DOMINO)
    tap(page, "Draw from the wall")
    sees(page, "This browser will not save")
    assert moves_in(exported(page)) == [*moves_in(DOMINO), "wall"]


def test_a_followed_match_ends_with_the_rivals_hands_and_a_result(page):
    game = against_engine("domino", 0, players=3)
    (*_, last, end), steps = game.deals[0].positions, game.deals[0].steps
    start = game.game.write(game.game.view(last, 0))
    open_record(page, followed(start, str(steps[-1].move), games=2))
    sees(page, "Game 1 of 2")
    tap(page, "Enter the rivals' hands")
    pick(page, *map(str, end.hand_of(1)))
    scores = game.totals
    expect(page.locator(".figures tr").last).to_have_text("Total" + "".join(map(str, scores)))
    heading(page).to_contain_text(f"ahead, {' to '.join(map(str, sorted(scores, reverse=True)))}")
    photograph(page, "domino-result")
    assert Record.from_json(exported(page)).totals == scores
    tap(page, "Next game")
    pick(page, "0|0", "0|1", "0|2")
    sees(page, "Game 2 of 2")
    heading(page).to_have_text("Enter the move of player 2")


def late_mistake():
    """A short ending whose first move, the owner's, throws a proven win away."""
    positions, _ = played(QUARTEX, 2, 1)
    record = Record.from_json(followed(QUARTEX.write(positions[46]), seat=positions[46].to_move, companion=False))
    ranked = kibitz.hint(kibitz.Position(record.position), playouts=1, top=100).moves
    assert (ranked[0].win, ranked[1].win, ranked[-1].win) == (1, 1, 0)
    while record.position.to_move is not None:
        move = (
            kibitz.hint(kibitz.Position(record.position), playouts=1).moves[0] if record.deals[0].steps else ranked[-1]
        )
        record.play(QUARTEX.read_move(record.position, move.move), dealer(record))
    return record, [hinted.move for hinted in ranked]


@everywhere
def test_the_review_is_the_board_and_its_mistakes_can_be_practised(page):
    record, ranked = late_mistake()
    open_record(page, record.to_json())
    heading(page).to_have_text(f"Player 2 won, {max(record.totals)} to {min(record.totals)}")
    sees(page, "1 move marked")
    press(page, page.get_by_role("button", name="Move 1: blunder"))
    expect(page.locator(".mark.played, .mark.hint")).to_have_count(2)
    photograph(page, "review")
    tap(page, "Try it")
    expect(laid(page, ranked[0])).to_be_visible()
    sees(page, "✓ Proven")
    tap(page, "Back to the game", "Practise my mistakes")
    page.reload()
    heading(page).to_have_text("Mistake 1 of 1")
    expect(page.locator(".mark")).to_have_count(0)
    tap(page, "Fit")
    tap_placement(page, ranked[-2])
    sees(page, "✗ That move gives up 100% of the chance to win")
    tap(page, "Fit")
    tap_placement(page, ranked[1])
    sees(page, "✓ Right")
    photograph(page, "practice")
    tap(page, "Finish")
    sees(page, "You solved 1 of 1")
    tap(page, "Back to the review")
    studied = exported(page)
    assert (len(studied.pop("side_lines")), studied) == (1, record.to_json())


@pytest.mark.parametrize("game", ["quartex", "domino", "hirmu", "higher"])
@on_both_hosts
def test_playing_the_engine_to_the_end_on_its_hints(page, game):
    record = against_engine(game, 0)
    for _ in range(2):
        record.undo(0)
    open_record(page, record.to_json())
    tap(page, "Hints")
    play, review = control(page, "Play"), page.get_by_role("heading", name="Review")
    expect(play).to_be_visible()
    photograph(page, f"play-{game}")
    while not review.is_visible():
        made = page.locator(".moves li").count()
        press(page, play)
        expect(page.locator(".moves li")).not_to_have_count(made)
        expect(play.or_(review)).to_be_visible()
    expect(page.locator(".graph .point").first).to_be_visible()
    photograph(page, f"end-{game}")
    assert Record.from_json(exported(page)).position.to_move is None


def test_a_hirmu_trick_shows_who_took_it_and_names_stay_as_they_are(page):
    names = ["Seat 600", "YRBP", "A+B: C", "Seats 1 and 2"]
    deck = {
        "attributes": ["size"],
        "cards": [{"name": name, "values": {"size": 9 - n}} for n, name in enumerate(names)],
    }
    hands = [{"hand": ["Seat 600", "A+B: C"]}, {"hand": 2}]
    page.goto(link_to({"game": "hirmu", "mode": "multi-card", "to_move": 0, "deck": deck, "players": hands}))
    expect(page.locator(".hints .move", has_text="C")).to_have_text("Size: A+B: C")
    sees(page, "Your own deck: 4 cards")
    press(page, page.locator(".creatures").get_by_role("button", name="Seat 600"))
    tap(page, "Play", "1 card")
    expect(page.get_by_role("dialog", name="Tap what player 2 showed")).to_be_visible()
    pick(page, "YRBP")
    sees(page, "You took the last trick")
    expect(page.locator(".trick .winner")).to_contain_text("Seat 600")
    expect(page.locator(".moves li")).to_have_text(
        [
            "The start.",
            "1You named size and laid Seat 600.",
            "2Player 2 laid 1 card face down. You showed Seat 600. Player 2 showed YRBP. "
            "Seat 600 beats YRBP on size, 9 to 8. You took the trick, and won 2 cards.",
        ]
    )


def test_laying_hirmu_cards_by_hand_and_a_refused_draw_is_asked_again(page):
    page.goto(link_to(example("hirmu.json")))
    for name in ("Allosaurus", "Diplodocus"):
        press(page, page.locator(".creatures").get_by_role("button", name=name))
    sees(page, "cannot be laid together")
    press(page, page.locator(".creatures").get_by_role("button", name="Diplodocus"))
    expect(page.locator(".hints .chosen .why")).to_be_visible()
    photograph(page, "hirmu-follow")
    tap(page, "Play")
    pick(page, "Triceratops", "Stegosaurus")
    expect(page.get_by_role("dialog", name="Tap what player 1 showed")).to_contain_text("not of one clan")


def test_a_bad_link_names_its_place_and_counts_players_from_1(page):
    page.goto(link_to(example("hirmu.json") | {"to_move": 0}))
    expect(page.locator("#problem span")).to_have_text("The link, position.to_move: player 2 lays next.")
    page.goto(link_to(example("domino.json") | {"dead": ["2|6"]}))
    sees(page, "position.players[1].discard: 2|6 is already among the dead tiles, and the set has no more.")


def test_a_released_record_of_a_whole_game_can_be_stepped_through(page):
    record = case("quartex-followed-hints.json")
    open_record(page, record)
    tiles = page.locator(".board .laid [role=img]")
    expect(tiles).to_have_count(sum("@" in move for move in moves_in(record)))
    tap(page, "To the start", "Forward", "Forward", "Forward", "Back")
    expect(tiles).to_have_count(2)
