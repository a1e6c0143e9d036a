"""The rules of Quartex, written to be read. The kernel is tested against them move by move."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import ClassVar

from kibitz_models.chance import Chance
from kibitz_models.errors import IllegalMoveError, ImpossibleError
from kibitz_models.game import GAME_OVER, clockwise
from kibitz_models.pieces import hidden, known_hand, listed, replaced, size, without
from kibitz_models.quartex.board import ORIGIN, Board, Cell, Mark, Placement
from kibitz_models.quartex.tiles import SYMBOLS, TILES, Tile, all_faces
from kibitz_models.words import Piece

SEATS = range(2, 6)
HAND_SIZE = 5
STACK_SIZE = 10

Pile = tuple[Tile, ...] | int
SWAP, OUT = "swap", "out"
Move = Placement | str  # In a view, SWAP or OUT tells what became of a stuck mover.


@dataclass(frozen=True)
class Player:
    hand: Pile
    chips: tuple[int, ...] = (0, 0, 0, 0)  # In the order of SYMBOLS.
    out: bool = False

    @property
    def active(self) -> bool:
        return not self.out and size(self.hand) > 0


@dataclass(frozen=True)
class QuartexPosition:
    game: ClassVar[str] = "quartex"

    board: Board
    players: tuple[Player, ...]
    removed: Pile
    to_move: int | None
    removed_face_down: bool = False  # Listed here, as in a true state, but seen by no player.

    @property
    def unseen(self) -> list[Tile]:
        """The tiles of the bag, of hidden hands, and removed face down."""
        seen = {placement.tile for placement in self.board.placements}.union(
            listed(self.removed), *(listed(player.hand) for player in self.players)
        )
        return [tile for tile in TILES if tile not in seen]

    @property
    def hidden_count(self) -> int:
        return hidden(self.removed) + sum(hidden(player.hand) for player in self.players)

    @property
    def bag_size(self) -> int:
        held = sum(size(player.hand) for player in self.players)
        return len(TILES) - len(self.board.faces) - size(self.removed) - held

    @property
    def stacks(self) -> list[int]:
        """The chips left of each symbol, which is also what one such chip is worth."""
        return [STACK_SIZE - sum(taken) for taken in zip(*(p.chips for p in self.players), strict=True)]

    def chips_at(self, cell: Cell) -> list[Mark]:
        """What a tile on this empty cell would earn: a chip for each point that it finishes, while its stack lasts."""
        finished = self.board.finished_by(cell)
        symbols = [mark.symbol for mark in finished]
        return [
            mark
            for index, mark in enumerate(finished)
            if symbols[:index].count(mark.symbol) < self.stacks[SYMBOLS.index(mark.symbol)]
        ]

    def hand_of(self, seat: int) -> tuple[Tile, ...]:
        return known_hand(self.players[seat].hand, seat)

    def with_player(self, seat: int, player: Player) -> "QuartexPosition":
        return replace(self, players=replaced(self.players, seat, player))

    def with_hand(self, seat: int, hand: Pile) -> "QuartexPosition":
        ordered = (hand or ()) if isinstance(hand, int) else tuple(sorted(hand))
        return self.with_player(seat, replace(self.players[seat], hand=ordered))


def undealt(players: int, *laid: Placement) -> QuartexPosition:
    """The opening as an onlooker sees it. Tiles are removed until the rest divides evenly."""
    removed = (len(TILES) - len(laid)) % players
    return QuartexPosition(Board(laid), (Player(HAND_SIZE),) * players, removed or (), to_move=0)


def deal(
    players: int, chance: Chance, seat: int | None, *, starting_tile: bool, removed_face_up: bool
) -> QuartexPosition:
    first = chance.draw(all_faces() if seat is not None else TILES, int(starting_tile), ("the starting tile",))
    position = undealt(players, *(Placement(face, ORIGIN) for face in first))
    if seat is None:
        return settle(replace(sample(position, chance), removed_face_down=not removed_face_up), chance)
    if removed_face_up:
        removed = chance.draw(position.unseen, size(position.removed), ("the removed tiles",))
        position = replace(position, removed=tuple(sorted(removed)))
    return settle(position.with_hand(seat, tuple(chance.draw(position.unseen, HAND_SIZE, ("your hand",)))), chance)


def moves(position: QuartexPosition) -> list[Placement]:
    seat = position.to_move
    if seat is None or position.players[seat].out:
        return []
    return position.board.places_for(position.hand_of(seat))


def enterable(view: QuartexPosition) -> list[Move]:
    if view.to_move is None:
        return []
    hand = view.players[view.to_move].hand
    if placements := view.board.places_for(listed(hand)):
        return [*placements]
    placements = view.board.places_for(view.unseen)
    # To be stuck, the hand must hold no unseen tile that fits. To go out, neither may the bag.
    fitting = len({placement.tile for placement in placements})
    may_swap = bool(view.bag_size and 0 < fitting <= len(view.unseen) - hidden(hand))
    stuck = [SWAP] * may_swap + [OUT] * (fitting <= view.hidden_count - hidden(hand))
    return [*(placements if isinstance(hand, int) else []), *stuck]


def why_no_move(position: QuartexPosition) -> str:
    if position.to_move is None:
        return GAME_OVER
    player = position.players[position.to_move]
    if not player.active:
        return "the mover is out" if player.out else "the mover has no tiles"
    if position.bag_size and position.board.takes_any(position.unseen):
        return "no tile in the hand fits: show it, and draw new hands from the bag until one fits"
    return "no tile in the hand fits, and the bag has none that does: the mover is out"


def lay(position: QuartexPosition, move: Placement) -> QuartexPosition:
    """The mover lays a tile and takes its chips. Nothing is drawn, and the turn does not pass."""
    seat = position.to_move
    if seat is None or not position.players[seat].active:
        raise IllegalMoveError("", why_no_move(position))
    player, board = position.players[seat], position.board
    if isinstance(player.hand, int):
        if move.tile not in position.unseen:
            raise IllegalMoveError("", (Piece(move.face), " cannot be in that hand: it has been seen elsewhere"))
    elif move.tile not in player.hand:
        raise IllegalMoveError("", (Piece(move.face), " is not in the mover's hand"))
    if clash := board.clash(move):
        raise IllegalMoveError("", clash)
    if move.cell not in board.frontier:
        reason = "shares no edge with the board" if board.faces else "is the first tile, which goes on 0,0"
        raise IllegalMoveError("", (move.piece, f" {reason}"))
    earned = [chip.symbol for chip in position.chips_at(move.cell)]
    chips = tuple(held + earned.count(symbol) for symbol, held in zip(SYMBOLS, player.chips, strict=True))
    hand = (player.hand - 1 or ()) if isinstance(player.hand, int) else without(player.hand, [move.tile])
    return replace(position.with_player(seat, Player(hand, chips)), board=board.with_tile(move))


def play(position: QuartexPosition, move: Placement, chance: Chance) -> QuartexPosition:
    seat = position.to_move
    after = lay(position, move)
    assert seat is not None
    drawn = min(HAND_SIZE - size(after.players[seat].hand), after.bag_size)
    if drawn and isinstance(position.players[seat].hand, int):
        after = after.with_hand(seat, size(after.players[seat].hand) + drawn)
    elif drawn:
        after = after.with_hand(seat, (*after.hand_of(seat), *chance.draw(after.unseen, drawn, ("what you drew",))))
    return settle(replace(after, to_move=(seat + 1) % len(after.players)), chance)


def settle(position: QuartexPosition, chance: Chance) -> QuartexPosition:
    """Pass the turn on to the first seat that can lay a tile. Stuck players exchange or go out on the way.

    In a view, the turn stops at a seat whose fate depends on something hidden.
    """
    if position.to_move is None:
        return position
    for seat in clockwise(position.to_move, len(position.players)):
        player = position.players[seat]
        if not player.active:
            continue
        if isinstance(player.hand, int) or position.board.takes_any(player.hand):
            return replace(position, to_move=seat)
        if position.bag_size and position.board.takes_any(position.unseen):
            exchanged = position if position.hidden_count else _exchange(position, seat, chance)
            return replace(exchanged, to_move=seat)
        position = position.with_player(seat, replace(player, out=True))
    return replace(position, to_move=None)


def _exchange(position: QuartexPosition, seat: int, chance: Chance) -> QuartexPosition:
    bag = tuple(position.unseen)
    while not position.board.takes_any(batch := chance.draw(bag, HAND_SIZE)):
        bag = without(bag, batch)
    return position.with_hand(seat, tuple(batch))


def report_stuck(position: QuartexPosition, goes_out: bool, chance: Chance) -> QuartexPosition:
    """In a view, what became of a stuck mover must be told: it went out, or exchanged its hand."""
    seat = position.to_move
    if seat is None:
        raise IllegalMoveError("", GAME_OVER)
    player = position.players[seat]
    if position.board.takes_any(listed(player.hand)):
        raise IllegalMoveError("", "the mover has a tile that fits, and must lay one")
    if goes_out:
        return settle(position.with_player(seat, replace(player, out=True)), chance)
    if isinstance(player.hand, int):
        return position
    # The batch that fits is smaller if the bag ran short on the way.
    bag = position.bag_size
    sizes = [HAND_SIZE] * (bag >= HAND_SIZE) + [bag % HAND_SIZE] * (bag % HAND_SIZE > 0)
    count = chance.draw(sizes, 1, ("the size of your new hand",)) if len(sizes) > 1 else sizes
    hand = chance.draw(position.unseen, sum(count), ("your new hand",))
    if not position.board.takes_any(hand):
        raise IllegalMoveError("", "the new hand must hold a tile that fits")
    return position.with_hand(seat, tuple(hand))


def scores(position: QuartexPosition) -> list[int]:
    stacks = position.stacks
    return [
        sum(held * worth for held, worth in zip(player.chips, stacks, strict=True)) - size(player.hand)
        for player in position.players
    ]


def view(position: QuartexPosition, seat: int) -> QuartexPosition:
    """A player who went out has shown the hand, so it stays known."""
    for other, player in enumerate(position.players):
        if other != seat and not player.out:
            position = position.with_hand(other, size(player.hand))
    return without_face_down(position)


def without_face_down(position: QuartexPosition) -> QuartexPosition:
    """Tiles that were removed face down are only counted, since no player has seen them."""
    if position.removed_face_down:
        return replace(position, removed=size(position.removed) or (), removed_face_down=False)
    return position


def sample(position: QuartexPosition, chance: Chance) -> QuartexPosition:
    if isinstance(position.removed, int):
        removed = tuple(sorted(chance.draw(position.unseen, position.removed)))
        position = replace(position, removed=removed, removed_face_down=True)
    for seat, player in enumerate(position.players):
        if isinstance(player.hand, int):
            position = position.with_hand(seat, tuple(chance.draw(position.unseen, player.hand)))
    return position


def deduce(position: QuartexPosition) -> QuartexPosition:
    """With an empty bag, a single hidden hand holds exactly the unseen tiles."""
    for seat, player in enumerate(position.players):
        if isinstance(player.hand, int) and player.hand == len(position.unseen):
            return position.with_hand(seat, tuple(position.unseen))
    return position


def longest_run(position: QuartexPosition, tiles: int | None) -> int:
    """A run is the mover's placements in a row, with no draws: up to so many tiles, or the whole hand."""
    if position.to_move is None:
        raise ImpossibleError("to_move", GAME_OVER)
    held = len(position.hand_of(position.to_move)) * (not position.players[position.to_move].out)
    return held if tiles is None else min(tiles, held)


def score_after_run(position: QuartexPosition, moves: Iterable[Placement]) -> int:
    return scores(reduce(lay, moves, position))[position.to_move or 0]


def run_ceiling(position: QuartexPosition) -> int:
    """No run scores more, whatever the board."""
    chips = zip(position.players[position.to_move or 0].chips, position.stacks, strict=True)
    return sum(max((own + n) * (stack - n) for n in range(stack + 1)) for own, stack in chips)
