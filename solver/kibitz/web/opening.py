"""What a game on the page can start from: a file, a link, or a position that is being set up."""

from typing import Annotated, Any

from pydantic import Base64Bytes, Strict

from kibitz.command import command
from kibitz.games import kit_of
from kibitz.games.position import Position, read_position
from kibitz.play.record import RecordSchema, is_record
from kibitz.web.lines import replayed
from kibitz_models.errors import ImpossibleError, KibitzError
from kibitz_models.files import decode, parse_json, strict_json
from kibitz_models.schema import Json


def _following(state: Any) -> Json:
    """A record that starts from a position, for its mover."""
    seats = [seat for seat, player in enumerate(state.players) if isinstance(getattr(player, "hand", 0), tuple)]
    seat = state.to_move if state.to_move in seats else next(iter(seats), 0)
    deals = [{"start": kit_of(state).game.write(state)}]
    return {"game": state.game, "players": len(state.players), "seat": seat, "companion": True, "deals": deals}


@command
def open_game(content: Annotated[Base64Bytes, Strict(False)] | None = None, text: str = "") -> Json:
    """A record, from a file's bytes in base64 or a link's text. Either may be a position. An illegal move stays in."""
    text = text if content is None else decode(content, "")
    data = parse_json(strict_json(text), "") if is_record(text) else _following(Position.from_text(text)._state)
    form = RecordSchema.read(data)
    record, legal, fault = replayed(form)
    if fault and not legal:
        raise fault
    if not record.kit.page.folder:
        raise KibitzError("game", f"{record.kit.title} is not on the page")
    written = record.to_json()
    given = form.model_dump(exclude_none=True)["deals"]
    for deal, rest in zip(written["deals"], given, strict=False):
        deal.update(rest | {"start": deal["start"], "steps": deal["steps"] + rest["steps"][len(deal["steps"]) :]})
    written["deals"] += given[len(record.deals) :]
    return {"record": written, "legal": legal}


@command
def check_set_up(position: Json, options: Json | None = None) -> Json:
    """The position as it is stored, if a game could go on from it."""
    state = read_position(position)
    kit = kit_of(state)
    if not kit.game.enterable(state):
        raise ImpossibleError("to_move", kit.game.why_no_move(state))
    kit.page.check_set_up(state, options or {})
    return {"position": kit.game.write(state)}
