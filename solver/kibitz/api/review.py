"""`review`."""

from kibitz.command import Amount, Seconds, Seed, Threads, command
from kibitz.play.record import Record
from kibitz.play.review import Review, review_record
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz.search.query import Query, core_count
from kibitz_models.errors import located
from kibitz_models.schema import Count, Json

DEFAULT_SECONDS = 0.2


@command
def review(
    record: Json,
    *,
    seat: Count | None = None,
    seconds: Seconds | None = None,
    playouts: Amount | None = None,
    seed: Seed = 0,
    threads: Threads | None = None,
) -> Review:
    """Mark each move of a recorded game by the win chance it lost. The budget is for each first search."""
    with located("record"):
        replayed = Record.from_json(record)
    query = Query(seconds or (None if playouts else DEFAULT_SECONDS), playouts, seed, threads or core_count())
    with best_so_far_on_interrupt():
        return review_record(replayed, seat, query)
