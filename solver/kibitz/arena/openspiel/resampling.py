"""Fills in the draws that a seat did not see, so that they agree with all that it saw afterwards."""

import random
from collections import Counter
from typing import Any, NamedTuple

from kibitz.arena.openspiel.matching import Place, Stray, match
from kibitz.arena.openspiel.nodes import Node, Setup
from kibitz.kit.openspiel import Sight
from kibitz_models.chance import SeededChance
from kibitz_models.pieces import replaced


class _Exchange(NamedTuple):
    """The times of hidden draws that were rejected, and the time when they went back into the pool."""

    draws: list[int]
    end: int
    rejectable: tuple[Any, ...]


def _strays(stock: tuple[Any, ...], sights: list[Sight], player: int) -> list[Stray]:
    """A piece strays anew each time that it is returned. One that `player` saw drawn has that seat."""
    strays, unseen = [], Counter(stock)
    returned: dict[Any, int] = {}
    gone_by: dict[Any, int] = {}

    def stray(piece: Any, seat: int | None, until: int) -> Stray:
        return Stray(piece, seat, returned.get(piece, -1), gone_by.get(piece, until))

    for time, sight in enumerate(sights):
        for piece in sight.pieces:
            if sight.deed in ("rejects", "returns"):
                unseen[piece] += 1
                returned[piece] = time
                gone_by.pop(piece, None)
            elif sight.deed == "draws" or sight.seat != player:
                unseen[piece] -= 1
                strays.append(stray(piece, player if sight.deed == "draws" else sight.seat, time))
        for piece in sight.not_in_pool:
            gone_by.setdefault(piece, time)
    return strays + [stray(piece, None, len(sights) + 1) for piece in unseen.elements()]


def _hidden_exchanges(sights: list[Sight]) -> list[_Exchange]:
    exchanges: dict[int, _Exchange] = {}
    for time, sight in enumerate(sights):
        if sight.deed == "rejects" and not sight.pieces:
            start = next(at for at in range(time, 0, -1) if sights[at - 1].deed != "draws")
            end = next((at for at in range(time, len(sights)) if sights[at].deed == "returns"), len(sights) - 1)
            exchanges.setdefault(end, _Exchange([], end, sight.rejectable)).draws.extend(range(start, time))
    return list(exchanges.values())


def _hidden_draws(
    stock: tuple[Any, ...], sights: list[Sight], player: int, chooser: random.Random
) -> dict[int, Any] | None:
    """The piece for the time of each, or None if the choices for one exchange left too few for another."""
    strays, exchanges = _strays(stock, sights, player), _hidden_exchanges(sights)
    rejected = {time for exchange in exchanges for time in exchange.draws}
    kept = [
        Place(time, sight.seat)
        for time, sight in enumerate(sights)
        if sight.deed == "draws" and not sight.pieces and time not in rejected
    ]

    def matched(strays: list[Stray]) -> list[Stray] | None:
        hidden = [stray for stray in strays if stray.seat != player]
        return match(hidden, kept + [Place(len(sights), None)] * (len(hidden) - len(kept)), chooser)

    drawn = {}
    for draws, end, rejectable in exchanges:
        waiting = list(draws)
        for index, stray in chooser.sample(list(enumerate(strays)), len(strays)):
            if waiting and stray.piece in rejectable and stray.since < draws[0] and end < stray.until:
                # A rejected piece lay in the pool until the exchange ended, so some other must have filled the hands.
                narrowed = list(replaced(strays, index, stray._replace(since=end)))
                if matched(narrowed) is not None:
                    strays, drawn[waiting.pop()] = narrowed, stray.piece
        if waiting:
            return None
    placed = matched(strays)
    assert placed is not None, "the true game is one way"
    return drawn | {place.time: stray.piece for place, stray in zip(kept, placed, strict=False)}


def imagined_steps(
    setup: Setup, seen: list[Sight], view: Any, player: int, chooser: random.Random
) -> list[Sight] | None:
    """The draws and moves of a game, with nothing hidden, or None for a failed try. `view` is None during the deal."""
    sights = setup.encoding.with_whole_moves(seen, view, SeededChance(chooser.getrandbits(64))) if view else seen
    drawn = _hidden_draws(Node.first(setup).pool, sights, player, chooser)
    if drawn is None:
        return None
    return [
        sight._replace(pieces=(drawn[time],)) if time in drawn else sight
        for time, sight in enumerate(sights)
        if sight.deed in ("draws", "plays")
    ]
