"""Where two readings are both likely, the reader stops and asks."""

from typing import NamedTuple

from kibitz_models.errors import UnreadableError
from kibitz_models.schema import Json
from kibitz_models.words import Option, joined


class Answer(NamedTuple):
    label: str
    option: str
    value: str = ""
    choices: Json | None = None  # What its button on the page chooses, if not that option.


class QuestionError(UnreadableError):
    cause: str
    answers: tuple[Answer, ...]


def question(cause: str, *answers: Answer) -> QuestionError:
    """A lone answer is what to do instead of mending the file."""
    ways = joined(
        ", or ", ((answer.label, Option(answer.option.replace("_", "-"), answer.value)) for answer in answers)
    )
    error = QuestionError("", (cause, ("", ", or ", ": ")[min(len(answers), 2)], *ways))
    error.cause, error.answers = cause, answers
    return error
