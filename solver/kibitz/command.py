"""A command is a typed function. Its signature is also the schema of its request."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, wraps
from typing import Annotated, Any, ParamSpec, TypeVar

from pydantic import Field, create_model

from kibitz_models.deadline import OutOfTimeError
from kibitz_models.errors import KibitzError
from kibitz_models.schema import Json, Schema

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

Seconds = Annotated[float, Field(gt=0, le=86_400)]
Amount = Annotated[int, Field(ge=1, le=10**10)]
Seed = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Threads = Annotated[int, Field(ge=1, le=1024)]


@cache
def schema_of(function: Callable[..., Any]) -> type[Schema]:
    parameters: dict[str, Any] = {
        name: (parameter.annotation, ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in inspect.signature(function).parameters.items()
    }
    return create_model(function.__name__, __base__=Schema, **parameters)


def command(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Check the arguments against their annotations, so that Python callers get a request's errors too."""
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        given = dict(signature.bind_partial(*args).arguments, **kwargs)
        run: Callable[..., Answer] = function
        try:
            return run(**dict(schema_of(function).read(given)))
        except OutOfTimeError:
            raise KibitzError("request", "was stopped before it had an answer") from None

    return checked


def checked_method(method: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """`command` for a method, whose `self` may be anything."""
    method.__annotations__["self"] = Any
    return command(method)


def arguments_of(checked: Callable[..., Any], /, **given: object) -> Json:
    """A command's arguments, checked and with its defaults, for a way in that wants the values behind its answer."""
    return dict(schema_of(inspect.unwrap(checked)).read(given))


def always(request: Json) -> bool:
    return True


def never(request: Json) -> bool:
    return False


@dataclass(frozen=True)
class Route:
    """How a request finds its command. Of several with one name, a request picks by `game`."""

    name: str
    function: Callable[..., Any]
    game: str | None = None
    implied_by: str | None = None  # A field that says which game is meant, and which of its routes.
    is_quick: Callable[[Json], bool] = never  # The server does not keep quick work waiting behind searches.
    example: Json | None = None  # For a route that its kit's example of this command does not take.


def to_json(answer: object) -> Any:
    """An answer as JSON values. Private fields, and optional ones that are None, are left out."""
    if is_dataclass(answer):
        values = ((field, getattr(answer, field.name)) for field in fields(answer) if field.name[0] != "_")
        return {f.name: to_json(value) for f, value in values if value is not None or f.default is not None}
    if isinstance(answer, list | tuple):
        return [to_json(item) for item in answer]
    if isinstance(answer, dict):
        return {key: to_json(value) for key, value in answer.items()}
    return answer
