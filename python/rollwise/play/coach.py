"""The coach of a dice game. It answers at once, with None for what it is still working out."""

from typing import Any, TypeVar

import rollwise as rw
from rollwise.play import hints, solvers
from rollwise.play.hints import Hint, Race, Verdict
from rollwise.play.jobs import Job

T = TypeVar("T")

_MOMENT = 0.015
"""Most win chances come within these seconds, which spares a table from drawing twice."""


class Coach:
    """Holds the solvers of one table, so that none is dropped and made again in mid-game."""

    def __init__(self, rules: rw.Rules, players: int) -> None:
        self._rules, self._players = rules, players
        self._whole: Job[rw.Solver] | None = None
        self._parts: list[tuple[rw.Card, Job[rw.Solver]]] = []
        self._rival: Job[rw.WinSolver] | None = None
        self._race: tuple[list[rw.Position], Job[Race]] | None = None
        self._advised: dict[rw.Position, rw.Move] = {}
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

    def rival(self) -> Job[rw.WinSolver]:
        self._rival = self._rival or solvers.rival(self._rules)
        return self._rival

    def race(self, game: rw.Game) -> Job[Race]:
        """The chances to win of the player to move. Asking begins to work them out."""
        table = game.table
        if self._race is None or self._race[0] != table:
            making, earlier = self.rival(), self._race and self._race[1]

            def work() -> Race:
                if earlier:
                    earlier.done(within=None)  # It may be solving the same endgame.
                rival = making.result()
                return Race(rival.advise(table), rival.lead(table))

            self._race = table, Job("Working out the chances to win", work, after=making)
            self._race[1].done(within=_MOMENT)
        return self._race[1]

    def hint(self, game: rw.Game) -> Hint | None:
        """The points come first, and the chances to win when they are known."""
        position = game.position
        if (solver := self.ready(self.solver(position), position)) is None:
            return None
        hint = hints.for_points(solver, position)
        is_race = self._players > 1 and not game.is_over
        if is_race and (race := self.ready(self.race(game), position)):
            hint = hint.in_race(race)
        if hint.disagreement:
            self._advised[position] = hint.best.move
        return hint

    def verdict(self, step: rw.Step, name: str) -> Verdict | None:
        if (advised := self._advised.get(step.position)) and advised == step.move:
            return Verdict(step.player, name, advised, advised, 0.0)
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
