"""What the user says of a file, which overrules every guess."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from kibitz.games.hirmu.decks import headings
from kibitz.games.hirmu.decks.table import Column, Role, Table
from kibitz_models.errors import UnreadableError, quoted, unknown

Reference = str | int  # A heading, or a column's number from 1.
Scales = Mapping[Any, Sequence[str]] | Sequence[str]  # Words by column, or texts such as `pace=slow,fast`.


@dataclass(frozen=True)
class Choices:
    name: Reference | None = None
    clan: Reference | None = None
    special: Reference | None = None
    attributes: Sequence[Reference] = ()
    lowest_wins: Sequence[Reference] = ()
    scale: Mapping[Reference, Sequence[str]] = field(default_factory=dict)
    sheet: Reference | None = None
    decimal: Literal[".", ","] | None = None
    roles: Mapping[int, Role] = field(default_factory=dict)  # By number, as the page gives them.


def read_scales(given: Scales) -> dict[Reference, Sequence[str]]:
    if isinstance(given, Mapping):
        return {column: words.split(",") if isinstance(words, str) else words for column, words in given.items()}
    scales: dict[Reference, Sequence[str]] = {}
    for text in [given] if isinstance(given, str) else given:
        heading, equals, words = text.partition("=")
        if not equals:
            raise UnreadableError("--scale", f"write {quoted(text)} as COLUMN=LOWEST,...,HIGHEST")
        scales[heading] = words.split(",")
    return scales


def _headed(table: Table, text: str) -> list[Column]:
    wanted = " ".join(text.split()).casefold()
    exact = [column for column in table.columns if column.heading.casefold() == wanted != ""]
    plain = headings.plain(wanted)
    return exact or [c for c in table.columns if plain and plain in map(headings.plain, _names_of(c))]


def _names_of(column: Column) -> tuple[str, ...]:
    return () if headings.says_symbols(column.heading) else (column.heading, headings.attribute_in(column.heading))


def column_of(table: Table, reference: Reference, option: str) -> Column:
    found = _headed(table, reference) if isinstance(reference, str) else []
    if len(found) > 1:
        numbers = " and ".join(str(column.number) for column in found)
        raise UnreadableError(option, f"{quoted(reference)} heads columns {numbers}: give the number")
    for column in found or [column for column in table.columns if str(column.number) == str(reference).strip()]:
        return column
    titles = [column.heading for column in table.columns if column.heading]
    if str(reference).strip().lstrip("-").isdigit():
        raise UnreadableError(option, f"there is no column {reference}: they count from 1 to {len(table.columns)}")
    if not titles:
        raise UnreadableError(option, f"the file has no header, so give {quoted(reference)} by its column's number")
    raise UnreadableError(option, unknown("column", reference, titles))


def split_at_commas(table: Table, references: Sequence[Reference]) -> list[Reference]:
    """`length,weight` is two columns, unless one has that heading."""
    whole = {column.heading.casefold() for column in table.columns}
    return [
        part
        for given in references
        for part in ([given] if isinstance(given, int) or given.casefold() in whole else given.split(","))
        if str(part).strip()
    ]


class Chosen:
    """Choices as they apply to one table. `closed` are the roles that no other column may be given."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self.roles: dict[Column, Role] = {}
        self.closed: set[Role] = set()
        self._table, self._options = table, dict[Column, str]()
        singles: dict[Role, Reference | None] = {"name": choices.name, "clan": choices.clan, "special": choices.special}
        for role, reference in singles.items():
            if reference is not None:
                self.closed.add(role)
                says_none = str(reference).casefold() in ("none", "") and not _headed(table, str(reference))
                if role == "name" or not says_none:
                    self._give(reference, role, f"--{role}")
        self.attributes = [
            self._give(reference, "highest", "--attributes") for reference in split_at_commas(table, choices.attributes)
        ]
        self.scales = {
            self._give(reference, "highest", "--scale"): _ranks(words) for reference, words in choices.scale.items()
        }
        self.fixed = {column_of(table, number, "roles"): role for number, role in choices.roles.items()}
        self.roles |= self.fixed

    def _give(self, reference: Reference, role: Role, option: str) -> Column:
        column = column_of(self._table, reference, option)
        if self.roles.setdefault(column, role) != role:
            raise UnreadableError(option, f"{column} is already chosen with {self._options[column]}")
        self._options[column] = option
        return column


def _ranks(words: Sequence[str]) -> dict[str, int]:
    keys = [" ".join(str(word).split()).casefold() for word in words]
    if len(keys) < 2 or "" in keys or len(set(keys)) < len(keys):
        raise UnreadableError(
            "--scale", f"{quoted(','.join(keys))} should be two or more different words, lowest first"
        )
    return {key: rank for rank, key in enumerate(keys, 1)}
