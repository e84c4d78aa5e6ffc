"""`goal_chance` and its result."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import SupportsFloat, SupportsIndex

from rollwise._hook import Drawn
from rollwise.blackjack._native import BetPlan, Rules
from rollwise.blackjack._simulation import Policy, prepare


class _Usual(int):
    """A default, which gives way to a plan's own stakes."""

    __slots__ = ()


_CHIPS, _MIN_BET, _GOAL = map(_Usual, (100, 10, 200))


@dataclass(frozen=True, repr=False)
class GoalChance(Drawn):
    """What `goal_chance` found."""

    __module__ = "rollwise.blackjack"

    rules: Rules
    summary: str
    """A heading that names the shoe and the dealer's rule."""
    seed: int
    """The seed that repeats this run."""
    chips: float
    """The chips that each game began with."""
    goal: float
    bet: int | None
    """The flat bet or a strategy's unit, or None if a plan was played."""
    games: int
    probability: float
    """The share of the games that reached the goal."""
    mean_rounds: float
    """How many rounds a game lasted, on average."""

    @property
    def stderr(self) -> float:
        """The standard error of `probability`."""
        return math.sqrt(self.probability * (1 - self.probability) / self.games)

    def __repr__(self) -> str:
        chance = f"{self.probability:.4f} ± {self.stderr:.4f}"
        return f"<GoalChance {chance}, in {self.mean_rounds:.1f} rounds on average>"


def goal_chance(
    rules: Rules,
    policy: Policy | BetPlan | None = None,
    *,
    chips: SupportsFloat = _CHIPS,
    min_bet: SupportsIndex = _MIN_BET,
    goal: SupportsFloat = _GOAL,
    bet: SupportsIndex | BetPlan | None = None,
    games: SupportsIndex = 100_000,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    penetration: SupportsFloat = 0.75,
    shoe: Iterable[SupportsIndex] | None = None,
) -> GoalChance:
    """How likely these chips are to reach the goal, found by playing many games as at a `Table`.

    `bet` is staked on each round (by default the minimum), or is a `Strategy`'s unit. Or it is a
    plan from `best_bets`, whose stakes are then the default. The player bets all whole chips if
    that is less, and doubles, splits or insures only when the chips cover it. `policy` and `shoe`
    are as for `simulate`. A function is offered insurance, and any answer but "insure" declines.

    >>> round(bj.goal_chance(bj.Rules(), chips=100, goal=200, seed=1).probability, 1)
    0.5
    """
    if isinstance(policy, BetPlan):
        if bet is not None:
            raise TypeError("give a plan or a bet, not both")
        policy, bet = None, policy
    if isinstance(bet, BetPlan):
        chips = bet.chips if chips is _CHIPS else chips
        min_bet = bet.min_bet if min_bet is _MIN_BET else min_bet
        goal = bet.goal if goal is _GOAL else goal
    run = prepare(rules, policy, ("games", games), shoe, penetration, seed, threads)
    chips, goal, flat, won, rounds = run.games((chips, min_bet, goal), bet)
    results = run.size, won / run.size, rounds / run.size
    return GoalChance(run.rules, run.summary, run.seed, chips, goal, flat, *results)
