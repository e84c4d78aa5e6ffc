"""`simulate` on an executor: ranges of game numbers go out, and their arrays come back."""

import contextlib
import time
from collections import deque
from concurrent.futures import Executor, Future, wait
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rollwise._core import Rules, Solver, simulate
from rollwise.rendering.progress import Bar
from rollwise.results.simulation import Policy, Simulation

_Shard: TypeAlias = tuple[NDArray[np.int32], NDArray[np.int16]]

_BAR_DELAY = 1.0
_SHARDS = 64
"""Enough to keep many workers busy, since an executor does not tell how many it has."""


def _shard_size(policy: Policy, games: int) -> int:
    """At most about a second of work, as a running shard cannot be cancelled."""
    # A solver plays faster the more games it has at once.
    least, most = (50_000, 1_000_000) if isinstance(policy, Solver) else (100, 20_000)
    return min(max(games // _SHARDS, least), most)


def _play(rules: Rules, policy: Policy, seed: int, numbers: range, threads: int) -> _Shard:
    result = simulate(rules, policy, len(numbers), seed, threads, first=numbers.start)
    return result.scores, result._cards


def simulate_on(
    executor: Executor,
    rules: Rules,
    policy: Policy,
    seed: int,
    first: int,
    games: int,
    threads: int | None,
) -> Simulation:
    if not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as Dask's "
            f"client.get_executor(), not {type(executor).__name__}"
        )
    scores = np.empty(games, np.int32)
    cards = np.empty((games, len(rules.categories) + 1), np.int16)
    numbers, size = range(first, first + games), _shard_size(policy, games)
    shards = [slice(start, start + size) for start in range(0, games, size)]
    pending: deque[Future[_Shard]] = deque()
    bar, started = None, time.monotonic()
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(lambda: [future.cancel() for future in pending])
        for shard in shards:
            pending.append(
                executor.submit(_play, rules, policy, seed, numbers[shard], threads or 1)
            )
        # In order, so that a failing policy names the same game however the work was shared.
        while pending:
            shard = shards[-len(pending)]
            if wait([pending[0]], timeout=0.1).done:
                scores[shard], cards[shard] = pending.popleft().result()
            if bar is None and time.monotonic() - started >= _BAR_DELAY:
                bar = cleanup.enter_context(contextlib.closing(Bar("Simulating")))
            if bar is not None:
                bar.update(shard.start / games)
    return Simulation(rules, policy, seed, first, scores, cards)
