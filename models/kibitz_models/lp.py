"""CPLEX's LP format, which states a maximum as one."""

from collections.abc import Iterable, Iterator, Mapping

from ortools.sat.python import cp_model

from kibitz_models.linear_rows import numbered
from kibitz_models.mip import Program, program_of

_WITHOUT_OPERATORS = str.maketrans("|+-", "__~")


def _names(names: Iterable[str]) -> list[str]:
    """Behind an underscore, no name can be taken for a number or a keyword."""
    return numbered(f"_{name.translate(_WITHOUT_OPERATORS)}" for name in names)


def _lines(program: Program) -> Iterator[str]:
    variables, rows, gains, is_maximum = program
    names = _names(variable.name for variable in variables)

    def total(terms: Mapping[int, float]) -> Iterator[str]:
        """A term to a line, since readers limit a line's length."""
        return (f"  {'-' if by < 0 else '+'} {abs(by):.17g} {names[index]}" for index, by in terms.items())

    # CBC knows only the variables that the objective or a row names.
    yield from ("Maximize" if is_maximum else "Minimize", " objective:")
    yield from total({index: gains.get(index, 0) for index in range(len(names))})
    yield "Subject To"
    for name, row in zip(_names(row.name for row in rows), rows, strict=True):
        yield from (f" {name}:", *total(row.terms), f"  {row.sense} {row.limit}")
    yield "Bounds"
    yield from (f" {low} <= {name} <= {high}" for name, (_, low, high) in zip(names, variables, strict=True))
    yield from ("General", *(f" {name}" for name in names), "End")


def lp_text(model: cp_model.CpModel) -> str:
    return "".join(f"{line}\n" for line in _lines(program_of(model)))
