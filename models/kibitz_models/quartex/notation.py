"""A Quartex position as JSON, and the reasons why one is impossible."""

from kibitz_models.errors import ImpossibleError, UnreadableError, counted, located, unknown
from kibitz_models.game import check_seats
from kibitz_models.pieces import Ledger, size, written
from kibitz_models.places import Place
from kibitz_models.quartex.board import Board, read_placement, strays
from kibitz_models.quartex.rules import HAND_SIZE, SEATS, STACK_SIZE, Pile, Player, QuartexPosition
from kibitz_models.quartex.tiles import SYMBOL_NAMES, SYMBOLS, TILES, Tile, read_tile
from kibitz_models.schema import Count, Json, ListOrCount, PositionSchema, Schema


class PlayerSchema(Schema):
    hand: ListOrCount
    chips: dict[str, Count] = {}
    out: bool = False


class QuartexSchema(PositionSchema):
    board: list[str] = []
    removed: ListOrCount = 0
    removed_face_down: bool = False
    players: list[PlayerSchema]


def read(data: object) -> QuartexPosition:
    form = QuartexSchema.read(data)
    check_seats(len(form.players), SEATS, form.to_move)
    ledger = Ledger(read_tile)
    position = QuartexPosition(
        board=_read_board(form.board, ledger),
        removed=_in_order(ledger.take_pile(form.removed, "removed")),
        players=tuple(_read_player(p, ("players", seat), ledger) for seat, p in enumerate(form.players)),
        to_move=form.to_move,
        removed_face_down=form.removed_face_down,
    )
    if position.bag_size < 0:
        total = len(TILES) - position.bag_size
        raise ImpossibleError(
            "removed" if size(position.removed) >= len(position.players) else "players",
            f"the board, the hands and the removed tiles make {total} tiles, but the set has {len(TILES)}",
        )
    _check_chips(position)
    return position


def doubts(position: QuartexPosition) -> list[str]:
    if position.board.placements:
        return []
    cause = "the board is empty, and any tile can start it, so this player cannot be out yet"
    return [f"players[{seat}].out: {cause}" for seat, player in enumerate(position.players) if player.out]


def _in_order(pile: Pile) -> Pile:
    return pile if isinstance(pile, int) else tuple(sorted(pile))


def _read_board(texts: list[str], ledger: Ledger[Tile]) -> Board:
    board = Board()
    for index, text in enumerate(texts):
        with located("board", index):
            placement = read_placement(text)
        ledger.take(placement.face, "board", index)
        if clash := board.clash(placement):
            raise ImpossibleError(("board", index), clash)
        board = board.with_tile(placement)
    if loose := strays(board):
        index = list(board.faces).index(loose[0])
        raise ImpossibleError(
            ("board", index),
            (board.placements[index].piece, " is not connected to the rest of the board by shared edges"),
        )
    return board


def _read_player(form: PlayerSchema, place: Place, ledger: Ledger[Tile]) -> Player:
    hand = _in_order(ledger.take_pile(form.hand, *place, "hand"))
    if size(hand) > HAND_SIZE:
        raise ImpossibleError((*place, "hand"), f"a hand holds at most {HAND_SIZE} tiles, not {size(hand)}")
    chips = dict.fromkeys(SYMBOLS, 0)
    for symbol, count in form.chips.items():
        if symbol.upper() not in chips:
            raise UnreadableError((*place, "chips"), unknown("symbol", symbol, SYMBOLS))
        chips[symbol.upper()] += count
    return Player(hand, tuple(chips.values()), form.out)


def _check_chips(position: QuartexPosition) -> None:
    for index, (symbol, stack) in enumerate(zip(SYMBOLS, position.stacks, strict=True)):
        completed, held = position.board.completed(symbol), STACK_SIZE - stack
        if held != min(completed, STACK_SIZE):
            seat = next((seat for seat, player in enumerate(position.players) if player.chips[index]), 0)
            raise ImpossibleError(
                ("players", seat, "chips"),
                f"the players hold {counted(held, f'{SYMBOL_NAMES[symbol]} chip')} in all, but the board has "
                f"{counted(completed, f'completed {SYMBOL_NAMES[symbol]} point')}",
            )


def write(position: QuartexPosition) -> Json:
    return {
        "game": position.game,
        "board": [str(placement) for placement in position.board.placements],
        "removed": written(position.removed),
        **({"removed_face_down": True} if position.removed_face_down else {}),
        "to_move": position.to_move,
        "players": [
            {
                "hand": written(player.hand),
                "chips": {symbol: held for symbol, held in zip(SYMBOLS, player.chips, strict=True) if held},
                "out": player.out,
            }
            for player in position.players
        ],
    }
