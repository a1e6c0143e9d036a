"""The rules of Hirmu, in its three modes."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kibitz_models.chance import Chance
from kibitz_models.errors import IllegalMoveError, ImpossibleError, counted, quoted
from kibitz_models.game import GAME_OVER, clockwise
from kibitz_models.hirmu.position import CLAN_HAND, HirmuPosition, Pile, Player, clans_can_supply
from kibitz_models.hirmu.trick import check_together, layable, winner_of
from kibitz_models.pieces import hidden, listed, size, without
from kibitz_models.words import Seat, worded

FACE_DOWN = "?"


def spelt(name: str) -> str:
    plain = name == name.strip() and name != FACE_DOWN and not set(name) & set('+:"')
    return name if plain else json.dumps(name, ensure_ascii=False)


class Move(NamedTuple):
    attribute: str | None  # Named by the leader.
    cards: Pile  # A count where a rival's cards are seen only from the back.

    def __str__(self) -> str:
        names = [FACE_DOWN] * self.cards if isinstance(self.cards, int) else map(spelt, self.cards)
        return ":".join(filter(None, [self.attribute and spelt(self.attribute), "+".join(names)]))


def check_deal(position: HirmuPosition, players: int) -> None:
    """Everyone must be dealt a card, and a clan hand is filled before the next is begun."""
    mode, cards = position.mode, len(position.deck.cards)
    needed = CLAN_HAND * (players - 1) + 1 if mode == "clan" else players
    if cards < needed:
        raise ImpossibleError(
            "deck", f"{players} players need at least {needed} cards for the {mode} game, and the deck has {cards}"
        )


def deal(position: HirmuPosition, chance: Chance) -> HirmuPosition:
    """From a position in which nobody has cards."""
    players = len(position.players)
    check_deal(position, players)
    if position.mode == "one-card":
        position = replace(position, players=(Player((), position.undealt // players),) * players)
    return _start_trick(_refill(position, 0, chance), 0, chance)


def moves(position: HirmuPosition) -> list[Move]:
    if position.to_move is None:
        return []
    if position.mode == "one-card":
        return [Move(attribute, ()) for attribute in position.deck.attributes]
    plays = dict.fromkeys(layable(position.deck, position.hand_of(position.to_move), position.most_together))
    attributes = (None,) if position.attribute else position.deck.attributes
    return [Move(attribute, cards) for attribute in attributes for cards in plays]


def enterable(view: HirmuPosition) -> list[Move]:
    if view.to_move is None or view.mode == "one-card" or not isinstance(hand := view.players[view.to_move].hand, int):
        return moves(view)
    attributes = (None,) if view.attribute else view.deck.attributes
    return [Move(attribute, count + 1) for attribute in attributes for count in range(min(hand, view.most_together))]


def why_no_move(position: HirmuPosition) -> str:
    return GAME_OVER if position.to_move is None else "the mover has no cards"


def play(position: HirmuPosition, move: Move, chance: Chance) -> HirmuPosition:
    seat = position.to_move
    if seat is None:
        raise IllegalMoveError("", GAME_OVER)
    if position.attribute and move.attribute:
        raise IllegalMoveError("", f"{position.attribute} has been named: give only the cards")
    if move.attribute:
        position = replace(position, leader=seat, attribute=move.attribute)
    elif not position.attribute:
        raise IllegalMoveError("", "the leader names an attribute first, as in ATTRIBUTE:CARD")
    if position.mode == "one-card":
        if move.cards:
            raise IllegalMoveError("", "in the one-card game a move is just the attribute")
        return _settle_trick(_lay_top_cards(position), chance)
    position = _lay(position, seat, move.cards)
    waiting = still_to_lay(position)
    return replace(position, to_move=waiting[0]) if waiting else _settle_trick(position, chance)


def still_to_lay(position: HirmuPosition) -> list[int]:
    assert position.leader is not None
    seats = clockwise(position.leader, len(position.players))
    return [seat for seat in seats if position.players[seat].holds_cards and not position.players[seat].laid]


def _lay(position: HirmuPosition, seat: int, cards: Pile) -> HirmuPosition:
    player = position.players[seat]
    most = min(position.most_together, size(player.hand))
    if not 0 < size(cards) <= most:
        count = size(cards)
        raise IllegalMoveError("", f"lay one card, not {count}" if most == 1 else f"lay 1 to {most} cards, not {count}")
    if isinstance(cards, int) and not isinstance(player.hand, int):
        why = "it is the turn of {mover}, whose cards are known, so the move must say which of them are laid"
        raise IllegalMoveError("", worded(why, mover=Seat(seat)))
    available = position.unseen if isinstance(player.hand, int) else player.hand
    for name in listed(cards):
        if listed(cards).count(name) > available.count(name):
            raise IllegalMoveError("", f"{quoted(name)} is not in the mover's hand")
    check_together(position.deck, listed(cards))
    hand = player.hand - size(cards) if isinstance(player.hand, int) else without(player.hand, listed(cards))
    position = position.with_player(seat, replace(player, hand=hand, laid=cards))
    if hidden(cards) > 1 and not clans_can_supply(position):
        raise IllegalMoveError("", f"no clan has {counted(size(cards), 'unseen card')} left")
    return position


def _lay_top_cards(position: HirmuPosition) -> HirmuPosition:
    players = (
        replace(p, hand=(), laid=p.hand) if p.hand else replace(p, pile=p.pile - 1, laid=1) if p.pile else p
        for p in position.players
    )
    return replace(position, players=tuple(players))


def _joined(position: HirmuPosition, *piles: Pile) -> Pile:
    if any(map(hidden, piles)):
        return sum(map(size, piles))
    return position.deck.in_order(name for pile in piles for name in listed(pile))


def _settle_trick(position: HirmuPosition, chance: Chance) -> HirmuPosition:
    leader = position.leader
    assert leader is not None
    for seat, player in enumerate(position.players):
        if hidden(player.laid):
            shown = position.deck.in_order(
                chance.draw(position.unseen, size(player.laid), worded("what {player} showed", player=Seat(seat)))
            )
            check_together(position.deck, shown)
            position = position.with_player(seat, replace(player, laid=shown))
    plays = [listed(player.laid) for player in position.players]
    winner = winner_of(position.ranking(), plays)
    position = _collect(position, plays, winner)
    players = tuple(replace(player, laid=()) for player in position.players)
    position = _refill(replace(position, players=players, leader=None, attribute=None), leader, chance)
    if position.mode == "clan" and is_over(position):
        position = _collect(position, [player.hand for player in position.players], winner)
        position = replace(position, players=tuple(replace(player, hand=()) for player in position.players))
    return _start_trick(position, leader if winner is None else winner, chance)


def _collect(position: HirmuPosition, piles: Sequence[Pile], winner: int | None) -> HirmuPosition:
    """The winner takes every seat's pile. With no winner, each seat takes its own."""
    for seat, player in enumerate(position.players):
        taken = [piles[seat]] if winner is None else piles if seat == winner else []
        if taken:
            position = position.with_player(seat, replace(player, won=_joined(position, player.won, *taken)))
    return position


def _refill(position: HirmuPosition, first: int, chance: Chance) -> HirmuPosition:
    players = len(position.players)
    if position.mode == "clan":
        full = CLAN_HAND
    elif position.mode == "multi-card" and not any(player.holds_cards for player in position.players):
        full = min(position.hand_size, position.undealt // players)
    else:
        return position
    for seat in clockwise(first, players):
        player = position.players[seat]
        if (count := min(full - size(player.hand), position.undealt)) > 0:
            if isinstance(player.hand, int):
                hand: Pile = player.hand + count
            else:
                drawn = chance.draw(position.unseen, count, ("what you drew" if player.hand else "your new hand",))
                hand = position.deck.in_order([*player.hand, *drawn])
            position = position.with_player(seat, replace(player, hand=hand))
    return position


def is_over(position: HirmuPosition) -> bool:
    return sum(player.holds_cards for player in position.players) < 2


def _start_trick(position: HirmuPosition, first: int, chance: Chance) -> HirmuPosition:
    if is_over(position):
        return replace(position, to_move=None)
    leader = next(seat for seat in clockwise(first, len(position.players)) if position.players[seat].holds_cards)
    player = position.players[leader]
    if position.mode == "one-card":
        what = worded("the card that {leader} turned up to lead with", leader=Seat(leader))
        top = tuple(chance.draw(position.unseen, 1, what))
        position = position.with_player(leader, replace(player, hand=top, pile=player.pile - 1))
    return replace(position, to_move=leader)


def scores(position: HirmuPosition) -> list[int]:
    return [size(player.won) for player in position.players]
