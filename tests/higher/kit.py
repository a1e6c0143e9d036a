from functools import cached_property
from pathlib import Path

from kibitz.kit import Kit


class HigherKit(Kit):
    name, title = "higher", "Higher"

    @cached_property
    def game(self):
        from higher.rules import Higher

        return Higher()

    @cached_property
    def page(self):
        from kibitz.kit.page import Page

        return Page(Path(__file__).with_name("static"))


KIT = HigherKit()
