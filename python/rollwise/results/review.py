"""Game reviews: the core's verdict on each step, sorted by player and put into words."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rollwise._core import Choice, Dice, Keep, Position, Score, Step
from rollwise._hook import Drawn, present

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rollwise.results.solvers import Solver

# A step, the best choice before it, the loss, the luck and the expected total after it.
Verdict: TypeAlias = tuple[Step, Choice, float, float, float]

_SHARES_NAMED = 3
# A share is named only if it is at least this part of the largest.
_NOTABLE = 0.05


def _dashed(dice: Dice | None) -> str:
    return "-".join(map(str, dice or ()))


@dataclass(frozen=True)
class Decision:
    """One move made with dice showing, beside the best one."""

    __module__ = "rollwise"

    round: int
    position: Position
    move: Keep | Score
    best: Keep | Score
    loss: float
    """The expected points given away; 0 if the move is as good as any."""
    _solver: Solver = field(compare=False)

    def __repr__(self) -> str:
        verdict = f"{self.move}; best: {self.best}; loss {self.loss:.2f}"
        return f"<Decision in round {self.round}: {verdict}>"

    @cached_property
    def shares(self) -> dict[str, float]:
        """What each box and bonus would gain, on average, from the best move. Sums to `loss`.

        Worked out on first use, which takes a few solves' time early in a game.
        """
        return self._solver.explain(self.position, self.move)

    @property
    def explanation(self) -> str:
        """Why the best move is better: the largest of `shares`, in a sentence."""
        if self.loss == 0:
            return "No move is better."
        shares = sorted(self.shares.items(), key=lambda share: -abs(share[1]))
        smallest = max(_NOTABLE * abs(shares[0][1]), 0.005)
        parts = []
        for verb, sign in (("gains", 1), ("gives up", -1)):
            named = [
                f"{abs(points):.2f} in {name}"
                for name, points in shares
                if sign * points >= smallest
            ]
            if named:
                parts.append(f"{verb} {', '.join(named[:_SHARES_NAMED])}")
        return f"On average the best move {' and '.join(parts) or 'gains next to nothing'}."


class Roll(NamedTuple):
    """One roll of the dice, and how far it moved the expected total."""

    round: int
    kept: tuple[int, ...]
    dice: Dice
    luck: float


class Review(Drawn):
    """One player's game, with luck told from skill. From `solver.review(game)`.

    `value` is always `expected_score + luck - lost`, and is the total once the card is full.

    >>> game = rw.Game(rw.YACHT)
    >>> _ = game.roll(dice=[6, 6, 6, 6, 1]); _ = game.score("ones")
    >>> review = rw.Solver(rw.YACHT).review(game)[0]
    >>> review.mistakes[0]
    <Decision in round 1: score ones; best: keep 6-6-6-6; loss ...>
    """

    __module__ = "rollwise"

    def __init__(self, solver: Solver, name: str, position: Position, verdicts: list[Verdict]):
        self._solver = solver
        self._verdicts = verdicts
        self.name = name
        self.position = position
        """Where the player stood when the review was made."""
        self.expected_score = solver.expected_score
        """The expected total of a whole game, before any roll."""
        self.lost = math.fsum(loss for _, _, loss, _, _ in verdicts)
        """The expected points given away by all decisions."""
        self.luck = math.fsum(luck for _, _, _, luck, _ in verdicts)
        """The expected points that all rolls added, or took away."""

    @property
    def total(self) -> int:
        """The points on the card."""
        return self.position.card.total

    @property
    def timeline(self) -> list[float]:
        """The expected final total at the start, and after each of the player's steps."""
        return [self.expected_score, *(after for *_, after in self._verdicts)]

    @property
    def value(self) -> float:
        """The expected final total now."""
        return self.timeline[-1]

    @cached_property
    def decisions(self) -> list[Decision]:
        """Each keep and each choice of a box, in the order played."""
        return [
            Decision(step.round, step.position, step.move, best.move, loss, self._solver)
            for step, best, loss, _, _ in self._verdicts
            if step.position.dice is not None
        ]

    @property
    def mistakes(self) -> list[Decision]:
        """The decisions that lost points, worst first."""
        mistakes = (decision for decision in self.decisions if decision.loss > 0)
        return sorted(mistakes, key=lambda decision: -decision.loss)

    @property
    def rolls(self) -> list[Roll]:
        """Each roll with its luck, in the order played."""
        return [
            Roll(step.round, step.move.faces, step.dice, luck)
            for step, _, _, luck, _ in self._verdicts
            if isinstance(step.move, Keep)
        ]

    @property
    def percentile(self) -> float | None:
        """The percentage of optimally played games that end on this total or less.

        None until the card is full. It needs `solver.distribution()`, which the solver works out
        once, and raises `LimitError` where that is too large.
        """
        if not self.position.is_over:
            return None
        return 100 * self._solver.distribution().at_most(self.total)

    def table(self) -> dict[str, list[object]]:
        """Columns for a data frame, as in `pandas.DataFrame(review.table())`: a row per step."""
        steps = [step for step, *_ in self._verdicts]
        return {
            "player": [self.name] * len(steps),
            "round": [step.round for step in steps],
            "dice": [_dashed(step.position.dice) for step in steps],
            "rolls_left": [step.position.rolls_left for step in steps],
            "move": [str(step.move) for step in steps],
            "best": [str(best.move) for _, best, *_ in self._verdicts],
            "loss": [loss for _, _, loss, _, _ in self._verdicts],
            "rolled": [_dashed(step.dice if step.points is None else None) for step in steps],
            "luck": [luck for *_, luck, _ in self._verdicts],
            "expected_score": [after for *_, after in self._verdicts],
        }

    def chart(self) -> list[tuple[float, float]]:
        """`timeline` as points: the rounds played so far, and the expected final total."""
        rolls = self.position.rules.rolls

        def played(step: Step) -> float:
            if step.points is not None:
                return step.round
            return step.round - step.position.rolls_left / (rolls + 1)

        rounds = [0.0, *(played(step) for step, *_ in self._verdicts)]
        return list(zip(rounds, self.timeline, strict=True))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws the expected total through the game and returns the matplotlib axes."""
        return present("plots:timeline", self, ax)

    def __repr__(self) -> str:
        return (
            f"<Review of {self.name!r}: {self.value:.1f} = {self.expected_score:.1f} expected, "
            f"{self.luck:+.1f} luck, {self.lost:.1f} lost>"
        )


class Reviews(list[Review], Drawn):
    """A `Review` for each player, in the order of play."""

    __module__ = "rollwise"

    def table(self) -> dict[str, list[object]]:
        """Every player's `Review.table`, one after another."""
        columns: dict[str, list[object]] = {}
        for review in self:
            for name, column in review.table().items():
                columns.setdefault(name, []).extend(column)
        return columns
