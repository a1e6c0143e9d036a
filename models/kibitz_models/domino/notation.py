"""A domino position as JSON, and its moves as text."""

from dataclasses import replace
from typing import Annotated

from kibitz_models.domino import rules
from kibitz_models.domino.rules import DominoPosition, Move, Phase, Player
from kibitz_models.domino.tiles import TILES, Domino, read_tile
from kibitz_models.errors import ImpossibleError, UnreadableError, counted, unknown
from kibitz_models.game import check_seats
from kibitz_models.pieces import Ledger, hidden, listed, written
from kibitz_models.places import Place
from kibitz_models.schema import Count, Json, ListOrCount, PositionSchema, Schema, any_case


class PlayerSchema(Schema):
    hand: ListOrCount
    known: list[str] = []
    discard: str | None = None


class DominoSchema(PositionSchema):
    phase: Annotated[Phase, any_case] = "draw"
    dead: ListOrCount = []
    dead_face_down: Count = 0  # Beside listed ones.
    idle: Count = 0
    players: list[PlayerSchema]


def read(data: object) -> DominoPosition:
    form = DominoSchema.read(data)
    check_seats(len(form.players), rules.SEATS, form.to_move)
    ledger = Ledger(read_tile)
    dead = ledger.take_pile(form.dead, "dead")
    players = tuple(_read_player(p, ("players", seat), ledger) for seat, p in enumerate(form.players))
    face_down = hidden(dead) + form.dead_face_down
    position = DominoPosition(players, form.to_move, form.phase, tuple(sorted(listed(dead))), form.idle, face_down)
    if position.wall_size < 0:
        total = len(TILES) - position.wall_size
        place = "dead" if face_down + position.wall_size >= 0 else "players"
        raise ImpossibleError(place, f"the position holds {total} tiles, but the set has {len(TILES)}")
    if form.to_move is None:
        return position
    if form.phase == "draw":
        return rules.start_turn(position, form.to_move)
    return rules.bury_own_discard(position, form.to_move)


def _read_player(form: PlayerSchema, place: Place, ledger: Ledger[Domino]) -> Player:
    player = Player(
        form.hand if isinstance(form.hand, int) else tuple(sorted(ledger.take_all(form.hand, *place, "hand")))
    )
    known = (ledger if isinstance(player.hand, int) else Ledger(read_tile)).take_all(form.known, *place, "known")
    if isinstance(player.hand, int) and len(known) > player.hand:
        raise ImpossibleError((*place, "known"), f"lists {counted(len(known), 'tile')} of a hand of {player.hand}")
    for index, tile in enumerate(known):
        if not isinstance(player.hand, int) and tile not in player.hand:
            raise ImpossibleError((*place, "known", index), f"{tile} is not in that hand")
    discard = None if form.discard is None else ledger.take(form.discard, *place, "discard")
    return replace(player, known=tuple(sorted(known)), discard=discard)


def write(position: DominoPosition) -> Json:
    return {
        "game": position.game,
        "phase": position.phase,
        "to_move": position.to_move,
        "dead": written(position.dead or position.dead_face_down or ()),
        **({"dead_face_down": position.dead_face_down} if position.dead and position.dead_face_down else {}),
        "idle": position.idle,
        "players": [
            {"hand": written(p.hand), "known": written(p.known), "discard": p.discard and str(p.discard)}
            for p in position.players
        ],
    }


def read_move(position: DominoPosition, text: str) -> Move:
    verb, _, rest = text.strip().casefold().partition(" ")
    if verb in ("take", "discard"):
        return Move(verb, read_tile(rest))
    if verb in ("wall", "keep") and not rest:
        return Move(verb)
    raise UnreadableError("", unknown("move", text, ("wall", "take TILE", "keep", "discard TILE")))
