"""`quartex-plan`: reach the best score with a few tiles in a row."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from typing import NamedTuple

from kibitz.games.quartex import pictures as drawing
from kibitz.games.quartex.planning import best_run
from kibitz.games.quartex.puzzles import boards, common, print_pictures, telling
from kibitz.kit.digits import Digits
from kibitz.kit.puzzle import Diagram, Grade, Kind, NotUniqueError, Reasoning, Size, UnfinishedError, work_of
from kibitz.show.picture import Picture
from kibitz_models.deadline import Deadline
from kibitz_models.errors import IllegalMoveError, counted, located
from kibitz_models.quartex import notation, rules
from kibitz_models.quartex.board import Board, Placement, chips_first, points_of, strays
from kibitz_models.quartex.rules import HAND_SIZE, QuartexPosition
from kibitz_models.quartex.tiles import SYMBOLS, TILES, some_chips
from kibitz_models.schema import Json
from kibitz_models.words import Piece, in_a_list, worded

# The tiles to lay, the tiles in the hand, and the size of the board with all of them laid.
RECIPES = {
    "easy": [(2, 2, 8), (2, 3, 9), (2, 4, 11)],
    "medium": [(2, 4, 11), (3, 3, 10), (3, 4, 12), (3, 5, 13)],
    "hard": [(3, 4, 12), (4, 4, 13), (4, 5, 15)],
}


class PlanPuzzle(NamedTuple):
    position: QuartexPosition
    tiles: int


def _grade(board: Board, moves: list[Placement]) -> Grade:
    """The depth is the number of tiles, with those that take no chip yet counted twice."""
    depth = 0
    for move in moves:
        depth += 1 if board.completed_by(move.cell) else 2
        board = board.with_tile(move)
    return "easy" if depth <= 2 else "medium" if depth <= 4 else "hard"


def _is_pinned(board: Board, placement: Placement) -> bool:
    """A tile that completes nothing, or has two free corners, could lie elsewhere or otherwise."""
    quarters = [board.quarters[point] for point in points_of(placement.cell)]
    return 4 in quarters and quarters.count(1) < 2


def _replayed(start: QuartexPosition, moves: Iterable[Placement]) -> list[QuartexPosition]:
    positions = [start]
    for index, move in enumerate(moves):
        with located(index):
            positions.append(rules.lay(positions[-1], move))
    return positions


def _chips_won(before: QuartexPosition, after: QuartexPosition) -> str:
    taken = zip(SYMBOLS, before.stacks, after.stacks, strict=True)
    return some_chips("".join(symbol * (was - now) for symbol, was, now in taken))


def _refutation(puzzle: PlanPuzzle, answer: list[Placement], best: int) -> Iterator[Reasoning]:
    """A wrong start tempts if it wins chips, and scores as much at once as the right one. Else the runner-up."""
    position, tiles = puzzle
    afters = {move: rules.lay(position, move) for move in rules.moves(position) if move not in answer}
    at_once = {move: rules.scores(after)[0] for move, after in afters.items()}
    right = rules.scores(rules.lay(position, answer[0]))[0]
    tempting = [move for move in afters if at_once[move] >= right and afters[move].stacks != position.stacks]
    if not (runs := {move: best_run(afters[move], tiles - 1, Deadline()) for move in tempting or afters}):
        return
    start, run = max(runs.items(), key=lambda tried: tried[1].score)
    said = (
        "Starting with {move} is tempting, but {outcome}." if tempting else "The best wrong start, {move}, {outcome}."
    )
    outcome = f"leads to {run.score} at best, which is {best - run.score} short"
    picture = drawing.board_picture(position.board.placements, [start, *run.moves], is_mistake=True)
    caption = said.format(move="A", outcome=outcome) + " The other letters show how." * bool(run.moves)
    words, work = worded(said, move=telling.laid_so(start), outcome=outcome), work_of(tiles, len(tempting) + 1)
    yield Reasoning("refute", words, work=work, weight=1, diagram=Diagram(picture, caption))


class QuartexPlan(Kind[PlanPuzzle, Placement]):
    name, letter = "quartex-plan", "P"
    example = "P1E-CTFYHFQ9N8D3Y4Z2TP"
    rules = f"Lay tiles from your hand one after another, with nobody else moving. {boards.RULES}"

    def candidate(self, grade: Grade, chooser: random.Random, size: Size | None) -> PlanPuzzle | None:
        """Tiles are lifted from a full board, so that a good plan exists."""
        tiles, held, cells = chooser.choice(RECIPES[grade])
        laid = boards.grow_board(cells, *boards.TABLE, chooser)
        lifted = chooser.sample(laid, tiles)
        kept = [placement for placement in laid if placement not in lifted]
        if len(laid) < cells or strays(Board(kept)) or not all(_is_pinned(Board(laid), p) for p in lifted):
            return None
        if _grade(Board(kept), chips_first(Board(kept), lifted)) != grade:
            return None
        spare = [tile for tile in TILES if tile not in {placement.tile for placement in laid}]
        hand = [*(placement.tile for placement in lifted), *chooser.sample(spare, held - tiles)]
        return PlanPuzzle(boards.set_up(kept, [hand, []], boards.share_chips(kept, chooser)), tiles)

    def rating_bounds(self, size: Size | None) -> Sequence[int]:
        return 300, 405, 510, 610

    def largest(self, grade: Grade, size: Size | None) -> PlanPuzzle:
        tiles, held, _ = RECIPES[grade][-1]
        return PlanPuzzle(boards.largest_table(held, 0), tiles)

    def prove(self, puzzle: PlanPuzzle) -> list[Placement]:
        best = best_run(*puzzle, Deadline())
        if not (best.is_only and best.moves):
            raise NotUniqueError
        return best.moves

    def grade(self, puzzle: PlanPuzzle, answer: list[Placement]) -> Grade:
        return _grade(puzzle.position.board, answer)

    def steps(self, puzzle: PlanPuzzle, answer: list[Placement], attempt: list[str]) -> Iterator[Reasoning]:
        laid = list(common.placements_in(attempt))
        if wrong := telling.first_misplaced(laid, answer):
            yield wrong
            return
        start = _replayed(puzzle.position, laid)[-1]
        moves = chips_first(start.board, [move for move in answer if move not in laid])
        positions = _replayed(start, moves)
        if moves and not laid:
            tiles = in_a_list(map(Piece, sorted(move.tile for move in moves)), "and")
            best, chips = rules.scores(positions[-1])[0], _chips_won(start, positions[-1])
            yield from _refutation(puzzle, moves, best)
            goal = worded("To reach {best}, win {chips}. That takes {tiles}.", best=best, chips=chips, tiles=tiles)
            yield Reasoning("choose the tiles", goal, weight=1)
        for index, (move, before, after) in enumerate(zip(moves, positions, positions[1:], strict=False)):
            ahead = len(moves) - index
            if before.stacks == after.stacks:
                name, said, hardness = "set up", "Lay {move}. It wins no chip itself.", 2 * ahead
            else:
                name, said, hardness = "complete", "Lay {move}. It wins {chips}, making {score}.", ahead
            chips, score = _chips_won(before, after), rules.scores(after)[0]
            words = worded(said, move=telling.laid_so(move), chips=chips, score=score)
            yield Reasoning(
                name, words, (str(move),), work_of(hardness, len(rules.moves(before))), int(name == "set up")
            )

    def check(self, puzzle: PlanPuzzle, answer: list[Placement], attempt: list[str]) -> None:
        to_lay, laid = tee(common.placements_in(attempt[: puzzle.tiles]))
        score, best = (rules.scores(_replayed(puzzle.position, moves)[-1])[0] for moves in (to_lay, answer))
        if len(attempt) > puzzle.tiles:
            raise IllegalMoveError(puzzle.tiles, f"only {counted(puzzle.tiles, 'tile')} may be laid")
        if score == best:
            return
        # Only one set of placements scores the best, so any other placement rules it out.
        for index, move in enumerate(laid):
            if move not in answer:
                said = "after {move}, the best score of {best} is out of reach"
                raise IllegalMoveError(index, worded(said, move=move.piece, best=best))
        left = counted(len(answer) - len(attempt), "more tile")
        raise UnfinishedError("", f"the tiles so far are right, and score {score}: lay {left} to reach {best}")

    def task(self, puzzle: PlanPuzzle, answer: list[Placement]) -> str:
        start, *_, best = (rules.scores(position)[0] for position in _replayed(puzzle.position, answer))
        tiles = counted(puzzle.tiles, "tile")
        return f"Your score is {start}. Lay up to {tiles} to reach {best}, the best possible. There is one way."

    def request(self, puzzle: PlanPuzzle) -> Json:
        return {"command": "plan", "position": notation.write(puzzle.position), "tiles": puzzle.tiles}

    def show(self, puzzle: PlanPuzzle) -> None:
        from kibitz.games.quartex.terminal import show_table
        from kibitz.show.terminal import console

        show_table(puzzle.position, [])
        console.print()

    def page_facts(self, puzzle: PlanPuzzle, attempt: list[str]) -> Json:
        return common.table_facts(puzzle.position, puzzle.tiles, attempt)

    def picture(self, puzzle: PlanPuzzle, answer: list[Placement] | None, width: float) -> Picture:
        if answer is None:
            return drawing.table_picture(puzzle.position, ["Your"], width)
        return drawing.board_picture(puzzle.position.board.placements, answer)

    def cut_outs(self, puzzle: PlanPuzzle, label: str, width: float) -> Picture:
        return print_pictures.folding_picture(puzzle.position.hand_of(0), label, width)

    parts_typed = staticmethod(common.parts_typed)
    answer_form = staticmethod(common.answer_form)
    book_notes = staticmethod(common.book_notes)

    def likeness(self, puzzle: PlanPuzzle) -> str:
        position = puzzle.position
        return (
            f"{boards.likeness(position.board.faces, [position.hand_of(0)], position.players[0].chips)} {puzzle.tiles}"
        )

    def write(self, puzzle: PlanPuzzle, digits: Digits) -> None:
        boards.write_position(puzzle.position, digits)
        digits.put(puzzle.tiles, range(1, HAND_SIZE + 1))

    def read(self, digits: Digits) -> PlanPuzzle:
        return PlanPuzzle(boards.read_position(digits), digits.take(range(1, HAND_SIZE + 1)))
