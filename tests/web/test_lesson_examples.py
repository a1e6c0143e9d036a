"""The lessons' examples are data in the page. Here each is held to the real rules."""

import pytest

from kibitz.games.hirmu.commands import judge_hirmu
from kibitz.games.jungle_speed.commands import judge_jungle_speed
from kibitz_models.domino import rules as domino
from kibitz_models.domino.best import best_score
from kibitz_models.domino.scoring import STANDARD, price
from kibitz_models.domino.tiles import TILES, read_tile
from kibitz_models.hirmu.deck import built_in_deck, plain_number
from kibitz_models.hirmu.position import CLAN_HAND, DEFAULT_HAND
from kibitz_models.hirmu.trick import Ranking
from kibitz_models.jungle_speed.cards import read_card
from kibitz_models.quartex import rules as quartex
from kibitz_models.quartex.board import Board, read_mark, read_placement
from kibitz_models.quartex.tiles import SYMBOLS, faces_of, fitting_faces, tile_of

LOAD = "async (game) => ({ ...(await import(`./static/games/${game}/lesson-examples.js`)) })"


@pytest.fixture(scope="module")
def examples(browser, server):
    page = browser.new_page()
    page.goto(server[0])
    yield lambda game: page.evaluate(LOAD, game)
    page.close()


def board_of(example):
    """Laid one by one, by the rules."""
    position = quartex.QuartexPosition(Board(), (quartex.Player(9),), (), to_move=0)
    for move in example["board"]:
        position = quartex.lay(position, read_placement(move))
    return position.board


def quartex_table(board, *players):
    return quartex.QuartexPosition(board, players, (), to_move=0)


def chips(**counts):
    return tuple(counts.get(symbol, 0) for symbol in SYMBOLS)


def test_the_quartex_tiles_fit_and_clash_as_shown(examples):
    shown = examples("quartex")
    for example in (shown["MATCHING"], shown["TURNING"]):
        board = board_of(example)
        for face, corners in example["clashes"].items():
            move = read_placement(f"{face}@{example['cell']}")
            assert board.pattern(move.cell) == example["needs"]
            assert corners == [at for at, needed in enumerate(example["needs"]) if needed not in (".", face[at])]
            assert (move in board.places_for([move.tile])) == (not corners)
            assert move.tile not in {laid.tile for laid in board.placements}
    matching, turning = shown["MATCHING"], shown["TURNING"]
    for face, corners in matching["clashes"].items():  # No turn or flip would mend a wrong one.
        assert bool(fitting_faces(tile_of(face), matching["needs"])) == (not corners)
    start = turning["start"]
    assert sorted(turning["clashes"]) == list(faces_of(start))
    [fitting] = fitting_faces(tile_of(start), turning["needs"])
    assert fitting not in start * 2, "it needs a flip"
    assert fitting != start[1::-1] + start[:1:-1], "and a turn"


def test_the_quartex_moves_are_all_the_legal_ones_and_earn_their_chips(examples):
    shown = examples("quartex")
    earning, finished = shown["EARNING"], shown["FINISHED"]
    position = quartex_table(board_of(earning), quartex.Player(tuple(earning["hand"])))
    assert set(earning["hand"]) <= {tile_of(face) for face in earning["hand"]} - {
        laid.tile for laid in position.board.placements
    }
    earned = {str(move): quartex.lay(position, move).players[0].chips for move in quartex.moves(position)}
    assert earned == {move: chips(**{symbol: 1} if symbol else {}) for move, symbol in earning["moves"].items()}
    assert set(earning["moves"].values()) == {"R", None}
    board, (symbol, point) = board_of(finished), read_mark("{symbol}@{point[x]},{point[y]}".format(**finished))
    assert (board.symbols[point], board.quarters[point]) == (symbol, 4)


def test_the_quartex_chips_are_worth_what_is_shown(examples):
    shown = examples("quartex")
    assert shown["BOX"] == {"hand": quartex.HAND_SIZE, "stack": quartex.STACK_SIZE}
    assert len({tile_of(face) for face in shown["HAND"]}) == quartex.HAND_SIZE
    for taken, step in enumerate(shown["TAKING"]):
        position = quartex_table(Board(), *(quartex.Player((), chips(R=held)) for held in step["held"]))
        assert step["held"][0] == taken
        assert (position.stacks[SYMBOLS.index("R")], quartex.scores(position)) == (step["stack"], step["scores"])
    ending = shown["ENDING"]
    ours = chips(**{kind["symbol"]: kind["held"] for kind in ending["chips"]})
    theirs = chips(**{kind["symbol"]: quartex.STACK_SIZE - kind["stack"] - kind["held"] for kind in ending["chips"]})
    position = quartex_table(Board(), quartex.Player(tuple(ending["tiles"]), ours), quartex.Player((), theirs))
    assert min(theirs) >= 0
    assert all(kind["points"] == kind["held"] * kind["stack"] for kind in ending["chips"])
    assert quartex.scores(position)[0] == ending["score"]


def dominoes(names):
    return tuple(sorted(map(read_tile, names)))


def hand_in(split):
    return dominoes([*split["singles"], *(name for group in split["groups"] for name in group["tiles"])])


def test_the_domino_groups_score_as_shown(examples):
    shown = examples("domino")
    assert shown["BOX"] == {"tiles": len(TILES), "hand": domino.FIRST_HAND, "idleRounds": domino.IDLE_ROUNDS}
    assert shown["POINTS"] == {str(size): STANDARD.points(size) for size in STANDARD.sizes}
    assert shown["SINGLES"] == {"one": STANDARD.cost(1), "two": STANDARD.cost(2), "each": STANDARD.cost(3) / 3}
    choice = shown["CHOICE"]
    best = [*(shown[name] for name in ("GROUP", "LARGE_GROUP", "WITH_SINGLES", "ENDING")), shown["TURN"]["taken"]]
    best += [choice["before"], choice["bySuit"].pop(str(choice["best"]))]
    [worse] = choice["bySuit"].values()
    for split in (*best, worse):
        priced = price(hand_in(split), [dominoes(group["tiles"]) for group in split["groups"]])
        assert priced.score == split["score"]
        assert {(group.suit, group.points) for group in priced.groups} == {
            (group["suit"], group["points"]) for group in split["groups"]
        }
        assert (best_score(hand_in(split)) == split["score"]) == (split is not worse)
    assert hand_in(worse) == hand_in(best[-1]) == tuple(sorted([*hand_in(choice["before"]), read_tile(choice["tile"])]))


def test_the_domino_turn_can_be_played(examples):
    turn = examples("domino")["TURN"]
    discard = read_tile(turn["discard"])
    players = domino.Player(dominoes(turn["hand"])), domino.Player(3, discard=discard)
    position = domino.play(domino.DominoPosition(players, to_move=0), domino.Move("take", discard), None)
    assert position.hand_of(0) == hand_in(turn["taken"])
    after = {str(move.tile): domino.play(position, move, None) for move in domino.moves(position) if move.tile}
    assert {name: best_score(one.hand_of(0)) for name, one in after.items()} == turn["scores"]


def test_the_hirmu_cards_are_ours_and_the_tricks_go_as_shown(examples):
    shown, deck = examples("hirmu"), built_in_deck()
    assert shown["HANDS"] == {"multiCard": DEFAULT_HAND, "clan": CLAN_HAND}
    assert tuple(shown["DECK"]["attributes"]) == deck.attributes
    for entry in shown["DECK"]["cards"]:
        card = deck.by_name[entry["name"]]
        assert (entry.get("clan"), entry.get("special", False)) == (card.clan, card.special)
        assert card.special or entry["values"] == dict(
            zip(deck.attributes, map(plain_number, card.values), strict=True)
        )
    for trick in (*shown["NAMING"], shown["TIE"], shown["SPECIAL"], clan := shown["CLAN"]):
        verdict = judge_hirmu(trick["attribute"], trick["plays"])
        assert (verdict.winner, verdict.decided_by) == (trick["winner"], trick["decider"])
    ranking = Ranking(deck, "numbers", clan["attribute"])
    assert [plain_number(ranking.total(cards, clan["attribute"])) for cards in clan["plays"]] == clan["totals"]


def test_the_jungle_speed_tables_are_ruled_as_shown(examples):
    shown = examples("jungle-speed")
    assert read_card(shown.pop("FIRST_CARD"))
    for table in (*shown.pop("PAIRS"), *shown.values()):
        verdict = judge_jungle_speed([{"top": top} for top in table["tops"]], arrow=table.get("arrow"))
        assert verdict.may_grab == table["mayGrab"]
    duel = shown["DUEL"]
    players = [{"top": top, "face_up": pile} for top, pile in zip(duel["tops"], duel["piles"], strict=True)]
    assert judge_jungle_speed(players, [{"player": 0}]).takes == duel["takes"]
