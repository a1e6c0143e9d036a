"""`quartex-endgame`: find the one move that wins."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, islice

from kibitz.games.quartex import pictures as drawing
from kibitz.games.quartex.endgame import Endgame
from kibitz.games.quartex.puzzles import boards, common, print_pictures, telling
from kibitz.kit.puzzle import (
    GRADES,
    WRONG_ENTRY,
    Diagram,
    Grade,
    Kind,
    NotUniqueError,
    Reasoning,
    Size,
    UnfinishedError,
    work_of,
)
from kibitz.show.picture import Picture
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.errors import IllegalMoveError, counted, located
from kibitz_models.game import margin
from kibitz_models.quartex import notation, rules
from kibitz_models.quartex.board import Placement, read_placement
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import TILES
from kibitz_models.schema import Json
from kibitz_models.words import Piece, Words, in_a_list, joined, plain, worded

# The sizes of the board, of the mover's hand and of the rival's.
RECIPES = {"easy": (11, 3, 1), "medium": (11, 3, 2), "hard": (13, 3, 3)}
FEWEST_MOVES = 6
SIGHT_HARDNESS, REFUTING_HARDNESS = (2, 3, 7, 14), 4
PROOF_SECONDS = 30
_NO_DRAWS = SeededChance(0)


def _stays_under(position: QuartexPosition, plies: int, limit: float) -> bool:
    """Whether seat 0's margin is under the limit after so many more moves of best play."""
    if not plies or position.to_move is None:
        return margin(rules.scores(position), 0) < limit
    moves = sorted(rules.moves(position), key=lambda move: not position.board.completed_by(move.cell))
    results = (_stays_under(rules.play(position, move, _NO_DRAWS), plies - 1, limit) for move in moves)
    return all(results) if position.to_move == 0 else any(results)


def _stands_out(position: QuartexPosition, winner: Placement, plies: int) -> bool:
    """Whether looking so many moves ahead already shows the winning move to be the best."""
    Deadline().check()
    afters = {move: rules.play(position, move, _NO_DRAWS) for move in rules.moves(position)}
    after, margins = afters.pop(winner), range(-128, 128)
    value = margins[bisect_left(margins, True, key=lambda limit: _stays_under(after, plies - 1, limit)) - 1]
    return all(_stays_under(other, plies - 1, value) for other in afters.values())


def _solved(position: QuartexPosition, move: Placement) -> tuple[int, list[Placement]]:
    """The final margin, and best play."""
    endgame = Endgame(position, {move: 0}, Deadline())
    [solved] = endgame.best(1, float)
    return solved.lows[0], endgame.line(solved)


@lru_cache(maxsize=16)
def _sight(position: QuartexPosition, winner: Placement) -> int:
    """How many moves ahead one must look, counted up to 4."""
    return next((plies for plies in (1, 2, 3) if _stands_out(position, winner, plies)), 4)


def _outcome(lead: int) -> str:
    return f"loses by {-lead}" if lead else "only ties"


def _runner_up(position: QuartexPosition, others: list[Placement]) -> str:
    if not others:
        return "There is no other move."
    [best] = Endgame(position, dict.fromkeys(others, 0), Deadline()).best(1, float)
    return f"The best of {counted(len(others), 'other move')} {_outcome(best.lows[0])}."


def _refutation(position: QuartexPosition, move: Placement) -> tuple[Words, Diagram]:
    lead, line = _solved(position, move)
    outcome = _outcome(lead)
    words, caption = worded("{move} {outcome}", move=telling.laid_so(move), outcome=outcome), f"it {outcome}"
    if is_answered := bool(line[1:]) and rules.play(position, move, _NO_DRAWS).to_move == 1:
        tile, cell = Piece(line[1].tile), telling.on_cell(line[1].cell)
        words += worded(": your rival answers with {tile} on {cell}", tile=tile, cell=cell)
        caption += ": your rival answers with B"
    picture = drawing.board_picture(position.board.placements, line[: 1 + is_answered], is_mistake=True)
    return words, Diagram(picture, f"Move A is tempting, but {caption}.")


def _winning(position: QuartexPosition, winner: Placement, runner_up: str) -> Iterator[Reasoning]:
    """The winning move, and the best play that follows it."""
    lead, line = _solved(position, winner)
    positions = list(accumulate(line, lambda now, move: rules.play(now, move, _NO_DRAWS), initial=position))
    yours = in_a_list([str(number) for number, now in enumerate(positions, 1) if now.to_move == 0], "and")
    picture = drawing.board_picture(position.board.placements, line)
    wins = f"wins against any defence, by {lead} with best play"
    diagram = Diagram(picture, f"Move 1 {wins}, as here, where you lay {plain(yours)}. {runner_up}")
    words = worded("Lay {move}. It {wins}.", move=telling.laid_so(winner), wins=wins)
    work = work_of(SIGHT_HARDNESS[_sight(position, winner) - 1], len(rules.moves(position)))
    yield Reasoning("winning move", words, (str(winner),), work, 1, diagram)
    for move, before, after in zip(line[1:], positions[1:], positions[2:], strict=False):
        said = "You go on with {move}." if before.to_move == 0 else "Your rival's best is {move}."
        ours, theirs = rules.scores(after)
        sentences = worded(said, move=telling.laid_so(move)), f"Scores: you {ours}, rival {theirs}."
        yield Reasoning("best play", joined(" ", sentences), work=work_of(1, len(rules.moves(before))))


class QuartexEndgame(Kind[QuartexPosition, Placement]):
    name, letter = "quartex-endgame", "E"
    example = "E1E-VPD2N0CVC4P2Q4KEYRAZ1W4"
    rules = (
        "Two players take turns, with open hands and nothing to draw. Whoever can lay a tile must; whoever cannot is "
        f"out for good. The higher score at the end wins. {boards.RULES}"
    )

    def candidate(self, grade: Grade, chooser: random.Random, size: Size | None) -> QuartexPosition | None:
        cells, ours, theirs = RECIPES[grade]
        laid = boards.grow_board(cells, *boards.TABLE, chooser)
        tiles = chooser.sample([tile for tile in TILES if tile not in {p.tile for p in laid}], ours + theirs)
        position = boards.set_up(laid, [tiles[:ours], tiles[ours:]], boards.share_chips(laid, chooser))
        return position if len(rules.moves(position)) >= FEWEST_MOVES else None

    def rating_bounds(self, size: Size | None) -> Sequence[int]:
        return 390, 505, 585, 650

    def largest(self, grade: Grade, size: Size | None) -> QuartexPosition:
        return boards.largest_table(*RECIPES[grade][1:])

    def prove(self, puzzle: QuartexPosition) -> list[Placement]:
        with suppress(OutOfTimeError):
            endgame = Endgame(puzzle, dict.fromkeys(rules.moves(puzzle), 0), Deadline(PROOF_SECONDS))
            winners = list(islice((bounds.move for bounds in endgame.moves if endgame.wins(bounds)), 2))
            if len(winners) == 1:
                return winners
        raise NotUniqueError

    def grade(self, puzzle: QuartexPosition, answer: list[Placement]) -> Grade:
        return GRADES[max(_sight(puzzle, *answer) - 2, 0)]

    def steps(self, puzzle: QuartexPosition, answer: list[Placement], attempt: list[str]) -> Iterator[Reasoning]:
        [winner] = answer
        if tried := next(common.placements_in(attempt), None):
            rules.lay(puzzle, tried)
            if tried != winner:
                yield Reasoning(WRONG_ENTRY, worded("{refutation}.", refutation=_refutation(puzzle, tried)[0]))
            return
        at_once = {move: margin(rules.scores(rules.lay(puzzle, move)), 0) for move in rules.moves(puzzle)}
        others = [move for move in at_once if move != winner]
        tempting = sorted(others, key=lambda move: -at_once[move])[:1]
        near_misses = [move for move in others if (move.tile, move.cell) == (winner.tile, winner.cell)][:1]
        as_good = sum(lead >= at_once[winner] for lead in at_once.values())
        for move in tempting:
            refutation, diagram = _refutation(puzzle, move)
            words = worded("It is tempting, but {refutation}.", refutation=refutation)
            yield Reasoning("refute", words, work=work_of(REFUTING_HARDNESS, as_good), weight=1, diagram=diagram)
        tile, cell = Piece(winner.tile), telling.on_cell(winner.cell)
        yield Reasoning("choose the tile", worded("No tile but {tile} can win.", tile=tile))
        said, runner_up = "{tile} wins nowhere but on {cell}. {runner_up}", _runner_up(puzzle, others)
        yield Reasoning("choose the cell", worded(said, tile=tile, cell=cell, runner_up=runner_up))
        for move in near_misses:
            if move not in tempting:
                words = worded("The way up matters: {refutation}.", refutation=_refutation(puzzle, move)[0])
                yield Reasoning("refute", words, work=REFUTING_HARDNESS)
        yield from _winning(puzzle, winner, runner_up)

    def check(self, puzzle: QuartexPosition, answer: list[Placement], attempt: list[str]) -> None:
        if not attempt:
            raise UnfinishedError("", "give the first move")
        with located(0):
            move = read_placement(attempt[0])
            rules.lay(puzzle, move)
            endgame = Endgame(puzzle, {move: 0}, Deadline())
            if not endgame.wins(endgame.moves[0]):
                raise IllegalMoveError("", _refutation(puzzle, move)[0])

    def task(self, puzzle: QuartexPosition, answer: list[Placement]) -> str:
        ours, theirs = rules.scores(puzzle)
        return f"Your score is {ours} and your rival's is {theirs}. Find your one move that wins against any defence."

    def request(self, puzzle: QuartexPosition) -> Json:
        return {"command": "hint", "position": notation.write(puzzle)}

    def show(self, puzzle: QuartexPosition) -> None:
        from kibitz.games.quartex.terminal import show_table
        from kibitz.show.terminal import console

        show_table(puzzle, [])
        console.print()

    def page_facts(self, puzzle: QuartexPosition, attempt: list[str]) -> Json:
        return common.table_facts(puzzle, 1, attempt)

    def picture(self, puzzle: QuartexPosition, answer: list[Placement] | None, width: float) -> Picture:
        if answer is None:
            return drawing.table_picture(puzzle, ["Your", "Rival's"], width)
        return drawing.board_picture(puzzle.board.placements, answer)

    def cut_outs(self, puzzle: QuartexPosition, label: str, width: float) -> Picture:
        return print_pictures.folding_picture([*puzzle.hand_of(0), *puzzle.hand_of(1)], label, width)

    parts_typed = staticmethod(common.parts_typed)
    answer_form = staticmethod(common.answer_form)
    book_notes = staticmethod(common.book_notes)

    def likeness(self, puzzle: QuartexPosition) -> str:
        return boards.likeness(puzzle.board.faces, [puzzle.hand_of(0), puzzle.hand_of(1)], puzzle.players[0].chips)

    write = staticmethod(boards.write_position)
    read = staticmethod(boards.read_position)
