"""The grouping model, open to users."""

from itertools import accumulate

from kibitz.command import Seconds, arguments_of, checked_method, to_json
from kibitz.games.domino.commands import score_hand
from kibitz.games.domino.groupings import HandScore, read_table, tiles_of, written
from kibitz.kit.open_model import OpenModel, Variables, from_request
from kibitz_models.cpsat import Solution
from kibitz_models.domino.partition import FULL_RELAXATION, PartitionModel
from kibitz_models.domino.tiles import DOUBLE_SIX, read_tile
from kibitz_models.schema import Json


class GroupingModel(PartitionModel, OpenModel):
    """The split of a domino hand. It takes `score_hand`'s arguments, and `model` maximises `score`.

    `joins[tile, suit]` is 1 if the tile is in a group of that suit. `groups[suit, size]` is how many groups of that
    size the suit has. `singles[count]` is 1 if exactly so many tiles are singles.
    """

    _minizinc = "domino/grouping.mzn"

    def __init__(self, hand: list[str] | str, *, highest: int = DOUBLE_SIX, table: Json | None = None) -> None:
        highest = arguments_of(score_hand, hand=hand, highest=highest, table=table)["highest"]
        super().__init__(tiles_of(hand, "hand", highest), read_table(table))
        self.joins = Variables(
            "joins",
            self._joins,
            'give a tile of the hand and one of its numbers, as in joins["1|5", 5]',
            lambda key: (read_tile(key[0], highest), key[1]),
            lambda key: (str(key[0]), key[1]),
        )
        self.groups = Variables("groups", self._groups, "give a suit, and a size from 2 up to its tiles in the hand")
        self.singles = Variables("singles", dict(enumerate(self._singles)), "give a count from 0 to the hand's size")
        self._open()

    def settings(self) -> Json:
        return {"linearization_level": FULL_RELAXATION}

    def tighten(self) -> None:
        self.keep_to_best_cuts()
        super().tighten()

    def _minizinc_data(self) -> Json:
        largest = max(map(len, self._suits.values()), default=0)
        best_cuts = self._table.best_cuts(largest)
        cuts = [best_cuts.get(size, ()) for size in range(largest + 1)]
        return {
            "highest": max(self._suits, default=0),
            "low": [tile.low for tile in self._hand],
            "high": [tile.high for tile in self._hand],
            "most": largest,
            "worth": list(map(self._table.worth, cuts)),
            "group_ends": [set(accumulate(cut)) for cut in cuts],
            "cost": list(map(self._table.cost, range(len(self._hand) + 1))),
        }

    def working(self, solution: Solution) -> Json:
        best = written(next(self.groupings(solution.value)))
        return {"score": best.score, "groups": to_json(best.groups)}

    @checked_method
    def solve(self, seconds: Seconds = 30.0) -> HandScore:
        """The best split that meets the added constraints, priced by the rules."""
        ceiling = self._table.ceiling(len(self._hand))
        outcome, bound = self._optimise("split", ceiling, seconds)
        best = written(next(self.groupings(outcome.solver.value)))
        return HandScore(**vars(best), status="optimal" if outcome.proven else "feasible", bound=bound)


MODELS = {"score": from_request(GroupingModel, score_hand)}
