"""`export`: the model behind a request, as a file for another solver."""

from dataclasses import dataclass
from typing import Annotated, Literal

from kibitz.command import arguments_of, command
from kibitz_models.errors import UnreadableError, located
from kibitz_models.schema import Json, any_case, in_lower_case


@dataclass(frozen=True)
class Export:
    text: str


@command
def export(request: Json, format: Annotated[Literal["cpsat", "mps", "cnf"], any_case] = "cpsat") -> Export:
    """The model that answers a `score`, `plan` or `fill` request: CP-SAT's text, free MPS or, for `fill`, DIMACS."""
    from kibitz.api.requests import routed  # It lists this command.

    with located("request"):
        route, arguments = routed({name: value for name, value in in_lower_case(request).items() if name != "id"})
        if route.model is None:
            raise UnreadableError("command", "only `score` for one hand, `plan` and `fill` have a model to export")
        model = route.model(**arguments_of(route.function, **arguments))
    return Export(model.export(format))
