"""The constraint models, to add to, solve and export; and the graph that the board's models are built on."""

from kibitz.games.domino.model import GroupingModel
from kibitz.games.quartex.models import FillModel, PlanModel, board_graph

__all__ = ["FillModel", "GroupingModel", "PlanModel", "board_graph"]
