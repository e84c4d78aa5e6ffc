"""One player's record over many games of the same rules."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rollwise._core import Rules
from rollwise.results.review import Decision, Judged, decision
from rollwise.results.solvers import Solver


class Result(NamedTuple):
    """How one game ended for one player. The last three are None if it was not reviewed."""

    game: int
    file: str | None
    players: int
    won: bool
    tied: bool
    is_complete: bool
    """False if someone won outright before the card was full."""
    total: int
    bonus: bool
    luck: float | None = None
    lost: float | None = None
    unseen: float | None = None


@dataclass(frozen=True)
class WeakSpot:
    """A player's mistakes of one kind, such as "stopping too early"."""

    __module__ = "rollwise"

    kind: str
    count: int
    lost: float
    """The expected points that they gave away, per game."""
    worst: Decision


@dataclass(repr=False, eq=False)
class Standing:
    """One player's record under one set of rules. Luck, lost and unseen are points per game.

    Averages are of full cards. A figure is None where there is nothing to take it from.
    """

    __module__ = "rollwise"

    name: str
    rules: Rules
    _results: list[Result] = field(default_factory=list)
    _decisions: int = 0
    _counts: Counter[str] = field(default_factory=Counter)
    _costs: dict[str, float] = field(default_factory=dict)
    _worst: dict[str, Decision] = field(default_factory=dict)

    def _add_review(
        self, solver: Solver, decisions: int, habits: Sequence[tuple[str, int, float, Judged]]
    ) -> None:
        self._decisions += decisions
        for kind, count, lost, worst in habits:
            self._counts[kind] += count
            self._costs[kind] = self._costs.get(kind, 0.0) + lost
            if kind not in self._worst or worst[-1] > self._worst[kind].loss:
                self._worst[kind] = decision(worst, solver)

    def _over_time(self, figure: str) -> list[tuple[int, float]]:
        """The number of each game with a full card, and one of its figures if that is known."""
        full = (result for result in self._results if result.is_complete)
        return [(each.game, value) for each in full if (value := getattr(each, figure)) is not None]

    def _average(self, figure: str) -> float | None:
        values = [value for _, value in self._over_time(figure)]
        return statistics.fmean(values) if values else None

    @property
    def games(self) -> int:
        return len(self._results)

    @property
    def wins(self) -> int:
        """The games won against others, alone or in a tie."""
        return sum(result.won for result in self._results)

    @property
    def ties(self) -> int:
        """How many of the wins were shared."""
        return sum(result.tied for result in self._results)

    @property
    def totals(self) -> list[int]:
        """The total of each full card, in the order of the games."""
        return [result.total for result in self._results if result.is_complete]

    @property
    def mean(self) -> float | None:
        return self._average("total")

    @property
    def best(self) -> int | None:
        return max(self.totals, default=None)

    @property
    def bonus_rate(self) -> float | None:
        """The share of games with the upper bonus."""
        return self._average("bonus") if "upper bonus" in self.rules.bonuses else None

    @property
    def luck(self) -> float | None:
        """What the rolls added to the expected total."""
        return self._average("luck")

    @property
    def lost(self) -> float | None:
        """What the decisions gave away: 0 is perfect play."""
        return self._average("lost")

    @property
    def unseen(self) -> float | None:
        """Luck and decisions together, where the rolls were not entered."""
        return self._average("unseen")

    @property
    def decisions(self) -> int:
        """How many decisions were seen and judged."""
        return self._decisions

    @property
    def accuracy(self) -> float | None:
        """The share of them that lost nothing."""
        return 1 - self._counts.total() / self._decisions if self._decisions else None

    @property
    def weak_spots(self) -> list[WeakSpot]:
        """The kinds of mistake that were made, costliest first."""
        return [
            WeakSpot(kind, self._counts[kind], lost / self.games, self._worst[kind])
            for kind, lost in sorted(self._costs.items(), key=lambda cost: -cost[1])
        ]

    def __repr__(self) -> str:
        mean = "" if self.mean is None else f", mean {self.mean:.1f}"
        record = f"won {self.wins:,} of {self.games:,}{mean}"
        return f"<Standing of {self.name!r} in {self.rules.name}: {record}>"
