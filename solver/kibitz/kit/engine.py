"""How a game is searched. As it stands, this plays any game by sampling random games on its readable rules."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Generic

from kibitz.kit.levels import LEVELS, Level
from kibitz.search.advice import Advice, Hint
from kibitz.search.comparison import Comparison
from kibitz.search.halving import rank_by_sampling
from kibitz.search.lessons import Lesson
from kibitz.search.query import Query
from kibitz.search.random_play import random_playouts
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError
from kibitz_models.game import Game, M, P, margin
from kibitz_models.history import Turn

Player = Callable[[P, Query], M]  # It is handed its own view, and nothing else.


class Engine(Generic[P, M]):
    levels: Mapping[str, Level] = LEVELS
    yardstick: str | None = None  # In a game with a network, the simple player that `kibitz bench` sets it against.
    points_marked = 1.0  # The least loss that a review marks in a decided game.

    def __init__(self, game: Game[P, M]) -> None:
        self.game = game

    def warm_up(self) -> None:
        """Compile or load what `advise` needs, so that no budget pays for it. It is called before each search."""

    def advise(self, view: P, query: Query, deadline: Deadline, /) -> Advice[M]:
        """The best of the mover's moves, of which there is at least one."""
        moves = query.candidates(self.game.moves(view))
        alone = replace(query, threads=1)  # Python code gains nothing from threads.
        ranked, spent = rank_by_sampling(
            moves, partial(random_playouts, self.game, view, moves, query.seed), alone, deadline
        )
        return Advice(query.shown(ranked), Hint(status="estimated", playouts=spent))

    def comparison(self, view: P, history: Sequence[Turn[M]], /) -> Comparison[M]:
        return Comparison()

    def choose(self, view: P, query: Query, deadline: Deadline, /) -> M:
        """The move to play, when nobody will read the advice."""
        return self.advise(view, replace(query, top=1), deadline).moves[0].move

    def load_network(self, players: int, file: Path, /) -> object:
        """Check a user's file, and have it ready for a query that names it."""
        raise KibitzError("", f"{self.game.name} has no network")

    def network_move(self, view: P, query: Query, /) -> M:
        """With no search."""
        raise KibitzError("", f"{self.game.name} has no network")

    def train(self, lesson: Lesson, /) -> None:
        raise KibitzError("game", f"{self.game.name} has no network")

    def greedy_move(self, view: P, chooser: random.Random) -> M:
        """The move with the best margin straight afterwards, in one sampled world. Ties fall at random."""
        assert view.to_move is not None
        game, seat, seed = self.game, view.to_move, chooser.getrandbits(32)
        state, moves = game.sample(view, SeededChance(seed)), game.moves(view)
        chooser.shuffle(moves)
        return max(moves, key=lambda move: margin(game.scores(game.play(state, move, SeededChance(seed))), seat))

    def baselines(self) -> dict[str, Player[P, M]]:
        """Simple players to measure the search against, by their names in the arena."""
        return {"flat": lambda view, query: Engine.advise(self, view, query, Deadline(query.seconds)).moves[0].move}
