"""The solvers behind coaches and bots. Each is made once, in the background, for all tables."""

import threading
import weakref
from collections import deque

import rollwise as rw
from rollwise.play.jobs import Job

_MEMORY = 2_000_000_000
"""What the solves of one table may take together, where each player needs their own."""

# A solve is found for as long as any table holds it, and the latest are held for the next table.
_solves: weakref.WeakValueDictionary[object, Job[rw.Solver]] = weakref.WeakValueDictionary()
_latest: deque[Job[rw.Solver]] = deque(maxlen=4)
_lock = threading.Lock()


def whole_game(rules: rw.Rules) -> Job[rw.Solver]:
    """Begins to solve these rules, unless that has been done."""
    with _lock:
        if (job := _solves.get(rules)) is None:
            job = _solves[rules] = Job("Solving the game", lambda: rw.Solver(rules))
            _latest.append(job)
        return job


def rest_of_game(card: rw.Card, players: int) -> Job[rw.Solver]:
    """The same for what can follow from one player's card."""

    def solve() -> rw.Solver:
        start = rw.Position(card.rules, card)
        return rw.Solver(card.rules, position=start, memory_limit=_MEMORY // players)

    with _lock:
        if (job := _solves.get((card, players))) is None:
            job = _solves[card, players] = Job("Solving the rest of the game", solve)
        return job
