"""Game reviews: the core's verdict on each step, sorted by player and put into words."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from rollwise._core import Dice, Keep, Position, Score, Step, _kind_of_mistake
from rollwise._hook import Drawn, present

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rollwise.results.solvers import Solver

Judged: TypeAlias = tuple[Position, Keep | Score, Keep | Score, float]
"""A position, the move made, the best move and the loss."""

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

    @property
    def kind(self) -> str | None:
        """The kind of mistake, such as "stopping too early"; None if nothing was lost."""
        return _kind_of_mistake(self.position, self.move, self.best) if self.loss else None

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


def decision(judged: Judged, solver: Solver) -> Decision:
    card = judged[0].card
    return Decision(len(card) - len(card.open) + 1, *judged, solver)


class _Verdict(NamedTuple):
    step: Step
    judged: Judged | None
    luck: float
    unseen: float | None
    after: float
    """The expected total."""

    @property
    def loss(self) -> float:
        return self.judged[3] if self.judged else 0.0

    @property
    def best(self) -> str:
        """In words. Before a turn there is only one move."""
        if self.judged:
            return str(self.judged[2])
        return str(self.step.move) if self.unseen is None else ""


class Roll(NamedTuple):
    """One roll of the dice, and how far it moved the expected total."""

    round: int
    kept: tuple[int, ...]
    dice: Dice
    luck: float


class Review(Drawn):
    """One player's game, with luck told from skill. From `solver.review(game)`.

    `value` is always `expected_score + luck - lost + unseen`, and is the total once the card is
    full. `unseen` is 0 if every roll was entered.

    >>> game = rw.Game(rw.YACHT)
    >>> _ = game.roll(dice=[6, 6, 6, 6, 1]); _ = game.score("ones")
    >>> review = rw.Solver(rw.YACHT).review(game)[0]
    >>> review.mistakes[0]
    <Decision in round 1: score ones; best: keep 6-6-6-6; loss ...>
    """

    __module__ = "rollwise"

    def __init__(
        self, solver: Solver, name: str, position: Position, verdicts: list[tuple[Any, ...]]
    ) -> None:
        self._solver = solver
        self._rows = verdicts
        steps, judged, luck, unseen, _ = zip(*verdicts, strict=True) if verdicts else [()] * 5
        self.name = name
        self.position = position
        """Where the player stood when the review was made."""
        self.expected_score = solver.value(steps[0].position if steps else position)
        """The expected total before the player's first roll, from the card that they began with."""
        self.lost = math.fsum(each[3] for each in judged if each)
        """The expected points given away by all decisions."""
        self.luck = math.fsum(luck)
        """The expected points that all rolls added, or took away."""
        self.unseen = math.fsum(filter(None, unseen))
        """Luck less losses where they cannot be told apart, as the rolls were not entered."""

    @cached_property
    def _verdicts(self) -> list[_Verdict]:
        return list(map(_Verdict._make, self._rows))

    @property
    def unseen_turns(self) -> int:
        """How many turns were not seen from their first roll to their box."""
        hidden = (verdict.step for verdict in self._verdicts if verdict.unseen is not None)
        return len({step.round for step in hidden if step.kind != "correction"})

    @property
    def total(self) -> int:
        """The points on the card."""
        return self.position.card.total

    @property
    def timeline(self) -> list[float]:
        """The expected final total at the start, and after each of the player's steps."""
        return [self.expected_score, *(verdict.after for verdict in self._verdicts)]

    @property
    def value(self) -> float:
        """The expected final total now."""
        return self.timeline[-1]

    @cached_property
    def decisions(self) -> list[Decision]:
        """Each keep and each choice of a box that was seen, in the order played."""
        return [decision(each.judged, self._solver) for each in self._verdicts if each.judged]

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
            for step, _, luck, _, _ in self._verdicts
            if isinstance(step.move, Keep) and step.dice
        ]

    @property
    def percentile(self) -> float | None:
        """The percentage of optimally played games that end on this total or less.

        None until the card is full, or if the solver began mid-game. It needs the solver's
        `distribution()`, and raises `LimitError` where that is too large.
        """
        if not self.position.is_over or self._solver.position != Position(self.position.rules):
            return None
        return 100 * self._solver.distribution().at_most(self.total)

    def table(self) -> dict[str, list[object]]:
        """Columns for a data frame, as in `pandas.DataFrame(review.table())`: a row per step."""
        verdicts, steps = self._verdicts, [verdict.step for verdict in self._verdicts]
        return {
            "player": [self.name] * len(steps),
            "round": [step.round for step in steps],
            "dice": [_dashed(step.position.dice) for step in steps],
            "rolls_left": [step.position.rolls_left for step in steps],
            "move": [str(step.move or step.kind) for step in steps],
            "best": [verdict.best for verdict in verdicts],
            "loss": [verdict.loss for verdict in verdicts],
            "rolled": [_dashed(step.dice if step.points is None else None) for step in steps],
            "luck": [verdict.luck for verdict in verdicts],
            "unseen": [verdict.unseen or 0.0 for verdict in verdicts],
            "expected_score": [verdict.after for verdict in verdicts],
        }

    def chart(self) -> list[tuple[float, float]]:
        """`timeline` as points: the rounds played so far, and the expected final total."""
        steps = [verdict.step for verdict in self._verdicts]
        card = (steps[0].position if steps else self.position).card
        played = len(card) - len(card.open)
        rounds = [float(played)]
        for step in steps:
            if step.kind == "correction":
                rounds.append(rounds[-1])
            elif step.points is None:
                rounds.append(
                    rounds[-1] + (played + 1 - rounds[-1]) / (step.position.rolls_left + 1)
                )
            else:
                rounds.append(played := played + 1)
        return list(zip(rounds, self.timeline, strict=True))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws the expected total through the game and returns the matplotlib axes."""
        return present("plots:timeline", self, ax)

    def __repr__(self) -> str:
        unseen = f", {self.unseen:+.1f} unseen" if self.unseen else ""
        return (
            f"<Review of {self.name!r}: {self.value:.1f} = {self.expected_score:.1f} expected, "
            f"{self.luck:+.1f} luck, {self.lost:.1f} lost{unseen}>"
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
