"""A CP-SAT model as linear rows over named integer variables, from which MPS and DIMACS are written."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from kibitz_models.errors import KibitzError, quoted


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


def _unique(names: Iterable[str], unnamed: str) -> Iterator[str]:
    """With no spaces or odd characters, which MPS cannot hold. A name that repeats is numbered."""
    plain = [re.sub(r"[^\w@|,.+-]+", "_", name, flags=re.ASCII)[:200] or unnamed for name in names]
    totals, seen = Counter(plain), Counter[str]()
    for name in plain:
        seen[name] += 1
        yield name if totals[name] == 1 else f"{name}#{seen[name]}"


def _ends(domain: Sequence[int], name: str) -> tuple[int, int]:
    if len(domain) != 2:
        raise KibitzError("format", f"{quoted(name)} allows values with gaps, which only the format cpsat can hold")
    return domain[0], domain[1]


def variables_of(model: cp_model.CpModel) -> list[Variable]:
    variables = list(model.proto.variables)
    names = _unique((variable.name for variable in variables), "added")
    return [Variable(name, *_ends(list(v.domain), name)) for name, v in zip(names, variables, strict=True)]


def _true_among(literals: Iterable[int]) -> tuple[dict[int, int], int]:
    """How many literals are true, as terms and a constant. CP-SAT writes the negation of variable `i` as `~i`."""
    terms: dict[int, int] = defaultdict(int)
    constant = 0
    for literal in literals:
        terms[max(literal, ~literal)] += 1 if literal >= 0 else -1
        constant += literal < 0
    return terms, constant


def _as_row(constraint: Any, name: str) -> Row:
    if constraint.has_linear():
        terms: dict[int, int] = defaultdict(int)
        for variable, coefficient in zip(constraint.linear.vars, constraint.linear.coeffs, strict=True):
            terms[variable] += coefficient
        return Row(name, terms, *_ends(list(constraint.linear.domain), name))
    for kind in ("at_most_one", "exactly_one", "bool_or", "bool_and"):
        if getattr(constraint, f"has_{kind}")():
            literals = list(getattr(constraint, kind).literals)
            low = {"at_most_one": 0, "bool_and": len(literals)}.get(kind, 1)
            high = 1 if kind.endswith("one") else math.inf
            terms, constant = _true_among(literals)
            return Row(name, terms, low - constant, high - constant)
    raise KibitzError("format", f"the constraint {quoted(name)} is not linear, so only the format cpsat can hold it")


def _relaxed(row: Row, conditions: list[int], slack: int, side: str) -> Row:
    """One end of the row, which gives way by `slack` for each of the conditions that is false."""
    false, constant = _true_among(~literal for literal in conditions)
    terms = {index: row.terms.get(index, 0) + slack * false.get(index, 0) for index in row.terms | false}
    low, high = (row.low - slack * constant, math.inf) if side == "low" else (-math.inf, row.high - slack * constant)
    return Row(f"{row.name}:{side}", terms, low, high)


def rows_of(model: cp_model.CpModel, variables: Sequence[Variable]) -> Iterator[Row]:
    """Those that can bind."""
    constraints = list(model.proto.constraints)
    for name, constraint in zip(_unique((c.name for c in constraints), "added"), constraints, strict=True):
        row = _as_row(constraint, name)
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
