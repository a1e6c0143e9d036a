"""Jungle Speed as a series of events: flips, and races for the totem."""

from dataclasses import dataclass, replace

from kibitz_models.chance import Chance
from kibitz_models.errors import IllegalMoveError
from kibitz_models.game import GAME_OVER
from kibitz_models.jungle_speed.cards import ARROWS, Card, CardSet
from kibitz_models.jungle_speed.last_arrows import settle_last_arrows
from kibitz_models.jungle_speed.referee import Grab, holding_grab, may_choose, pass_turn, settle_grab
from kibitz_models.jungle_speed.table import Edition, Ending, JunglePosition, Pile, Player
from kibitz_models.pieces import hidden, listed, size, without
from kibitz_models.words import Seat


@dataclass(frozen=True)
class Event:
    """A race for the totem, or with no grabs a flip."""

    grabs: tuple[Grab, ...] = ()
    give_to: int | None = None

    def __str__(self) -> str:
        def text(grab: Grab) -> str:
            details = (
                f" {name}={getattr(grab, name):.15g}"
                for name in ("ms", "fingers", "height")
                if name in grab.model_fields_set
            )
            choice = f" as={grab.counts_as}" if grab.counts_as else ""
            return f"{'drop' if grab.dropped else 'grab'} {grab.player}{''.join(details)}{choice}"

        gift = [] if self.give_to is None else [f"give {self.give_to}"]
        return ", ".join([*map(text, self.grabs), *gift]) or "flip"


FLIP = Event()


def undealt(players: int, card_set: CardSet, ending: Ending, edition: Edition) -> JunglePosition:
    """Cards that cannot be dealt evenly start in the pot."""
    each, over = divmod(len(card_set.cards(players)), players)
    return JunglePosition((Player(each),) * players, 0, over or (), card_set=card_set, ending=ending, edition=edition)


def moves(position: JunglePosition) -> list[Event]:
    """Faults are not listed, though `play` judges them too."""
    if position.to_move is None:
        return []
    flips = [FLIP] if any(player.face_down for player in position.players) else []
    grabs = [Grab(player=seat) for seat in position.may_grab]
    grabs += [Grab.read({"player": seat, "as": "inward"}) for seat in position.may_grab if may_choose(position, seat)]
    return flips + [Event((grab,)) for grab in grabs]


def why_no_move(position: JunglePosition) -> str:
    return GAME_OVER


def play(position: JunglePosition, move: Event, chance: Chance) -> JunglePosition:
    if position.to_move is None:
        raise IllegalMoveError("", GAME_OVER)
    if move.grabs:
        return settle_grab(position, holding_grab(position, move.grabs), move.give_to).position
    if not (flipping := flippers(position)):
        raise IllegalMoveError("", "nobody has a card to flip")
    for flipper in flipping:
        face_down = position.players[flipper].face_down
        cards = listed(face_down) or chance.draw(position.unseen, 1, ("the card that ", Seat(flipper), " flips"))
        position = show_card(position, flipper, cards[0])
    return after_flips(position, flipping)


def after_flips(position: JunglePosition, flipped: list[int]) -> JunglePosition:
    """From a table on which the new cards have just been shown."""
    assert position.to_move is not None
    owner_goes_on = position.by_the_book and position.arrow == "outward"
    following = position.to_move + (not owner_goes_on)
    last = settle_last_arrows(position)
    if any(last.takes):
        return last.position
    position = _with_new_arrow(last.position, flipped)
    if position.arrow == "outward" and not position.is_over:
        return replace(position, to_move=next(s for s in flipped if position.players[s].top == "outward"))
    return pass_turn(position, following)


def flippers(position: JunglePosition) -> list[int]:
    """Who flips next: the mover, or everyone after an outward arrow."""
    everyone = position.arrow == "outward"
    return [s for s, player in enumerate(position.players) if player.face_down and (everyone or s == position.to_move)]


def show_card(position: JunglePosition, seat: int, card: Card) -> JunglePosition:
    player = position.players[seat]
    rest = (player.face_down - 1 or ()) if isinstance(player.face_down, int) else player.face_down[1:]
    forgotten = (player.top,) if player.top and hidden(player.covered) else ()
    return replace(
        position.with_player(seat, Player(rest, player.face_up, card)),
        seen=tuple(sorted(position.seen + forgotten)),
    )


def _with_new_arrow(position: JunglePosition, flipped: list[int]) -> JunglePosition:
    """A colour arrow outlasts being covered. An inward arrow does not, and an outward one is spent."""
    tops = [player.top for player in position.players]
    lasts = position.arrow == "colour" or (position.arrow == "inward" and "inward" in tops)
    new = (arrow for arrow in ARROWS if any(tops[seat] == arrow for seat in flipped))
    return replace(position, arrow=next(new, position.arrow if lasts else None))


def scores(position: JunglePosition) -> list[int]:
    """Minus the cards held, so that all who are out share the win."""
    return [-player.cards for player in position.players]


def view(position: JunglePosition, seat: int) -> JunglePosition:
    """The same for every seat. Covered cards were shown once, and may be remembered."""
    players = tuple(replace(player, face_down=size(player.face_down) or ()) for player in position.players)
    return replace(position, players=players, pot=size(position.pot) or ())


def sample(position: JunglePosition, chance: Chance) -> JunglePosition:
    unseen = position.unseen
    cards = tuple(chance.draw(unseen, len(unseen)))
    slots = hidden(position.pot) + sum(hidden(player.covered) for player in position.players)
    lying = [*position.seen, *cards[: slots - len(position.seen)]]
    queues = iter(chance.draw(lying, len(lying))), iter(without(cards, lying[len(position.seen) :]))

    def filled(pile: Pile, face_down: bool = False) -> Pile:
        return tuple(next(queues[face_down]) for _ in range(pile)) if isinstance(pile, int) else pile

    players = tuple(Player(filled(p.face_down, True), filled(p.covered), p.top) for p in position.players)
    return replace(position, players=players, pot=filled(position.pot), seen=())
