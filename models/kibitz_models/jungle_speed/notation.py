"""A Jungle Speed position as JSON, and its events as text."""

import re
from collections import Counter
from dataclasses import asdict
from typing import Annotated, Literal

from pydantic import Field

from kibitz_models.errors import ImpossibleError, UnreadableError, check_seat, counted, quoted
from kibitz_models.game import check_seats
from kibitz_models.jungle_speed.cards import Card, CardSet, read_card, shape_of
from kibitz_models.jungle_speed.referee import Grab, pass_turn
from kibitz_models.jungle_speed.rules import FLIP, Event, undealt
from kibitz_models.jungle_speed.table import SEATS, Edition, Ending, JunglePosition, Player
from kibitz_models.pieces import Ledger, hidden, listed, size, written
from kibitz_models.places import Place
from kibitz_models.schema import Count, Json, ListOrCount, PositionSchema, Schema, any_case
from kibitz_models.words import Seat

ArrowCount = Annotated[int, Field(ge=0, le=20)]
Arrow = Annotated[Literal["inward", "outward", "colour"], any_case]


class Options(Schema):
    shapes: Annotated[int, Field(ge=4, le=99)] = CardSet.shapes
    inward: ArrowCount = CardSet.inward
    outward: ArrowCount = CardSet.outward
    colour: ArrowCount = CardSet.colour
    ending: Annotated[Ending, any_case] = "two-remain"
    edition: Annotated[Edition, any_case] = "default"

    @property
    def card_set(self) -> CardSet:
        return CardSet(self.shapes, self.inward, self.outward, self.colour)

    def undealt(self, players: int) -> JunglePosition:
        return undealt(players, self.card_set, self.ending, self.edition)


class PlayerSchema(Schema):
    top: str | None = None
    face_up: Count | None = None
    face_down: ListOrCount
    covered: list[str] | None = None


class JungleSchema(PositionSchema, Options):
    players: list[PlayerSchema]
    pot: ListOrCount = 0
    arrow: Arrow | None = None
    seen: list[str] = []
    cancelled: list[Count] = []


def read(data: object) -> JunglePosition:
    form = JungleSchema.read(data)
    position = read_table(form, seats_for_deck=len(form.players))
    cards = len(form.card_set.cards(len(form.players)))
    total = size(position.pot) + sum(p.cards for p in position.players)
    if total > cards:
        raise ImpossibleError("players", f"the table holds {total} cards, but this deck has {cards}")
    for arrow in ("outward", "colour") if form.to_move is not None else ():
        for seat in position.ending_on(arrow):
            cause = f"in this edition, a last card that is the {arrow} arrow leaves the table as it is flipped"
            raise ImpossibleError(("players", seat, "top"), cause)
    if form.to_move is None or (form.arrow == "outward" and not position.is_over):
        return position
    return pass_turn(position, form.to_move)


def read_table(form: JungleSchema, seats_for_deck: int) -> JunglePosition:
    check_seats(len(form.players), SEATS, form.to_move)
    copies = Counter(form.card_set.cards(seats_for_deck))

    def card_in_deck(text: str) -> Card:
        if (card := read_card(text)) not in copies:
            raise ImpossibleError("", f"{card} is not in the deck for this edition and number of players")
        return card

    ledger = Ledger(card_in_deck, copies.__getitem__)
    players = tuple(_read_player(player, ("players", seat), ledger) for seat, player in enumerate(form.players))
    pot, seen = ledger.take_pile(form.pot, "pot"), tuple(sorted(ledger.take_all(form.seen, "seen")))
    if len(seen) > (covered := hidden(pot) + sum(hidden(player.covered) for player in players)):
        raise ImpossibleError("seen", f"lists {counted(len(seen), 'card')}, but the piles and pot cover only {covered}")
    cancelled = _read_cancelled(form, players)
    return JunglePosition(
        players, form.to_move, pot, form.arrow, seen, form.card_set, form.ending, form.edition, cancelled
    )


def _read_cancelled(form: JungleSchema, players: tuple[Player, ...]) -> tuple[int, ...]:
    for index, seat in enumerate(form.cancelled):
        if form.edition == "default":
            raise ImpossibleError("cancelled", "only the edition asmodee-2010 cancels duels")
        check_seat(seat, len(players), ("cancelled", index))
        if shape_of(players[seat].top) is None:
            raise ImpossibleError(("cancelled", index), (Seat(seat), " shows no shape, so it was in no duel"))
    return tuple(sorted(set(form.cancelled)))


def _read_player(form: PlayerSchema, place: Place, ledger: Ledger[Card]) -> Player:
    top = None if form.top is None else ledger.take(form.top, *place, "top")
    named = ledger.take_all(form.covered or [], *place, "covered")
    face_up = len(named) + (top is not None) if form.face_up is None else form.face_up
    if (top is None) != (face_up == 0):
        raise ImpossibleError((*place, "face_up"), f"is {face_up}, but there is {'a' if top else 'no'} top card")
    if named and len(named) != face_up - 1:
        raise ImpossibleError((*place, "covered"), f"should list all {counted(face_up - 1, 'card')} under the top one")
    return Player(ledger.take_pile(form.face_down, *place, "face_down"), named or max(face_up - 1, 0) or (), top)


def write(position: JunglePosition) -> Json:
    players = [
        {"top": p.top, "face_up": size(p.face_up), "face_down": written(p.face_down or 0)}
        | ({"covered": written(p.covered)} if listed(p.covered) else {})
        for p in position.players
    ]
    return {
        "game": position.game,
        "to_move": position.to_move,
        "players": players,
        "pot": written(position.pot or 0),
        "arrow": position.arrow,
        "seen": list(position.seen),
        "ending": position.ending,
        **(asdict(position.card_set) if position.card_set != CardSet() else {}),
        **({"edition": position.edition} if position.by_the_book else {}),
        **({"cancelled": list(position.cancelled)} if position.cancelled else {}),
    }


_DETAIL = r"(?:ms|fingers|height)=[0-9]{1,9}(?:\.[0-9]{1,9})?|as=[a-z]+"
_RACER = re.compile(rf"(grab|drop|give) +([0-9]{{1,2}})((?: +(?:{_DETAIL}))*)")


def _detail(name: str, text: str) -> str | float:
    return text if name == "as" else float(text) if "." in text else int(text)


def read_move(position: JunglePosition, text: str) -> Event:
    if text.strip().casefold() == "flip":
        return FLIP
    grabs: list[Grab] = []
    give_to = None
    for part in text.casefold().split(","):
        if not (found := _RACER.fullmatch(part.strip())):
            grabs = []
            break
        details = {name: _detail(name, value) for name, value in (pair.split("=") for pair in found[3].split())}
        if found[1] == "give":
            give_to = int(found[2])
        else:
            grabs.append(Grab.read({"player": int(found[2]), "dropped": found[1] == "drop"} | details))
    if not grabs:
        raise UnreadableError(
            "", f"{quoted(text)} is not an event: write flip, drop 1, or grab 0 ms=310, grab 1 ms=350"
        )
    return Event(tuple(grabs), give_to)
