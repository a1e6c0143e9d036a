"""What is seen at a node, as named arrays."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from kibitz.arena.openspiel.nodes import ONLOOKER, Node
from kibitz.kit.openspiel import Encoding, Sight

Parts = dict[str, ArrayLike]
_REPEATS = ("rejects", "returns")  # Their pieces have just been drawn or shown.


def _times(encoding: Encoding, sights: Iterable[tuple[int, Sight]]) -> ArrayLike:
    """When each piece was in these numbered sights: for the first time in row 0, the second in row 1, and so on."""
    times = np.zeros((encoding.most_sightings, len(encoding.pieces)))
    sightings: Counter[int] = Counter()
    for time, sight in sights:
        for number in map(encoding.numbers.__getitem__, sight.pieces):
            times[sightings[number], number] = time / (encoding.longest_game + len(encoding.pieces))
            sightings[number] += 1
    return times


def _is_public(sight: Sight) -> bool:
    return not sight.face_down and sight.deed not in _REPEATS


def _is_private(sight: Sight, seat: int) -> bool:
    return sight.face_down and sight.seat == seat and sight.deed not in _REPEATS


def public_parts(node: Node, *, recall: bool) -> Parts:
    setup, encoding, latest = node.setup, node.setup.encoding, node.latest
    seats, drawers = range(setup.players), [sight.seat for sight in latest if sight.deed == "draws"]
    parts: Parts = {
        "to_move": [not node.pool and seat == node.position.to_move for seat in seats],
        "last_move": encoding.move_code(next((sight.move for sight in latest), None)),
        "just_shown": [
            encoding.counts(
                piece for sight in latest if sight.seat == seat and _is_public(sight) for piece in sight.pieces
            )
            for seat in (*seats, None)
        ],
        "draw_counts": [drawers.count(seat) / len(encoding.pieces) for seat in seats],
    }
    if node.position:
        parts |= encoding.table_parts(setup.game.view(node.position, ONLOOKER))
    if recall:
        sights = node.sights
        moves = np.zeros((encoding.longest_game, len(encoding.move_code(None))))
        for row, move in enumerate(sight.move for sight in sights if sight.deed == "plays"):
            moves[row] = encoding.move_code(move)
        parts["moves"] = moves
        parts["public_times"] = _times(encoding, ((t, sight) for t, sight in enumerate(sights, 1) if _is_public(sight)))
    return parts


def private_parts(node: Node, seat: int, *, recall: bool) -> Parts:
    encoding = node.setup.encoding
    drawn = (sight.pieces[0] for sight in node.latest if sight.deed == "draws" and _is_private(sight, seat))
    parts: Parts = {"just_drawn": encoding.counts(drawn)}
    if node.position:
        parts |= {name: encoding.counts(pile) for name, pile in encoding.hidden_piles(node.position, seat).items()}
    if recall:
        own = ((time, sight) for time, sight in enumerate(node.sights, 1) if _is_private(sight, seat))
        parts["private_times"] = _times(encoding, own)
    return parts
