"""A session of practice: puzzles one after another, a mark for each answer, and the score."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import rollwise as rw
from rollwise.play.jobs import Job


@dataclass(frozen=True)
class Mark:
    """An answer beside the right one."""

    answer: Any
    best: Any
    is_right: bool
    loss: float
    """What the answer costs: expected points at dice, and a share of the bet at Blackjack."""
    why: Job[str | None]
    """The reason, in a sentence, unless that would take minutes to find."""


class Puzzle(Protocol):
    def mark(self, answer: Any) -> Mark:
        """Raises an `rw.Error` for what is no answer to this puzzle."""


P = TypeVar("P", bound=Puzzle)


class Practice(Generic[P]):
    """Poses `puzzles`, each found in the background. `after` is the solve that they wait for."""

    def __init__(self, puzzles: Iterator[P], after: Job[Any] | None = None) -> None:
        self._puzzles, self._after = puzzles, after
        self.marks: list[Mark] = []
        self.mark: Mark | None = None
        """That of the puzzle at hand, once it has been answered."""
        self.posed = self._find()
        """The puzzle at hand. The job's result is None when there are no more."""

    def _find(self) -> Job[P | None]:
        return Job("Finding a puzzle", lambda: next(self._puzzles, None), self._after)

    def answer(self, answer: object) -> Mark:
        puzzle = self.posed.value
        if puzzle is None or self.mark is not None:
            raise rw.IllegalMoveError("no puzzle is waiting for an answer")
        self.mark = puzzle.mark(answer)
        self.marks.append(self.mark)
        return self.mark

    def next(self) -> None:
        """Goes on to another puzzle. One that is skipped does not count."""
        if self.posed.value is not None:
            self.mark, self.posed = None, self._find()

    @property
    def right(self) -> int:
        return sum(mark.is_right for mark in self.marks)

    @property
    def streak(self) -> int:
        """How many answers in a row have just been right."""
        return len([*itertools.takewhile(lambda mark: mark.is_right, reversed(self.marks))])

    @property
    def lost(self) -> float:
        return math.fsum(mark.loss for mark in self.marks)
