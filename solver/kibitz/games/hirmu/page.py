"""What the page is told of Hirmu: a game's facts, an uploaded deck, and a position for a hand."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, Field, Strict

from kibitz.command import Route, always, command, to_json
from kibitz.games.hirmu.decks.reading import ReadDeck, read_deck_bytes
from kibitz.games.hirmu.decks.report import report_on
from kibitz.kit.page import Page
from kibitz_models.chance import SeededChance
from kibitz_models.errors import ImpossibleError, counted
from kibitz_models.game import Draws
from kibitz_models.hirmu import rules
from kibitz_models.hirmu.deck import built_in_deck
from kibitz_models.hirmu.game import Hirmu
from kibitz_models.hirmu.narration import shown_trick
from kibitz_models.hirmu.position import CLAN_HAND, HirmuPosition
from kibitz_models.pieces import listed, size
from kibitz_models.schema import Count, Json, any_case


@command
def read_upload(
    content: Annotated[Base64Bytes, Strict(False)] | None = None,
    decimal: Annotated[Literal[".", ","], any_case] | None = None,
) -> Json:
    """A deck file's bytes, in base64. Without them, the built-in deck."""
    read = ReadDeck(built_in_deck(), []) if content is None else read_deck_bytes(content, decimal)
    return {
        "deck": read.deck.to_json(),
        "notes": read.notes,
        "report": to_json(report_on(read.deck, "numbers")),
    }


@command
def hirmu_position(
    options: Json,
    players: Count,
    hand: Annotated[list[str], Field(max_length=100)],
    attribute: str | None = None,
    laid: Count = 1,
) -> Json:
    """The first trick of a game, for a hand. With `attribute`, the seat before has led so many cards."""
    game = Hirmu()
    start = game.start(players, SeededChance(0), options)
    data, held = game.write(game.view(start, 0)), len(hand)
    if start.mode == "one-card":
        data["players"][0]["hand"] = hand
        return {"position": data}
    full = len(start.hand_of(0)) if start.mode == "clan" else held
    data["players"] = [{"hand": hand}, *({"hand": full} for _ in range(players - 1))]
    if attribute is not None:
        data["players"][-1] = {"hand": full - laid, "laid": laid}
        data |= {"leader": players - 1, "attribute": attribute}
    return {"position": data}


class HirmuPage(Page[HirmuPosition, rules.Move]):
    def facts(self, view: HirmuPosition, seat: int) -> Json:
        return {"deck": view.deck.to_json(), "scores": rules.scores(view), "undealt": view.undealt}

    def check_set_up(self, view: HirmuPosition) -> None:
        held = [size(player.hand) + player.pile + size(player.laid) for player in view.players]
        due, why = max(held), "everyone holds as many as the others"
        if view.mode == "clan":
            due, why = CLAN_HAND * (view.undealt > 0), "hands are refilled to four while the deck lasts"
        for seat in (seat for seat, count in enumerate(held) if due and count != due):
            place = ("players", seat, "pile" if view.mode == "one-card" else "hand")
            raise ImpossibleError(place, f"makes {counted(held[seat], 'card')} to play and not {due}, but {why}")

    def scene(self, before: HirmuPosition, move: rules.Move, draws: Draws, after: HirmuPosition) -> Json | None:
        return None if after.attribute else shown_trick(before, move, draws)._asdict()

    def parts_of(self, move: rules.Move) -> Json:
        return {"attribute": move.attribute, "cards": listed(move.cards), "count": size(move.cards)}

    def questions(self) -> list[Route]:
        return [Route("deck", read_upload, is_quick=always), Route("hirmu", hirmu_position, is_quick=always)]
