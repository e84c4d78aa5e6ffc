"""The solver: the core's methods, and those whose results are Python classes."""

from __future__ import annotations

from rollwise.blackjack._native import _Solver
from rollwise.results.solvers import Solved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from rollwise.blackjack._counting import Indices
    from rollwise.blackjack._native import _CountLike


class Solver(_Solver, Solved):
    """The exact value of the game and of every move. Making one solves the whole game.

    `shoe` is ten counts, ace to ten, and defaults to the full decks of the rules. `threads`
    defaults to all cores and never changes a result. A solver can be shared between threads.

    >>> coach = bj.Solver(bj.Rules())
    >>> round(coach.expected_value, 6)
    -0.004029
    >>> coach.best(["A", "7"], dealer="4")
    'double'
    """

    __module__ = "rollwise.blackjack"
    _ARGUMENTS = ("rules", "shoe")

    def indices(
        self,
        count: _CountLike,
        *,
        penetration: float = 0.75,
        bets: Mapping[int, float] | None = None,
    ) -> Indices:
        """The true counts at which the chart's moves change, the most valuable first.

        `penetration` and `bets`, as for a `Strategy`, decide only what each is worth. By default
        the bets rise from 1 unit to 12.

        >>> indices = bj.Solver(bj.Rules()).indices(bj.HI_LO)
        >>> indices.insurance, indices["hard 16", "10"].index
        (3, 0)
        """
        from rollwise.blackjack._counting import INSURANCE, Index, Indices

        plays, insurance = self._indices(count, penetration, bets)
        found = [Index(*index, gain=gain) for index, gain in plays]
        if insurance is not None:
            found.append(Index(INSURANCE, "A", insurance[0], gain=insurance[1]))
        return Indices(sorted(found, key=lambda index: index.gain or 0.0, reverse=True))
