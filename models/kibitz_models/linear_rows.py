"""A CP-SAT model as linear rows over integer variables, from which MPS, LP and DIMACS are written."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from kibitz_models.errors import KibitzError, quoted

# MIP solvers take 0.00001 for 0, so a condition that must outweigh more than this could be half ignored.
MOST_SLACK = 50_000


class Variable(NamedTuple):
    name: str
    low: int
    high: int


class Row(NamedTuple):
    """`terms` has the coefficient of each variable, by its index. An end that cannot be passed is infinite."""

    name: str
    terms: dict[int, int]
    low: float
    high: float


def only_cpsat(what: str) -> KibitzError:
    return KibitzError("format", f"only the format cpsat can hold {what}")


def numbered(names: Iterable[str]) -> list[str]:
    """Names that repeat get a number. PuLP takes `+` and `-` for `_`, so names that differ only so do too."""
    pairs = [(name, re.sub("[+-]", "_", name)) for name in names]
    totals, seen, unique = Counter(key for _, key in pairs), Counter[str](), []
    for name, key in pairs:
        seen[key] += 1
        unique.append(name if totals[key] == 1 else f"{name}#{seen[key]}")
    return unique


def _plain(name: str) -> str:
    """With no spaces or odd characters, and short enough for CBC."""
    return re.sub(r"[^\w@|,.+-]+", "_", name, flags=re.ASCII)[:80] or "added"


def _ends(domain: Sequence[int], name: str) -> tuple[int, int]:
    if len(domain) > 2:
        raise only_cpsat(f"{quoted(name)}, which allows values with gaps")
    return (domain[0], domain[1]) if domain else (1, 0)


def variables_of(model: cp_model.CpModel) -> list[Variable]:
    return [Variable(_plain(v.name), *_ends(list(v.domain), _plain(v.name))) for v in model.proto.variables]


def summed(variables: Iterable[int], coefficients: Iterable[Any]) -> dict[int, Any]:
    terms: dict[int, Any] = defaultdict(int)
    for variable, coefficient in zip(variables, coefficients, strict=True):
        terms[variable] += coefficient
    return terms


def _true_among(literals: Iterable[int]) -> tuple[dict[int, int], int]:
    """How many literals are true, as terms and a constant. CP-SAT writes the negation of variable `i` as `~i`."""
    terms: dict[int, int] = defaultdict(int)
    constant = 0
    for literal in literals:
        terms[max(literal, ~literal)] += 1 if literal >= 0 else -1
        constant += literal < 0
    return terms, constant


def _kind_of(constraint: Any) -> str:
    return "".join(re.findall(r"^(\w+) \{", str(constraint), re.MULTILINE))


def _as_row(constraint: Any, name: str) -> Row:
    if constraint.has_linear():
        terms = summed(constraint.linear.vars, constraint.linear.coeffs)
        return Row(name, terms, *_ends(list(constraint.linear.domain), name))
    for kind in ("at_most_one", "exactly_one", "bool_or", "bool_and"):
        if getattr(constraint, f"has_{kind}")():
            literals = list(getattr(constraint, kind).literals)
            low = {"at_most_one": 0, "bool_and": len(literals)}.get(kind, 1)
            high = 1 if kind.endswith("one") else math.inf
            terms, constant = _true_among(literals)
            return Row(name, terms, low - constant, high - constant)
    raise only_cpsat(f"the constraint {quoted(name)}, which is not linear: {_kind_of(constraint)}")


def _relaxed(row: Row, conditions: list[int], slack: int, side: str) -> Row:
    """One end of the row, which gives way by `slack` for each of the conditions that is false."""
    if abs(slack) > MOST_SLACK:
        raise only_cpsat(f"{quoted(row.name)}, whose condition governs a sum that can be over {MOST_SLACK:,} out")
    false, constant = _true_among(~literal for literal in conditions)
    terms = {index: row.terms.get(index, 0) + slack * false.get(index, 0) for index in row.terms | false}
    low, high = (row.low - slack * constant, math.inf) if side == "low" else (-math.inf, row.high - slack * constant)
    return Row(row.name, terms, low, high)


def rows_of(model: cp_model.CpModel, variables: Sequence[Variable]) -> Iterator[Row]:
    """Those that can bind."""
    if len(model.proto.assumptions):
        raise only_cpsat("assumptions: add them as constraints")
    for constraint in model.proto.constraints:
        row = _as_row(constraint, _plain(constraint.name))
        reaches = [sorted((c * variables[i].low, c * variables[i].high)) for i, c in row.terms.items()]
        least, most = sum(low for low, _ in reaches), sum(high for _, high in reaches)
        row = row._replace(
            low=row.low if row.low > least else -math.inf, high=row.high if row.high < most else math.inf
        )
        if conditions := list(constraint.enforcement_literal):
            if row.low > least:
                yield _relaxed(row, conditions, int(row.low) - least, "low")
            if row.high < most:
                yield _relaxed(row, conditions, int(row.high) - most, "high")
        elif row.low > least or row.high < most:
            yield row
