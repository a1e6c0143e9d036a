"""What a tournament showed, and how it reads as text and in a notebook."""

from dataclasses import dataclass

from kibitz.arena.forfeits import Forfeit
from kibitz.arena.layout import Block, Grid, as_html, as_text
from kibitz_models.errors import counted
from kibitz_models.schema import Json

CROSS_COLUMNS = 9  # So many fit in a line, beside the names.


@dataclass(frozen=True)
class Placing:
    """`share` is of the wins against all the others, and `interval` its 95% interval. The mean `elo` is 0."""

    name: str
    share: float
    interval: tuple[float, float]
    elo: float
    elo_interval: tuple[float, float]
    forfeits: int


@dataclass(frozen=True)
class TournamentResult:
    """`standings` are best first. `cross_table[a][b]` is a's share against b, in `games` games."""

    version: int
    settings: Json
    games: int
    complete: bool
    standings: list[Placing]
    cross_table: dict[str, dict[str, float]]
    cross_intervals: dict[str, dict[str, tuple[float, float]]]
    forfeits: list[Forfeit]

    def __str__(self) -> str:
        return as_text(_blocks(self))

    def _repr_html_(self) -> str:
        return as_html(_blocks(self))


def _standings_grid(result: TournamentResult) -> Grid:
    rows = [
        [
            str(rank),
            placing.name,
            f"{placing.share:.1%}",
            "{:.1%} to {:.1%}".format(*placing.interval),
            f"{round(placing.elo):+}",
            "{:+} to {:+}".format(*map(round, placing.elo_interval)),
        ]
        for rank, placing in enumerate(result.standings, 1)
    ]
    return Grid(["", "entrant", "wins", "95% interval", "Elo", "95% interval"], rows)


def _cross_grid(result: TournamentResult, first: int) -> Grid:
    ranked = {str(rank): placing.name for rank, placing in enumerate(result.standings, 1)}
    columns = list(ranked)[first : first + CROSS_COLUMNS]

    def cell(name: str, other: str) -> str:
        return "-" if other == name else f"{result.cross_table[name][other]:.0%}"

    rows = [[rank, name, *(cell(name, ranked[column]) for column in columns)] for rank, name in ranked.items()]
    return Grid(["", "wins against", *columns], rows)


def _has_unbounded_gap(result: TournamentResult) -> bool:
    """Whether some entrants took every game from all those below them."""
    names = [placing.name for placing in result.standings]
    return any(
        all(result.cross_table[upper][lower] == 1 for upper in names[:cut] for lower in names[cut:])
        for cut in range(1, len(names))
    )


def _blocks(result: TournamentResult) -> list[Block]:
    settings, entrants = result.settings, len(result.standings)
    blocks: list[Block] = [
        f"{settings['game']}, {settings['players']} players, {counted(result.games, 'game')} a pairing"
        + ("" if result.complete else " (stopped early)"),
        _standings_grid(result),
        *(_cross_grid(result, first) for first in range(0, entrants, CROSS_COLUMNS)),
        "Elo 0 is the mean of these entrants.",
    ]
    if _has_unbounded_gap(result):
        blocks.append("A clean sweep sets no upper limit on a gap, so the true ratings may lie further apart.")
    if result.forfeits:
        blocks += ["Forfeits count as losses, so these figures do not show strength alone:", *map(str, result.forfeits)]
    return blocks
