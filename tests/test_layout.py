"""How the source is laid out, beyond what import-linter holds."""

import ast
import re
import tomllib

from kibitz.games import kits
from support import ROOT

BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.LShift, ast.RShift)


def leaning_on_precedence(source):
    """The lines where a bit operator meets another operator with no brackets to say which is first."""
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.BinOp):
            outer, operands = node.op, [node.left, node.right]
        elif isinstance(node, ast.Compare):
            outer, operands = node.ops[0], [node.left, *node.comparators]
        else:
            continue
        for inner in (operand for operand in operands if isinstance(operand, ast.BinOp)):
            mixed = type(inner.op) is not type(outer) and (isinstance(outer, BITWISE) or isinstance(inner.op, BITWISE))
            before, after = (
                lines[inner.lineno - 1][: inner.col_offset],
                lines[inner.end_lineno - 1][inner.end_col_offset :],
            )
            if mixed and not (before.endswith("(") and after.startswith(")")):
                yield inner.lineno


def test_kernels_do_not_lean_on_the_precedence_of_bit_operators():
    assert list(leaning_on_precedence("(word >> (8 + outer)) & 1\nword >> 8 + outer & 1\na & b == 0")) == [2, 3, 2]
    kernels = sorted((ROOT / "solver" / "kibitz" / "kernels").rglob("*.py"))
    assert len(kernels) > 20
    assert [f"{file}:{line}" for file in kernels for line in leaning_on_precedence(file.read_text())] == []


def test_only_the_registry_exports_and_descriptions_name_three_games():
    sources = [file for root in ("solver", "models") for file in (ROOT / root).rglob("*")]
    naming = {
        file.relative_to(ROOT).as_posix()
        for file in sources
        if file.suffix in (".py", ".js", ".css")
        and len(set(re.findall("quartex|domino|hirmu|jungle", file.read_text().casefold()))) >= 3
    }
    names = ("__init__.py", "public.py", "games/__init__.py", "cli/main.py", "cli/requests.py")
    assert naming == {f"solver/kibitz/{name}" for name in names}


def test_search_show_batch_and_the_kit_know_no_game():
    shared = [
        file for name in ("search", "show", "batch", "kit") for file in (ROOT / "solver/kibitz" / name).glob("*.py")
    ]
    assert len(shared) > 20
    assert [file for file in shared if re.search("quartex|domino|hirmu|jungle", file.read_text().casefold())] == []


def test_every_game_has_its_import_contract():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    protected = {module for contract in contracts for module in contract.get("protected_modules", ())}
    packages = {type(kit).__module__.removesuffix(".kit") for kit in kits()}
    assert packages - protected == {"higher"}
