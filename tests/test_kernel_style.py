import ast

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
            before, after = lines[inner.lineno - 1][: inner.col_offset], lines[inner.end_lineno - 1][inner.end_col_offset :]
            if mixed and not (before.endswith("(") and after.startswith(")")):
                yield inner.lineno


def test_kernels_do_not_lean_on_the_precedence_of_bit_operators():
    assert list(leaning_on_precedence("(word >> (8 + outer)) & 1\nword >> 8 + outer & 1\na & b == 0")) == [2, 3, 2]
    kernels = sorted((ROOT / "solver" / "kibitz" / "kernels").rglob("*.py"))
    assert len(kernels) > 20
    assert [f"{file}:{line}" for file in kernels for line in leaning_on_precedence(file.read_text())] == []
