"""Checks the form of JSON input with pydantic, and turns its complaints into our errors."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    Tag,
    ValidationError,
    model_validator,
)
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from kibitz_models.errors import UnreadableError, unknown
from kibitz_models.files import MAX_DEPTH

Json = dict[str, Any]
Count = Annotated[int, Field(ge=0, le=10_000)]


def _in_any_case(choices: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    def chosen(word: object) -> object:
        word = word.strip().casefold() if isinstance(word, str) else word
        if isinstance(word, str) and word not in get_args(choices):
            raise PydanticCustomError("choice", "{reason}", {"reason": unknown("choice", word, get_args(choices))})
        return word

    return core_schema.no_info_before_validator_function(chosen, handler(choices))


any_case = GetPydanticSchema(_in_any_case)  # For a Literal of words.


def in_lower_case(data: Any) -> Any:
    """An object with its field names in lower case. One that would then clash is left, to be refused."""
    if not isinstance(data, Mapping):
        return data
    fields = {str(key).casefold(): value for key, value in data.items()}
    return fields if len(fields) == len(data) else {str(key): value for key, value in data.items()}


def as_json(value: Any, depth: int = MAX_DEPTH) -> Any:
    """With NumPy's scalars as Python's, and `1.0` as `1`, which a field that takes a float accepts too."""
    if type(value) in (str, int) or not depth:
        return value
    if isinstance(value, list):
        return [as_json(part, depth - 1) for part in value]
    if isinstance(value, dict):
        return {key: as_json(part, depth - 1) for key, part in value.items()}
    value = value.item() if getattr(value, "shape", None) == () else value
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53 else value


def _kind_of(value: object) -> str:
    """Picks a union's branch by JSON type, so that an error speaks of that branch alone."""
    return {list: "<list>", int: "<count>", str: "<text>"}.get(type(value), "")


def _by_kind(expected: str) -> Discriminator:
    return Discriminator(_kind_of, custom_error_type="kind", custom_error_message=f"should be {expected}")


ListOrCount = Annotated[
    Annotated[list[str], Tag("<list>")] | Annotated[Count, Tag("<count>")],
    _by_kind("a list, or a count where it is hidden"),
]
ListOrText = Annotated[Annotated[list[str], Tag("<list>")] | Annotated[str, Tag("<text>")], _by_kind("a list or text")]


def _is_quoted_number(value: object) -> bool:
    return isinstance(value, str) and value.replace(".", "", 1).isdigit()


@cache
def _field_names(form: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in form.model_fields.items()]


class Schema(BaseModel):
    """A JSON object with exact types and no unknown fields."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_fields(cls, data: object) -> object:
        data = in_lower_case(data)
        for key in data if isinstance(data, Mapping) else ():
            if key not in _field_names(cls):
                context = {"key": ascii(key)[1:-1][:40], "reason": unknown("field", key, _field_names(cls))}
                raise PydanticCustomError("unknown_field", "{reason}", context)
        return data

    @classmethod
    def read(cls, data: object) -> Self:
        try:
            return cls.model_validate(as_json(data))
        except ValidationError as failure:
            error = failure.errors()[0]
        path = [*error["loc"], *([error["ctx"]["key"]] if error["type"] == "unknown_field" else [])]
        place = tuple(step for step in path if step not in ("<list>", "<count>", "<text>", "[key]"))
        message = _PLAIN_MESSAGES.get(error["type"], error["msg"].removeprefix("Input "))
        if error["type"] in ("literal_error", "int_type", "float_type") and _is_quoted_number(error["input"]):
            message += ", not text in quotes"
        raise UnreadableError(place, message)


_PLAIN_MESSAGES = {
    "missing": "is missing",
    "model_type": "should be a JSON object",
    "dict_type": "should be a JSON object",
}


class PositionSchema(Schema):
    """The fields that every game's position has."""

    version: Literal[1] = 1
    game: str
    to_move: Count | None
