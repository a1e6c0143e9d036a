"""What is seen at a node, as text. `seats` are those whose private information is included: none, one or all."""

from kibitz.arena.openspiel.nodes import ONLOOKER, Node
from kibitz.kit.openspiel import Sight


def _line(sight: Sight, seats: range) -> str:
    pieces = " ".join(map(str, sight.pieces)) if not sight.face_down or sight.seat in seats else "?"
    who = "table" if sight.seat is None else f"seat {sight.seat}"
    if sight.deed != "plays":
        return f"{who} {sight.deed} {pieces}"
    return f"{who} plays {sight.move}" + (f" ({pieces})" if sight.face_down and sight.seat in seats else "")


def past(node: Node, seats: range) -> str:
    """The heading keeps two seats' information states apart even where they have seen the same."""
    heading = f"seen by seat {seats[0]}" if len(seats) == 1 else "seen by any seat" if seats else "seen by all"
    return "\n".join([heading, *(_line(sight, seats) for sight in node.sights)])


def present(node: Node, seats: range) -> str:
    """The table, and what has just happened that the table does not show."""
    game, table = node.setup.game, node.position
    if table and len(seats) <= 1:
        table = game.view(table, seats[0] if seats else ONLOOKER)
    news = (_line(sight, seats) for sight in node.latest if node.pool or sight.deed == "shows")
    return "\n".join([str(game.write(table)) if table else "dealing", *news])


def private_past(node: Node, seats: range) -> str:
    sights = enumerate(node.sights, 1)
    return "\n".join(
        f"{time}: {_line(sight, seats)}" for time, sight in sights if sight.face_down and sight.seat in seats
    )


def private_present(node: Node, seats: range) -> str:
    piles = [
        f"seat {seat} {name}: {' '.join(map(str, pile))}"
        for seat in (seats if node.position else ())
        for name, pile in node.setup.encoding.hidden_piles(node.position, seat).items()
        if pile
    ]
    news = (_line(sight, seats) for sight in node.latest if node.pool and sight.face_down and sight.seat in seats)
    return "\n".join([*piles, *news])
