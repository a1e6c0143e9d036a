"""What a game tells the web page, so that the page needs no rules of its own."""

from pathlib import Path
from typing import Generic

from kibitz.command import Route
from kibitz_models.game import Draws, M, P
from kibitz_models.schema import Json


class Page(Generic[P, M]):
    def __init__(self, folder: Path | None = None) -> None:
        """`folder` holds `page.js`, and all that it loads. Without one, the page does not list the game."""
        self.folder = folder

    def facts(self, view: P, seat: int) -> Json:
        """What the page shows of a position beyond its JSON."""
        return {}

    def check_set_up(self, view: P, options: Json) -> None:
        """Refuse what a position file may hold but a real game cannot, since on the page that is a slip."""

    def scene(self, before: P, move: M, draws: Draws, after: P) -> Json | None:
        """What a move put on show for everyone, if the page is to draw that until the next such move."""
        return None

    def parts_of(self, move: M) -> Json:
        """The values that the page draws a move from."""
        return {}

    def questions(self) -> list[Route]:
        """What its own screens ask, each at `/page/NAME`."""
        return []

    def option(self, move: M) -> Json:
        """A move as the page has it: its values, and the text by which it is sent back."""
        return {"move": str(move), **self.parts_of(move)}
