"""DIMACS CNF. Each added variable follows from the model's own, so a model counter counts the model's solutions."""

from itertools import combinations

from ortools.sat.python import cp_model

from kibitz_models.errors import KibitzError, quoted
from kibitz_models.linear_rows import Row, numbered, rows_of, variables_of

MOST_VARIABLES = 1_000_000
MOST_PAIRED = 6  # Past this many literals, "at most one" is shorter as a counter than as pairs.


class _Formula:
    def __init__(self, names: list[str], implied: str) -> None:
        self.names, self._implied = names, implied
        self.clauses: list[tuple[int, ...]] = []
        self._rivals: dict[int, set[int]] = {}  # By literal: the first "at most one" that it was in.
        self._true = self._new("true")
        self.clauses.append((self._true,))

    def _new(self, name: str) -> int:
        if len(self.names) >= MOST_VARIABLES:
            raise KibitzError("format", f"as cnf, this model is over the limit of {MOST_VARIABLES:,} variables")
        self.names.append(name)
        return len(self.names)

    def _add(self, *clause: int) -> None:
        if self._true not in clause:
            self.clauses.append(tuple(literal for literal in clause if literal != -self._true) or (-self._true,))

    def _counter(self, literals: list[int], most: int, name: str) -> list[int]:
        """For each number up to `most`, a literal that is true exactly if at least so many of these are."""
        reached = [self._true, *[-self._true] * most]
        for seen, literal in enumerate(literals, 1):
            for number in range(min(seen, most), 0, -1):
                before, one_less = reached[number], reached[number - 1]
                now = reached[number] = self._new(f"{name}:{number}_or_more_of_the_first_{seen}")
                self._add(-before, now)
                self._add(-one_less, -literal, now)
                self._add(-now, before, literal)
                self._add(-now, one_less)
        return reached

    def _at_most_one(self, literals: list[int], name: str) -> None:
        """What an earlier one says of all but the first is not said again."""
        first, *others = literals
        if others and len(set(others)) == len(others) and self._rivals.get(others[0], set()).issuperset(others):
            self.clauses += [(-first, -other) for other in others]
            return
        rivals = set(literals)
        for literal in literals:
            self._rivals.setdefault(literal, rivals)
        if name == self._implied:
            return
        if len(literals) <= MOST_PAIRED:
            for first, second in combinations(literals, 2):
                self._add(-first, -second)
            return
        earlier = literals[0]
        for seen, literal in enumerate(literals[1:], 2):
            now = self._new(f"{name}:one_of_the_first_{seen}")
            self.clauses += [(-earlier, -literal), (-earlier, now), (-literal, now), (-now, earlier, literal)]
            earlier = now

    def add_row(self, row: Row) -> None:
        """A variable counts as often as its coefficient says."""
        if sum(map(abs, row.terms.values())) > MOST_VARIABLES:
            raise KibitzError("format", f"the constraint {quoted(row.name)} has coefficients too large for cnf")
        literals = [(i + 1) * (1 if c > 0 else -1) for i, c in row.terms.items() for _ in range(abs(c))]
        negated = sum(-c for c in row.terms.values() if c < 0)
        low, high = int(max(row.low + negated, 0)), int(min(row.high + negated, len(literals)))
        if low > high:
            self._add()
            return
        if low == 1:
            self._add(*literals)
        if high == 1:
            self._at_most_one(literals, row.name)
        limits = [low] * (low > 1) + [high + 1] * (high != 1 and high < len(literals))
        reached = self._counter(literals, max(limits, default=0), row.name)
        for limit in limits:
            self._add(reached[limit] if limit == low else -reached[limit])


def cnf_text(model: cp_model.CpModel, implied: str = "") -> str:
    """`implied` names a rule whose "at most one" follows from the other clauses, and would only slow a solver."""
    if model.proto.has_objective() or model.proto.has_floating_point_objective():
        raise KibitzError("format", "cnf cannot hold an objective, and this model has one: use lp, mps or cpsat")
    variables = variables_of(model)
    if wide := [variable.name for variable in variables if variable.low < 0 or variable.high > 1]:
        raise KibitzError("format", f"cnf holds only variables of 0 or 1, and {quoted(wide[0])} is not one")
    formula = _Formula(numbered(variable.name for variable in variables), implied)
    for index, (name, low, high) in enumerate(variables):
        if low == high:  # `True` or `False` in a clause is such a variable.
            formula.add_row(Row(name, {index: 1}, low, high))
    for row in rows_of(model, variables):
        formula.add_row(row)
    lines = (
        *(f"c {number} {name}" for number, name in enumerate(formula.names, 1)),
        f"p cnf {len(formula.names)} {len(formula.clauses)}",
        *(" ".join(map(str, (*clause, 0))) for clause in formula.clauses),
    )
    return "".join(f"{line}\n" for line in lines)
