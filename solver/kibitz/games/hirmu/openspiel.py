"""Hirmu, with the built-in deck, in OpenSpiel's numbers."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from kibitz.kit.openspiel import Encoding, Sight, drawn_by
from kibitz_models.chance import Chance
from kibitz_models.errors import KibitzError
from kibitz_models.game import Draws, clockwise
from kibitz_models.hirmu import rules
from kibitz_models.hirmu.deck import built_in_deck
from kibitz_models.hirmu.notation import Options
from kibitz_models.hirmu.position import CLAN_HAND, HirmuPosition, sample
from kibitz_models.hirmu.rules import Move
from kibitz_models.hirmu.trick import Cards, layable
from kibitz_models.pieces import listed, size, without
from kibitz_models.schema import Json

_DECK = built_in_deck()
_PLAYS = list(dict.fromkeys([(), *layable(_DECK, [card.name for card in _DECK.cards], CLAN_HAND)]))
_MOVES = [Move(attribute, cards) for cards in _PLAYS for attribute in (None, *_DECK.attributes)]
_ACTIONS = {move: action for action, move in enumerate(_MOVES)}


def _one_card_trick(before: HirmuPosition, draws: Draws, after: HirmuPosition | None) -> list[Sight]:
    """The others turn up their cards, and then the next leader does."""
    others = [seat for seat, player in enumerate(before.players) if seat != before.to_move and player.pile]
    return drawn_by([*others, after.to_move if after else None], draws, face_down=False)


def _end_of_trick(before: HirmuPosition, last: Cards, draws: Draws, after: HirmuPosition | None) -> list[Sight]:
    assert before.leader is not None
    seats = clockwise(before.leader, len(before.players))
    laid = {seat: last if seat == before.to_move else listed(before.players[seat].laid) for seat in seats}
    sights = [Sight(seat, "shows", cards) for seat, cards in laid.items() if cards] + drawn_by(seats, draws)
    if after and after.to_move is None:  # Cards that are left over join the won cards, face up.
        drawn = dict(zip(seats, draws, strict=False))
        for seat in seats:
            kept = without(before.hand_of(seat), last if seat == before.to_move else ())
            if left := _DECK.in_order([*kept, *drawn.get(seat, ())]):
                sights.append(Sight(seat, "shows", left))
    return sights


class HirmuEncoding(Encoding):
    pieces = tuple(_DECK.by_name)
    longest_game = len(_DECK.cards)
    most_sightings = 2 * max(_DECK.copies.values())  # Each copy is drawn, and then laid face down.
    parameters = Options().model_dump(exclude={"deck"})

    scores = staticmethod(rules.scores)

    def action_count(self, position: HirmuPosition) -> int:
        """Smaller plays have lower numbers, so a mode needs only the first so many."""
        most = 0 if position.mode == "one-card" else position.most_together
        return sum(size(move.cards) <= most for move in _MOVES)

    def actions(self, position: HirmuPosition, moves: Sequence[Move]) -> list[int]:
        return [_ACTIONS[move] for move in moves]

    def deal_sights(self, players: int, options: Json, draws: Draws) -> list[Sight]:
        return drawn_by(range(players), draws, face_down=Options.read(options).mode != "one-card")

    def move_sights(self, before: HirmuPosition, move: Move, draws: Draws, after: HirmuPosition | None) -> list[Sight]:
        if before.mode == "one-card":
            return [Sight(before.to_move, "plays", move=move), *_one_card_trick(before, draws, after)]
        cards = listed(move.cards)
        played = Sight(before.to_move, "plays", cards, face_down=True, move=Move(move.attribute, len(cards)))
        return [played] if after and after.attribute else [played, *_end_of_trick(before, cards, draws, after)]

    def table_parts(self, view: HirmuPosition) -> dict[str, ArrayLike]:
        return {
            "leader": [seat == view.leader for seat in range(len(view.players))],
            "attribute": [attribute == view.attribute for attribute in _DECK.attributes],
            "laid_sizes": [size(player.laid) / view.most_together for player in view.players],
            "hand_sizes": [(size(player.hand) + player.pile) / len(view.deck.cards) for player in view.players],
            "turned_up": self.counts(card for player in view.players for card in listed(player.hand)),
            "won": [self.counts(listed(player.won)) for player in view.players],
        }

    def hidden_piles(self, position: HirmuPosition, seat: int) -> dict[str, Sequence[str]]:
        hand = () if position.mode == "one-card" else position.hand_of(seat)
        return {"hand": hand, "laid": listed(position.players[seat].laid)}

    def move_code(self, move: Move | None) -> list[float]:
        named, cards = move or (None, 0)
        sizes = range(1, CLAN_HAND + 1)
        return [*(named == attribute for attribute in _DECK.attributes), *(size(cards) == count for count in sizes)]

    def with_whole_moves(self, sights: list[Sight], view: HirmuPosition, chance: Chance) -> list[Sight]:
        sights, guess = list(sights), sample(view, chance)
        face_down: dict[int, int] = {}  # For each seat, the sight of the cards that it has not yet shown.

        def turn_up(seat: int, cards: Cards) -> None:
            index = face_down.pop(seat)
            sights[index] = sights[index]._replace(move=Move(sights[index].move.attribute, cards))

        for index, sight in enumerate(sights):
            assert sight.seat is not None
            if sight.deed == "plays" and sight.face_down:
                face_down[sight.seat] = index
            elif sight.deed == "shows" and sight.seat in face_down:
                turn_up(sight.seat, sight.pieces)
        for seat in list(face_down):
            cards = listed(guess.players[seat].laid)
            turn_up(seat, cards)
            sights.append(Sight(seat, "shows", cards))
        return sights

    def parameters_of(self, position: HirmuPosition) -> Json:
        if position.deck not in (_DECK, _DECK.without_specials()):
            raise KibitzError("deck", "OpenSpiel plays Hirmu with the built-in deck only")
        return {
            "mode": position.mode,
            "compare": position.compare,
            "hand_size": position.hand_size,
            "specials": position.deck == _DECK,
        }


ENCODING = HirmuEncoding()
