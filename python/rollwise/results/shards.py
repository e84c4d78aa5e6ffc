"""Long work on an executor: its pieces go out, and their results come back in order."""

import contextlib
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from typing import TypeVar

from rollwise.results.waiting import progress

_Result = TypeVar("_Result")

_SHARDS = 64
"""Enough to keep many workers busy, since an executor does not tell how many it has."""


def cut(numbers: range, least: int, most: int) -> list[range]:
    """Shards of `least` to `most` numbers. Keep each to a second: it cannot be cancelled."""
    size = min(max(len(numbers) // _SHARDS, least), most)
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def _call(_unique: str, function: Callable[..., _Result], *arguments: object) -> _Result:
    """Dask would answer a call with the result of an equal one before it."""
    return function(*arguments)


def run_shards(
    executor: Executor,
    function: Callable[..., _Result],
    shards: Sequence[tuple[object, ...]],
    label: str,
) -> Iterator[_Result]:
    """`function(*shard)` for each shard. An error or Ctrl-C cancels those that have not started."""
    if not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as Dask's "
            f"client.get_executor(), not {type(executor).__name__}"
        )
    pending: deque[Future[_Result]] = deque()
    with progress(label) as report, contextlib.ExitStack() as cleanup:
        cleanup.callback(lambda: [future.cancel() for future in pending])
        for shard in shards:
            pending.append(executor.submit(_call, uuid.uuid4().hex, function, *shard))
        # In order, so that a failing policy names the same game however the work was shared.
        while pending:
            report(1 - len(pending) / len(shards))
            try:
                pending[0].exception(timeout=0.1)  # Unlike `wait`, this notices a cancellation.
            except TimeoutError:
                continue
            yield pending.popleft().result()
