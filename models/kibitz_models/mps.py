"""Free-format MPS. It is always a minimisation, since solvers disagree on how to state a maximum."""

import re
from collections.abc import Iterable, Iterator

from ortools.sat.python import cp_model

from kibitz_models.linear_rows import numbered
from kibitz_models.mip import Program, program_of

OBJECTIVE = "(objective)"
_SENSES = {"=": "E", ">=": "G", "<=": "L"}
# A name that some reader takes for a section or a keyword, or with no letter, for a sign or a number.
_MISREAD = re.compile(
    "name|objsen[sc]e|objname|max(imize)?|min(imize)?|rows|usercuts|lazycons|columns|marker|rhs|ranges|bounds?|sos|sets"
    "|[qc]section|qc?matrix|quadobj|delayedrows|modelcuts|indicators|gencons|pwl(obj|nam|con)|basis|endata|[^a-z]*",
    re.IGNORECASE,
)


def _names(names: Iterable[str]) -> list[str]:
    return numbered(f"({name})_" if _MISREAD.fullmatch(name) else name for name in names)


def _lines(program: Program) -> Iterator[str]:
    variables, rows, gains, is_maximum = program
    names, row_names = _names(variable.name for variable in variables), _names(row.name for row in rows)
    columns = [[(OBJECTIVE, (-1 if is_maximum else 1) * gains.get(index, 0) + 0.0)] for index in range(len(names))]
    for name, row in zip(row_names, rows, strict=True):
        for index, coefficient in row.terms.items():
            columns[index].append((name, coefficient))

    yield from ("* The objective is negated: the maximum is minus this file's minimum.",) if is_maximum else ()
    yield from ("NAME kibitz FREE", "ROWS", f" N {OBJECTIVE}")
    yield from (f" {_SENSES[row.sense]} {name}" for name, row in zip(row_names, rows, strict=True))
    yield from ("COLUMNS", " MARKER 'MARKER' 'INTORG'")
    for name, column in zip(names, columns, strict=True):
        entries = [entry for entry in column if entry[1]] or column[:1]  # A variable exists only if it is listed.
        yield from (f" {name} {row_name} {coefficient:.17g}" for row_name, coefficient in entries)
    yield from (" MARKER 'MARKER' 'INTEND'", "RHS")
    yield from (f" RHS {name} {row.limit}" for name, row in zip(row_names, rows, strict=True))
    yield "BOUNDS"
    for name, (_, low, high) in zip(names, variables, strict=True):
        yield from (f" LO BOUND {name} {low}",) if low else ()
        yield f" UP BOUND {name} {high}"
    yield "ENDATA"


def mps_text(model: cp_model.CpModel) -> str:
    return "".join(f"{line}\n" for line in _lines(program_of(model)))
