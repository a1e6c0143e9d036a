"""The rules of domino rummy."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal, NamedTuple

from kibitz_models.chance import Chance
from kibitz_models.domino.best import best_score
from kibitz_models.domino.tiles import TILES, Domino
from kibitz_models.errors import IllegalMoveError
from kibitz_models.game import GAME_OVER
from kibitz_models.pieces import known_hand, listed, replaced, size, without
from kibitz_models.words import Piece, Seat

SEATS = range(2, 5)
FIRST_HAND = 3
IDLE_ROUNDS = 3  # After these the mover must draw from the wall, or discards could be swapped for ever.

Phase = Literal["draw", "discard"]


class Move(NamedTuple):
    verb: str
    tile: Domino | None = None

    def __str__(self) -> str:
        return self.verb if self.tile is None else f"{self.verb} {self.tile}"


WALL, KEEP = Move("wall"), Move("keep")


@dataclass(frozen=True)
class Player:
    hand: tuple[Domino, ...] | int
    known: tuple[Domino, ...] = ()  # Those of the hand's tiles that were taken in the open.
    discard: Domino | None = None

    @property
    def named(self) -> tuple[Domino, ...]:
        return self.known if isinstance(self.hand, int) else self.hand

    @property
    def unnamed(self) -> int:
        return size(self.hand) - len(self.named)

    def gaining(self, tiles: list[Domino]) -> "Player":
        hand = self.hand + len(tiles) if isinstance(self.hand, int) else tuple(sorted((*self.hand, *tiles)))
        return replace(self, hand=hand)


@dataclass(frozen=True)
class DominoPosition:
    game: ClassVar[str] = "domino"

    players: tuple[Player, ...]
    to_move: int | None
    phase: Phase = "draw"
    dead: tuple[Domino, ...] = ()
    idle: int = 0
    dead_face_down: int = 0

    @property
    def discards(self) -> list[Domino]:
        return [player.discard for player in self.players if player.discard]

    @property
    def named(self) -> list[Domino]:
        return [*self.dead, *self.discards, *(tile for player in self.players for tile in player.named)]

    @property
    def unseen(self) -> list[Domino]:
        """The tiles of the wall and of hidden hands, and those that are dead face down."""
        seen = set(self.named)
        return [tile for tile in TILES if tile not in seen]

    @property
    def wall_size(self) -> int:
        held = sum(size(player.hand) for player in self.players)
        return len(TILES) - len(self.dead) - self.dead_face_down - len(self.discards) - held

    @property
    def must_draw_from_wall(self) -> bool:
        return self.idle >= IDLE_ROUNDS * len(self.players)

    def hand_of(self, seat: int) -> tuple[Domino, ...]:
        player = self.players[seat]
        return known_hand(player.hand, seat) if player.unnamed else player.named

    def with_player(self, seat: int, player: Player) -> "DominoPosition":
        return replace(self, players=replaced(self.players, seat, player))


def undealt(players: int, lead: int = 0) -> DominoPosition:
    """The opening as an onlooker sees it."""
    return DominoPosition((Player(FIRST_HAND),) * players, to_move=lead)


def deal(players: int, chance: Chance, seat: int | None, lead: int) -> DominoPosition:
    position = undealt(players, lead)
    if seat is None:
        return sample(position, chance)
    return position.with_player(seat, Player(()).gaining(chance.draw(TILES, FIRST_HAND, ("your hand",))))


def moves(position: DominoPosition) -> list[Move]:
    if position.to_move is None:
        return []
    if position.phase == "discard":
        return [KEEP, *(Move("discard", tile) for tile in position.hand_of(position.to_move))]
    return [WALL, *(Move("take", tile) for tile in position.discards if not position.must_draw_from_wall)]


def enterable(view: DominoPosition) -> list[Move]:
    if view.to_move is None or view.phase == "draw" or not (mover := view.players[view.to_move]).unnamed:
        return moves(view)
    return [KEEP, *(Move("discard", tile) for tile in sorted([*mover.named, *view.unseen]))]


def why_no_move(position: DominoPosition) -> str:
    return GAME_OVER


def play(position: DominoPosition, move: Move, chance: Chance) -> DominoPosition:
    seat = position.to_move
    if seat is None:
        raise IllegalMoveError("", GAME_OVER)
    if (move.verb in ("wall", "take")) != (position.phase == "draw"):
        options = "wall, or take TILE" if position.phase == "draw" else "keep, or discard TILE"
        raise IllegalMoveError("", f"this is the {position.phase} phase: play {options}")
    if move.verb == "wall":
        return _draw_from_wall(position, seat, chance)
    if move.tile is not None and move.verb == "take":
        return _take(position, seat, move.tile)
    if move.tile is not None:
        position = _discard(position, seat, move.tile)
    return start_turn(position, (seat + 1) % len(position.players))


def _draw_from_wall(position: DominoPosition, seat: int, chance: Chance) -> DominoPosition:
    player = position.players[seat]
    if isinstance(player.hand, int):
        player = replace(player, hand=player.hand + 1)
    else:
        player = player.gaining(chance.draw(position.unseen, 1, ("the tile you drew",)))
    return replace(position.with_player(seat, player), phase="discard", idle=0)


def _take(position: DominoPosition, seat: int, tile: Domino) -> DominoPosition:
    if tile not in position.discards:
        raise IllegalMoveError("", (Piece(str(tile)), " is not another player's discard"))
    if position.must_draw_from_wall:
        raise IllegalMoveError("", f"nobody has drawn from the wall for {IDLE_ROUNDS} rounds, so the mover must")
    players = tuple(replace(p, discard=None) if p.discard == tile else p for p in position.players)
    taker = replace(players[seat].gaining([tile]), known=tuple(sorted((*players[seat].known, tile))))
    return replace(position, players=replaced(players, seat, taker), phase="discard", idle=position.idle + 1)


def _discard(position: DominoPosition, seat: int, tile: Domino) -> DominoPosition:
    player = position.players[seat]
    if tile not in player.named and not (player.unnamed and tile in position.unseen):
        raise IllegalMoveError("", (Piece(str(tile)), " is not in the mover's hand"))
    hand = player.hand - 1 if isinstance(player.hand, int) else without(player.hand, [tile])
    return position.with_player(seat, Player(hand, tuple(t for t in player.known if t != tile), tile))


def bury_own_discard(position: DominoPosition, seat: int) -> DominoPosition:
    player = position.players[seat]
    if player.discard is None:
        return position
    dead = tuple(sorted((*position.dead, player.discard)))
    return replace(position.with_player(seat, replace(player, discard=None)), dead=dead)


def start_turn(position: DominoPosition, seat: int) -> DominoPosition:
    if position.wall_size == 0:
        return replace(position, to_move=None, phase="draw")
    return replace(bury_own_discard(position, seat), to_move=seat, phase="draw")


def scores(position: DominoPosition) -> list[int]:
    position = deduce(position)
    return [best_score(position.hand_of(seat)) for seat in range(len(position.players))]


def view(position: DominoPosition, seat: int) -> DominoPosition:
    players = (p if other == seat else replace(p, hand=size(p.hand)) for other, p in enumerate(position.players))
    return replace(position, players=tuple(players))


def _revealed(position: DominoPosition, seat: int, tiles: list[Domino]) -> DominoPosition:
    player = position.players[seat]
    return position.with_player(seat, replace(player, hand=tuple(sorted((*player.named, *tiles)))))


def sample(position: DominoPosition, chance: Chance) -> DominoPosition:
    for seat, player in enumerate(position.players):
        what = ("the hidden tiles of ", Seat(seat))
        position = _revealed(position, seat, chance.draw(position.unseen, player.unnamed, what))
    return position


def deduce(position: DominoPosition) -> DominoPosition:
    """With the wall gone, a single hidden hand holds exactly the unseen tiles."""
    for seat, player in enumerate(position.players):
        if player.unnamed in (0, len(position.unseen)) and not listed(player.hand):
            position = _revealed(position, seat, position.unseen[: player.unnamed])
    return position
