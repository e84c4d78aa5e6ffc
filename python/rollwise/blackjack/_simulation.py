"""`simulate` and its result."""

import functools
import math
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex, TypeAlias

from rollwise._core import _real
from rollwise._errors import InvalidValueError
from rollwise._hook import Drawn, present
from rollwise.blackjack._counting import Strategy
from rollwise.blackjack._native import Chart, Position, Rules, _Run, _Solver
from rollwise.results.shards import cut, run_shards

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rollwise.blackjack._native import _RoundTally

Policy: TypeAlias = Chart | Strategy | _Solver | Callable[[Position], str]

_UNIT = 10_000
"""The core counts winnings as percentages of bets that are in hundredths."""


def prepare(rules: Rules, policy: Policy | None, *others: Any) -> _Run:
    return _Run(rules, policy._native if isinstance(policy, Strategy) else policy, *others)


def _moments(counts: Iterable[tuple[int, int]], unit: int) -> tuple[int, float, float]:
    """The number, mean and sample deviation of amounts that each came up so many times."""
    number = total = squares = 0
    for amount, times in counts:
        number, total, squares = number + times, total + times * amount, squares + times * amount**2
    spread = (number * squares - total**2) / (number * (number - 1)) if number > 1 else math.nan
    return number, total / (number * unit), math.sqrt(spread) / unit


@dataclass(frozen=True, repr=False)
class Simulation(Drawn):
    """What `simulate` found. Amounts are in units, and a flat bet is one unit."""

    __module__ = "rollwise.blackjack"

    rules: Rules
    shoe: tuple[int, ...]
    """Ten counts, ace to ten, of the cards that were dealt from."""
    penetration: float
    seed: int
    """The seed that repeats this run."""
    summary: str
    """A heading that names the shoe and the dealer's rule."""
    strategy: Strategy | None = field(compare=False)
    """The policy, if it was a `Strategy`."""
    _rounds: dict[tuple[int, int], int]
    """By true count, and by the percentage of the bet that was won."""
    _shoes: int
    _shoe_moments: tuple[int, ...]

    def _bet(self, true_count: int) -> float:
        return 1 if self.strategy is None else self.strategy.bet(true_count)

    @functools.cached_property
    def _winnings(self) -> Counter[int]:
        winnings: Counter[int] = Counter()
        for (true_count, percent), rounds in self._rounds.items():
            winnings[percent * round(100 * self._bet(true_count))] += rounds
        return winnings

    @property
    def counts(self) -> dict[float, int]:
        """How many rounds won each amount, from the lowest."""
        return {amount / _UNIT: rounds for amount, rounds in sorted(self._winnings.items())}

    @property
    def rounds(self) -> int:
        """How many rounds were dealt, those sat out included."""
        return self._winnings.total()

    @property
    def rounds_played(self) -> int:
        """How many rounds were bet on."""
        return sum(rounds for (at, _), rounds in self._rounds.items() if self._bet(at))

    @property
    def mean(self) -> float:
        """The mean winnings of a round."""
        return _moments(self._winnings.items(), _UNIT)[1]

    @property
    def std(self) -> float:
        """The standard deviation of a round's winnings, which is NaN for a single round."""
        return _moments(self._winnings.items(), _UNIT)[2]

    @property
    def stderr(self) -> float:
        """The standard error of `mean`. It goes by whole shoes, as their rounds are linked."""
        rounds, shoes = self.rounds, self._shoes
        if shoes < 2:
            return self.std / math.sqrt(rounds)
        total = sum(amount * times for amount, times in self._winnings.items())
        squares, products, lengths = self._shoe_moments
        residuals = squares * rounds**2 - 2 * products * total * rounds + lengths * total**2
        return math.sqrt(residuals * shoes / (shoes - 1)) / (rounds**2 * _UNIT)

    @property
    def mean_bet(self) -> float:
        """The mean opening bet of a round, so that the edge is `mean / mean_bet`."""
        return sum(self._bet(at) * rounds for (at, _), rounds in self._rounds.items()) / self.rounds

    @property
    def n0(self) -> float:
        """The rounds needed to overcome the variance: after so many, the expected winnings equal
        one standard deviation. It is infinite for a game that does not win."""
        return (self.std / self.mean) ** 2 if self.mean > 0 else math.inf

    def risk_of_ruin(self, units: SupportsFloat, rounds: SupportsFloat = math.inf) -> float:
        """The chance of losing a bankroll of `units`, ever or within `rounds`.

        The winnings are taken as a Brownian motion with this `mean` and `std`.
        """
        units, rounds = _real("units", units), _real("rounds", rounds)
        if not (0 <= units < math.inf and rounds >= 1):
            raise InvalidValueError(
                f"a risk needs a bankroll of 0 units or more and at least one round, "
                f"not {units:g} and {rounds:g}"
            )
        mean, std = self.mean, self.std
        if not std > 0:
            raise InvalidValueError("these rounds are too few to tell a risk: simulate more")
        exponent = -2 * mean * units / std**2
        if rounds == math.inf:
            return math.exp(min(exponent, 0.0))
        spread = std * math.sqrt(2 * rounds)
        ends_below = math.erfc((units + mean * rounds) / spread) / 2
        mirrored = math.erfc((units - mean * rounds) / spread) / 2
        recovers = math.exp(exponent + math.log(mirrored)) if mirrored else 0.0
        return min(ends_below + recovers, 1.0)

    def table(self) -> dict[str, list[float]]:
        """Columns for a data frame, with a row for each true count at which a round began.

        They are "true_count", "rounds", "frequency", "edge" (for each unit bet), its "stderr", and
        the "bet".
        """
        by_count: dict[int, list[tuple[int, int]]] = {}
        for (true_count, percent), rounds in sorted(self._rounds.items()):
            by_count.setdefault(true_count, []).append((percent, rounds))
        rows, dealt = [_moments(counts, 100) for counts in by_count.values()], self.rounds
        return {
            "true_count": list(by_count),
            "rounds": [rounds for rounds, _, _ in rows],
            "frequency": [rounds / dealt for rounds, _, _ in rows],
            "edge": [mean for _, mean, _ in rows],
            "stderr": [std / math.sqrt(rounds) for rounds, _, std in rows],
            "bet": list(map(self._bet, by_count)),
        }

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draws the edge and the frequency of each true count, on new matplotlib axes or `ax`."""
        return present("plots:true_counts", self, ax)

    def __repr__(self) -> str:
        error = "" if math.isnan(self.stderr) else f" ± {self.stderr:.5f}"
        rounds = f"{self.rounds} round{'' if self.rounds == 1 else 's'}"
        return f"<Simulation of {rounds}, seed {self.seed}: mean {self.mean:+z.5f}{error}>"


def simulate(
    rules: Rules,
    policy: Policy | None = None,
    *,
    rounds: SupportsIndex = 1_000_000,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    penetration: SupportsFloat | None = None,
    shoe: Iterable[SupportsIndex] | None = None,
    insurance: bool = False,
    executor: Executor | None = None,
) -> Simulation:
    """Plays many rounds, with chips to spare.

    `policy` is a `Strategy`, a `Chart`, a `Solver` (by default, the one for this game), or a
    function from a `Position` to a move, which is offered `insurance` only if you say so. The
    `shoe` is the custom one that the policy was made for, or else the decks of the rules.
    `penetration` is the share of it in front of the cut card: by default 0.75 for a strategy that
    counts, and else 0, a fresh shoe for each round. A seed gives the same result on any number of
    `threads`, and on any `concurrent.futures.Executor`.

    >>> result = bj.simulate(bj.Rules(), rounds=1_000_000, seed=1)
    >>> abs(result.mean - bj.Solver(bj.Rules()).expected_value) < 3 * result.stderr
    True
    """
    strategy = policy if isinstance(policy, Strategy) else None
    if penetration is None:
        penetration = 0.75 if strategy and strategy.count else 0.0
    run = prepare(rules, policy, ("rounds", rounds), shoe, penetration, seed, threads)
    if executor is None:
        tallies: Iterable[_RoundTally] = [run.rounds(0, insurance)]
    else:
        sizes = (1, 16) if callable(policy) else (32, 1024)
        parts = cut(range(math.ceil(run.size / run.PART)), *sizes)
        numbers = [range(run.size)[part.start * run.PART : part.stop * run.PART] for part in parts]
        dealing = (run.shoe, run.penetration, run.seed, threads or 1)
        shards = [(rules, policy, shard, insurance, *dealing) for shard in numbers]
        tallies = run_shards(executor, _play, shards, "Simulating")
    counts: Counter[tuple[int, int]] = Counter()
    shoes, moments = 0, [0, 0, 0]
    for more_counts, more_shoes, more_moments in tallies:
        counts.update(more_counts)
        shoes += more_shoes
        moments = [one + other for one, other in zip(moments, more_moments, strict=True)]
    setting = (run.rules, run.shoe, run.penetration, run.seed, run.summary)
    return Simulation(*setting, strategy, dict(counts), shoes, tuple(moments))


def _play(
    rules: Rules, policy: Policy | None, numbers: range, insurance: bool, *dealing: object
) -> "_RoundTally":
    run = prepare(rules, policy, ("rounds", len(numbers)), *dealing)
    return run.rounds(numbers.start, insurance)
