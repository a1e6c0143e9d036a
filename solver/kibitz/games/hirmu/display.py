"""Hirmu in the terminal and in pictures."""

from collections.abc import Sequence

from kibitz.games.hirmu.commands import TrickVerdict
from kibitz.games.hirmu.pictures import cards_picture
from kibitz.kit.display import Display
from kibitz.show.picture import Picture, caption, seat_heading
from kibitz.show.terminal import console, print_table, seat_label
from kibitz_models.errors import counted
from kibitz_models.hirmu.deck import plain_number
from kibitz_models.hirmu.position import HirmuPosition, Pile, view
from kibitz_models.hirmu.rules import Move
from kibitz_models.pieces import listed, size


def _trick(verdict: TrickVerdict) -> None:
    result = (
        "A full tie" if verdict.winner is None else f"Seat {verdict.winner} takes {counted(sum(verdict.takes), 'card')}"
    )
    console.print(f"{result}: {verdict.why}.")


class HirmuDisplay(Display[HirmuPosition, Move]):
    how_to_move = "Lead with speed:CARD (just speed in the one-card game), and follow with CARD or CARD+CARD."
    how_to_follow = "Enter a rival's face-down cards as ?, as in speed:? or ?+?."

    def print_briefly(self, position: HirmuPosition, marked: Sequence[Move]) -> None:
        self.print_table(view(position, position.to_move or 0), marked)

    def print_table(self, position: HirmuPosition, marked: Sequence[Move]) -> None:
        def cards(pile: Pile) -> str:
            return "+".join(listed(pile)) or "+".join("?" * size(pile))

        named = f"  Seat {position.leader} named {position.attribute}." if position.attribute else ""
        console.print(f"The {position.mode} game, by {position.compare}.  Undealt: {position.undealt}.{named}")
        rows = [
            (seat_label(seat, position.to_move), str(size(p.hand) + p.pile), str(size(p.won)), cards(p.laid))
            for seat, p in enumerate(position.players)
        ]
        print_table({"seat": "left", "holds": "right", "won": "right", "laid": "wrap"}, rows)
        deck = position.deck
        for seat, player in enumerate(position.players):
            if hand := [deck.by_name[name] for name in listed(player.hand)]:
                console.print()
                headings = {f"{name}{' (low)' * (name in deck.lowest_wins)} ": "right" for name in deck.attributes}
                numbers = (card.values if position.compare == "numbers" else card.symbols for card in hand)
                faces = (
                    (
                        card.name,
                        "special" if card.special else card.clan or "",
                        *(f"{plain_number(n)} " for n in row),
                    )
                    for card, row in zip(hand, numbers, strict=True)
                )
                print_table({f"cards of seat {seat}": "wrap", "clan": "wrap"} | headings, faces)

    def print_answer(self, answer: object) -> None:
        if isinstance(answer, TrickVerdict):
            _trick(answer)
        else:
            super().print_answer(answer)

    def draw(self, position: HirmuPosition, marked: Sequence[Move]) -> Picture:
        picture = caption(f"The {position.mode} game" + (f", on {position.attribute}" if position.attribute else ""))
        for seat, player in enumerate(position.players):
            counts = f"holds {size(player.hand) + player.pile}, has won {size(player.won)}"
            heading = f"{seat_heading(seat, position.to_move)}: {counts}"
            picture.add_row(heading, cards_picture(position.deck, position.compare, listed(player.hand)))
        return picture
