"""Slow work that a table never waits for: it asks, draws what there is, and asks again."""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import rollwise as rw

T = TypeVar("T")


class Job(Generic[T]):
    """One call, begun at once on a thread of its own.

    If it first waits for another job, `after` names that one, whose progress is shown meanwhile.
    """

    _result: T

    def __init__(self, label: str, work: Callable[[], T], after: "Job[Any] | None" = None) -> None:
        self._label, self._after = label, after
        self._ended = threading.Event()
        self._error: BaseException | None = None
        self.too_large = False
        """Whether it has failed for want of memory."""
        # A daemon, so that leaving the program never waits for it.
        self._thread = threading.Thread(target=self._run, args=(work,), name=label, daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._result = work()
        except BaseException as error:
            self._error, self.too_large = error, isinstance(error, rw.LimitError | MemoryError)
        self._ended.set()

    def done(self, within: float | None = 0.0) -> bool:
        """Whether it has ended, or does so within these seconds."""
        return self._ended.is_set() or self._ended.wait(within)

    @property
    def _under_way(self) -> "Job[Any]":
        return self._after._under_way if self._after and not self._after.done() else self

    @property
    def label(self) -> str:
        """What is being done, such as "Solving the game"."""
        return self._under_way._label

    @property
    def fraction(self) -> float:
        """How much of a long call is done, from 0 to 1."""
        from rollwise.rendering.progress import fractions

        return fractions.get(self._under_way._thread, 0.0)

    @property
    def value(self) -> T | None:
        """The result; None while it is being worked out, and if it is too large."""
        return self.result() if self.done() and not self.too_large else None

    def result(self) -> T:
        """Waits for the result, or raises what the call raised."""
        self.done(within=None)
        if self._error is not None:
            raise self._error
        return self._result
