"""The plan model, the fill model and the board's graph, open to users."""

from collections.abc import Mapping
from typing import Any

from kibitz.command import Seconds, Seed, arguments_of, checked_method
from kibitz.games.position import Position, reading
from kibitz.games.quartex.commands import Fill, Plan, fill, plan
from kibitz.kit.open_model import OpenModel, Variables, from_request, objective_of
from kibitz_models.cpsat import Solution
from kibitz_models.deadline import Deadline
from kibitz_models.errors import ImpossibleError, KibitzError
from kibitz_models.minizinc import Rows, Word
from kibitz_models.quartex.board import Placement, beside, read_mark, read_placement
from kibitz_models.quartex.fill.model import CoverModel
from kibitz_models.quartex.fill.problem import MAX_CHOICES, FillProblem, Turn, read_problem
from kibitz_models.quartex.graph import Graph, all_points, known_symbols, points_on, table_graph, wrapped
from kibitz_models.quartex.plan import SOLVER_SETTINGS, RunModel
from kibitz_models.quartex.rules import run_ceiling
from kibitz_models.schema import Json


def _fill_problem(**fields: Any) -> FillProblem:
    read = arguments_of(fill, **fields)
    fixed, points = read["fixed"] or [], read["points"] or []
    return read_problem(read["shape"], read["tiles"], fixed, read["turn"], read["torus"], points)


def board_graph(
    board: Position | Json | list[str] | str,
    *,
    fixed: list[str] | None = None,
    points: list[str] | None = None,
    torus: bool = False,
) -> Graph:
    """The cells and points of a Quartex position, or of a shape as `fill` takes it, as a networkx graph."""
    if not isinstance(board, Position | Mapping):
        return _fill_problem(shape=board, tiles=[], fixed=fixed, points=points, torus=torus).graph
    if fixed or points or torus:
        raise KibitzError("board", "`fixed`, `points` and `torus` go with a shape, not with a position")
    with reading(board, only="quartex") as position:
        return table_graph(position.board)


class PlanModel(RunModel, OpenModel):
    """The mover's run of placements. It takes `plan`'s arguments, and `model` maximises `score`.

    `laid["YRBP@0,0"]` is 1 if that placement is made, `covered[x, y]` if the cell gets a tile, and
    `completed["Y@1,1"]` if the run completes that point in that symbol.
    """

    _minizinc = "quartex/plan.mzn"

    def __init__(self, position: Position | Json, *, tiles: int | None = None) -> None:
        tiles = arguments_of(plan, position=position, tiles=tiles)["tiles"]
        with reading(position, only="quartex") as state:
            super().__init__(state, tiles)
        self.laid = Variables("laid", self._laid, "no run from this hand can lay it", read_placement, str)
        self.covered = Variables("covered", self._covered, "give x, y of a cell that a run from this hand can reach")
        self.completed = Variables("completed", self._completed, "no run can complete it", read_mark, str)
        self._open()

    def settings(self) -> Json:
        return SOLVER_SETTINGS

    def _minizinc_data(self) -> Json:
        cells, board = list(self._on_cell), self._position.board
        points = [point for point in all_points(self.graph) if set(cells) & set(self.graph[point])]
        numbers = {node: number for nodes in (cells, points) for number, node in enumerate(nodes, 1)}
        return {
            "limit": self._limit,
            "tiles": len(self._hand),
            "held": list(self._position.players[self._seat].chips),
            "stack": list(self._position.stacks),
            "quarters": [board.quarters.get(point, 0) for point in points],
            "cell_name": [f"{x},{y}" for x, y in cells],
            "frontier": {numbers[cell] for cell in cells if cell in board.frontier},
            "beside": [{numbers[other] for other in beside(cell) if other in numbers} for cell in cells],
            "corner": Rows([numbers[point] for point in points_on(self.graph, cell)] for cell in cells),
            "cell": [numbers[move.cell] for move in self._laid],
            "tile": [self._hand.index(move.tile) + 1 for move in self._laid],
            "face": Rows(map(Word, move.face) for move in self._laid),
        }

    def working(self, solution: Solution) -> Json:
        moves, score = self.replayed(solution)
        return {"score": score, "moves": list(map(str, moves))}

    @checked_method
    def solve(self, seconds: Seconds = 30.0) -> Plan:
        """The best run that meets the added constraints, played through the rules."""
        clock = Deadline()
        outcome, bound = self._optimise("plan", run_ceiling(self._position), seconds)
        moves, score = self.replayed(outcome.solver)
        spent = round(clock.elapsed, 4)
        return Plan("optimal" if outcome.proven else "feasible", score, list(map(str, moves)), bound, spent)


class FillModel(CoverModel, OpenModel):
    """A shape to cover. It takes `fill`'s arguments, and `model` has no objective.

    `laid["YRBP@0,0"]` is 1 if that placement is made, and `shows["Y@1,1"]` if the point has that symbol.
    """

    _minizinc = "quartex/fill/fill.mzn"
    _implied_rule = "each_cell_takes_one_face"

    def __init__(
        self,
        shape: list[str] | str,
        *,
        tiles: list[str] | str | None = None,
        fixed: list[str] | None = None,
        points: list[str] | None = None,
        turn: Turn = "flip",
        torus: bool = False,
    ) -> None:
        problem = _fill_problem(shape=shape, tiles=tiles, fixed=fixed, points=points, turn=turn, torus=torus)
        if problem.choices > MAX_CHOICES:
            cause = f"its cells times the faces are {problem.choices:,}, over a model's limit of {MAX_CHOICES:,}"
            raise ImpossibleError("shape", cause)
        super().__init__(problem, Deadline())
        laid = {Placement(face, cell): chosen for cell, faces in self._laid.items() for face, chosen in faces.items()}
        self.laid = Variables("laid", laid, "give a face of one of the tiles, on an empty cell", read_placement, str)
        self.shows = Variables("shows", self._shows, "it is at no corner of an empty cell", self._read_mark, str)
        self.deciding = self._shows.values()
        self._open()

    def settings(self) -> Json:
        return {} if objective_of(self.model) else {"linearization_level": 0}

    def _read_mark(self, text: str) -> Any:
        mark = read_mark(text)
        return mark._replace(point=wrapped(self.graph, mark.point))

    def _minizinc_data(self) -> Json:
        problem, known = self._problem, known_symbols(self.graph)
        numbers = {node: number for nodes in (self._points, problem.supply) for number, node in enumerate(nodes, 1)}
        return {
            "points": len(self._points),
            "cell_name": [f"{x},{y}" for x, y in self._laid],
            "corner": Rows([numbers[point] for point in points_on(self.graph, cell)] for cell in self._laid),
            "given_point": [numbers[point] for point in known if point in numbers],
            "given_symbol": [Word(symbol) for point, symbol in known.items() if point in numbers],
            "copies": list(problem.supply.values()),
            "face": Rows(map(Word, face) for face in problem.faces),
            "tile_of": [numbers[problem.kind_of(face)] for face in problem.faces],
        }

    def working(self, solution: Solution) -> Json:
        return {"placements": list(map(str, self.board(solution)))}

    @checked_method
    def solve(self, seconds: Seconds = 30.0, *, seed: Seed = 0) -> Fill:
        """A filling that meets the added constraints, checked by the rules."""
        clock = Deadline()
        outcome = self._solve(seconds, random_seed=seed % 2**31)
        if not outcome.found:
            return Fill("impossible" if outcome.proven else "unknown", [], round(clock.elapsed, 4))
        self._problem.check_filling(board := self.board(outcome.solver))
        optimal = outcome.proven if objective_of(self.model) else None
        return Fill("solved", list(map(str, board)), round(clock.elapsed, 4), optimal=optimal)


MODELS = {"plan": from_request(PlanModel, plan), "fill": from_request(FillModel, fill)}
