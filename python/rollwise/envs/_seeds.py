"""Gymnasium's seeds, which have any size, as the core's, which have 64 bits."""

from collections.abc import Sequence
from typing import Any

import numpy as np

_LIMIT = 2**64


def core_seed(seed: Any) -> Any:
    """Hashes a seed that is too large, and leaves anything else for the core to check."""
    if isinstance(seed, int) and seed >= _LIMIT:
        return int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
    return seed


def core_seeds(seed: Any, count: int) -> Any:
    """One for each environment of a vector, from a list of seeds or from the first of a run."""
    if isinstance(seed, int | np.integer) and not isinstance(seed, bool):
        seed = range(int(seed), int(seed) + count)
    if seed is None:
        return [None] * count
    if isinstance(seed, Sequence) and not isinstance(seed, str | bytes) and len(seed) == count:
        return list(map(core_seed, seed))
    return seed
