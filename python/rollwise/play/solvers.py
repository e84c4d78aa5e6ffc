"""The solvers behind coaches and bots. Each is made once, in the background, for all tables."""

import threading
import weakref
from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import rollwise as rw
from rollwise.play.jobs import Job

T = TypeVar("T")

_MEMORY = 2_000_000_000
"""What the solves of one table may take together, where each player needs their own."""

_ENDGAME_MEMORY = 200_000_000

# A job is found for as long as any table holds it, and the latest are held for the next table.
_jobs: weakref.WeakValueDictionary[Hashable, Job[Any]] = weakref.WeakValueDictionary()
_latest: deque[Job[Any]] = deque(maxlen=4)
_lock = threading.Lock()


def _once(key: Hashable, begin: Callable[[], Job[T]], *, held: bool = False) -> Job[T]:
    with _lock:
        if (job := _jobs.get(key)) is None:
            job = _jobs[key] = begin()
            _latest.extend([job] * held)
        return job


def whole_game(rules: rw.Rules) -> Job[rw.Solver]:
    """Begins to solve these rules, unless that has been done."""
    return _once(rules, lambda: Job("Solving the game", lambda: rw.Solver(rules)), held=True)


def rest_of_game(card: rw.Card, players: int) -> Job[rw.Solver]:
    """The same for what can follow from one player's card."""

    def solve() -> rw.Solver:
        start = rw.Position(card.rules, card)
        return rw.Solver(card.rules, position=start, memory_limit=_MEMORY // players)

    return _once((card, players), lambda: Job("Solving the rest of the game", solve))


def rival(rules: rw.Rules) -> Job[rw.WinSolver]:
    """The same for winning. Of a game too large to solve, it takes on only the last rounds."""
    solving = whole_game(rules)

    def make() -> rw.WinSolver:
        if solving.done(within=None) and solving.too_large:
            return rw.WinSolver(rules, memory_limit=_ENDGAME_MEMORY)
        return rw.WinSolver(rules, solver=solving.result())

    return _once(("rival", rules), lambda: Job("Solving the game", make, after=solving))
