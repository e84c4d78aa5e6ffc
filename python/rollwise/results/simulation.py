"""`simulate` and its results."""

import functools
import math
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from rollwise._core import Game, Rules, _Series
from rollwise._errors import InvalidValueError
from rollwise._hook import present
from rollwise.results.columns import beside
from rollwise.results.distribution import quantile
from rollwise.results.played import Played, Policy, fill_in_shards

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BLOCK = 1 << 16


def _blocks(values: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """Pieces of an array, so that NumPy's temporary copies stay small."""
    return (values[first : first + _BLOCK] for first in range(0, len(values), _BLOCK))


def spread(values: NDArray[Any]) -> float:
    """The sample standard deviation, which is NaN for a single value."""
    if len(values) < 2:
        return math.nan
    mean = values.mean()
    squares = sum(np.square(block - mean).sum() for block in _blocks(values))
    return math.sqrt(squares / (len(values) - 1))


@dataclass(frozen=True)
class Comparison:
    """How one simulation did against another, game by game on the same dice."""

    __module__ = "rollwise"

    mean: float
    """The mean difference in score."""
    stderr: float
    wins: float
    """The share of games with a higher score."""
    ties: float


class Simulation(Played):
    """The games of one call of `simulate`. Its arrays have an entry for each game.

    >>> result = rw.simulate(rw.YACHT, rw.Bot.greedy(), games=1000, seed=1)
    >>> result.scores.shape, result.boxes["yacht"].max()
    ((1000,), np.int16(50))
    """

    __module__ = "rollwise"

    def __init__(self, run: _Series, scores: NDArray[np.int32], cards: NDArray[np.int16]) -> None:
        super().__init__(run, run.first, scores)
        self.policy = run.policy
        self._cards = cards
        cards.flags.writeable = False

    @functools.cached_property
    def mean(self) -> float:
        return float(self.scores.mean())

    @functools.cached_property
    def std(self) -> float:
        """The standard deviation of one game's score."""
        return spread(self.scores)

    @property
    def stderr(self) -> float:
        """The standard error of `mean`."""
        return self.std / math.sqrt(self.games)

    @functools.cached_property
    def _counts(self) -> NDArray[np.int64]:
        counts = np.zeros(self.scores.max() + 1, np.int64)
        for block in _blocks(self.scores):
            counts += np.bincount(block, minlength=len(counts))
        return counts

    @property
    def pmf(self) -> NDArray[np.float64]:
        """The share of games with each total, from 0 up."""
        return self._counts / self.games

    def quantile(self, q: SupportsFloat) -> int:
        """The lowest score that the share `q` of the games did not exceed."""
        return quantile(self.pmf.cumsum().tolist(), q)

    @property
    def boxes(self) -> dict[str, NDArray[np.int16]]:
        """The points in each box, in card order."""
        return {name: self._cards[:, place] for place, name in enumerate(self.rules.categories)}

    @property
    def upper_bonus(self) -> NDArray[np.int16]:
        return self._cards[:, -1]

    @property
    def extra_bonus(self) -> NDArray[np.int32]:
        rest: NDArray[np.int32] = self._cards.sum(axis=1, dtype=np.int32)
        return self.scores - rest

    @property
    def bonuses(self) -> dict[str, NDArray[Any]]:
        """The points from each of the rules' bonuses, by name."""
        return {name: getattr(self, name.replace(" ", "_")) for name in self.rules.bonuses}

    def table(self) -> dict[str, NDArray[Any]]:
        """Columns for a data frame, as in `pandas.DataFrame(result.table())`: a row per game.

        They are "game", each box, the bonuses that the rules have, and "total". A box that is
        called like one of the others gets " (box)" after its name.
        """
        sums = {**self.bonuses, "total": self.scores}
        boxes = {name: points.astype(np.int32) for name, points in self.boxes.items()}
        return {"game": self._numbers(), **beside(boxes, {"game", *sums}), **sums}

    def plot(self, ax: "Axes | None" = None, *, label: str | None = None) -> "Axes":
        """Draws the share of games with each total, on new matplotlib axes or on `ax`."""
        return present("plots:distribution", self, ax, label)

    def game(self, index: SupportsIndex) -> Game:
        """The game behind `scores[index]`, played again so that it has its whole history.

        >>> result = rw.simulate(rw.YACHT, rw.Bot.random(), games=1000, seed=1)
        >>> result.game(result.scores.argmax()).cards[0].total == int(result.scores.max())
        True
        """
        row = self._row(index)
        number = self.first + row
        game = _Series(self.rules, self.policy, 1, number, self.seed).replay()
        card = game.cards[0]
        if [*card.values(), card.total] != [*self._cards[row, :-1], self.scores[row]]:
            raise InvalidValueError(
                f"game {number} cannot be replayed: the policy chose differently this time"
            )
        return game

    def compare(self, other: "Simulation") -> Comparison:
        """These scores minus those of another simulation of the same games.

        >>> best, greedy = (
        ...     rw.simulate(rw.YACHT, policy, games=1000, seed=1)
        ...     for policy in (rw.Solver(rw.YACHT), rw.Bot.greedy())
        ... )
        >>> best.compare(greedy).wins > 0.5
        True
        """
        if not isinstance(other, Simulation):
            raise TypeError(f"other must be a Simulation, not {type(other).__name__}")
        if (self.seed, self.first, self.games) != (other.seed, other.first, other.games):
            raise InvalidValueError(
                "these simulations had different dice: give both the same seed and games"
            )
        lead = self.scores - other.scores
        return Comparison(
            mean=float(lead.mean()),
            stderr=spread(lead) / math.sqrt(self.games),
            wins=float((lead > 0).mean()),
            ties=float((lead == 0).mean()),
        )

    def __repr__(self) -> str:
        return (
            f"<Simulation of {self.games:,} games of {self.rules.name}, seed {self.seed}: "
            f"mean {self.mean:.2f} ± {self.stderr:.2f}>"
        )


def simulate(
    rules: Rules | str,
    policy: Policy,
    games: SupportsIndex = 10_000,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    executor: Executor | None = None,
    *,
    first: SupportsIndex = 0,
    memory_limit: SupportsIndex | float | None = None,
) -> Simulation:
    """Plays solitaire games with a policy, and returns a `Simulation`.

    A policy is a `Solver`, a `TargetSolver`, a `WinSolver`, a `Bot`, a `BatchPolicy`, a
    `TablePolicy`, or a function from a `Position` to a move.

    The games are numbers `first`, `first + 1`, ... of the seed, and their
    dice depend on nothing else. `executor`, any `concurrent.futures.Executor`, plays them in
    shards, by default on one thread each. Results over `memory_limit` bytes (2 GB) are refused.

    >>> result = rw.simulate(rw.YACHT, rw.Solver(rw.YACHT), games=10_000, seed=1)
    >>> 165 < result.mean < 169, result.game(0).cards[0].total == int(result.scores[0])
    (True, True)
    """
    run = _Series(rules, policy, games, first, seed, threads, memory_limit)
    if executor is None:
        return Simulation(run, *run.play()[:2])
    arrays = np.empty(run.games, np.int32), np.empty((run.width, run.games), np.int16).T
    play = functools.partial(_play, run.rules, policy, run.first, run.seed, threads or 1)
    fill_in_shards(arrays, executor, [policy], play, "Simulating")
    return Simulation(run, *arrays)


def _play(
    rules: Rules,
    policy: Policy,
    first: int,
    seed: int,
    threads: SupportsIndex,
    row: int,
    games: int,
) -> tuple[NDArray[np.int32], NDArray[np.int16]]:
    return _Series(rules, policy, games, first + row, seed, threads).play()[:2]
