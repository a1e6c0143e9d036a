import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

import kibitz
from kibitz.games import kits
from kibitz.games.quartex.puzzles import boards
from kibitz.kit.digits import Digits
from kibitz.kit.puzzle import GRADES, NotUniqueError
from kibitz.puzzles import catalogue
from kibitz_models.domino.scoring import by_suit, price
from kibitz_models.domino.tiles import Domino, read_hand
from kibitz_models.game import margin
from kibitz_models.quartex import notation, rules
from kibitz_models.quartex.board import Placement, read_placement
from kibitz_models.quartex.tiles import tile_of
from support import NO_DRAWS, answer, refusal, run_here


@cache
def made(kind, grade, seed=1):
    return kibitz.puzzle(kind, grade, seed=seed)


def best_groupings(request):
    """Every tile tries each of its suits. Where that is too slow, CP-SAT lists them."""
    hand, scored = read_hand(request["hand"], "", request.get("highest", 6)), {}
    if "highest" in request:
        return [
            {" ".join(group["tiles"]) for group in best["groups"]}
            for best in kibitz.ask(request | {"all_optima": True})["optima"]
        ]
    for suits in product(*(tile.suits for tile in hand)):
        split = price(hand, [[t for t, s in zip(hand, suits, strict=True) if s == suit] for suit in by_suit(hand)])
        scored[split.groups] = split.score
    top = max(scored.values())
    return [{" ".join(map(str, g.tiles)) for g in groups} for groups, score in scored.items() if score == top]


def best_plans(position, tiles):
    scored = {}

    def visit(now, laid):
        if laid not in scored:
            scored[laid] = rules.scores(now)[0]
            for move in rules.moves(now) if len(laid) < tiles else ():
                visit(rules.lay(now, move), laid | {str(move)})

    visit(position, frozenset())
    top = max(scored.values())
    return [laid for laid, score in scored.items() if score == top]


def wins(position):
    if position.to_move is None:
        return margin(rules.scores(position), 0) > 0
    results = (wins(rules.play(position, move, NO_DRAWS)) for move in rules.moves(position))
    return any(results) if position.to_move == 0 else all(results)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("kind", [kind for kind in catalogue.kinds() if kind != "quartex-points"])
def test_a_puzzle_has_one_answer_by_another_method(kind, grade):
    puzzle = made(kind, grade)
    request = puzzle.request
    solved = kibitz.ask(puzzle.request | ({"playouts": 1} if "endgame" in kind else {}))
    assert (puzzle.kind, puzzle.grade, solved["status"] in ("optimal", "solved", "proven")) == (
        kind,
        grade,
        True,
    )
    if kind == "domino-groups":
        assert best_groupings(request) == [set(puzzle.solution)]
    elif kind == "quartex-plan":
        assert best_plans(notation.read(request["position"]), request["tiles"]) == [set(puzzle.solution)]
    elif kind == "quartex-endgame":
        position = notation.read(request["position"])
        assert [str(m) for m in rules.moves(position) if wins(rules.play(position, m, NO_DRAWS))] == puzzle.solution
    else:
        assert (kibitz.ask(request | {"count": True})["count"], solved["placements"]) == (1, puzzle.solution)
        for given in request["fixed"]:
            lifted = {
                "fixed": [move for move in request["fixed"] if move != given],
                "tiles": [*request["tiles"], given[:4]],
            }
            assert kibitz.ask(request | lifted | {"count": True})["count"] > 1


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("kind", catalogue.kinds())
def test_ids_steps_and_attempts(kind, grade):
    puzzle = made(kind, grade)
    assert len(puzzle.puzzle_id) <= 36
    assert (
        kibitz.puzzle(puzzle_id=f" {puzzle.puzzle_id.lower().replace('0', 'o')} ")
        == puzzle
        == kibitz.puzzle(kind, grade, seed=1)
    )
    assert kibitz.check(puzzle.puzzle_id, puzzle.solution).correct
    assert not kibitz.check(puzzle.puzzle_id, puzzle.solution[:-1]).correct
    assert kibitz.check(puzzle.puzzle_id, ["nonsense"]).at == 0


def test_grades_follow_the_deductions():
    def names(kind, grade):
        return {step.deduction for step in made(kind, grade).steps}

    assert names("quartex-fill", "easy") <= {"only tile", "only place", "only way"}
    assert names("quartex-fill", "medium") - {"only tile", "only place", "only way"} == {"shared corner"}
    assert "what if" in names("quartex-fill", "hard")
    assert names("domino-groups", "easy") == {"largest suit", "add up"}
    assert "equal suits" in names("domino-groups", "medium")
    assert names("domino-groups", "hard") & {"smaller suit first", "split a suit"}
    assert "set up" in names("quartex-plan", "hard")


def test_the_same_answer_in_another_order_is_right_and_a_wrong_one_is_told_where():
    fill, groups, endgame = (made(kind, "medium") for kind in ("quartex-fill", "domino-groups", "quartex-endgame"))
    assert kibitz.check(fill.puzzle_id, [move.lower() for move in reversed(fill.solution)]).correct
    assert kibitz.check(groups.puzzle_id, [group[::-1] for group in reversed(groups.solution)]).correct
    twice = kibitz.check(fill.puzzle_id, [*fill.solution[:2], fill.solution[0]])
    assert (twice.at, "not on an empty cell" in twice.why) == (2, True)
    short = kibitz.check(groups.puzzle_id, [" ".join(groups.solution[0].split()[:2])])
    assert (short.at, "out of reach" in short.why) == (0, True)
    loser = next(m.move for m in kibitz.moves(endgame.request["position"]).moves if m.move not in endgame.solution)
    assert run_here("check", fill.puzzle_id, " ".join(fill.solution)).stdout == "Correct.\n"
    wrong = run_here("check", endgame.puzzle_id, loser)
    assert (wrong.returncode, "loses by" in wrong.stdout or "only ties" in wrong.stdout) == (1, True)


def test_bad_ids_are_refused():
    good = made("quartex-fill", "easy").puzzle_id
    slip = good[:6] + ("7" if good[6] != "7" else "8") + good[7:]
    assert "wrong, missing or extra character" in refusal("puzzle", puzzle_id=slip)
    assert "needs a later Kibitz" in refusal("puzzle", puzzle_id=good.replace("F1", "F2", 1))
    digits = Digits()
    catalogue.kinds()["domino-groups"].write(read_hand("1|2 1|5 1|6 3|3 3|4 3|5 2|4 5|5", ""), digits)
    assert "one proven answer" in refusal("puzzle", puzzle_id=f"D1E-{digits.text('D1E')}")


@pytest.mark.parametrize("fault", ["a tile twice", "a board in two parts"])
def test_an_id_cannot_hold_an_impossible_table(fault):
    position = notation.read(made("quartex-endgame", "easy").request["position"])
    if fault == "a tile twice":
        position = position.with_hand(1, (position.board.placements[0].tile,))
    else:
        position = replace(position, board=position.board.with_tile(Placement(position.removed[0], (7, 7))))
    boards.write_position(position, digits := Digits())
    with pytest.raises(NotUniqueError):
        boards.read_position(digits)


def test_a_made_up_id_opens_only_if_it_has_one_answer():
    chooser, opened = random.Random(1), []
    for prefix in ["D1E", "P1E", "F1E", "E1E", "Q1E"] * 40:
        puzzle_id = prefix + Digits(chooser.getrandbits(chooser.randint(0, 90))).text(prefix)
        result = kibitz.ask({"command": "puzzle", "puzzle_id": puzzle_id})
        if "error" in result:
            assert result["error"] == {"field": "puzzle_id", "message": NotUniqueError().message}
            continue
        opened.append(prefix)
        if prefix == "D1E":
            assert best_groupings(result["request"]) == [set(result["solution"])]
        else:
            assert kibitz.ask(result["request"] | {"count": True})["count"] == 1
    assert Counter(opened) == {"D1E": 14, "F1E": 2}


def test_generation_never_lowers_a_grade_or_keeps_an_unproven_puzzle(monkeypatch):
    monkeypatch.setattr(catalogue, "MAX_CANDIDATES", 1)
    assert refusal("puzzle", kind="domino-groups", grade="hard", seed=5).startswith("grade: no hard puzzle was found")
    monkeypatch.setattr(catalogue, "MAX_CANDIDATES", 30)
    monkeypatch.setattr("kibitz.games.quartex.puzzles.common.PROOF_SLICES", 0)
    assert refusal("puzzle", kind="quartex-fill", grade="easy").startswith("grade: no easy puzzle was found")


def test_the_puzzle_of_the_day():
    monday, saturday = (answer("puzzle", day=day) for day in ("2027-01-04", "2027-01-09"))
    assert (monday["grade"], saturday["grade"], monday) == (
        "easy",
        "hard",
        answer("puzzle", day="2027-01-04"),
    )


def test_each_kit_names_its_kinds():
    assert [kit.puzzle_names for kit in kits()] == [tuple(kind.name for kind in kit.puzzle_kinds()) for kit in kits()]


def test_likeness_sees_through_symmetry():
    layout = {cell: face for face, cell in map(read_placement, ["YRBP@0,0", "RYYB@1,0", "PBRR@0,1"])}
    swap = str.maketrans("YR", "RY")
    transposed = {(y + 3, x): (face[0] + face[:0:-1]).translate(swap) for (x, y), face in layout.items()}
    likeness = boards.likeness(layout, [["YYYY"]], (1, 0, 0, 0))
    assert boards.likeness(transposed, [[tile_of("RRRR")]], (0, 1, 0, 0)) == likeness
    assert boards.likeness(transposed, [["YYYY"]], (0, 1, 0, 0)) != likeness
    dominoes, hand = catalogue.kinds()["domino-groups"], read_hand("01 12 22", "")
    assert (
        dominoes.likeness(hand)
        == dominoes.likeness(tuple(Domino(6 - b, 6 - a) for a, b in hand))
        != dominoes.likeness(read_hand("01 12 11", ""))
    )


@pytest.mark.parametrize("kind", catalogue.kinds())
def test_one_puzzle_in_the_terminal_and_as_svg(tmp_path, kind):
    puzzle = made(kind, "easy")
    shown = " ".join(
        run_here("puzzle", puzzle.puzzle_id, "--hints", 1, "--svg", tmp_path / "puzzle.svg").stdout.split()
    )
    assert (puzzle.steps[0].text in shown, puzzle.steps[-1].text in shown) == (True, False)
    assert (tmp_path / "puzzle.svg").read_text() == puzzle.svg() != puzzle.svg(solved=True)
