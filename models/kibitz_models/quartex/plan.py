"""The best run of placements from one hand, as a CP-SAT model built on the board graph."""

from collections import defaultdict
from itertools import product
from typing import Any

from ortools.sat.python import cp_model

from kibitz_models import cpsat
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Board, Cell, Mark, Placement, beside, chips_first, points_of
from kibitz_models.quartex.graph import all_points, cells_beside, empty_corners, table_graph
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import FREE, SYMBOLS, Tile, fitting_faces

# The model is small, so presolve would cost more than it saves.
SOLVER_SETTINGS: dict[str, Any] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}


def reachable(board: Board, hand: tuple[Tile, ...], limit: int) -> dict[Placement, set[int]]:
    """Every placement that a chain of matching hand tiles links to the board, with those chains' lengths."""
    depths: dict[Placement, set[int]] = defaultdict(set)
    chains = {(placement, frozenset([placement.tile])) for placement in board.places_for(hand)}
    for depth in range(1, limit + 1):
        longer = set()
        for placement, used in chains:
            depths[placement].add(depth)
            if depth == limit:
                continue
            symbols = board.symbols | dict(zip(points_of(placement.cell), placement.face, strict=True))
            for cell in beside(placement.cell):
                if cell in board.faces or cell in board.frontier:  # The frontier is reached in one step.
                    continue
                pattern = "".join([symbols.get(point, FREE) for point in points_of(cell)])
                for tile in set(hand) - used:
                    longer |= {(Placement(f, cell), used | {tile}) for f in fitting_faces(tile, pattern)}
        chains = longer
    return dict(sorted(depths.items()))


class RunModel:
    """The mover lays up to `tiles` tiles, or the whole hand."""

    def __init__(self, position: QuartexPosition, tiles: int | None) -> None:
        self._limit = rules.longest_run(position, tiles)
        self.model = model = cp_model.CpModel()
        self._position, self._seat = position, position.to_move or 0
        self._hand = position.hand_of(self._seat)
        self._depths = reachable(position.board, self._hand, self._limit)
        self._laid = {placement: model.new_bool_var(str(placement)) for placement in self._depths}
        self._on_cell: dict[Cell, list[Placement]] = defaultdict(list)
        for placement in self._laid:
            self._on_cell[placement.cell].append(placement)
        self._covered = {(x, y): model.new_bool_var(f"{x},{y} covered") for x, y in self._on_cell}
        self._completed: dict[Mark, cp_model.IntVar] = {}
        self._chip_points: list[cp_model.LinearExprT] = []
        self.graph = table_graph(position.board, self._on_cell)

        cpsat.add_rules(
            model,
            self._each_cell_takes_one_tile,
            self._each_tile_is_laid_once,
            self._only_so_many_tiles_are_laid,
            self._corners_match,
            self._every_tile_joins_the_board,
            self._four_corners_complete_a_point,
            self._completed_points_take_chips,
        )
        self.score = cp_model.LinearExpr.sum([*self._chip_points, *self._covered.values()]) - len(self._hand)
        model.maximize(self.score)

    def _each_cell_takes_one_tile(self) -> None:
        for cell, placements in self._on_cell.items():
            self.model.add_exactly_one([~self._covered[cell], *(self._laid[p] for p in placements)])

    def _each_tile_is_laid_once(self) -> None:
        for tile in self._hand:
            self.model.add_at_most_one(laid for placement, laid in self._laid.items() if placement.tile == tile)

    def _only_so_many_tiles_are_laid(self) -> None:
        self.model.add(cp_model.LinearExpr.sum(list(self._covered.values())) <= self._limit)

    def _showing(self, cell: Cell, corner: int, symbol: str) -> list[cp_model.IntVar]:
        return [self._laid[placement] for placement in self._on_cell.get(cell, ()) if placement.face[corner] == symbol]

    def _corners_match(self) -> None:
        """Points on the board need nothing: only placements that agree with them are candidates."""
        for point in all_points(self.graph):
            corners = [(cell, corner) for cell, corner in empty_corners(self.graph, point) if cell in self._on_cell]
            if self.graph.nodes[point]["symbol"] is None and len(corners) > 1:
                shows = {symbol: self.model.new_bool_var(str(Mark(symbol, point))) for symbol in SYMBOLS}
                self.model.add_exactly_one(shows.values())
                for (cell, corner), symbol in product(corners, SYMBOLS):
                    self.model.add_at_most_one([~shows[symbol], *self._showing(cell, corner, symbol)])

    def _every_tile_joins_the_board(self) -> None:
        """A covered cell is some steps from the board, and lies beside a cell that is one step nearer."""
        steps = {
            cell: {
                depth: self.model.new_bool_var(f"{cell[0]},{cell[1]} at step {depth}")
                for depth in sorted(set().union(*(self._depths[placement] for placement in placements)))
            }
            for cell, placements in self._on_cell.items()
        }
        for cell, at_step in steps.items():
            self.model.add_exactly_one([~self._covered[cell], *at_step.values()])
            for depth in sorted(at_step.keys() - {1}):
                nearer = [steps[n][depth - 1] for n in cells_beside(self.graph, cell) if depth - 1 in steps.get(n, ())]
                self.model.add_bool_or([~at_step[depth], *nearer])

    def _four_corners_complete_a_point(self) -> None:
        for symbol, point in product(SYMBOLS, all_points(self.graph)):
            missing = [self._showing(cell, corner, symbol) for cell, corner in empty_corners(self.graph, point)]
            if self.graph.degree[point] == 4 and 0 < len(missing) <= self._limit and all(missing):
                mark = Mark(symbol, point)
                self._completed[mark] = done = self.model.new_bool_var(f"{mark} completed")
                for options in missing:
                    self.model.add(done <= sum(options))
                self.model.add(done >= sum(map(sum, missing)) - len(missing) + 1)

    def _completed_points_take_chips(self) -> None:
        """Each chip taken lowers what all chips of its symbol are worth, so each count has its own value."""
        chips = self._position.players[self._seat].chips
        for symbol, held, stack in zip(SYMBOLS, chips, self._position.stacks, strict=True):
            completed = [done for mark, done in self._completed.items() if mark.symbol == symbol]
            counts = [self.model.new_bool_var(f"{n} of {symbol} completed") for n in range(len(completed) + 1)]
            self.model.add_exactly_one(counts)
            self.model.add(sum(completed) == sum(n * chosen for n, chosen in enumerate(counts)))
            for n, chosen in enumerate(counts):
                taken = min(n, stack)
                self._chip_points.append((held + taken) * (stack - taken) * chosen)

    def replayed(self, solver: cpsat.Solution) -> tuple[list[Placement], int]:
        """A solution's placements in a legal order, and the score that the rules give them."""
        position = self._position
        order = chips_first(position.board, [p for p, laid in self._laid.items() if solver.value(laid)])
        if (score := rules.score_after_run(position, order)) != solver.value(self.score):
            raise RuntimeError(f"the rules score this plan {score}, and the model does not")
        return order, score
