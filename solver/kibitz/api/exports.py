"""`export`: the model behind a request, as a file for another solver."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from kibitz.command import command
from kibitz.games import kits
from kibitz_models.errors import located, look_up
from kibitz_models.schema import Json, any_case, in_lower_case

if TYPE_CHECKING:
    from kibitz.kit.open_model import OpenModel


@dataclass(frozen=True)
class Export:
    text: str


Format = Literal["cpsat", "lp", "mps", "cnf", "mzn"]


def model_of(request: Json) -> "OpenModel":
    fields = {name: value for name, value in in_lower_case(request).items() if name != "id"}
    makers = {name: (kit.name, make) for kit in kits() for name, make in kit.models().items()}
    game, make = look_up(fields.pop("command", None), makers, "command", "command with a model")
    if str(fields.get("game")).casefold() == game:
        del fields["game"]
    return make(fields)


@command
def export(request: Json, format: Annotated[Format, any_case] = "cpsat") -> Export:
    """The model of a `score`, `plan` or `fill` request: CP-SAT's text, LP, MPS, MiniZinc or, for `fill`, DIMACS."""
    with located("request"):
        model = model_of(request)
    return Export(model.export(format))
