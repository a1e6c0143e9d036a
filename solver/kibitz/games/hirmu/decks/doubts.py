"""Says where another reading is likely too, and how to choose it."""

from collections import Counter

from kibitz.games.hirmu.decks import headings, shapes
from kibitz.games.hirmu.decks.roles import TELLING_CARDS, Roles, Why
from kibitz.games.hirmu.decks.table import Column
from kibitz_models.errors import quoted
from kibitz_models.words import Option, Word

MAX_SCALE = 12  # A column with more different words is not offered as a scale.


def scale_words(column: Column) -> list[str]:
    """The words of a column that could be put in order, as they first occur."""
    words = {cell.text.casefold(): cell.text for cell in column.cells if cell.text.strip("-") and not cell.fault}
    is_short = 1 < len(words) <= MAX_SCALE and not shapes.is_prose(column) and not shapes.is_files(column)
    return (
        list(words.values()) if is_short and not shapes.is_numbers(column) and not shapes.holds_figures(column) else []
    )


class _Doubts:
    def __init__(self, roles: Roles) -> None:
        self._roles, self._table, self._remarks = roles, roles.table, roles.table.remarks
        self._name, self._clans = roles.one("name"), roles.clans()

    def _because(self, *reasons: Why) -> list[Column]:
        return [column for column in self._table.columns if self._roles.verdicts[column].reason in reasons]

    def _choose(self, option: str, *columns: Column) -> Option:
        return Option(option, self._table.reference(*columns))

    def _other_than_attribute(self, column: Column) -> str:
        if column.heading in headings.MEASURE:
            return ""
        if column.heading in headings.THING and len(set(column.words)) == len(column.cells):
            return "a part of the names"
        if shapes.has_lone_flag(column):
            return "the flag of a special card"
        if shapes.counts_within(column, self._clans):
            return "a place in the clan"
        numbers = shapes.whole_numbers(column)
        is_before_name = self._name and column.number < self._name.number and len(set(numbers)) == len(column.cells)
        if is_before_name or (shapes.is_counter(column) and len(numbers) >= TELLING_CARDS):
            return "the cards' numbers"
        return "the clans" if column.heading in headings.KIND and shapes.is_few_repeated(column) else ""

    def about_attributes(self) -> None:
        attributes = list(self._roles.names)
        if not self._table.has_header and not all(column.heading for column in attributes):
            way_on = f"If {self._table.places[0]} is a header, write 'name' in it above the names"
            self._remarks.note(f"there is no header, so the attributes were named by their order. {way_on}")
        repeats = Counter(column.heading.casefold() for column in self._table.columns if column.heading)
        if twice := next((heading for heading, count in repeats.items() if count > 1), None):
            way_on = "If two tables stand side by side, put one under the other"
            self._remarks.warn(f"{quoted(twice)} heads more than one column. {way_on}")
        for column in self._because(Why.SPARSE, Why.UNHEADED):
            wanted = sorted([*attributes, column], key=lambda other: other.number)
            left_out = f"{column} is left out: {self._roles.verdicts[column].reason}. To keep it, choose it"
            self._remarks.warn(left_out, self._choose("attributes", *wanted))
        doubted = {c: what for c in self._because(Why.NUMBERS) if (what := self._other_than_attribute(c))}
        if doubted and (others := [column for column in attributes if column not in doubted]):
            looks = ", and ".join(f"{column} looks like {what}" for column, what in doubted.items())
            were = "they were read as attributes" if len(doubted) > 1 else "it was read as an attribute"
            words: list[Word] = [f"{looks}, but {were}. If so, keep only the others"]
            words.append(self._choose("attributes", *others))
            if flag := next(filter(shapes.has_lone_flag, doubted), None):
                words += [", and mark the special", self._choose("special", flag)]
            self._remarks.warn(*words)

    def about_clans(self) -> None:
        for column in self._because(Why.REPEATS):
            if column.heading and column.heading not in headings.KIND:
                is_before_name = self._name and column.number < self._name.number
                say = self._remarks.note if is_before_name else self._remarks.warn
                say(f"{column} was read as the clans. If it is not, leave it out", Option("clan", "none"))
        if code := self._roles.clan_code():
            cell, clan = next((cell, clan) for cell, clan in zip(code.cells, self._clans, strict=True) if clan)
            self._remarks.note(f"a code's quartet is its clan, so {quoted(cell.text)} is in the clan {quoted(clan)}")
        for column in self._roles.having("clan"):
            if shapes.is_written_once_a_group(column):
                way_on = "If the cards below it belong to it, write it in their rows too"
                self._remarks.warn(f"each clan in {column} has one card. {way_on}")
            for place, cell in zip(self._table.places, column.cells, strict=True):
                if cell.fault:
                    self._remarks.warn(f"{place}: the clan {cell.fault}, so the card has none")
        if not any(self._clans) and "clan" not in self._roles.chosen.closed:
            for column in filter(shapes.is_few_repeated, self._because(Why.WORDS, Why.REMARKS)):
                is_likely = column in self._because(Why.WORDS) and not shapes.is_degrees(column)
                say = self._remarks.warn if is_likely else self._remarks.note
                say(f"{column} is left out. If it holds the clans, choose it", self._choose("clan", column))

    def about_specials(self) -> None:
        for column in self._because(Why.LONE_FLAG):
            taken = f"{column} was read as marking a special card. If it does not, say so"
            self._remarks.warn(taken, Option("special", "none"))
        if not self._roles.one("special") and "special" not in self._roles.chosen.closed:
            for column in filter(shapes.has_lone_flag, self._because(Why.YES_OR_NO)):
                left_out = f"{column} is left out. If it marks a special card, choose it"
                self._remarks.warn(left_out, self._choose("special", column))

    def about_words(self) -> None:
        for column in self._because(Why.WORDS):
            is_unique = len(set(column.words)) == len(column.cells) > 1 and not shapes.is_degrees(column)
            if is_unique and self._because(Why.UNIQUE):
                taken = f"{self._name} was read as the names. If {column} holds them, choose it"
                self._remarks.warn(taken, self._choose("name", column))
            if column.quantities or shapes.holds_figures(column):
                odd = next(cell for cell in column.filled if not cell.quantity)
                way_on = "To compare it, write one number in each cell"
                self._remarks.warn(
                    f"{column} is left out, since {quoted(odd.text)} and others are not numbers. {way_on}"
                )
            elif scale_words(column):
                example = Option("scale", f"{self._table.reference(column)}=LOWEST,...,HIGHEST")
                self._remarks.note(f"if {column} is an attribute, put its words in order", example)


def voice_doubts(roles: Roles) -> None:
    doubts = _Doubts(roles)
    doubts.about_attributes()
    doubts.about_clans()
    doubts.about_specials()
    doubts.about_words()
