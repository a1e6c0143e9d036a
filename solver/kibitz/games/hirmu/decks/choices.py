"""What the user says of a file, which overrules the file and answers the reader's questions."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Strict

from kibitz.games.hirmu.answers import Role
from kibitz.games.hirmu.decks import headings
from kibitz.games.hirmu.decks.table import Column, Table
from kibitz_models.errors import UnreadableError, quoted, unknown
from kibitz_models.schema import Schema


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _scales(given: Any) -> dict[Any, list[str]]:
    """From words by column, or from texts such as `pace=slow,fast`."""
    pairs = given.items() if isinstance(given, Mapping) else (str(text).partition("=")[::2] for text in _listed(given))
    return {by: words.split(",") if isinstance(words, str) else list(map(str, _listed(words))) for by, words in pairs}


Reference = Annotated[str, BeforeValidator(str)]  # A heading, or a number from 1.
References = Annotated[list[Reference], BeforeValidator(_listed)]


class Choices(Schema):
    name: Reference | None = None
    clan: Reference | None = None
    special: Reference | None = None
    attributes: References = []
    lowest_wins: References = []
    scale: Annotated[dict[Reference, list[str]], BeforeValidator(_scales)] = {}
    sheet: Reference | None = None
    decimal: Literal[".", ","] | None = None
    across: bool | None = None
    encoding: str | None = None
    roles: dict[Annotated[int, Strict(False)], Role] = {}  # By number, as the page gives them.


def _headed(table: Table, text: str) -> list[Column]:
    """Exactly, or else whatever the case, the accents and the unit."""
    exact = [column for column in table.columns if column.heading.casefold() == " ".join(text.split()).casefold() != ""]
    return exact or [
        c for c in table.columns if headings.plain(c.heading) == headings.plain(text) != "" and "," not in text
    ]


def column_of(table: Table, reference: str, option: str) -> Column:
    if len(found := _headed(table, reference)) > 1:
        numbers = " and ".join(str(column.number) for column in found)
        raise UnreadableError(option, f"{quoted(reference)} heads columns {numbers}: give the number")
    for column in found or [column for column in table.columns if str(column.number) == reference.strip()]:
        return column
    titles = [column.heading for column in table.columns if column.heading]
    if reference.strip().lstrip("-").isdigit() or not titles:
        raise UnreadableError(option, f"there is no column {reference}: they count from 1 to {len(table.columns)}")
    raise UnreadableError(option, unknown("column", reference, titles))


def columns_of(table: Table, references: Iterable[str], option: str) -> list[Column]:
    """`length,weight` is two columns and `none` is none, unless one has that heading."""
    parts = (part for text in references for part in ([text] if _headed(table, text) else text.split(",")))
    return [column_of(table, p, option) for p in parts if _headed(table, p) or p.strip().casefold() not in ("none", "")]


def chosen_roles(table: Table, choices: Choices) -> dict[Column, Role]:
    """The attributes are in the order in which they break ties."""
    roles: dict[Column, Role] = {}
    options: dict[Column, str] = {}
    singles: dict[Role, str | None] = {"name": choices.name, "clan": choices.clan, "special": choices.special}
    given = [(role, role, [text]) for role, text in singles.items() if text and role not in choices.roles.values()]
    for role, option, references in (
        *given,
        ("highest", "attributes", choices.attributes),
        ("highest", "scale", choices.scale),
    ):
        for column in columns_of(table, references, f"--{option}"):
            if roles.setdefault(column, role) != role:
                raise UnreadableError(f"--{option}", f"{column} is already chosen with --{options[column]}")
            options[column] = option
    return roles | {column_of(table, str(number), "roles"): role for number, role in choices.roles.items()}


def ranks_on(words: list[str]) -> dict[str, int]:
    keys = [" ".join(word.split()).casefold() for word in words]
    if len(keys) < 2 or "" in keys or len(set(keys)) < len(keys):
        cause = "should be two or more different words, lowest first, as in pace=slow,fast"
        raise UnreadableError("--scale", f"{quoted(','.join(keys))} {cause}")
    return {key: rank for rank, key in enumerate(keys, 1)}
