"""Random decks to learn on. No deck that Kibitz ships is among them."""

import numpy as np

from kibitz.kernels.hirmu.deck import NO_CLAN
from kibitz.kernels.structs import Ints


def random_cards(random: np.random.Generator) -> tuple[Ints, Ints, Ints]:
    """Values, clans and specials. Values run from a few coarse symbols to measures that span orders of size."""
    size = int(random.integers(18, 56) if random.random() < 0.85 else random.integers(56, 140))
    attributes = int(random.choice([1, 2, 3, 3, 3, 3, 4, 4, 5, 6, 8]))
    clans = random.integers(max(size // random.choice([2, 4, 4, 5, 6, 8, 13]), 1), size=size)
    alike, linked = random.uniform(0, 0.9, 2)

    def trait(count: int) -> np.ndarray:
        by_clan = random.normal(size=(size, count))[clans]
        return np.asarray(np.sqrt(alike) * by_clan + np.sqrt(1 - alike) * random.normal(size=(size, count)))

    links = linked * random.uniform(-0.6, 1, attributes)
    traits = np.sign(links) * np.sqrt(abs(links)) * trait(1) + np.sqrt(1 - abs(links)) * trait(attributes)
    values = np.exp(traits * random.choice([0.25, 0.4, 0.7, 1.0, 1.8], attributes))
    values = np.ceil(values * random.choice([3, 20, 1000])).astype(np.int64)
    values *= np.where(random.random(attributes) < 0.1, -1, 1)
    specials = np.arange(size) < random.choice([0, 0, 1, 2, 3, 3, 4])
    alone = specials | (random.random(size) < random.choice([0, 0.03, 0.2]))
    return values, np.where(alone, NO_CLAN, clans), specials.astype(np.int64)
