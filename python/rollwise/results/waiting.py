"""A progress bar for long work that is driven from Python."""

import contextlib
import time
from collections.abc import Callable, Iterator

from rollwise._hook import present

_BAR_DELAY = 1.0


@contextlib.contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the fraction done. A bar shows once that has taken a while."""
    bar, started = None, time.monotonic()

    def report(fraction: float) -> None:
        nonlocal bar
        if bar is None and time.monotonic() - started >= _BAR_DELAY:
            bar = cleanup.enter_context(contextlib.closing(present("progress:Bar", label)))
        if bar is not None:
            bar.update(fraction)

    with contextlib.ExitStack() as cleanup:
        yield report
