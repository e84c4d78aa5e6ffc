"""The solvers: the core's quick methods, and the analyses whose results are Python classes.

This loads with the package, so each analysis imports its classes when it is first asked for.
"""

from __future__ import annotations

from rollwise import _core
from rollwise._core import Game, Keep, Position, Score
from rollwise.results.chances import WinChance
from rollwise.results.columns import beside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import ClassVar, Self, SupportsIndex

    import numpy as np
    from numpy.typing import NDArray

    from rollwise.results.distribution import Distribution
    from rollwise.results.evaluation import Evaluation
    from rollwise.results.played import Policy
    from rollwise.results.review import Reviews
    from rollwise.results.win_review import WinReview


class Solved:
    """Never copied. It travels as its arguments, and is solved once in each process."""

    _ARGUMENTS: ClassVar[tuple[str, ...]]

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, tuple[()]]:
        from functools import partial

        from rollwise.results.solved import solved

        arguments = {name: getattr(self, name) for name in self._ARGUMENTS}
        return partial(solved, type(self), **arguments), ()


class Solver(_core._Solver, Solved):
    """Optimal play for the highest expected total. Making one solves the whole game, exactly.

    With `position`, only what can follow from it is solved, and other positions are refused.
    `threads` defaults to all cores and never changes a result. Rules that would need more than
    `memory_limit` bytes (2 GB by default) are refused. A solver can be shared between threads.

    >>> solver = rw.Solver(rw.YACHT)
    >>> round(solver.expected_score, 4)
    166.9551
    >>> solver.best(rw.Position(rw.YACHT, dice=[1, 1, 6, 6, 6]))
    Keep([6, 6, 6])
    """

    __module__ = "rollwise"
    _ARGUMENTS = ("rules", "position", "memory_limit")
    _from_start: Distribution | None = None
    """Kept, because every review's percentile needs it."""

    def distribution(
        self, position: Position | None = None, *, memory_limit: SupportsIndex | float | None = None
    ) -> Distribution:
        """The exact distribution of the final total, from the start or from a position."""
        from rollwise.results.distribution import Distribution

        start = self.position
        if position is not None and not (isinstance(position, Position) and position == start):
            return Distribution(position, *_core._distribution(self, position, memory_limit))
        if self._from_start is None:
            self._from_start = Distribution(start, *_core._distribution(self, start, memory_limit))
        return self._from_start

    def review(self, game: Game) -> Reviews:
        """A `Review` for each player of a game, finished or not: luck, points lost and mistakes."""
        from rollwise.results.review import Review, Reviews

        return Reviews(Review(self, *seat) for seat in _core._review(self, game))

    def explain(
        self,
        position: Position,
        move: Keep | Score,
        *,
        memory_limit: SupportsIndex | float | None = None,
    ) -> dict[str, float]:
        """Why the best move beats `move`: how much more each box and bonus can expect after it.

        The values add up to the move's loss. Early in a game this takes a few solves' time.

        >>> position = rw.Position(rw.YACHT, dice=[6, 6, 6, 6, 1])
        >>> shares = rw.Solver(rw.YACHT).explain(position, rw.Score("ones"))
        >>> max(shares, key=shares.get)
        'yacht'
        """
        boxes, bonuses = _core._explain(self, position, move, memory_limit)
        return beside(boxes, bonuses) | bonuses

    def win_chances(
        self, game: Game, *, memory_limit: SupportsIndex | float | None = None
    ) -> list[WinChance]:
        """Each player's chance to win or tie from here, if all play for expected score.

        Each is a float that also has `.win` (alone), `.tie`, and `.share`, with ties split.

        >>> first, second = rw.Solver(rw.YACHT).win_chances(rw.Game(rw.YACHT, 2))
        >>> round(first, 3), round(first.share, 3)
        (0.504, 0.5)
        """
        return [WinChance(*chance) for chance in _core._win_chances(self, game, memory_limit)]

    def advise_many(
        self,
        positions: Iterable[Position] | NDArray[np.floating],
        threads: SupportsIndex | None = None,
    ) -> NDArray[np.float64]:
        """The expected points still to come after each action, a row for each position.

        `positions` is a list of `Position`s or an array of observations. The columns are the
        actions of `Encoding`; illegal ones hold -inf.

        >>> position = rw.Position(rw.YACHT, dice=[1, 1, 6, 6, 6])
        >>> bin(rw.Solver(rw.YACHT).advise_many([position])[0].argmax())
        '0b11100'
        """
        return _core._advise_many(self, positions, threads)

    def evaluate(
        self,
        policy: Policy,
        games: SupportsIndex = 1000,
        seed: SupportsIndex | None = None,
        threads: SupportsIndex | None = None,
        *,
        memory_limit: SupportsIndex | float | None = None,
    ) -> Evaluation:
        """Estimates a policy's mean as the optimum minus the exact losses of its moves.

        This is unbiased, and far more precise than averaging the scores of a good policy.
        The result, an `Evaluation`, also says where the points were lost.

        >>> solver = rw.Solver(rw.YACHT)
        >>> evaluation = solver.evaluate(rw.Bot.human(solver, skill=0.8), games=100, seed=1)
        >>> 165 < evaluation.mean < solver.expected_score, evaluation.stderr < 0.1
        (True, True)
        """
        from rollwise.results.evaluation import evaluate

        run = _core._Series(self.rules, policy, games, 0, seed, threads, memory_limit, judge=self)
        return evaluate(run, self.expected_score)


class TargetSolver(_core._TargetSolver, Solved):
    """Optimal play for the best chance of a total of `target` or more. Making one solves the game.

    With `position`, only what can follow from it is solved, which is quick late in a game.
    Chances are right to about 1e-6. Where moves have equal chances, as when the target is certain
    or out of reach, it plays for expected score.

    >>> record = rw.TargetSolver(rw.YACHT, 200)
    >>> round(record.probability, 4)
    0.2181
    >>> record.best(rw.Position(rw.YACHT, dice=[1, 1, 6, 6, 6]))
    Keep([6, 6, 6])
    """

    __module__ = "rollwise"
    _ARGUMENTS = ("rules", "target", "position", "memory_limit")


class WinSolver(_core._WinSolver, Solved):
    """Play for the largest share of the win: 1 for winning alone, and 1/k for a tie of k.

    A table is a `Game`, or a list of `Position`s: the mover's, then the others' in order of play.
    Answers are exact as soon as that is quick, and estimates before. With `exact=True` they are
    exact or raise `LimitError`, and with `exact=False` they are always estimates. Solving starts
    at the first question, and is kept for later ones. `solver` lends a `Solver` that you have.

    >>> rival = rw.WinSolver(rw.YACHT)
    >>> game = rw.Game(rw.YACHT, 2)
    >>> round(rival.value(game), 2), rival.is_exact(game)
    (0.5, False)
    """

    __module__ = "rollwise"
    _ARGUMENTS = ("rules", "exact", "memory_limit")

    def review(self, game: Game) -> WinReview:
        """Each player's chance through a game, and the moves and rolls that turned it."""
        from rollwise.results.win_review import win_review

        return win_review(self, game)
