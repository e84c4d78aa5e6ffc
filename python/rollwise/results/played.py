"""What simulations and matches share: numbered games, played here or in shards."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rollwise._core import (
    BatchPolicy,
    Keep,
    Position,
    Score,
    TablePolicy,
    _Match,
    _Series,
    _Solver,
    _TargetSolver,
    _WinSolver,
)
from rollwise._hook import Drawn
from rollwise.results.shards import cut, run_shards

Policy: TypeAlias = (
    _Solver
    | _TargetSolver
    | _WinSolver
    | BatchPolicy
    | TablePolicy
    | Callable[[Position], Keep | Score]
)


class Played(Drawn):
    """Games of one seed, whose numbers follow each other."""

    def __init__(self, run: _Series | _Match, first: int, scores: NDArray[np.int32]) -> None:
        self.rules = run.rules
        self.seed = run.seed
        """The given seed, or the one that was drawn."""
        self.first = first
        """The number of the first game."""
        self.scores = scores
        """The final totals, with a row for each game; in a match, a column for each policy."""
        scores.flags.writeable = False

    @property
    def games(self) -> int:
        return len(self.scores)

    def _numbers(self) -> NDArray[Any]:
        """Unsigned only where they have to be. Left to itself, NumPy would then make floats."""
        kind = np.int64 if self.first + self.games <= 2**63 else np.uint64
        return np.arange(self.games, dtype=kind) + kind(self.first)

    def _row(self, index: SupportsIndex) -> int:
        if isinstance(index, bool) or not isinstance(index, int | np.integer):
            raise TypeError(f"index must be a whole number, not {type(index).__name__}")
        if not -self.games <= index < self.games:
            raise IndexError(f"there are {self.games:,} games, so there is no index {index}")
        return int(index) % self.games


def _shard_sizes(policy: Policy) -> tuple[int, int]:
    """The fewest and the most games in a shard. A solver plays faster the more it has at once."""
    if isinstance(policy, _WinSolver):
        return (100, 2000) if policy.exact is False else (2, 20)
    return (50_000, 1_000_000) if isinstance(policy, _Solver) else (100, 20_000)


def fill_in_shards(
    arrays: Sequence[NDArray[Any]],
    executor: Executor,
    policies: Sequence[Policy],
    play: Callable[[int, int], Sequence[NDArray[Any]]],
    label: str,
) -> None:
    """Fills arrays that have a row for each game. `play(row, games)` gives those rows of each."""
    parts = cut(range(len(arrays[0])), *min(map(_shard_sizes, policies)))
    results = run_shards(executor, play, [(part.start, len(part)) for part in parts], label)
    for part, result in zip(parts, results, strict=True):
        for array, rows in zip(arrays, result, strict=True):
            array[part.start : part.stop] = rows
