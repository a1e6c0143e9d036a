"""Each player holds two of the numbers 1 to 9. In turn they show one, and score it if it is the highest so far."""

from dataclasses import dataclass, replace
from typing import ClassVar

from kibitz_models.errors import IllegalMoveError, ImpossibleError, UnreadableError
from kibitz_models.game import GAME_OVER, Game, check_seats
from kibitz_models.pieces import Ledger, known_hand, listed, replaced, size, without, written
from kibitz_models.schema import Count, ListOrCount, PositionSchema, Schema
from kibitz_models.words import Event, Piece, Seat

CARDS = tuple("123456789")


@dataclass(frozen=True)
class Player:
    hand: tuple[str, ...] | int
    points: int = 0


@dataclass(frozen=True)
class Table:
    game: ClassVar[str] = "higher"
    players: tuple[Player, ...]
    to_move: int | None
    shown: tuple[str, ...] = ()

    @property
    def unseen(self):
        return without(CARDS, Higher().pieces(self))

    @property
    def undealt(self):
        return len(CARDS) - len(self.shown) - sum(size(player.hand) for player in self.players)

    def with_hand(self, seat, hand):
        player = replace(self.players[seat], hand=hand or ())
        return replace(self, players=replaced(self.players, seat, player))


class PlayerSchema(Schema):
    hand: ListOrCount
    points: Count = 0


class TableSchema(PositionSchema):
    players: list[PlayerSchema]
    shown: list[str] = []


def read_card(text):
    if text not in CARDS:
        raise UnreadableError("", "a card is a number from 1 to 9")
    return text


class Higher(Game):
    name, seats = Table.game, range(2, 4)

    def start(self, players, chance, options, seat=None):
        check_seats(players, self.seats)
        Schema.read(options)  # It has none, and so refuses any.
        table = Table((Player(2),) * players, to_move=0)
        if seat is None:
            return self.sample(table, chance)
        return table.with_hand(seat, tuple(chance.draw(CARDS, 2, ("your hand",))))

    def moves(self, table):
        seat = table.to_move
        return [] if seat is None else list(known_hand(table.players[seat].hand, seat))

    def why_no_move(self, table):
        return GAME_OVER

    def play(self, table, card, chance):
        if card not in self.moves(table):
            raise IllegalMoveError("", GAME_OVER if table.to_move is None else "that card is not in the hand")
        mover, following = table.players[table.to_move], (table.to_move + 1) % len(table.players)
        points = mover.points + int(card) * (card > max(table.shown, default=""))
        players = replaced(table.players, table.to_move, Player(without(mover.hand, [card]), points))
        return Table(players, following if players[following].hand else None, (*table.shown, card))

    def narrate(self, before, card, draws, after, seat):
        mover = before.to_move
        events = [Event.of("move", "{mover} showed {card}", mover=Seat(mover), card=Piece(card))]
        if after.players[mover].points > before.players[mover].points:
            events.append(Event.of("score", "{mover} scored it", mover=Seat(mover)))
        return events

    def view(self, table, seat):
        for other, player in enumerate(table.players):
            table = table if other == seat else table.with_hand(other, size(player.hand))
        return table

    def sample(self, table, chance):
        for seat, player in enumerate(table.players):
            if isinstance(player.hand, int):
                table = table.with_hand(seat, tuple(chance.draw(table.unseen, player.hand)))
        return table

    def scores(self, table):
        return [player.points for player in table.players]

    def pieces(self, table):
        return [*table.shown, *(card for player in table.players for card in listed(player.hand))]

    def read(self, data):
        form, ledger = TableSchema.read(data), Ledger(read_card)
        check_seats(len(form.players), self.seats, form.to_move)
        players = [
            Player(ledger.take_pile(player.hand, "players", seat, "hand"), player.points)
            for seat, player in enumerate(form.players)
        ]
        table = Table(tuple(players), form.to_move, ledger.take_all(form.shown, "shown"))
        if table.undealt < 0:
            raise ImpossibleError("players", "there are only nine cards")
        return table

    def write(self, table):
        players = [{"hand": written(player.hand), "points": player.points} for player in table.players]
        return {"game": self.name, "to_move": table.to_move, "shown": list(table.shown), "players": players}

    def read_move(self, table, text):
        return read_card(text)

    def read_pieces(self, text, pool):
        return text.split()
