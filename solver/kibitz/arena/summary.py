"""What a match showed."""

from dataclasses import dataclass

from kibitz.arena.forfeits import Forfeit
from kibitz.arena.statistics import Verdict
from kibitz_models.schema import Json


@dataclass(frozen=True)
class Summary:
    """From the challenger's side. An Elo of None is unbounded. With `sprt`, the intervals hold at any stop."""

    version: int
    settings: Json
    names: list[str]
    games: int
    win: float
    interval: tuple[float, float]
    elo: float | None
    elo_interval: tuple[float | None, float | None]
    margin: float | None
    win_by_seat: list[float]
    seconds_a_move: list[float]
    forfeits: int
    forfeited: list[Forfeit]
    sprt: float | None
    verdict: Verdict | None
    conclusion: str | None


def conclusion_of(verdict: Verdict | None, elo: float) -> str:
    """The test weighs two hypotheses only, so a verdict speaks against one and does not establish the other."""
    intervals = "The intervals hold wherever the match stops, so they are wider than for a fixed length"
    if verdict is None:
        return f"The sequential test has not told equal from {elo:g} Elo stronger: it needs more games. {intervals}."
    found = {
        "stronger": f"is stronger, though not necessarily by {elo:g} Elo",
        "not stronger": f"is not stronger by as much as {elo:g} Elo: it may be weaker, equal or a little stronger",
    }
    return (
        f"The sequential test finds, at an error rate of about 5%, that the challenger {found[verdict]}. "
        "The match stopped when the results pointed that way, so the win rate and Elo lean toward the verdict. "
        f"{intervals}, and stricter than the test."
    )
