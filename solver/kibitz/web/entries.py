"""The next entry of a line: a deal, a move, or the hands that are shown at the end."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from kibitz.command import Seed, command
from kibitz.play.draws import named_draw
from kibitz.play.opponents import dealer, engine_move, likely_move
from kibitz.play.record import Record
from kibitz.web.lines import whole
from kibitz_models.chance import Chance, SeededChance
from kibitz_models.errors import IllegalMoveError, ImpossibleError
from kibitz_models.pieces import listed
from kibitz_models.schema import Json
from kibitz_models.words import Words

T = TypeVar("T")
Draws = Annotated[list[list[str]], Field(max_length=50)]
ENGINE_SECONDS = 0.5
RANDOM_TRIES = 500  # The rules may refuse a random draw, such as cards of two clans. After so many, it is asked for.


class _DrawNeededError(Exception):
    def __init__(self, question: Json) -> None:
        self.question = question


class _ToldChance:
    """At a real table. A draw is one of `kept` if that still fits, or else the next one told, or else a question."""

    def __init__(self, told: list[list[str]], kept: list[list[str]], guessing: Chance | None = None) -> None:
        self._told, self._kept, self._guessing = list(told), list(kept), guessing

    def draw(self, pool: Sequence[T], count: int, what: Words = ()) -> list[T]:
        if count == 0 or not pool:
            return []
        with suppress(ImpossibleError, IndexError):
            return named_draw(pool, count, self._kept.pop(0), what)
        if count >= len(pool):
            return list(pool)
        if self._told:
            return named_draw(pool, count, self._told.pop(0), what)
        if self._guessing:
            return self._guessing.draw(pool, count)
        raise _DrawNeededError({"what": what, "count": count, "pool": [str(piece) for piece in pool]})


def _move(game: Record, text: str | None) -> Any:
    if not game.deals or game.position.to_move is None:
        raise IllegalMoveError("", "there is no game in progress")
    if text is not None:
        return game.game.read_move(game.position, text)
    return (likely_move if game.setup.companion else engine_move)(game, ENGINE_SECONDS)


def _enter(game: Record, kind: str, move: Any, chance: Chance) -> Json:
    if kind == "move":
        game.play(move, chance)
        return game.deals[-1].steps[-1].to_json()
    if kind == "shown":
        game.show_hands(chance)
        return {"shown": game.to_json()["deals"][-1]["shown"]}
    if not game.needs_deal:
        raise IllegalMoveError("", "there is no further game to deal")
    game.deal(chance)
    return {"start": game.game.write(game.position)}


def _with_another_hand(game: Record, start: Json, chance: Chance) -> Json:
    """The owner's hand, or where it has none the mover's, is drawn again. All else stays."""
    position = game.game.read(start)
    written = game.game.write(position)
    seat = game.setup.seat if listed(position.players[game.setup.seat].hand) else position.to_move
    hand, holder = listed(position.players[seat].hand), written["players"][seat]
    holder["hand"] = [str(piece) for piece in chance.draw([*hand, *position.unseen], len(hand), ("your hand",))]
    if "known" in holder:
        holder["known"] = [piece for piece in holder["known"] if piece in holder["hand"]]
    return {"start": game.game.write(game.game.read(written))}


@command
def next_entry(
    record: Json,
    kind: Literal["start", "move", "shown"],
    *,
    start: Json | None = None,
    move: str | None = None,
    told: Draws | None = None,
    kept: Draws | None = None,
    at_random: Seed | None = None,
) -> Json:
    """Without its text, a move is the engine's. If a draw at a real table is not known, the answer is `needs`.

    With `start`, the entry is that position with another hand.
    """
    game = whole(record)
    chosen = _move(game, move) if kind == "move" else None
    guessing: Chance | None = None if at_random is None else SeededChance(at_random)
    if not game.setup.companion:
        return {"entry": _enter(game, kind, chosen, _ToldChance([], kept, dealer(game)) if kept else dealer(game))}
    for _ in range(RANDOM_TRIES if guessing else 0):
        with suppress(IllegalMoveError):
            return {"entry": _enter(game, kind, chosen, _ToldChance(told or [], kept or [], guessing))}
    try:
        chance = _ToldChance(told or [], kept or [])
        return {"entry": _with_another_hand(game, start, chance) if start else _enter(game, kind, chosen, chance)}
    except _DrawNeededError as needed:
        return {"needs": needed.question}
