"""Gives each column a role and a reason. The user's word comes first, and then the file's."""

import re
from collections.abc import Iterable
from itertools import accumulate

from kibitz.games.hirmu.answers import Role
from kibitz.games.hirmu.decks import directions, headings, shapes
from kibitz.games.hirmu.decks.choices import Choices, chosen_roles, columns_of
from kibitz.games.hirmu.decks.questions import Answer, question
from kibitz.games.hirmu.decks.table import UNCOMPUTED, Column, Table
from kibitz_models.errors import UnreadableError, quoted

TELLING_CARDS = 8  # With this many cards, a column that is all different is hardly so by chance.
CHOSEN, UNCHOSEN, EMPTY, HEADING = "as you chose", "not a chosen attribute", "empty", "its heading"
WORDS = "words, with no scale to put them in order"
_ID = r"[a-z]Id$|(?i:[ _](id|no\.?|nr\.?)$|^pk$)"
_FILE = r"https?://.*|data:.*|.*\.(png|jpe?g|gif|svg|webp|avif|bmp|tiff?|pdf)"


class Roles:
    def __init__(self, table: Table, choices: Choices) -> None:
        self.table, self._choices = table, choices
        self.verdicts = {column: (role, CHOSEN) for column, role in chosen_roles(table, choices).items()}
        self._rows = len({*zip(*([cell.text for cell in column.cells] for column in table.columns), strict=True)})
        self._has_header = any(column.heading for column in table.columns)
        self._take_the_files_word()
        self._find_name()
        self._find_numbering()
        self._find_special()
        self._find_clan()
        self.verdicts |= {column: self._attribute_or_not(column) for column in self._undecided()}
        in_order = dict.fromkeys([*columns_of(table, choices.attributes, ""), *table.columns])
        self.attributes = self._named([c for c in in_order if c in self.having("highest", "lowest")])
        self._doubt_attributes()
        self._settle_directions()

    def having(self, *roles: Role) -> list[Column]:
        return [c for c in self.table.columns if c in self.verdicts and self.verdicts[c][0] in roles]

    def one(self, role: Role) -> Column | None:
        return next(iter(self.having(role)), None)

    def clans(self) -> list[str]:
        """Each row's clan. Codes give their quartet."""
        if not (clan := self.one("clan")):
            codes = (shapes.quartets(code) for code in self.having("code") if self._choices.clan is None)
            shared = (groups for groups in codes if 1 < len({*filter(None, groups)}) < sum(map(bool, groups)))
            return next(shared, [""] * len(self.table.places))
        texts: list[str] = ["" if cell.is_blank or cell.fault else cell.text for cell in clan.cells]
        if shapes.is_written_once_a_group(clan):
            return list(accumulate(texts, lambda above, own: str(own or above)))
        return shapes.quartets(clan) if shapes.is_quartet_codes(clan) and self._uniqueness(clan) == 1 else texts

    def _undecided(self) -> list[Column]:
        return [column for column in self.table.columns if column not in self.verdicts]

    def _give_first(self, columns: Iterable[Column], role: Role, reason: str) -> Column | None:
        """For a role that only one column has, unless it is settled."""
        is_open = not self.having(role) and getattr(self._choices, role, None) is None
        if column := next(iter(columns), None) if is_open else None:
            self.verdicts[column] = role, reason
        return column

    def _answer(self, label: str, option: str, *columns: Column) -> Answer:
        return Answer(label, option, self.table.reference(*columns))

    def _uniqueness(self, column: Column) -> float:
        """Whole rows may repeat, as copies, and a long list may hold a slip."""
        return 1 if (share := len(set(column.words)) / self._rows) >= 0.9 else share

    def _take_the_files_word(self) -> None:
        for column in self._undecided():
            if column.stated and column.stated[0] in ("name", "clan", "special"):
                self._give_first([column], *column.stated)
            elif column.stated and not (column.stated[0] == "highest" and self._choices.attributes):
                self.verdicts[column] = column.stated
            elif column.heading not in headings.NAME and (not column.filled or shapes.mostly(column, _FILE)):
                self.verdicts[column] = "ignored", "pictures or links" if column.filled else EMPTY

    def _find_name(self) -> None:
        columns = sorted(self._undecided(), key=lambda c: (c.heading.casefold() != "name", -self._uniqueness(c)))
        unique = [c for c in columns if self._uniqueness(c) > 0.5 and not shapes.is_label(c)]
        words = [c for c in columns if not shapes.is_numbers(c)]
        plain = [c for c in unique if c in words and not shapes.is_prose(c) and c.heading not in headings.NOT_NAME]
        headed = [c for c in columns if c.heading in headings.NAME] + [c for c in unique if c.heading in headings.THING]
        self._give_first(headed, "name", HEADING)
        self._give_first(plain or words, "name", "the first words that tell the cards apart")
        if not (name := self.one("name")) or self.verdicts[name][1] == CHOSEN:
            return
        twin = next((c for c in self._undecided() if c.heading == name.heading != ""), None)
        if twin and not self._choices.attributes:
            first = (c for c in self._undecided() if name.number < c.number < twin.number and shapes.is_numbers(c))
            cause = f"{quoted(name.heading)} heads two columns. Put tables that stand side by side under each other"
            raise question(cause, self._answer("read only the first", "attributes", *first))
        if self._uniqueness(name) <= 0.5 and self._rows >= TELLING_CARDS:
            others = [self._answer(f"take {c} for the names", "name", c) for c in plain[:1]]
            raise question(f"most names in {name} are on several different rows. Give each card one row", *others)

    def _find_numbering(self) -> None:
        name = self.one("name")
        for column in self._undecided():
            heading, is_before_name = column.heading, name is None or column.number < name.number
            is_labels = shapes.is_label(column) and is_before_name and heading not in headings.MEASURE
            is_codes, has_unit = shapes.is_quartet_codes(column) or heading in headings.CODE, headings.unit_in(heading)
            if is_codes and self._uniqueness(column) > 0.5:
                self.verdicts[column] = "code", f"codes such as {quoted(column.filled[0].text)}"
            elif is_labels and self._uniqueness(column) > 0.5:
                self.verdicts[column] = "ignored" if shapes.is_numbers(column) else "code", "a label for each card"
            elif (heading in headings.NUMBER and not has_unit) or re.search(_ID, heading):
                self.verdicts[column] = "ignored", "numbers the cards"
            elif heading in headings.COPIES and not has_unit and shapes.mostly(column, r"\d{1,3}(\.0)?"):
                self._give_first([column], "copies", HEADING)

    def _find_special(self) -> None:
        """Half a deck is never special."""
        cards = len(self.table.places)
        few = [c for c in self._undecided() if shapes.is_flags(c) and (2 * shapes.count_of_yes(c) < cards or cards < 4)]
        self._give_first((c for c in few if c.heading.removeprefix("card") in headings.SPECIAL), "special", HEADING)
        rare = (c for c in few if c.heading not in headings.MEASURE and 0 < shapes.count_of_yes(c) < 2 + cards // 20)
        if cards > 2 and (flag := self._give_first(rare, "special", "")):
            ways = self._answer("take it as their mark", "special", flag), self._answer("have no such mark", "special")
            raise question(f"{flag} may mark the special cards", *ways)

    def _find_clan(self) -> None:
        headed, name = [c for c in self._undecided() if c.heading in headings.CLAN], self.one("name")
        no_clans = self._answer("have no clans", "clan")
        if (clan := self._give_first(headed, "clan", HEADING)) and shapes.is_written_once_a_group(clan):
            way = self._answer("let each run down to the next", "clan", clan)
            raise question(f"each clan in {clan} is written on only one card", way, no_clans)
        self.verdicts |= {column: ("ignored", CHOSEN) for column in headed if self._choices.clan is not None}
        numeric = [column for column in self._undecided() if shapes.is_numbers(column)]
        words = [c for c in self._undecided() if shapes.is_words(c) and c.heading not in headings.NOT_CLAN]
        words = [] if any(self.clans()) else words
        repeated = [c for c in words if shapes.is_few_repeated(c) and not any(w in headings.DEGREE for w in c.words)]
        self._give_first((c for c in repeated if c.heading in headings.KIND), "clan", HEADING)
        self._give_first((c for c in repeated if shapes.equal_runs(c) == shapes.QUARTET), "clan", "groups of four")
        self._give_first((c for c in repeated if name and c.number < name.number), "clan", "groups before the names")
        if not self._has_header:
            self._give_first(repeated or words * (self._rows < TELLING_CARDS), "clan", "the words beside the names")
        likely = (c for c in repeated if all(c.number < other.number for other in numeric) or shapes.equal_runs(c))
        if clan := self._give_first(likely, "clan", ""):
            raise question(f"{clan} may hold the clans", self._answer("take it as the clans", "clan", clan), no_clans)

    def _attribute_or_not(self, column: Column) -> tuple[Role, str]:
        is_computed, is_remark = UNCOMPUTED not in column.cells, column.heading in headings.REMARK
        if shapes.is_prose(column) or (is_remark and not shapes.mostly(column, r"[\d.,]+", 1)):
            return "ignored", "remarks"
        if is_computed and not shapes.is_numbers(column):
            odd = next((cell for cell in column.filled if not cell.quantity), column.cells[0])
            words = f"{quoted(odd.text)} is not a number" if shapes.mostly(column, r"\d.*") else WORDS
            return "ignored", "dates or errors" if odd.fault else "yes or no" if shapes.is_flags(column) else words
        if headings.says_symbols(column.heading):
            return "symbols", HEADING
        if self._choices.attributes or any(c.stated and c.stated[0] == "highest" for c in self.table.columns):
            return "ignored", UNCHOSEN if self._choices.attributes else "not among the listed attributes"
        if is_computed and 2 * len(column.quantities) < max(len(other.quantities) for other in self.table.columns):
            return "ignored", "most cards have no number in it"
        return "highest", "numbers"

    def _named(self, columns: list[Column]) -> dict[Column, str]:
        is_usual = len(columns) == len(headings.USUAL_ATTRIBUTES) and not self._has_header
        names: dict[Column, str] = {}
        for index, column in enumerate(sorted(columns, key=lambda column: column.number)):
            by_order = headings.USUAL_ATTRIBUTES[index] if is_usual else f"attribute {index + 1}"
            name, taken = headings.attribute_in(column.heading) or by_order, set(map(str.casefold, names.values()))
            choices = name, column.heading or name, f"{name} {column.number}", f"#{column.number}"
            names[column] = next(free for free in choices if free.casefold() not in taken)
        return {column: names[column] for column in columns}

    def _may_be_a_label(self, column: Column) -> bool:
        name, heading = self.one("name"), column.heading
        before_name = [other for other in self.attributes if name and other.number < name.number]
        is_before_name = before_name == [column] and shapes.mostly(column, r"\d+", 1) and self._uniqueness(column) == 1
        is_telling = self._rows >= TELLING_CARDS and (shapes.is_counter(column) or len(set(column.words)) == 1)
        counts = is_telling or shapes.counts_within(column, self.clans())
        is_headed_so = heading in headings.THING or heading in headings.KIND or (self._has_header and not heading)
        return heading not in headings.MEASURE and bool(is_before_name or counts or is_headed_so)

    def _doubt_attributes(self) -> None:
        computed = [column for column in self.attributes if UNCOMPUTED not in column.cells]
        for column in (c for c in (*self.having("name"), *self.attributes) if UNCOMPUTED in c.cells):
            cause = f"the formulas in {column} were never computed. Open the file in a spreadsheet and save it again"
            ways = [self._answer("leave it out", "attributes", *computed)]
            raise question(cause, *ways * bool(computed and column in self.attributes))
        doubted = [c for c in self.attributes if self.verdicts[c][1] == "numbers" and self._may_be_a_label(c)]
        if doubted and (others := [column for column in self.attributes if column not in doubted]):
            without = self._answer("leave such numbers out", "attributes", *others)
            cause = f"{' and '.join(map(str, doubted))} may only number or label the cards"
            raise question(cause, without, self._answer("compare them", "attributes", *self.attributes))

    def _doubt_directions(self) -> None:
        """Whoever names those in which the lowest wins has also said that it does not in the doubtful others."""
        untold = [column for column in self.attributes if column.number not in self._choices.roles]
        unclear = [column for column in untold if None in column.winners or len(column.winners) > 1]
        for column in unclear[:1]:
            said = column.winners.get(None) or " and ".join(column.winners.values())
            cause = f"it is unclear which end of {column} wins, since its {said}"
            if others := ", ".join(self.attributes[other] for other in unclear[1:]):
                cause += f". So it is for {others}, and an answer must name each in which the lowest wins"
            lowest, highest = ({"roles": {column.number: end}} for end in ("lowest", "highest"))
            low = Answer("let the lowest win", "lowest_wins", self.table.reference(column), lowest)
            raise question(cause, low, Answer("let the highest win", "lowest_wins", "none", highest))
        if not self.having("lowest") and (aside := next(filter(directions.says_lowest_wins, self.table.asides), None)):
            ways = [self._answer(f"let the lowest {name} win", "lowest_wins", c) for c, name in self.attributes.items()]
            raise question(f"the file says {quoted(aside)}", *ways, self._answer("let the highest win", "lowest_wins"))

    def _settle_directions(self) -> None:
        for column in self.attributes:
            if column.winners.keys() - {None} == {"lowest"} and column.number not in self._choices.roles:
                self.verdicts[column] = "lowest", "the file says so"
        if not self._choices.lowest_wins:
            self._doubt_directions()
        by_name = {name.casefold(): str(column.number) for column, name in self.attributes.items()}
        named = (by_name.get(text.strip().casefold(), text) for text in self._choices.lowest_wins)
        for column in columns_of(self.table, named, "lowest_wins"):
            if column not in self.attributes:
                raise UnreadableError("lowest_wins", f"{column} is not an attribute")
            self.verdicts[column] = "lowest", CHOSEN
