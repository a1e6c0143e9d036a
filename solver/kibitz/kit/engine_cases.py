"""The benchmark cases that each game with a network has: how fast its hints search, and how well it plays."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from kibitz.kit.benchmark import Case, Done
from kibitz.kit.engine import Engine
from kibitz.search.duels import Contestant, run_duel
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.game import P, Position

HINT_PLAYOUTS = 1500
MOVES_BEFORE_A_HINT = range(4, 16, 3)
SEARCH, NETWORK = Contestant(style="search", playouts=200), Contestant(style="network")


def _view_after(engine: Engine[P, Any], moves: int) -> P:
    game, chance = engine.game, SeededChance(moves)
    state = game.start(2, chance, {})
    for turn in range(moves):
        view = game.view(state, state.to_move or 0)
        state = game.play(state, engine.choose(view, Query(playouts=1, seed=turn), Deadline()), chance)
    return game.view(state, state.to_move or 0)


def _hint(engine: Engine[Any, Any], view: Position) -> Done:
    return Done(engine.advise(view, Query(playouts=HINT_PLAYOUTS), Deadline()).summary.playouts)


def _wins(engine: Engine[Any, Any], first: Contestant, second: Contestant, deals: int, seed: int) -> Done:
    work = engine.duel(engine.game.start(2, SeededChance(seed), {}), (first, second), seed)
    win, reach = run_duel(work, deals, 1, Deadline()).fair
    return Done(2 * deals, 100 * win, 100 * reach)


def engine_cases(engine: Engine[Any, Any], baseline: str, searched_deals: int) -> Iterator[Case]:
    name, simple = engine.game.name, Contestant.read({"style": baseline})

    def views() -> list[Position]:
        return [_view_after(engine, moves) for moves in MOVES_BEFORE_A_HINT]

    yield Case(f"hints, {name}", "search", "playouts", views, partial(_hint, engine))
    wins = partial(Case, f"wins, {name}", unit="games", inputs=lambda: [0])
    yield wins(name=f"network v. {baseline}", run=partial(_wins, engine, NETWORK, simple, 1000))
    yield wins(name=f"search v. {baseline}", run=partial(_wins, engine, SEARCH, simple, searched_deals), long=True)
    yield wins(name="search v. network", run=partial(_wins, engine, SEARCH, NETWORK, searched_deals), long=True)
