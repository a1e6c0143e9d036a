"""The latest tricks of a history, packed for the kernel that weighs the hidden hands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from kibitz.kernels.hirmu.history import ShownTrick
from kibitz.kernels.hirmu.state import State
from kibitz.kernels.structs import Array
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.history import Turn
from kibitz_models.pieces import listed, size

PLAYS_WEIGHED = 3  # Of rivals. Each tells less than the one after it, and each makes the likely deals rarer.


def _tricks(position: HirmuPosition, history: Sequence[Turn[Move]]) -> Iterator[Sequence[Turn[Move]]]:
    """The whole ones that have been shown, newest first."""
    end = len(history) - sum(bool(player.laid) for player in position.players)
    for start in range(end - 1, -1, -1):
        if history[start].move.attribute:
            yield history[start:end]
            end = start


def _tricks_of_these_hands(position: HirmuPosition) -> int:
    """Only a multi-card hand lasts for several. In the clan game, past tricks say too little of a refilled hand."""
    if position.mode != "multi-card":
        return 0
    played = sum(size(player.won) for player in position.players) // len(position.players) % position.hand_size
    largest_hand = max(size(player.hand) + size(player.laid) for player in position.players)
    return max(min(played, position.hand_size - largest_hand), 0)


def pack_past(position: HirmuPosition, root: State, history: Sequence[Turn[Move]]) -> Array[ShownTrick]:
    """As far back as the position lists the cards among those that were won."""
    wanted = min(_tricks_of_these_hands(position), max(PLAYS_WEIGHED // (len(position.players) - 1), 1))
    won, live, packed = (
        defaultdict[str, list[int]](list),
        int.from_bytes(root.live.tobytes(), "little"),
        list[ShownTrick](),
    )
    for card, face in enumerate(position.deck.cards if wanted else ()):
        won[face.name] += [] if live >> card & 1 else [card]
    for turns in islice(_tricks(position, history), wanted):
        trick = ShownTrick(
            leader=turns[0].seat, attribute=position.deck.attributes.index(turns[0].move.attribute or "")
        )
        for seat, move, _ in turns:
            cards = [won[name].pop() for name in listed(move.cards) if won[name]]
            if trick.laid[seat] or not size(move.cards) == len(cards) <= position.most_together:
                return ShownTrick.joined(packed)
            trick.laid[seat], trick.plays[seat, : len(cards)] = len(cards), cards
        packed.append(trick)
    return ShownTrick.joined(packed)
