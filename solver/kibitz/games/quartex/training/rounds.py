"""Temporal-difference learning from self-play. It writes the weights that the search loads."""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from kibitz.games.quartex.training.corrections import fit_corrections
from kibitz.games.quartex.training.learner import Adam, Batch, random_weights
from kibitz.kernels.quartex.features import FEATURES
from kibitz.kernels.quartex.layout import TILE_COUNT
from kibitz.kernels.quartex.packing import pack
from kibitz.kernels.quartex.self_play import EXAMPLE, self_play
from kibitz.kernels.quartex.weights import Network, aligned, network_file, save_network
from kibitz.kernels.types import Floats, Records, copy_of
from kibitz_models.quartex.rules import SEATS, undealt

GAMES_A_ROUND = 1000
CALIBRATION_GAMES = 6000
BATCH_SIZE = 2048
FIRST_RATE, LAST_RATE = 4e-3, 1e-4


def play_examples(players: int, weights: Floats, seed: int, games: int, learning: bool = True) -> Records:
    root = pack(undealt(players))
    examples = np.zeros(games * TILE_COUNT, EXAMPLE)
    return examples[: self_play(root, copy_of(root), seed, games, weights, np.zeros(1, FEATURES), examples, learning)]


def train(players: int, rounds: int, seed: int) -> Floats:
    random = np.random.default_rng(seed)
    weights = random_weights(random)
    optimiser = Adam(weights)
    for done, rate in enumerate(np.linspace(FIRST_RATE, LAST_RATE, rounds)):
        examples = play_examples(players, weights, int(random.integers(2**62)), GAMES_A_ROUND)
        errors = []
        for chosen in np.array_split(random.permutation(len(examples)), len(examples) // BATCH_SIZE):
            taken = examples.take(chosen)
            batch = Batch(weights, taken)
            errors.append(np.abs(batch.margin - taken["margin"]).mean())
            optimiser.step(batch.gradient(), float(rate))
        if done % 20 == 0:
            print(f"round {done} of {rounds}: margin off by {np.mean(errors):.2f}", flush=True)
    return weights


def store(players: int, weights: Floats, seed: int, path: Path) -> None:
    """The weights as they will be loaded, with the corrections that their own games call for."""
    loaded = aligned(weights.astype(np.float16).astype(np.float32))
    corrections = fit_corrections(loaded, play_examples(players, loaded, seed, CALIBRATION_GAMES, learning=False))
    save_network(Network(loaded, corrections), path)


def main(
    players: Annotated[int, typer.Option(min=SEATS[0], max=SEATS[-1])] = 2,
    rounds: Annotated[int, typer.Option(min=1, help=f"Of {GAMES_A_ROUND} games each.")] = 700,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    out: Annotated[Path | None, typer.Option(help="By default, the file that the search loads.")] = None,
) -> None:
    """Train the Quartex value network for one number of players, from nothing."""
    store(players, train(players, rounds, seed), seed, out or network_file(players))
