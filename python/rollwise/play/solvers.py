"""The solvers behind coaches and bots. Each is made once, in the background, for all tables."""

import threading
import weakref
from collections import deque

import rollwise as rw
from rollwise.play.jobs import Job

# A solve is found for as long as any table holds it, and the latest are held for the next table.
_solves: weakref.WeakValueDictionary[rw.Rules, Job[rw.Solver]] = weakref.WeakValueDictionary()
_latest: deque[Job[rw.Solver]] = deque(maxlen=4)
_lock = threading.Lock()


def whole_game(rules: rw.Rules) -> Job[rw.Solver]:
    """Begins to solve these rules, unless that has been done."""
    with _lock:
        job = _solves.get(rules)
        if job is None:
            job = _solves[rules] = Job("Solving the game", lambda: rw.Solver(rules))
            _latest.append(job)
        return job
