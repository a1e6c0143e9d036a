"""The flags of `kibitz simulate` that are about Jungle Speed."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from kibitz.kit.cli import given
from kibitz_models.errors import UnreadableError

_NUMBER = re.compile(r"([-+]?[0-9]*\.?[0-9]+(?:e[-+]?[0-9]+)?)\.? *([a-z%]*)[ ,;]*", re.IGNORECASE)
_MILLISECONDS = {"": 1, "ms": 1, "s": 1000}
_SHARES = {"": 1, "%": 0.01}


def _numbers(text: str | None, flag: str, units: Mapping[str, float]) -> list[float] | None:
    if text is None:
        return None
    found = _NUMBER.findall(text)
    if _NUMBER.sub("", text).strip(" ,") or any(unit.casefold() not in units for _, unit in found):
        named = " or ".join(filter(None, units))
        raise UnreadableError(flag, f"should be numbers with commas between them, and no unit but {named}")
    return [float(number) * units[unit.casefold()] for number, unit in found]


def simulate_flags(
    reaction: Annotated[str | None, typer.Option(help="Jungle Speed: milliseconds by seat, such as 350,550.")] = None,
    errors: Annotated[str | None, typer.Option(help="Jungle Speed: error rates by seat, such as 0.02,0.1.")] = None,
) -> dict[str, Any]:
    return given(
        reaction_ms=_numbers(reaction, "--reaction", _MILLISECONDS), error_rates=_numbers(errors, "--errors", _SHARES)
    )
