"""Gives each column a role and a reason. The user's word comes first, then the file's, then the shape and heading."""

from collections.abc import Iterable
from enum import StrEnum

from kibitz.games.hirmu.decks import headings, shapes
from kibitz.games.hirmu.decks.choices import Choices, Chosen, column_of, split_at_commas
from kibitz.games.hirmu.decks.table import ATTRIBUTE, Column, Role, Table, Verdict
from kibitz_models.errors import UnreadableError, quoted, unknown

# With this many cards, a column that is all no but one, or all different, is hardly so by chance.
TELLING_CARDS = 8


class Why(StrEnum):
    """The reasons that are given more than once, or that leave room for doubt."""

    CHOSEN = "as you chose"
    UNCHOSEN = "not a chosen attribute"
    EMPTY = "empty"
    HEADING = "its heading"
    UNIQUE = "words that are unique"
    REPEATS = "a few repeated words"
    LONE_FLAG = "one lone flag"
    YES_OR_NO = "yes or no"
    NUMBERS = "numbers"
    UNHEADED = "numbers with no heading"
    SPARSE = "most cards have no number in it"
    REMARKS = "remarks"
    WORDS = "words"


class Claim:
    """How strongly a column claims to hold the names. One that no heading backs shrinks as its cells repeat."""

    LABELS, HEADED_LABELS, WORDS, HEADED_WORDS, HEADED_NAME = 1.9, 2.8, 3, 4, 5


class Roles:
    def __init__(self, table: Table, choices: Choices) -> None:
        self.table, self.chosen = table, Chosen(table, choices)
        self.verdicts = {column: Verdict(role, Why.CHOSEN.value) for column, role in self.chosen.roles.items()}
        self._rows = len({*zip(*([cell.text for cell in column.cells] for column in table.columns), strict=True)})
        self._settle_the_obvious()
        self._find_name()
        self._find_numbering()
        self._find_special()
        self._find_clan()
        self._find_attributes()
        self._leave_out_the_rest()
        self.names = self._attribute_names()
        self._settle_symbols()
        self._settle_directions(choices)

    def having(self, *roles: Role) -> list[Column]:
        return [c for c in self.table.columns if c in self.verdicts and self.verdicts[c].role in roles]

    def one(self, role: Role) -> Column | None:
        return next(iter(self.having(role)), None)

    def attributes(self) -> list[Column]:
        """In the order in which they break ties."""
        return list(dict.fromkeys([*self.chosen.attributes, *self.having(*ATTRIBUTE)]))

    def clans(self) -> list[str]:
        """Each row's clan. Codes give their quartet."""
        if clan := self.one("clan"):
            if shapes.is_quartet_codes(clan) and len(set(clan.words)) == len(clan.words):
                return shapes.quartets(clan)
            return ["" if cell.is_blank or cell.fault else cell.text for cell in clan.cells]
        return shapes.quartets(code) if (code := self.clan_code()) else [""] * len(self.table.places)

    def clan_code(self) -> Column | None:
        codes = self.having("code") if self._is_open("clan") else []
        return next((code for code in codes if 1 < len({*filter(None, shapes.quartets(code))}) < len(code.words)), None)

    def _undecided(self) -> list[Column]:
        return [column for column in self.table.columns if column not in self.verdicts]

    def _is_open(self, role: Role) -> bool:
        return role not in self.chosen.closed and not self.having(role)

    def _give(self, column: Column, role: Role, reason: str) -> None:
        self.verdicts[column] = Verdict(role, str(reason))

    def _give_first(self, columns: Iterable[Column], role: Role, reason: str) -> None:
        if self._is_open(role) and (column := next(iter(columns), None)):
            self._give(column, role, reason)

    def _settle_the_obvious(self) -> None:
        for column in self._undecided():
            if column.stated and column.stated.role in ATTRIBUTE and self.chosen.attributes:
                self._give(column, "ignored", Why.UNCHOSEN)
            elif column.stated and column.stated.role in ("name", "clan", "special"):
                self._give_first([column], *column.stated)
            elif column.stated:
                self.verdicts[column] = column.stated
            elif not column.filled and column.heading not in headings.NAME:
                self._give(column, "ignored", Why.EMPTY)
            elif shapes.is_files(column) and column.heading not in headings.NAME:
                self._give(column, "ignored", "pictures or links")

    def _uniqueness(self, column: Column) -> float:
        """Whole rows may repeat, as copies, and a long list may hold a slip."""
        share = len(set(column.words)) / self._rows
        return 1 if share >= 0.9 else share

    def _claim_to_name(self, column: Column) -> tuple[float, str]:
        heading, uniqueness = column.heading, self._uniqueness(column)
        if heading in headings.NAME:
            return Claim.HEADED_NAME + (heading.casefold() == "name"), Why.HEADING
        is_first = column is self._undecided()[0]
        is_label = shapes.is_quartet_codes(column) or shapes.is_serials(column) or shapes.is_counter(column)
        may_be_mixed = is_first or heading in headings.THING
        is_words = not shapes.is_numbers(column) or (may_be_mixed and shapes.share_of_plain_numbers(column) <= 0.5)
        if heading in headings.THING and uniqueness > 0.5:
            if is_words or is_first:
                return (Claim.HEADED_LABELS if is_label else Claim.HEADED_WORDS), Why.HEADING
            if uniqueness == 1:
                return Claim.HEADED_LABELS, Why.HEADING
        if (not is_words and not shapes.is_quartet_codes(column)) or (shapes.is_flags(column) and not is_first):
            return 0, ""
        is_headed_otherwise = any(
            heading in words for words in (headings.CLAN, headings.REMARK, headings.CODE, headings.NUMBER)
        )
        if is_label or is_headed_otherwise or (shapes.is_prose(column) and not is_first):
            return Claim.LABELS * uniqueness, "no other column tells the cards apart"
        return Claim.WORDS * uniqueness, Why.UNIQUE if uniqueness == 1 else "the words that repeat least"

    def _find_name(self) -> None:
        claims = {column: self._claim_to_name(column) for column in self._undecided()}
        best = max(claims, key=lambda column: claims[column][0], default=None)
        if best and claims[best][0]:
            self._give_first([best], "name", claims[best][1])

    def _find_numbering(self) -> None:
        name = self.one("name")
        has_other_numbers = sum(map(shapes.is_numbers, self._undecided() + self.having(*ATTRIBUTE))) > 1
        for column in self._undecided():
            heading, is_before_name = column.heading, name is None or column.number < name.number
            is_headed_so = heading in headings.CODE or heading in headings.NUMBER
            if shapes.is_quartet_codes(column) and self._uniqueness(column) > 0.5:
                self._give(column, "code", f"codes such as {quoted(column.filled[0].text)}")
            elif heading in headings.CODE or (shapes.is_serials(column) and (is_headed_so or is_before_name)):
                if self._uniqueness(column) > 0.5:
                    self._give(column, "code", "a label for each card")
            elif shapes.is_counter(column) and is_before_name and has_other_numbers and heading not in headings.MEASURE:
                self._give(column, "ignored", "counts the rows")
            elif heading in headings.COPIES and not headings.unit_in(heading) and shapes.is_counts(column):
                self._give_first([column], "copies", Why.HEADING)

    def _find_special(self) -> None:
        flags = [column for column in self._undecided() if shapes.is_flags(column)]
        self._give_first((c for c in flags if c.heading in headings.SPECIAL), "special", "yes or no, and its heading")
        if not self.table.has_header:
            self._give_first((c for c in flags if not shapes.is_numbers(c)), "special", Why.YES_OR_NO)
        lone = [c for c in flags if shapes.has_lone_flag(c) and c.heading not in headings.MEASURE]
        if len(self.table.places) >= TELLING_CARDS and len(lone) == 1 and len(flags) == 1:
            self._give_first(lone, "special", Why.LONE_FLAG)

    def _find_clan(self) -> None:
        columns = self._undecided()
        self._give_first((column for column in columns if column.heading in headings.CLAN), "clan", Why.HEADING)
        for column in columns if "clan" in self.chosen.closed else ():
            if column.heading in headings.CLAN:
                self._give(column, "ignored", Why.CHOSEN)
        repeated = [
            c for c in columns if shapes.is_few_repeated(c) and not shapes.is_flags(c) and not shapes.is_prose(c)
        ]
        if self.clan_code():
            return
        words = [column for column in repeated if not shapes.is_numbers(column) and not shapes.is_degrees(column)]
        first_numbers = min((c.number for c in columns if shapes.is_numbers(c)), default=len(self.table.columns))
        likely = [
            column
            for column in words
            if not any(column.heading in other for other in (headings.REMARK, headings.MEASURE, headings.THING))
            and (column.heading in headings.KIND or column.number < first_numbers or shapes.is_in_equal_runs(column))
        ]
        likely.sort(key=lambda column: column.heading not in headings.KIND)
        self._give_first(likely if self.table.has_header else words, "clan", Why.REPEATS)
        if not self.table.has_header:
            others = (c for c in columns if not (shapes.is_numbers(c) or shapes.is_flags(c) or shapes.is_prose(c)))
            short = (c for c in others if len(c.words) < TELLING_CARDS or self._uniqueness(c) < 1)
            self._give_first(short, "clan", "the words beside the name")

    def _find_attributes(self) -> None:
        for column in self._undecided():
            is_unsaved = shapes.is_unsaved_formulas(column)
            if column.heading in headings.NUMBER and not headings.unit_in(column.heading):
                is_place = shapes.counts_within(column, self.clans())
                self._give(column, "ignored", "a place in the clan" if is_place else "numbers the cards")
            elif (not shapes.is_numbers(column) and not is_unsaved) or (
                column.heading in headings.REMARK and shapes.share_of_plain_numbers(column) < 1
            ):
                continue
            elif headings.says_symbols(column.heading):
                self._give(column, "symbols", Why.HEADING)
            elif self.chosen.attributes:
                self._give(column, "ignored", Why.UNCHOSEN)
            elif self.table.has_header and not column.heading:
                self._give(column, "ignored", Why.UNHEADED)
            elif not is_unsaved and 2 * len(column.quantities) < self._fullest():
                self._give(column, "ignored", Why.SPARSE)
            else:
                self._give(column, "highest", Why.NUMBERS)

    def _fullest(self) -> int:
        """How many cards have values, as specials do not."""
        return max(len(column.quantities) for column in self.table.columns)

    def _leave_out_the_rest(self) -> None:
        for column in self._undecided():
            if all(cell.fault for cell in column.filled):
                self._give(column, "ignored", "dates or errors")
            elif column.heading in headings.REMARK or shapes.is_prose(column):
                self._give(column, "ignored", Why.REMARKS)
            else:
                self._give(column, "ignored", Why.YES_OR_NO if shapes.is_flags(column) else Why.WORDS)

    def _attribute_names(self) -> dict[Column, str]:
        columns = self.having(*ATTRIBUTE)
        is_usual = len(columns) == len(headings.USUAL_ATTRIBUTES) and not any(column.heading for column in columns)
        names: dict[Column, str] = {}
        for index, column in enumerate(columns):
            name = headings.attribute_in(column.heading)
            name = name or (headings.USUAL_ATTRIBUTES[index] if is_usual else f"attribute {index + 1}")
            taken = {name.casefold() for name in names.values()}
            fallbacks = column.heading or name, f"{name} {column.number}", f"#{column.number}"
            names[column] = next(free for free in (name, *fallbacks) if free.casefold() not in taken)
        return names

    def _settle_symbols(self) -> None:
        """A card has symbols for every attribute or for none."""
        wanted = {name.casefold() for name in self.names.values()}
        given = {column: headings.attribute_in(column.heading).casefold() for column in self.having("symbols")}
        for column, name in given.items():
            if name not in wanted or not wanted <= set(given.values()):
                self._give(column, "ignored", "symbols, which each attribute needs, and no other column")

    def _settle_directions(self, choices: Choices) -> None:
        for column in self.having("highest"):
            is_stated = column.stated is not None and column.stated.role == "lowest"
            is_headed_so = column.stated is None and headings.says_lowest_wins(column.heading)
            if column not in self.chosen.fixed and (is_stated or is_headed_so):
                self._give(column, "lowest", Why.CHOSEN if column in self.chosen.roles else Why.HEADING)
        by_name = {name.casefold(): column for column, name in self.names.items()}
        for reference in split_at_commas(self.table, choices.lowest_wins):
            column = by_name.get(str(reference).strip().casefold()) or self._attribute_headed(reference)
            self._give(column, "lowest", Why.CHOSEN)

    def _attribute_headed(self, reference: str | int) -> Column:
        try:
            column = column_of(self.table, reference, "lowest_wins")
        except UnreadableError:
            raise UnreadableError("lowest_wins", unknown("attribute", reference, self.names.values())) from None
        if column not in self.names:
            raise UnreadableError("lowest_wins", f"{column} is not an attribute")
        return column
