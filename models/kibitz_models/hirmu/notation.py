"""A Hirmu position as JSON, and its moves as text."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from kibitz_models.errors import ImpossibleError, KibitzError, UnreadableError, counted, located, quoted
from kibitz_models.game import check_seats, clockwise
from kibitz_models.hirmu import rules
from kibitz_models.hirmu.deck import Compare, built_in_deck, choose_deck
from kibitz_models.hirmu.position import (
    DEFAULT_HAND,
    SEATS,
    HirmuPosition,
    Mode,
    Pile,
    Player,
    clans_can_supply,
)
from kibitz_models.hirmu.rules import FACE_DOWN, Move
from kibitz_models.hirmu.trick import MOST_TOGETHER, check_together
from kibitz_models.pieces import Ledger, listed, size, written
from kibitz_models.places import Place
from kibitz_models.schema import Count, Json, ListOrCount, PositionSchema, Schema, any_case
from kibitz_models.words import Seat, worded

LARGEST_HAND = {"one-card": 1, "multi-card": 10, "clan": MOST_TOGETHER}


class Options(Schema):
    mode: Annotated[Mode, any_case] = "multi-card"
    compare: Annotated[Compare, any_case] = "numbers"
    specials: bool = True
    hand_size: Annotated[int, Field(ge=3, le=10)] = DEFAULT_HAND
    deck: Json | None = None

    def position(self, players: tuple[Player, ...], to_move: int | None) -> HirmuPosition:
        deck = choose_deck(self.deck, self.specials, self.compare)
        return HirmuPosition(self.mode, deck, players, to_move, self.compare, self.hand_size)


class PlayerSchema(Schema):
    hand: ListOrCount
    pile: Count = 0
    won: ListOrCount = 0
    laid: ListOrCount = 0


class HirmuSchema(PositionSchema, Options):
    mode: Annotated[Mode, any_case] = Field()
    players: list[PlayerSchema]
    leader: Count | None = None
    attribute: str | None = None


def read(data: object) -> HirmuPosition:
    form = HirmuSchema.read(data)
    check_seats(len(form.players), SEATS, form.to_move)
    position = form.position((), form.to_move)
    ledger = Ledger(position.deck.card_named, position.deck.copies.__getitem__)
    players = tuple(_read_player(p, ("players", seat), position, ledger) for seat, p in enumerate(form.players))
    with located("attribute"):
        attribute = None if form.attribute is None else position.deck.attribute_named(form.attribute)
    position = replace(position, players=players, leader=form.leader, attribute=attribute)
    if position.undealt < 0:
        cards = len(position.deck.cards)
        raise ImpossibleError("players", f"they have {cards - position.undealt} cards, but the deck has {cards}")
    if attribute is not None:
        _check_trick(position)
        return position
    if any(player.laid for player in players) or form.leader not in (None, form.to_move):
        raise ImpossibleError("attribute", "is missing, though a trick is in progress")
    if form.to_move is not None and not players[form.to_move].holds_cards and not rules.is_over(position):
        why = worded("{mover} has no cards, so the lead has passed left", mover=Seat(form.to_move))
        raise ImpossibleError("to_move", why)
    return replace(position, leader=None, to_move=None if rules.is_over(position) else form.to_move)


def _read_player(form: PlayerSchema, place: Place, position: HirmuPosition, ledger: Ledger[str]) -> Player:
    def pile(name: str, given: list[str] | int) -> Pile:
        return given if isinstance(given, int) else position.deck.in_order(ledger.take_all(given, *place, name))

    player = Player(pile("hand", form.hand), form.pile, pile("won", form.won) or (), pile("laid", form.laid) or ())
    if size(player.hand) + size(player.laid) > (largest := LARGEST_HAND[position.mode]):
        raise ImpossibleError((*place, "hand"), f"a {position.mode} hand holds at most {counted(largest, 'card')}")
    if player.pile and position.mode != "one-card":
        raise ImpossibleError((*place, "pile"), "only the one-card game has face-down piles")
    if size(player.laid) > position.most_together:
        raise ImpossibleError((*place, "laid"), "only the clan game lays several cards together")
    try:
        check_together(position.deck, listed(player.laid))
    except KibitzError as error:
        raise ImpossibleError((*place, "laid"), error.words) from None
    return player


def _check_trick(position: HirmuPosition) -> None:
    leader, mover, players = position.leader, position.to_move, position.players
    if position.mode == "one-card":
        raise ImpossibleError("attribute", "in the one-card game, naming the attribute settles the trick")
    if leader is None or leader >= len(players) or not players[leader].laid:
        raise ImpossibleError("leader", "should be the seat that laid first in this trick")
    waiting = rules.still_to_lay(position)
    if mover is None or waiting[:1] != [mover]:
        why = worded("{player} lays next", player=Seat(waiting[0])) if waiting else "everyone has laid already"
        raise ImpossibleError("to_move", why)
    order = clockwise(leader, len(players))
    for seat in order[order.index(mover) :]:
        if players[seat].laid:
            why = worded("{player} lays after {mover}", player=Seat(seat), mover=Seat(mover))
            raise ImpossibleError(("players", seat, "laid"), why)
    if not clans_can_supply(position):
        raise ImpossibleError("players", "the unseen cards cannot make up the face-down sets, each from one clan")


def doubts(position: HirmuPosition) -> list[str]:
    is_idle = position.mode != "multi-card" and position.hand_size != DEFAULT_HAND
    return [f"hand_size: it has no effect in the {position.mode} game"] if is_idle else []


def write(position: HirmuPosition) -> Json:
    data: Json = {"game": position.game, "mode": position.mode, "compare": position.compare}
    if position.mode == "multi-card":
        data["hand_size"] = position.hand_size
    data["to_move"] = position.to_move
    if position.attribute:
        data |= {"leader": position.leader, "attribute": position.attribute}
    data["players"] = [
        {"hand": written(player.hand), "won": written(player.won)}
        | ({"pile": player.pile} if position.mode == "one-card" else {})
        | ({"laid": written(player.laid)} if player.laid else {})
        for player in position.players
    ]
    if position.deck == built_in_deck().without_specials():
        data["specials"] = False
    elif position.deck != built_in_deck():
        data["deck"] = position.deck.to_json()
    return data


_NAME = re.compile(r'\s*(?:("(?:[^"\\]|\\.)*")\s*|([^+:"]+))([+:]|\Z)')


def _names_in(text: str) -> list[tuple[str | None, str]]:
    """Each name with the sign that follows it. None is a face-down card."""
    names: list[tuple[str | None, str]] = []
    at = 0
    while not names or names[-1][1]:
        found = _NAME.match(text, at)
        try:
            name = found and (json.loads(found[1]) if found[1] else found[2].strip())
        except ValueError:
            name = None
        if not found or not name:
            raise UnreadableError("", f'{quoted(text)} is not a move: write CARD+CARD, and "quote" names with + or :')
        names.append((None if name == FACE_DOWN and not found[1] else name, found[3]))
        at = found.end()
    return names


def read_move(position: HirmuPosition, text: str) -> Move:
    deck, names, attribute = position.deck, _names_in(text), None
    if position.mode == "one-card" or names[0][1] == ":":
        attribute = deck.attribute_named(names.pop(0)[0] or FACE_DOWN)
    if any(sign == ":" for _, sign in names):
        raise UnreadableError("", f"{quoted(text)} has a second colon: join cards with +")
    if names and all(name is None for name, _ in names):
        return Move(attribute, len(names))
    return Move(attribute, deck.in_order(deck.card_named(name or FACE_DOWN) for name, _ in names))


def read_cards(text: str, pool: Sequence[str]) -> list[str]:
    """Names joined by + or commas, in any case. The start of a name will do if only one card has it."""
    whole = any(text.strip().casefold() == name.casefold() for name in pool)
    cards = []
    for word in (
        [text]
        if whole
        else [name or FACE_DOWN for name, _ in _names_in(text if '"' in text else text.replace(",", "+"))]
    ):
        key = word.strip().casefold()
        starting = {name for name in pool if name.casefold() == key} or {
            n for n in pool if n.casefold().startswith(key)
        }
        cards.append(starting.pop() if len(starting) == 1 else word)
    return cards
