"""The OpenAPI description of a command, made from the signatures that also check its requests."""

import inspect
from dataclasses import dataclass
from functools import reduce
from operator import or_

from kibitz.api.requests import routed
from kibitz.command import Route, schema_of
from kibitz.games import kits
from kibitz_models.schema import Json

_REFUSALS = {400: "Bad input.", 413: "The body is over 1 MB.", 503: "The queue is full: see Retry-After."}


@dataclass(frozen=True)
class Error:
    field: str
    message: str


@dataclass(frozen=True)
class Refusal:
    error: Error


def _examples(route: Route) -> list[Json]:
    if route.example:
        return [route.example]
    given = (kit.examples()[route.name] for kit in kits() if route.name in kit.examples())
    return [example for example in given if routed(example | {"command": route.name})[0] == route]


def _request_schema(route: Route, max_seconds: float) -> Json:
    schema = schema_of(inspect.unwrap(route.function)).model_json_schema()
    schema["description"] = inspect.getdoc(route.function)
    schema["examples"] = _examples(route)
    properties = schema["properties"]
    properties["id"] = {"description": "Echoed in the answer."}
    if "seconds" in properties:
        properties["seconds"] = {"type": "number", "exclusiveMinimum": 0, "maximum": max_seconds}
    if route.game:
        properties["game"] = {"const": route.game}
        schema["required"] = ["game", *schema.get("required", [])]
    return schema


def operation_for(name: str, routes: list[Route], max_seconds: float) -> Json:
    """The arguments by which FastAPI describes the command's address."""
    requests = [_request_schema(route, max_seconds) for route in routes]
    example: Json = next((example for request in requests for example in request["examples"]), {})
    answers = reduce(or_, (route.function.__annotations__["return"] for route in routes))
    return {
        "operation_id": name,
        "summary": name,
        "description": " ".join(request["description"] for request in requests),
        "responses": {
            200: {"description": "The answer.", "model": answers},
            **{status: {"description": text, "model": Refusal} for status, text in _REFUSALS.items()},
        },
        "openapi_extra": {
            "requestBody": {
                "required": True,
                "content": {"application/json": {"schema": {"anyOf": requests}, "example": example}},
            }
        },
    }
