"""A progress bar for long work that is driven from Python."""

import contextlib
import time
from collections.abc import Callable, Iterator

from rollwise._hook import present

_BAR_DELAY = 1.0
_INTERVAL = 0.05


@contextlib.contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the fraction done. A bar shows once that has taken a while."""
    bar, due = None, time.monotonic() + _BAR_DELAY

    def report(fraction: float) -> None:
        nonlocal bar, due
        if time.monotonic() >= due:
            bar = bar or cleanup.enter_context(contextlib.closing(present("progress:Bar", label)))
            bar.update(fraction)
            due = time.monotonic() + _INTERVAL

    with contextlib.ExitStack() as cleanup:
        yield report
