"""A line of play for the page. Its record travels with each request, so the server keeps nothing.

A line's entries are its deals' starts, its moves, and the hands that were shown. After a mend, one of them may be
illegal: a line is then replayed as far as it goes.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from kibitz.command import command
from kibitz.play.levels import check_has_turns, check_level
from kibitz.play.record import Deal, DealSchema, Record, RecordSchema
from kibitz_models.errors import ImpossibleError, KibitzError
from kibitz_models.game import Position, win_shares
from kibitz_models.schema import Json


class Line(NamedTuple):
    record: Record
    legal: int  # Entries, from the first.
    fault: KibitzError | None


def replayed(form: RecordSchema) -> Line:
    record, legal = Record.undealt(form), 0
    check_has_turns(record.kit)
    check_level(form.level)
    try:
        for number, deal in enumerate(form.deals):
            if number and record.position.to_move is not None:
                raise ImpossibleError(("deals", number), "the game before it has not ended")
            for _ in record.replay([deal]):
                legal += 1
    except KibitzError as fault:
        return Line(record, legal, fault)
    return Line(record, legal, None)


def whole(record: Json) -> Record:
    line = replayed(RecordSchema.read(record))
    if line.fault:
        raise line.fault
    return line.record


def owners_view(record: Record) -> Position:
    position: Position = record.position
    is_open = position.to_move is None or record.setup.companion
    return position if is_open else record.game.view(position, record.setup.seat)


def _told(record: Record, number: int, deal: Deal) -> Iterator[Json]:
    game, page, seat = record.game, record.kit.page, record.setup.seat
    yield {}
    for index, (before, step) in enumerate(zip(deal.positions, deal.steps, strict=False)):
        choices = game.moves(game.view(before, seat)) if before.to_move == seat else []
        yield {
            "by": before.to_move,
            "events": record.story(index, number),
            "scene": page.scene(before, *step, deal.positions[index + 1]),
            "ends": deal.positions[index + 1].to_move is None,
            "is_choice": len(choices) > 1 and step.move in choices,
        }
    if deal.shown is not None:
        yield {}


def _untold(record: Record, deals: list[DealSchema]) -> Iterator[Json]:
    """Each move as values, without its story. In a game against the engine, a rival's cards stay unnamed."""
    for deal in deals:
        yield {}
        for step in deal.steps:
            parts = None
            with suppress(KibitzError):
                if record.setup.companion and record.deals:
                    parts = record.kit.page.option(record.game.read_move(record.position, step.move))
            yield {"parts": parts}
        if deal.shown is not None:
            yield {}


@command
def tell_line(record: Json) -> Json:
    """What happened at each entry, and what is wrong with the first illegal one."""
    form = RecordSchema.read(record)
    game, legal, fault = replayed(form)
    entries = [entry for number, deal in enumerate(game.deals) for entry in _told(game, number, deal)]
    if fault is None:
        return {"entries": entries, "fault": None}
    first, *later = list(_untold(game, form.deals))[legal:]
    return {
        "entries": [*entries, first | {"by": game.position.to_move if game.deals else None}, *later],
        "fault": {"at": legal, "why": fault.words, "is_draw": "draws" in fault.place},
    }


def _results(record: Record) -> Json:
    """The scores of each finished game, and their totals if all are known."""
    games = [record.scores(deal) for deal in record.deals if deal.positions[-1].to_move is None]
    known = [scores for scores in games if scores]
    totals = list(map(sum, zip(*known, strict=True))) if games and known == games else None
    return {"games": games, "totals": totals, "shares": totals and win_shares(totals)}


@command
def show_position(record: Json) -> Json:
    """The line's last legal position, as its owner sees it."""
    game, legal, _ = replayed(RecordSchema.read(record))
    if not game.deals:
        return {"legal": legal, "view": None}
    view, page = owners_view(game), game.kit.page
    return {
        "legal": legal,
        "view": game.game.write(view),
        "history": [turn.to_json() for turn in game.history],
        "facts": page.facts(view, game.setup.seat),
        "options": list(map(page.option, game.game.enterable(view))),
        "results": _results(game),
        "needs_deal": game.needs_deal,
        "needs_showing": game.needs_showing,
    }
