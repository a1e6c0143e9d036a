"""Jungle Speed in the terminal and in pictures."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rich.text import Text

from kibitz.games.jungle_speed.answers import ReactionSimulation, TableHint
from kibitz.games.jungle_speed.commands import GrabVerdict
from kibitz.games.jungle_speed.pictures import SHAPE_NAMES, cards_picture
from kibitz.games.jungle_speed.race import HOW_TO_RACE
from kibitz.kit.display import Display
from kibitz.search.advice import Hint
from kibitz.show.picture import Picture, seat_heading
from kibitz.show.terminal import console, print_table, seat_label, sentence
from kibitz_models.errors import counted
from kibitz_models.jungle_speed.cards import COLOUR_NAMES, Card, colour_of, shape_of
from kibitz_models.jungle_speed.rules import Event
from kibitz_models.jungle_speed.table import JunglePosition
from kibitz_models.pieces import size

_CARD_STYLES = {"R": "bright_red", "Y": "bright_yellow", "G": "bright_green", "P": "medium_orchid1"}


def _top_card(card: Card | None) -> Text:
    shape, colour = shape_of(card), colour_of(card)
    if not shape or not colour:
        return Text(f"{card} arrow" if card else "", "bold")
    name = SHAPE_NAMES[shape - 1] if shape <= len(SHAPE_NAMES) else f"shape {shape}"
    return Text(f"{card:>3} {COLOUR_NAMES[colour]} {name}", _CARD_STYLES[colour])


def _table_hint(found: TableHint) -> None:
    console.print(sentence(found.reason or ""), style="bold")
    if found.duel_odds is not None:
        console.print(f"The next flip starts a duel with odds of {found.duel_fraction} ({found.duel_odds:.1%}).")
    for first, second in found.look_alikes:
        console.print(f"The shapes of seats {first} and {second} only look alike.")


def _grab(verdict: GrabVerdict) -> None:
    console.print(sentence(verdict.why), style="bold")
    facts = [f"Seat {seat} picks up {counted(cards, 'card')}." for seat, cards in enumerate(verdict.takes) if cards]
    facts.append(f"The pot holds {counted(verdict.pot, 'card')}.")
    if verdict.next is not None:
        facts.append(f"Seat {verdict.next} flips next.")
    console.print(" ".join(facts))


def _race(played: ReactionSimulation) -> None:
    console.print(f"{played.games:,} games, of {played.mean_length:.0f} flips and grabs on average", style="bold")
    rows = (
        (
            str(seat),
            f"{share:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{played.seat_shares[seat]:.1%}" if played.seat_shares else "",
        )
        for seat, (share, (low, high)) in enumerate(zip(played.shares, played.intervals, strict=True))
    )
    print_table({"seat": "left", "wins": "right", "95% interval": "right", "if all were equal": "right"}, rows)
    if handicap := played.handicap:
        cards, giver, taker = counted(handicap.cards, "card"), handicap.from_seat, handicap.to_seat
        shares = ", ".join(f"{share:.0%}" for share in handicap.shares)
        console.print(
            f"Handicap: move {cards} from seat {giver} to seat {taker}."
            if handicap.evens_out
            else f"No handicap quite evens them out. The nearest: move {cards} from seat {giver} to seat {taker}.",
            f"The wins are then {shares}.",
        )


class JungleDisplay(Display[JunglePosition, Event]):
    how_to_move = HOW_TO_RACE
    how_to_follow = (
        "Enter flip, grab SEAT or drop SEAT; for a close race, grab 0 ms=310, grab 1 ms=350.\n"
        "Where the edition lets a duel's winner take an inward arrow instead: grab SEAT as=inward."
    )

    def print_table(self, position: JunglePosition, marked: Sequence[Event]) -> None:
        arrow = f"  In force: the {position.arrow} arrow." if position.arrow else ""
        edition = f"  Edition: {position.edition}." if position.by_the_book else ""
        console.print(f"Pot: {counted(size(position.pot), 'card')}.{arrow}{edition}")
        called_off = {*replace(position, cancelled=()).may_grab} - {*position.may_grab}
        rows = [
            (
                seat_label(seat, position.to_move, "to flip"),
                str(size(p.face_down)),
                str(size(p.face_up)),
                _top_card(p.top) + Text(" (duel cancelled)" * (seat in called_off), "dim"),
            )
            for seat, p in enumerate(position.players)
        ]
        print_table({"seat": "left", "face down": "right", "face up": "right", "top card": "wrap"}, rows)

    def print_hint(self, found: Hint, ideas: Collection[str] = (), *, with_figures: bool = False) -> None:
        assert isinstance(found, TableHint)
        _table_hint(found)

    def print_answer(self, answer: object) -> None:
        match answer:
            case GrabVerdict():
                _grab(answer)
            case ReactionSimulation():
                _race(answer)
            case _:
                super().print_answer(answer)

    def draw(self, position: JunglePosition, marked: Sequence[Event]) -> Picture:
        labels = [seat_heading(seat, position.to_move) for seat in range(len(position.players))]
        return cards_picture([player.top for player in position.players], labels)
