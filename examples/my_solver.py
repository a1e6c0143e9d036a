"""A solver for `kibitz bench --only grouping --solver kibitz --solver mine=python:examples/my_solver.py:solve`."""

from typing import Any

import kibitz
from kibitz.models import GroupingModel


def solve(request: dict[str, Any]) -> Any:
    """CP-SAT on the public model. Put your own method here."""
    if request["command"] != "score":
        return {"status": "unsupported"}
    grouping = GroupingModel(request["hand"], highest=request.get("highest", 6), table=request.get("table"))
    return kibitz.to_json(grouping.solve(request.get("seconds", 30)))
