"""A `kibitz` entrant with a budget and a network of its own, as in `kibitz:playouts=300,weights=new.npz`."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from kibitz.command import Seconds
from kibitz.games import kit_of
from kibitz.kit.levels import Level
from kibitz.play.levels import choose_move
from kibitz.search.query import Query
from kibitz_models.errors import UnreadableError, quoted
from kibitz_models.game import Position
from kibitz_models.schema import Schema

FORM = "kibitz:playouts=N,seconds=S,weights=FILE"
_BETWEEN_SETTINGS = re.compile(r",(?=\s*\w+\s*=)")  # A file's name may have a comma.


def _as_number(text: str) -> object:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text


class OwnSettings(Schema):
    """With neither `playouts` nor `seconds` it has the match's budget. With 0 playouts it is the network alone."""

    playouts: Annotated[int, Field(ge=0, le=10**10)] | None = None
    seconds: Seconds | None = None
    weights: Annotated[str, Field(min_length=1)] | None = None

    @classmethod
    def of(cls, entrant: object) -> Self | None:
        """None for an entrant of any other form."""
        kind, _, rest = entrant.partition(":") if isinstance(entrant, str) else ("", "", "")
        if kind.casefold() != "kibitz" or "=" not in rest:
            return None
        given: dict[str, object] = {}
        for typed, _, value in (setting.partition("=") for setting in _BETWEEN_SETTINGS.split(rest)):
            if (name := typed.strip().casefold()) in given:
                raise UnreadableError("", f"{quoted(name)} is given twice")
            given[name] = value.strip() if name == "weights" else _as_number(value)
        return cls.read(given)

    @property
    def file(self) -> Path | None:
        return Path(self.weights).expanduser() if self.weights else None

    def from_any_folder(self) -> str:
        """The entrant, for a worker that may have started elsewhere."""
        settings = dict(self) | {"weights": self.file and self.file.absolute()}
        return "kibitz:" + ",".join(f"{name}={value}" for name, value in settings.items() if value is not None)

    def move(self, view: Position, query: Query) -> Any:
        query = replace(query, weights=self.file)
        if self.playouts == 0:
            return kit_of(view).engine.network_move(view, query)
        if self.playouts or self.seconds:
            query = replace(query, playouts=self.playouts, seconds=self.seconds)
        return choose_move(view, Level(), query)
