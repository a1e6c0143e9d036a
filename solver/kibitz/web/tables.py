"""One step of a game for the page. The record travels with each request, so the server keeps nothing."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, TypeVar

from pydantic import Field

from kibitz.command import command
from kibitz.games.position import read_position
from kibitz.play.draws import named_draw
from kibitz.play.levels import check_has_turns, check_level
from kibitz.play.opponents import dealer, engine_move
from kibitz.play.record import Record
from kibitz_models.chance import Chance
from kibitz_models.errors import KibitzError, located
from kibitz_models.game import win_shares
from kibitz_models.schema import Json
from kibitz_models.words import Words

T = TypeVar("T")
ENGINE_SECONDS = 0.5
LOG_LENGTH = 8


class _DrawNeededError(Exception):
    def __init__(self, question: Json) -> None:
        self.question = question


class _ToldChance:
    """The draws that the user has told so far. The next one becomes a question."""

    def __init__(self, draws: list[list[str]]) -> None:
        self._draws = list(draws)

    def draw(self, pool: Sequence[T], count: int, what: Words = ()) -> list[T]:
        if count == 0 or count >= len(pool):
            return list(pool[:count])
        if not self._draws:
            raise _DrawNeededError({"what": what, "count": count, "pool": [str(piece) for piece in pool]})
        return named_draw(pool, count, self._draws.pop(0))


def _following(position: Json) -> Json:
    """A record that starts from a position, for its mover."""
    with located("position"):
        state = read_position(position)
    seats = [seat for seat, player in enumerate(state.players) if isinstance(getattr(player, "hand", 0), tuple)]
    seat = state.to_move if state.to_move in seats else next(iter(seats), 0)
    return {
        "game": state.game,
        "players": len(state.players),
        "seat": seat,
        "companion": True,
        "deals": [{"start": position}],
    }


def _described(record: Record) -> Json:
    setup, position, steps = record.setup, record.position, len(record.deals[-1].steps)
    over, page = position.to_move is None, record.kit.page
    view = position if over or setup.companion else record.game.view(position, setup.seat)
    answer = {
        "record": record.to_json(),
        "view": record.game.write(view),
        "history": [turn.to_json() for turn in record.history],
        "facts": page.facts(view, setup.seat) | {"options": list(map(page.option, record.game.enterable(view)))},
        "log": [record.story(index) for index in range(max(steps - LOG_LENGTH, 0), steps)],
        "can_undo": any(setup.companion or p.to_move == setup.seat for p in record.deals[-1].positions[:-1]),
        "needs_deal": record.needs_deal,
    }
    with suppress(KibitzError):  # A followed domino game ends with hands that were never shown.
        if over:
            answer |= {"totals": record.totals, "shares": win_shares(record.totals)}
    return answer


@command
def step_game(
    record: Json | None = None,
    *,
    position: Json | None = None,
    move: str | None = None,
    draws: Annotated[list[list[str]], Field(max_length=50)] | None = None,
    deal: bool = False,
    undo: bool = False,
    engine: bool = False,
) -> Json:
    """If a draw at a real table has not been told, the answer is only `needs`, and nothing has changed."""
    game = Record.from_json(record if position is None else _following(position))
    setup = game.setup
    check_has_turns(game.kit)
    check_level(setup.level)
    chance: Chance = _ToldChance(draws or []) if setup.companion else dealer(game)
    try:
        if not game.deals or (deal and game.needs_deal):
            game.deal(chance)
        elif undo:
            game.undo(None if setup.companion else setup.seat)
        elif move is not None:
            game.play(game.game.read_move(game.position, move), chance)
        elif engine and not setup.companion and game.position.to_move not in (None, setup.seat):
            game.play(engine_move(game, ENGINE_SECONDS), chance)
    except _DrawNeededError as needed:
        return {"needs": needed.question}
    return _described(game)
