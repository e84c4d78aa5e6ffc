"""The coach of a dice game. It answers at once, with None for what it is still working out."""

from dataclasses import dataclass
from typing import Any, TypeVar

import rollwise as rw
from rollwise.play import solvers
from rollwise.play.jobs import Job

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    """A legal move, and what it is worth."""

    move: rw.Keep | rw.Score
    expected_score: float
    loss: float
    """The expected points that it gives away."""
    chance: float | None = None
    """The share of the win that it leads to, in a game of several players."""


@dataclass(frozen=True)
class Hint:
    """What the coach says to the player whose turn it is."""

    expected_score: float
    options: list[Option]
    """Best for points first. There are none before the turn's first roll."""
    chance: float | None = None
    disagreement: str | None = None
    """A sentence, if the best move for points is not the best for winning."""

    @property
    def best(self) -> Option:
        """The move to make: for the win, where chances are known."""
        return max(self.options, key=lambda option: option.chance or 0)

    def shortlist(self, count: int) -> list[Option]:
        """The first options, which always include `best`."""
        first = self.options[:count]
        return first if not first or self.best in first else [*first[:-1], self.best]


@dataclass(frozen=True)
class Verdict:
    """How good a choice was, and whose."""

    player: int
    name: str
    move: rw.Keep | rw.Score
    best: rw.Keep | rw.Score
    loss: float


class Coach:
    """Holds the solvers of one table, so that none is dropped and made again in mid-game."""

    def __init__(self, rules: rw.Rules, players: int) -> None:
        self._rules, self._players = rules, players
        self._whole: Job[rw.Solver] | None = None
        self._parts: list[tuple[rw.Card, Job[rw.Solver]]] = []
        self._missed: tuple[rw.Position, Job[Any]] | None = None

    def whole_game(self) -> Job[rw.Solver]:
        self._whole = self._whole or solvers.whole_game(self._rules)
        return self._whole

    def solver(self, position: rw.Position) -> Job[rw.Solver]:
        """The solve that covers this position. Asking begins it.

        Where the whole game is too large, each turn tries what is left of the player's card.
        """
        if not self.whole_game().too_large:
            return self.whole_game()
        if (job := self._part(position.card)) is None:
            job = solvers.rest_of_game(position.card, self._players)
            fitting = [part for part in self._parts if not part[1].too_large]
            self._parts = [*fitting[-self._players :], (position.card, job)]
        return job

    def _part(self, card: rw.Card) -> Job[rw.Solver] | None:
        for start, job in self._parts:
            if start == card or (not job.too_large and _can_follow(card, start, job.value)):
                return job
        return None

    def lacks_solver(self, card: rw.Card) -> bool:
        """Whether all that has been tried for this card was too large."""
        return self.whole_game().too_large and (self._part(card) or self.whole_game()).too_large

    def ready(self, job: Job[T], position: rw.Position) -> T | None:
        """The job's result, if it has one by now. If not, it is what `position` waits for."""
        value = job.value if (done := job.done()) else None
        self._missed = None if done else (position, job)
        return value

    def waiting(self, position: rw.Position) -> Job[Any] | None:
        """The work that the last answer lacked, even if it has just ended: ask once more."""
        if self._missed and self._missed[0] == position:
            return self._missed[1]
        return self._whole if self._whole and not self._whole.done() else None

    def hint(self, game: rw.Game) -> Hint | None:
        position = game.position
        if (solver := self.ready(self.solver(position), position)) is None:
            return None
        advice = solver.advise(position) if position.dice else ()
        options = [Option(each.move, each.expected_score, each.loss) for each in advice]
        return Hint(solver.value(position), options)

    def verdict(self, step: rw.Step, name: str) -> Verdict | None:
        if (solver := self.solver(step.position).value) is None:
            return None
        advice = solver.advise(step.position)
        played = next(choice for choice in advice if choice.move == step.move)
        return Verdict(step.player, name, played.move, advice[0].move, played.loss)


def _can_follow(card: rw.Card, start: rw.Card, solver: rw.Solver | None) -> bool:
    """Whether a solve from `start` covers the card; until it is done, whether it looks so."""
    if solver is None:
        return all(points in (None, card[box]) for box, points in start.items())
    try:
        solver.value(rw.Position(card.rules, card))
    except rw.InvalidValueError:
        return False
    return True
