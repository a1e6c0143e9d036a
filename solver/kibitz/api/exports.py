"""`export`: the model behind a request, as a file for another solver."""

from dataclasses import dataclass
from typing import Annotated, Literal

from kibitz.command import command
from kibitz.games import kits
from kibitz_models.errors import located, look_up
from kibitz_models.schema import Json, any_case, in_lower_case


@dataclass(frozen=True)
class Export:
    text: str


@command
def export(request: Json, format: Annotated[Literal["cpsat", "lp", "mps", "cnf"], any_case] = "cpsat") -> Export:
    """The model that answers a `score`, `plan` or `fill` request: CP-SAT's text, LP, MPS or, for `fill`, DIMACS."""
    fields = {name: value for name, value in in_lower_case(request).items() if name != "id"}
    makers = {name: (kit.name, make) for kit in kits() for name, make in kit.models().items()}
    with located("request"):
        game, make = look_up(fields.pop("command", None), makers, "command", "command with a model")
        if str(fields.get("game")).casefold() == game:
            del fields["game"]
        model = make(fields)
    return Export(model.export(format))
