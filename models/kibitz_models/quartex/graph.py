"""Any board as one graph of cells and points. The constraint models, the counts and the deductions all read it.

A node is its own place: cell 0,0 is `(0, 0)`, and its top left point is `(-0.5, -0.5)`.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from kibitz_models.quartex.board import Board, Cell, Mark, Placement, Point, beside, points_of

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.Graph[Any]"


def board_graph(
    cells: Iterable[Cell],
    laid: Iterable[Placement] = (),
    marks: Iterable[Mark] = (),
    torus: tuple[int, int] | None = None,
) -> Graph:
    """Each cell is joined to the cells beside it and to its points. `laid` and `marks` must lie among them.

    A cell has `points`, clockwise from the top left; a `face` or None; and `frontier`, if it is empty and beside a
    tile. A point has a `symbol` or None, and `corners`: each cell at it, with which of its corners that is.
    """
    import networkx as nx  # Slow to import, and a hint needs no graph.

    graph: Graph = nx.Graph(torus=torus)
    for cell in cells:
        points = tuple(wrapped(graph, point) for point in points_of(cell))
        others = (wrapped(graph, other) for other in beside(cell))
        graph.add_edges_from([(cell, other) for other in others if other in graph and other != cell])
        graph.add_node(cell, kind="cell", points=points, face=None, frontier=False)
        for corner, point in enumerate(points):
            if point not in graph:
                graph.add_node(point, kind="point", symbol=None, corners=[])
            graph.nodes[point]["corners"].append((cell, corner))
            graph.add_edge(cell, point)
    for face, cell in laid:
        graph.nodes[cell].update(face=face, frontier=False)
        for point, symbol in zip(points_on(graph, cell), face, strict=True):
            graph.nodes[point]["symbol"] = symbol
        for other in cells_beside(graph, cell):
            graph.nodes[other]["frontier"] = graph.nodes[other]["face"] is None
    for symbol, point in marks:
        graph.nodes[wrapped(graph, point)]["symbol"] = symbol
    return graph


def table_graph(board: Board, further: Iterable[Cell] = ()) -> Graph:
    """The tiles of a game, every cell that can take the next one, and any further cells."""
    graph = board_graph(dict.fromkeys([*board.faces, *further, *sorted(board.frontier)]), board.placements)
    for cell in board.frontier:  # On an empty table it is beside no tile.
        graph.nodes[cell]["frontier"] = True
    return graph


def wrapped(graph: Graph, node: Any) -> Any:
    """The node that a cell or a point comes round to, on a torus."""
    if not (torus := graph.graph["torus"]):
        return node
    return tuple(place - side * int((place + 0.5) // side) for place, side in zip(node, torus, strict=True))


def all_points(graph: Graph) -> list[Point]:
    return [node for node, facts in graph.nodes(data=True) if facts["kind"] == "point"]


def empty_cells(graph: Graph) -> list[Cell]:
    return [node for node, facts in graph.nodes(data=True) if facts["kind"] == "cell" and facts["face"] is None]


def known_symbols(graph: Graph) -> dict[Point, str]:
    return {node: facts["symbol"] for node, facts in graph.nodes(data=True) if facts.get("symbol")}


def points_on(graph: Graph, cell: Cell) -> Sequence[Point]:
    points: Sequence[Point] = graph.nodes[cell]["points"]
    return points


def empty_corners(graph: Graph, point: Point) -> list[tuple[Cell, int]]:
    """The corners that empty cells have at the point."""
    return [(cell, corner) for cell, corner in graph.nodes[point]["corners"] if graph.nodes[cell]["face"] is None]


def cells_beside(graph: Graph, cell: Cell) -> list[Cell]:
    return [node for node in graph[cell] if graph.nodes[node]["kind"] == "cell"]
