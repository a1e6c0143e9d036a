"""What the page is told of Hirmu: a game's facts, and a position for a hand."""

from typing import Annotated

from pydantic import Field

from kibitz.command import Route, always, command
from kibitz.games.hirmu.decks.typed import deck_as_typed, read_typed
from kibitz.games.hirmu.decks.upload import preview_upload, read_upload
from kibitz.kit.page import Page
from kibitz_models.chance import SeededChance
from kibitz_models.errors import ImpossibleError, counted
from kibitz_models.game import Draws
from kibitz_models.hirmu import rules
from kibitz_models.hirmu.game import Hirmu
from kibitz_models.hirmu.narration import left_over, shown_trick
from kibitz_models.hirmu.notation import LARGEST_HAND
from kibitz_models.hirmu.position import CLAN_HAND, DEFAULT_HAND, HirmuPosition
from kibitz_models.pieces import listed, size
from kibitz_models.schema import Count, Json


def _fullest_deal(options: Json, players: int) -> HirmuPosition:
    return Hirmu().start(players, SeededChance(0), options | {"hand_size": LARGEST_HAND["multi-card"]})


def _as_dealt(start: HirmuPosition, follows: bool) -> list[int]:
    """The size of each hand, with ours first. The leader is dealt first, and a short deck runs out before the last."""
    sizes = [size(player.hand) for player in start.players]
    return sizes[follows:] + sizes[:follows]


@command
def hirmu_limits(options: Json, players: Count, follows: bool = False) -> Json:
    """The most cards that a first hand can hold. A deck that is too small for the players is refused."""
    return {"most": _as_dealt(_fullest_deal(options, players), follows)[0]}


@command
def hirmu_position(
    options: Json,
    players: Count,
    hand: Annotated[list[str], Field(max_length=100)],
    attribute: str | None = None,
    laid: Count = 1,
) -> Json:
    """The first trick of a game, for a hand. With `attribute`, the seat before has led so many cards."""
    game, start = Hirmu(), _fullest_deal(options, players)
    data = game.write(game.view(start, 0))
    if start.mode == "one-card":
        data["players"][0]["hand"] = hand
        return {"position": data}
    rivals = _as_dealt(start, attribute is not None)[1:]
    if start.mode == "multi-card":
        rivals, data["hand_size"] = [len(hand)] * len(rivals), max(len(hand), DEFAULT_HAND)
    data["players"] = [{"hand": held} for held in (hand, *rivals)]
    if attribute is not None:
        data["players"][-1] = {"hand": rivals[-1] - laid, "laid": laid}
        data |= {"leader": players - 1, "attribute": attribute}
    return {"position": data}


class HirmuPage(Page[HirmuPosition, rules.Move]):
    def facts(self, view: HirmuPosition, seat: int) -> Json:
        return {"deck": view.deck.to_json(), "scores": rules.scores(view), "undealt": view.undealt}

    def check_set_up(self, view: HirmuPosition, options: Json) -> None:
        held = [size(player.hand) + player.pile + size(player.laid) for player in view.players]
        due, why = max(held), "makes {cards} to play and not {due}, but everyone holds as many as the others"
        if view.mode == "clan":
            due = CLAN_HAND * (view.undealt > 0)
            why = "makes {cards} to play and not {due}, but hands are refilled to four while the deck lasts"
        for seat in (seat for seat, count in enumerate(held) if due and count != due):
            place = ("players", seat, "pile" if view.mode == "one-card" else "hand")
            raise ImpossibleError(place, why.format(cards=counted(held[seat], "card"), due=due))

    def scene(self, before: HirmuPosition, move: rules.Move, draws: Draws, after: HirmuPosition) -> Json | None:
        if after.attribute:
            return None
        trick = shown_trick(before, move, draws)
        return trick._asdict() | {"takes": trick.takes, "left_over": left_over(before, trick, after)}

    def parts_of(self, move: rules.Move) -> Json:
        return {"attribute": move.attribute, "cards": listed(move.cards), "count": size(move.cards)}

    def questions(self) -> list[Route]:
        return [
            Route("deck", read_upload, is_quick=always),
            Route("deck-preview", preview_upload, is_quick=always),
            Route("deck-as-typed", deck_as_typed, is_quick=always),
            Route("typed-deck", read_typed, is_quick=always),
            Route("hirmu-limits", hirmu_limits, is_quick=always),
            Route("hirmu", hirmu_position, is_quick=always),
        ]
