"""How a game is shown in the terminal and in pictures. As it stands, this lists any position's fields."""

from collections.abc import Collection, Sequence
from typing import Generic

from kibitz.search.advice import Hint
from kibitz.show.hints import show_hint
from kibitz.show.picture import Picture, caption
from kibitz.show.terminal import console
from kibitz_models.game import Game, M, P


class Display(Generic[P, M]):
    how_to_move = ""
    how_to_follow = ""
    marks_moves = False  # Whether its table and picture show where the marked moves go.

    def __init__(self, game: Game[P, M]) -> None:
        self.game = game

    def print_table(self, position: P, marked: Sequence[M]) -> None:
        console.print(self.game.write(position))

    def print_answer(self, answer: object) -> None:
        """The answer to one of the game's own requests."""
        raise TypeError(f"no way to show {type(answer).__name__}")

    def print_hint(self, found: Hint, ideas: Collection[str] = (), *, with_figures: bool = False) -> None:
        show_hint(found, ideas, with_figures)

    def print_briefly(self, position: P, marked: Sequence[M]) -> None:
        """In at most 26 lines, so that a hint under it fits in 40."""
        self.print_table(position, marked)

    def draw(self, position: P, marked: Sequence[M]) -> Picture:
        picture = Picture()
        for name, value in self.game.write(position).items():
            picture.place_below(caption(f"{name}: {value}"), 0.1)
        return picture

    def show(self, position: P, marked: Sequence[M] = (), *, briefly: bool = False) -> None:
        (self.print_briefly if briefly else self.print_table)(position, marked)
        console.print()

    def svg(self, position: P, marked: Sequence[M], captions: Sequence[object]) -> str:
        picture = self.draw(position, marked)
        picture.title = f"A {position.game} position"
        for number, move in enumerate(captions, 1):
            picture.place_below(caption(f"{number}. {move}", bold=True), 0.3 if number == 1 else 0.08)
        return picture.svg()
