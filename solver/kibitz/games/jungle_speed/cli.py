"""The flags of `kibitz simulate` that are about Jungle Speed."""

from typing import Annotated, Any

import typer

from kibitz.kit.cli import given
from kibitz_models.errors import UnreadableError


def _numbers(text: str | None, field: str) -> list[float] | None:
    try:
        return None if text is None else [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        raise UnreadableError(field, "should be numbers with commas between them") from None


def simulate_flags(
    reaction: Annotated[str | None, typer.Option(help="Jungle Speed: milliseconds by seat, such as 350,550.")] = None,
    errors: Annotated[str | None, typer.Option(help="Jungle Speed: error rates by seat, such as 0.02,0.1.")] = None,
) -> dict[str, Any]:
    return given(reaction_ms=_numbers(reaction, "--reaction"), error_rates=_numbers(errors, "--errors"))
