"""The exact distribution of a final total."""

from __future__ import annotations

import bisect
import itertools
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import TYPE_CHECKING, SupportsFloat

from rollwise import _core
from rollwise._errors import InvalidValueError
from rollwise._hook import Drawn, present
from rollwise.results.columns import beside

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes
    from numpy.typing import NDArray


def quantile(at_most: Sequence[float], q: SupportsFloat) -> int:
    """The lowest total with a share of at least `q` in `at_most`, which ends at the highest."""
    if not 0 <= (level := _core._real("q", q)) <= 1:
        raise InvalidValueError(f"q must be from 0 to 1, not {q}")
    # Rounding must not push an exact half, say, to the next total.
    wanted = max(level * (1 - 1e-12), math.ulp(0)) if level < 1 else math.inf
    return bisect.bisect_left(at_most, wanted, hi=len(at_most) - 1)


@dataclass(frozen=True, eq=False, repr=False)
class Distribution(Drawn):
    """The exact distribution of the final total under optimal play, from `solver.distribution()`.

    >>> totals = rw.Solver(rw.YACHT).distribution()
    >>> round(totals.mean, 4), totals.quantile(0.5), round(totals.at_least(200), 4)
    (166.9551, 167, 0.1...)
    """

    __module__ = "rollwise"

    position: _core.Position
    """The position that play starts from."""
    _pmf: list[float]
    _means: tuple[dict[str, float], dict[str, float]]
    _zero_chances: dict[str, float]
    _bonus_chances: dict[str, float]

    @property
    def rules(self) -> _core.Rules:
        return self.position.rules

    @property
    def pmf(self) -> NDArray[np.float64]:
        """A new array in which `pmf[total]` is the chance of exactly that total."""
        import numpy as np

        return np.array(self._pmf)

    def _average(self, of: Callable[[int], float]) -> float:
        # Not `sum`, whose last digit depends on the version of Python.
        return reduce(operator.add, (chance * of(total) for total, chance in enumerate(self._pmf)))

    @cached_property
    def mean(self) -> float:
        return self._average(float)

    @cached_property
    def std(self) -> float:
        """The standard deviation."""
        return math.sqrt(self._average(lambda total: (total - self.mean) * (total - self.mean)))

    @cached_property
    def _at_most(self) -> list[float]:
        return [min(chance, 1.0) for chance in itertools.accumulate(self._pmf[:-1])] + [1.0]

    @cached_property
    def _at_least(self) -> list[float]:
        """Summed from the top, so that a far tail keeps its digits."""
        certain = self.quantile(0) + 1
        tails = [min(chance, 1.0) for chance in itertools.accumulate(self._pmf[certain:][::-1])]
        return [1.0] * certain + tails[::-1]

    def _total(self, n: SupportsFloat) -> float:
        """A `total` argument, drawn in to just outside the possible ones."""
        if math.isnan(total := _core._real("total", n)):
            raise InvalidValueError("total cannot be NaN")
        return -1 if total < 0 else min(total, len(self._pmf))

    def quantile(self, q: SupportsFloat) -> int:
        """The lowest total that is not exceeded with a chance of at least `q`, from 0 to 1."""
        return quantile(self._at_most, q)

    def at_least(self, n: SupportsFloat) -> float:
        """The chance of a total of `n` or more."""
        total = max(math.ceil(self._total(n)), 0)
        return self._at_least[total] if total < len(self._pmf) else 0.0

    def at_most(self, n: SupportsFloat) -> float:
        """The chance of a total of `n` or less."""
        total = min(int(self._total(n)), len(self._pmf) - 1)
        return self._at_most[total] if total >= 0 else 0.0

    @property
    def box_means(self) -> dict[str, float]:
        """The mean of each box and then of each bonus, by name. They add up to `mean`.

        A box that is called like a bonus gets " (box)" after its name.
        """
        boxes, bonuses = self._means
        return beside(boxes, bonuses) | bonuses

    @property
    def zero_chances(self) -> dict[str, float]:
        """The chance that each box ends as 0, by name."""
        return dict(self._zero_chances)

    @property
    def bonus_chances(self) -> dict[str, float]:
        """The chance of earning each of the rules' bonuses at least once, by name."""
        return dict(self._bonus_chances)

    @property
    def upper_bonus_chance(self) -> float:
        return self._bonus_chances.get("upper bonus", 0.0)

    @property
    def extra_bonus_chance(self) -> float:
        """The chance of at least one extra bonus."""
        return self._bonus_chances.get("extra bonus", 0.0)

    def table(self) -> dict[str, list[float]]:
        """Columns for a data frame, as in `pandas.DataFrame(distribution.table())`: each total from
        the lowest possible to the highest, its probability, and the chance of at least that."""
        lowest = self.quantile(0)
        return {
            "total": list(range(lowest, len(self._pmf))),
            "probability": self._pmf[lowest:],
            "at_least": self._at_least[lowest:],
        }

    def plot(self, ax: Axes | None = None, *, label: str | None = None) -> Axes:
        """Draws the distribution on matplotlib axes, new ones by default, and returns them.

        Plot several on the same axes to compare them. Needs the `notebook` extra.
        """
        return present("plots:distribution", self, ax, label)

    def __repr__(self) -> str:
        figures = f"mean {self.mean:.2f}, std {self.std:.2f}, median {self.quantile(0.5)}"
        return f"<Distribution of {self.rules.name}: {figures}>"
