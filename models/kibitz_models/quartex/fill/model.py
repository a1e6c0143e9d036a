"""Filling as a CP-SAT model, which proves and counts."""

from collections import defaultdict
from dataclasses import dataclass

from ortools.sat.python import cp_model

from kibitz_models import cpsat
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.quartex.board import Cell, Placement
from kibitz_models.quartex.fill.problem import FillProblem
from kibitz_models.quartex.tiles import SYMBOLS, Face

MAX_CHOICES = 150_000  # Cells times faces. A larger model would take gigabytes and prove nothing.


@dataclass(frozen=True)
class Fillings:
    """`count` fillings were found. With `complete`, it is proven that there are no more."""

    first: list[Placement] | None
    count: int
    complete: bool


class FillModel:
    """Every variable follows from the board, so that one solution is one board."""

    def __init__(self, problem: FillProblem, deadline: Deadline) -> None:
        self.model, self._problem = cp_model.CpModel(), problem
        corners = dict.fromkeys(corner for cell in problem.open_cells for corner in problem.corners_of(cell))
        self._shows = {(corner, symbol): self.model.new_bool_var("") for corner in corners for symbol in SYMBOLS}
        self._laid: dict[Cell, dict[Face, cp_model.IntVar]] = {}
        for corner in corners:
            self.model.add_exactly_one(self._shows[corner, symbol] for symbol in SYMBOLS)
            if corner in problem.fixed_symbols:
                self.model.add(self._shows[corner, problem.fixed_symbols[corner]] == 1)
        for cell in problem.open_cells:
            if deadline.expired:
                raise OutOfTimeError
            self._cell_takes_one_face(cell)
            self._face_agrees_with_its_corners(cell)
        self._each_tile_is_laid_once_at_most()

    def _cell_takes_one_face(self, cell: Cell) -> None:
        self._laid[cell] = {face: self.model.new_bool_var("") for face in self._problem.faces}
        self.model.add_exactly_one(self._laid[cell].values())

    def _face_agrees_with_its_corners(self, cell: Cell) -> None:
        for index, corner in enumerate(self._problem.corners_of(cell)):
            for symbol in SYMBOLS:
                showing = (laid for face, laid in self._laid[cell].items() if face[index] == symbol)
                self.model.add_exactly_one([~self._shows[corner, symbol], *showing])

    def _each_tile_is_laid_once_at_most(self) -> None:
        problem = self._problem
        uses: dict[Face, list[cp_model.IntVar]] = defaultdict(list)
        for face in problem.faces:
            uses[problem.kind_of(face)] += [faces[face] for faces in self._laid.values()]
        all_needed = len(problem.tiles) == len(problem.open_cells)
        for kind, copies in problem.supply.items():
            self.model.add_linear_constraint(cp_model.LinearExpr.sum(uses[kind]), copies * all_needed, copies)

    def board(self, solution: cp_model.CpSolver | cp_model.CpSolverSolutionCallback) -> list[Placement]:
        symbols = {corner: symbol for (corner, symbol), shown in self._shows.items() if solution.value(shown)}
        return [
            Placement("".join(map(symbols.__getitem__, self._problem.corners_of(cell))), cell) for cell in self._laid
        ]

    def search(self, deadline: Deadline, most: int | None, **parameters: float) -> Fillings:
        """Look for up to `most` fillings, or for all of them."""
        counter = _Counter(self, most)
        outcome = cpsat.solve(self.model, deadline, counter, enumerate_all_solutions=most != 1, **parameters)
        return Fillings(counter.first, counter.count, outcome.proven and counter.count != most)


class _Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self, model: FillModel, most: int | None) -> None:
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
