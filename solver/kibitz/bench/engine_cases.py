"""The benchmark cases that each game with a network has: how fast its hints search, and how well it plays."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from kibitz.arena.games import Settings, play_deal
from kibitz.arena.statistics import Standing
from kibitz.kit.benchmark import Case, Done
from kibitz.kit.engine import Engine
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.game import P, Position

HINT_PLAYOUTS = 1500
MOVES_BEFORE_A_HINT = range(4, 16, 3)
NETWORK = "kibitz:playouts=0"


def _view_after(engine: Engine[P, Any], moves: int) -> P:
    game, chance = engine.game, SeededChance(moves)
    state = game.start(2, chance, {})
    for turn in range(moves):
        view = game.view(state, state.to_move or 0)
        state = game.play(state, engine.choose(view, Query(playouts=1, seed=turn), Deadline()), chance)
    return game.view(state, state.to_move or 0)


def _hint(engine: Engine[Any, Any], view: Position) -> Done:
    return Done(engine.advise(view, Query(playouts=HINT_PLAYOUTS), Deadline()).summary.playouts)


def _hints_case(engine: Engine[Any, Any]) -> Case:
    def views() -> list[Position]:
        return [_view_after(engine, moves) for moves in MOVES_BEFORE_A_HINT]

    return Case(f"hints, {engine.game.name}", "search", "playouts", views, partial(_hint, engine))


def _wins(game: str, challenger: str, opponent: str, deals: int, seed: int) -> Done:
    settings, standing = (
        Settings(game=game, challenger=challenger, opponent=opponent, playouts=200, seed=seed),
        Standing(2),
    )
    for deal in range(deals):
        standing.add([played.win for played in play_deal(settings, deal)])
    low, high = standing.interval
    return Done(2 * deals, 100 * standing.win, 50 * (high - low))


def engine_cases(engine: Engine[Any, Any]) -> Iterator[Case]:
    """None for a game with no network."""
    if not (simple := engine.yardstick):
        return
    name = engine.game.name
    yield _hints_case(engine)
    wins = partial(Case, f"wins, {name}", unit="games", inputs=lambda: [0])
    yield wins(name=f"network v. {simple}", run=partial(_wins, name, NETWORK, simple, 25))
    yield wins(name=f"search v. {simple}", run=partial(_wins, name, "kibitz", simple, 200), long=True)
    yield wins(name="search v. network", run=partial(_wins, name, "kibitz", NETWORK, 200), long=True)
