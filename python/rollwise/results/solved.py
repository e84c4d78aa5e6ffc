"""Solvers that a process makes once: those that arrive by pickle, and the environments' own."""

import functools
import os
import threading
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

_Solver = TypeVar("_Solver")

# By process, since a fork may copy a lock that is held.
_locks: dict[int, threading.Lock] = {}


@functools.lru_cache(maxsize=4)
def _solve(kind: Callable[..., object], **arguments: Hashable) -> object:
    return kind(**arguments)


def solved(kind: Callable[..., _Solver], **arguments: Hashable) -> _Solver:
    """`kind(**arguments)`, shared by all the threads and tasks that ask for it."""
    with _locks.setdefault(os.getpid(), threading.Lock()):
        return cast(_Solver, _solve(kind, **arguments))
