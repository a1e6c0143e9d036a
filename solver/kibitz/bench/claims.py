"""What an answer claims, and how much of that the rules bear out."""

from typing import NamedTuple

from kibitz.kit.benchmark import Goal, Problem
from kibitz_models.errors import IllegalMoveError, UnreadableError, quoted
from kibitz_models.schema import Json

UNDECIDED = ("unknown", "unsupported")
TOLERANCE = 1e-4  # A MIP solver's objective is seldom quite whole.


class Claim(NamedTuple):
    """`value` is a score, a count, or whether there is a solution. Unless exact, it is the least that can be true."""

    status: str
    value: int | None = None
    is_exact: bool = False


def _whole(answer: Json, field: str) -> int:
    value = answer.get(field)
    if isinstance(value, float) and abs(value - round(value)) < TOLERANCE:
        return round(value)
    if type(value) is not int:
        raise UnreadableError(field, f"{quoted(value)} is not a whole number" if field in answer else "is missing")
    return value


def claim_of(goal: Goal, answer: Json) -> Claim:
    status = str(answer.get("status")).casefold()
    if status in UNDECIDED:
        return Claim(status)
    if goal == "score":
        is_optimal = status != "feasible"
        return Claim("optimal" if is_optimal else status, _whole(answer, "score"), is_optimal)
    if goal == "count" and (status != "impossible" or "count" in answer):
        count, is_all = _whole(answer, "count"), answer.get("count_exact") is not False
        return Claim("unknown" if not is_all else "solved" if count else "impossible", count, is_all)
    if status not in ("solved", "impossible"):
        raise UnreadableError("status", "should be solved, impossible, unknown or unsupported")
    return Claim(status, int(status == "solved"), is_exact=True)


def floor_of(problem: Problem, answer: Json, claim: Claim) -> int | None:
    """The least that the true value can be, as the answer's working proves. An illegal one is refused."""
    if claim.value is None or (problem.goal != "score" and not claim.value):
        return None
    floor = problem.replay(answer)
    if problem.goal == "score" and floor not in (None, claim.value):
        raise IllegalMoveError("score", f"is {claim.value}, but by the rules this answer scores {floor}")
    return floor


def in_words(goal: Goal, claim: Claim) -> str:
    if goal == "any":
        return "it is possible" if claim.value else "it is impossible"
    return f"the {'optimum' if goal == 'score' else 'count'} is {'' if claim.is_exact else 'at least '}{claim.value}"
