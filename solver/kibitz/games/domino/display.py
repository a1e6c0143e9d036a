"""Domino rummy in the terminal and in pictures."""

from collections.abc import Collection, Sequence
from itertools import groupby

from kibitz.games.domino.answers import DominoHint
from kibitz.games.domino.groupings import Grouping, HandScore
from kibitz.games.domino.pictures import tiles_picture
from kibitz.kit.display import Display
from kibitz.search.advice import Hint
from kibitz.show.picture import Picture, caption, seat_heading
from kibitz.show.terminal import console, print_table, seat_label, show_best_score
from kibitz_models.domino.rules import DominoPosition, Move
from kibitz_models.errors import counted
from kibitz_models.pieces import size


def _grouping(split: Grouping) -> None:
    rows = [(f"{group.suit}s", " ".join(group.tiles), str(group.points)) for group in split.groups]
    if split.singles:
        cost = split.score - sum(group.points for group in split.groups)
        rows.append(("singles", " ".join(split.singles), str(cost)))
    print_table({"group": "left", "tiles": "wrap", "points": "right"}, rows)


def _hand_score(best: HandScore) -> None:
    show_best_score(best.status, best.score, best.bound)
    for number, split in enumerate(best.optima or [], 1):
        total = f"{'' if best.optima_complete else 'at least '}{len(best.optima or [])}"
        console.print(f"\nBest grouping {number} of {total}")
        _grouping(split)
    if not best.optima:
        _grouping(best)
    if best.yours:
        verdict = f"{best.loss} under the best" if best.loss else "as good as the best"
        console.print(f"\nYour grouping scores {best.yours.score}, {verdict}", style="bold")
        _grouping(best.yours)


def _helpful_tiles(found: DominoHint) -> None:
    console.print(f"\nThe hand scores {found.score} now.")
    by_gain = [(gain, list(tiles)) for gain, tiles in groupby(found.helpful, lambda tile: tile.gain)][:4]
    rows = [
        (f"+{gain}", f"{sum(t.odds for t in tiles):.0%}", " ".join(t.tile for t in tiles)) for gain, tiles in by_gain
    ]
    if rows:
        print_table({"gain": "right", "next draw": "right", "unseen tiles": "wrap"}, rows)


class DominoDisplay(Display[DominoPosition, Move]):
    how_to_move = "Draw with wall or take 2|6, and then keep or discard 3|3."
    how_to_follow = "Enter every player's moves."

    def print_table(self, position: DominoPosition, marked: Sequence[Move]) -> None:
        dead = " ".join([*map(str, position.dead), *["?|?"] * position.dead_face_down]) or "none"
        console.print(f"Wall: {counted(position.wall_size, 'tile')}.  Dead: {dead}.")
        rows = [
            (
                seat_label(seat, position.to_move, f"to {position.phase}"),
                str(player.discard or ""),
                " ".join([*map(str, player.named), *["?|?"] * player.unnamed]),
            )
            for seat, player in enumerate(position.players)
        ]
        print_table({"seat": "left", "discard": "left", "hand": "wrap"}, rows)

    def print_answer(self, answer: object) -> None:
        if isinstance(answer, HandScore):
            _hand_score(answer)
        else:
            super().print_answer(answer)

    def print_hint(self, found: Hint, ideas: Collection[str] = (), *, with_figures: bool = False) -> None:
        super().print_hint(found, ideas, with_figures=with_figures)
        if with_figures and isinstance(found, DominoHint):
            _helpful_tiles(found)

    def draw(self, position: DominoPosition, marked: Sequence[Move]) -> Picture:
        picture = caption(f"Wall: {counted(position.wall_size, 'tile')}")
        for seat, player in enumerate(position.players):
            heading = f"{seat_heading(seat, position.to_move)}: {counted(size(player.hand), 'tile')}"
            heading += f", has discarded {player.discard}" if player.discard else ""
            picture.add_row(heading, tiles_picture(player.named))
        return picture
