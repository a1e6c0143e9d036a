"""Filling as a CP-SAT model, which proves and counts."""

from collections import defaultdict

from ortools.sat.python import cp_model

from kibitz_models import cpsat
from kibitz_models.deadline import Deadline
from kibitz_models.quartex.board import Cell, Mark, Placement
from kibitz_models.quartex.fill.problem import Fillings, FillProblem
from kibitz_models.quartex.graph import all_points, empty_corners, known_symbols, points_on
from kibitz_models.quartex.tiles import SYMBOLS, Face


class CoverModel:
    """Every variable follows from the board, so that one solution is one board."""

    def __init__(self, problem: FillProblem, deadline: Deadline) -> None:
        self.model = model = cp_model.CpModel()
        self.graph, self._problem, self._deadline = problem.graph, problem, deadline
        self._points = [point for point in all_points(self.graph) if empty_corners(self.graph, point)]
        marks = (Mark(symbol, point) for point in deadline.watching(self._points) for symbol in SYMBOLS)
        self._shows = {mark: model.new_bool_var(str(mark)) for mark in marks}
        self._laid: dict[Cell, dict[Face, cp_model.IntVar]] = {}
        for cell in problem.open_cells:
            deadline.check()
            self._laid[cell] = {face: model.new_bool_var(str(Placement(face, cell))) for face in problem.faces}

        cpsat.add_rules(
            model,
            self._each_point_shows_one_symbol,
            self._given_symbols_stay,
            self._each_cell_takes_one_face,
            self._faces_agree_with_their_points,
            self._no_tile_is_laid_more_often_than_there_are_copies,
        )

    def _each_point_shows_one_symbol(self) -> None:
        for point in self._deadline.watching(self._points):
            self.model.add_exactly_one(self._shows[Mark(symbol, point)] for symbol in SYMBOLS)

    def _given_symbols_stay(self) -> None:
        for point, symbol in known_symbols(self.graph).items():
            if Mark(symbol, point) in self._shows:
                self.model.add(self._shows[Mark(symbol, point)] == 1)

    def _each_cell_takes_one_face(self) -> None:
        for faces in self._deadline.watching(self._laid.values()):
            self.model.add_exactly_one(faces.values())

    def _faces_agree_with_their_points(self) -> None:
        """Either the point does not show the symbol, or the cell's face has it in that corner."""
        for cell, faces in self._laid.items():
            self._deadline.check()
            for corner, point in enumerate(points_on(self.graph, cell)):
                for symbol in SYMBOLS:
                    showing = (laid for face, laid in faces.items() if face[corner] == symbol)
                    self.model.add_exactly_one([~self._shows[Mark(symbol, point)], *showing])

    def _no_tile_is_laid_more_often_than_there_are_copies(self) -> None:
        problem = self._problem
        faces_of: dict[Face, list[Face]] = defaultdict(list)
        for face in problem.faces:
            faces_of[problem.kind_of(face)].append(face)
        all_needed = len(problem.tiles) == len(self._laid)  # It follows from the rest, but saying so speeds proofs.
        for kind, copies in self._deadline.watching(problem.supply.items()):
            if copies < len(self._laid):
                uses = cp_model.LinearExpr.sum([self._takes(cell, faces_of[kind]) for cell in self._laid])
                self.model.add_linear_constraint(uses, copies * all_needed, copies)

    def _takes(self, cell: Cell, faces: list[Face]) -> cp_model.IntVar:
        """Whether the cell has the tile, in any face. Solvers that learn clauses gain much by a name for that."""
        takes = self.model.new_bool_var(f"{cell[0]},{cell[1]} takes {faces[0]}")
        self.model.add_exactly_one([~takes, *(self._laid[cell][face] for face in faces)])
        return takes

    def board(self, solution: cpsat.Solution) -> list[Placement]:
        symbols = {mark.point: mark.symbol for mark, shown in self._shows.items() if solution.value(shown)}
        return [Placement("".join(symbols[p] for p in points_on(self.graph, cell)), cell) for cell in self._laid]

    def search(self, deadline: Deadline, most: int, **parameters: float) -> Fillings:
        """Look for up to `most` fillings."""
        counter = _Counter(self, most)
        outcome = cpsat.solve(self.model, deadline, counter, enumerate_all_solutions=most != 1, **parameters)
        return Fillings(counter.first, counter.count, outcome.proven and counter.count != most)


class _Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self, model: CoverModel, most: int) -> None:
        super().__init__()
        self._model, self._most = model, most
        self.first: list[Placement] | None = None
        self.count = 0

    def on_solution_callback(self) -> None:
        if self.first is None:
            self.first = self._model.board(self)
        if self.count != self._most:
            self.count += 1
        if self.count == self._most:
            self.stop_search()
