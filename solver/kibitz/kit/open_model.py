"""What the public constraint models share: variables found by notation, solving with a user's additions, and export."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, ClassVar, TypeVar

from ortools.sat.python import cp_model

from kibitz.command import arguments_of
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz_models import cpsat
from kibitz_models.cnf import cnf_text
from kibitz_models.deadline import Deadline
from kibitz_models.errors import ImpossibleError, KibitzError, look_up, quoted
from kibitz_models.lp import lp_text
from kibitz_models.minizinc import minizinc_text
from kibitz_models.mps import mps_text
from kibitz_models.schema import Json

Key = TypeVar("Key")


class NoVariableError(KibitzError, KeyError):
    """A `KeyError` too, so that `in` and `get` work."""


class Variables(Mapping[Any, cp_model.IntVar]):
    """Listed by their notation, and found by any spelling of it."""

    def __init__(
        self,
        name: str,
        variables: Mapping[Key, cp_model.IntVar],
        why_missing: str,
        read: Callable[[Any], Key] = lambda key: key,
        write: Callable[[Key], object] = lambda key: key,
    ) -> None:
        self._name, self._why_missing = name, why_missing
        self._variables: Mapping[Any, cp_model.IntVar] = variables
        self._read: Callable[[Any], Any] = read
        self._write: Callable[[Any], object] = write

    def __getitem__(self, key: Any) -> cp_model.IntVar:
        try:
            return self._variables[self._read(key)]
        except KibitzError as error:
            raise NoVariableError(self._name, error.words) from None
        except (KeyError, TypeError, ValueError):
            shown = quoted(key) if isinstance(key, str) else repr(key)
            raise NoVariableError(self._name, f"{shown} has no variable: {self._why_missing}") from None

    def __iter__(self) -> Iterator[Any]:
        return map(self._write, self._variables)

    def __len__(self) -> int:
        return len(self._variables)

    def __repr__(self) -> str:
        return f"<{self._name}: {len(self)} variables>"


def objective_of(model: cp_model.CpModel) -> str:
    if model.proto.has_floating_point_objective():
        return str(model.proto.floating_point_objective)
    return str(model.proto.objective) if model.proto.has_objective() else ""


class OpenModel(ABC):
    """Call `_open` once `model` is built."""

    model: cp_model.CpModel
    deciding: Collection[cp_model.IntVar]  # In a model that is counted: those from which the rest follow.
    _minizinc: ClassVar[str]  # The same model in MiniZinc, as a path under `kibitz_models`.
    _implied_rule: ClassVar[str] = ""  # See `cnf_text`.

    @abstractmethod
    def settings(self) -> Json:
        """Those of CP-SAT's parameters that suit it."""

    @abstractmethod
    def _minizinc_data(self) -> Json: ...

    @abstractmethod
    def working(self, solution: cpsat.Solution) -> Json:
        """Any solver's solution, as the fields of an answer that show it."""

    def tighten(self) -> None:
        """Nothing more will be added, so it may leave out solutions that cannot be the best."""
        self._open()

    def _outline(self) -> object:
        proto = self.model.proto
        return len(proto.variables), len(proto.constraints), len(proto.assumptions), objective_of(self.model)

    def _open(self) -> None:
        self._usual_objective, self._usual_outline = objective_of(self.model), self._outline()
        self._solver: cp_model.CpSolver | None = None

    def _check(self) -> None:
        if cause := self.model.validate():
            raise KibitzError("model", f"CP-SAT refuses it: {cause}")

    def _solve(self, seconds: float, **parameters: Any) -> cpsat.Outcome:
        self._check()
        with best_so_far_on_interrupt():
            outcome = cpsat.solve(self.model, Deadline(seconds), **self.settings(), **parameters)
        self._solver = outcome.solver if outcome.found else None
        return outcome

    def _optimise(self, what: str, ceiling: int, seconds: float) -> tuple[cpsat.Outcome, int]:
        """The outcome, and a bound on the score. Under another objective, the solver's bound is not on the score."""
        outcome = self._solve(seconds)
        if outcome.proven and not outcome.found:
            raise ImpossibleError("model", f"it is proven that no {what} meets the added constraints")
        if not outcome.found:
            raise KibitzError("seconds", f"no {what} was found in the time")
        return outcome, min(outcome.bound, ceiling) if objective_of(self.model) == self._usual_objective else ceiling

    def value(self, expression: cp_model.LinearExprT) -> float:
        """What a variable or an expression is in the last answer."""
        if self._solver is None:
            raise KibitzError("model", "has no answer yet: call solve first")
        is_whole = not isinstance(expression, cp_model.LinearExpr) or expression.is_integer()
        solved = len(self._solver.response_proto.solution)
        for variable in cp_model.FlatFloatExpr(expression).vars if isinstance(expression, cp_model.LinearExpr) else ():
            if variable.model_proto is not self.model.proto:
                raise KibitzError("expression", f"{quoted(variable)} is a variable of another model")
            if variable.index >= solved:
                raise KibitzError("expression", f"{quoted(variable)} was added after the last solve: solve again")
        return self._solver.value(expression) if is_whole else self._solver.float_value(expression)

    def _as_minizinc(self, _: cp_model.CpModel) -> str:
        if self._outline() != self._usual_outline:
            raise KibitzError("format", "mzn cannot hold what you added: export it with nothing added, and add to that")
        return minizinc_text(self._minizinc, self._minizinc_data())

    def export(self, format: str = "cpsat") -> str:
        """The model with all that was added to it, as `cpsat`, `lp`, `mps` or `cnf`; or with nothing added, `mzn`."""
        writers: dict[str, Callable[[cp_model.CpModel], str]] = {
            "cpsat": lambda model: str(model.proto),
            "lp": lp_text,
            "mps": mps_text,
            "cnf": lambda model: cnf_text(model, self._implied_rule),
            "mzn": self._as_minizinc,
        }
        write = look_up(format, writers, "format", "format")
        self._check()
        return write(self.model)


def from_request(model: Callable[..., OpenModel], command: Callable[..., Any]) -> Callable[[Json], OpenModel]:
    """The fields are checked as the command's. Those that are no part of the problem are left out."""

    def make(fields: Json) -> OpenModel:
        checked = arguments_of(command, **fields)
        made = model(**{name: checked[name] for name in inspect.signature(model).parameters})
        made.tighten()
        return made

    return make
