"""Trains the Hirmu policy and value network by self-play, on random decks at every kind of table."""

from collections import deque

import numpy as np

from kibitz.games.hirmu.training.decks import random_cards
from kibitz.kernels.hirmu import policy, value
from kibitz.kernels.hirmu.deck import Deck, pack_cards
from kibitz.kernels.hirmu.search import new_tools
from kibitz.kernels.hirmu.self_play import Notebook, Training, self_play
from kibitz.kernels.hirmu.state import CLAN, MULTI_CARD, ONE_CARD, undealt
from kibitz.kernels.hirmu.weights import FORMAT, USUAL_FILE, Networks, networks_in
from kibitz.kernels.structs import Floats
from kibitz.kernels.types import Batch
from kibitz.search.learning import GAMES_A_STEP, descend, random_rows
from kibitz.search.lessons import Lesson
from kibitz_models.hirmu.position import CLAN_HAND

RATE = 3e-3
TABLES_A_STEP = 10
DECKS_KEPT = 100  # Packing a deck costs more than a few games with it.
# The bonus for entropy, in cards, at the start and at the end. An exploiter has no need to mix.
ENTROPY, EXPLOITERS_ENTROPY = (0.2, 0.04), (0.1, 0.01)
MODES = [ONE_CARD] + [MULTI_CARD] * 4 + [CLAN] * 5
PLAYERS = [2] * 6 + [3, 4, 4, 5, 6]
HAND_SIZES = [3, 4, 5, 5, 5, 5, 6, 7, 8, 10]


def train(lesson: Lesson) -> None:
    """To `exploit`, it plays two-player games against the usual policy alone, which stays as it is."""
    random = np.random.default_rng(lesson.seed)
    untrained = [
        random_rows(random, policy.POLICY_ROWS, 0.15, policy.FIRST_BANK, policy.BANKS, policy.BANK_ROWS),
        random_rows(random, value.VALUE_ROWS, 0.15, value.FIRST_BANK, value.BANKS, value.BANK_ROWS),
    ]
    networks = Networks(*(FORMAT.load(lesson.start or USUAL_FILE) if lesson.start or lesson.exploit else untrained))
    rivals, (first, last) = (networks_in().policy, EXPLOITERS_ENTROPY) if lesson.exploit else (networks.policy, ENTROPY)
    notebook, decks = Notebook(), deque[Deck](maxlen=DECKS_KEPT)

    def play(gradients: tuple[Floats, ...], seed: int, done: float) -> int:
        decks.append(pack_cards(*random_cards(random)))
        training, tricks = Training(rivals, Networks(*gradients), first * (last / first) ** done, notebook), 0
        for table in range(TABLES_A_STEP):
            deck, players = decks[random.integers(len(decks))], 2 if lesson.exploit else random.choice(PLAYERS)
            players = min(players, 1 + (deck.size - 1) // CLAN_HAND)  # So that each gets a card.
            root = undealt(random.choice(MODES), players, random.choice(HAND_SIZES), deck.size)
            games = Batch(seed + table, 0, GAMES_A_STEP // TABLES_A_STEP)
            tricks += self_play(root, games, training, new_tools(deck, networks))
        return tricks

    descend(networks, play, lesson.rounds, RATE, random)
    FORMAT.save(networks, lesson.out)
