"""`match` and its results."""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from rollwise._core import BatchPolicy, Bot, Game, Rules, TablePolicy, _Match
from rollwise._errors import InvalidValueError
from rollwise._hook import present
from rollwise.results.played import Played, Policy, fill_in_shards

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_POLICIES = 1000


class Match(Played):
    """The games of one call of `match`. Its figures have an entry for each policy, in order.

    >>> result = rw.match(rw.YACHT, [rw.Bot.greedy(), rw.Bot.random()], games=100, seed=1)
    >>> result.names, result.shares, result.scores.shape
    (('greedy', 'random'), array([1., 0.]), (100, 2))
    """

    __module__ = "rollwise"

    def __init__(
        self, played: _Match, first: int, scores: NDArray[np.int32], won: NDArray[np.bool_]
    ) -> None:
        super().__init__(played, first, scores)
        self.policies = tuple(played.policies)
        self.names = tuple(played.names)
        self.won = won
        """Like `scores`: whether the policy won the game, or shared the win."""
        won.flags.writeable = False

    @functools.cached_property
    def _winners(self) -> NDArray[np.int16]:
        return np.sum(self.won, axis=1, dtype=np.int16)

    def _each_share(self) -> Iterable[NDArray[np.float64]]:
        return (won / self._winners for won in self.won.T)

    @property
    def shares(self) -> NDArray[np.float64]:
        """The mean share of the win: 1 for winning alone, and 1/k for a tie of k."""
        return np.array([share.mean() for share in self._each_share()])

    @property
    def stderr(self) -> NDArray[np.float64]:
        """The standard error of each share. Games on the same dice count as one draw."""
        players = len(self.names)
        deals = np.arange(-(self.first % players), self.games, players).clip(0)
        if len(deals) < 2:
            return np.full(players, math.nan)
        sums = (np.add.reduceat(share - share.mean(), deals) for share in self._each_share())
        return np.array([each.std(ddof=1) for each in sums]) * math.sqrt(len(deals)) / self.games

    @property
    def wins(self) -> NDArray[np.float64]:
        """The share of games won alone."""
        return np.asarray((self.won & (self._winners == 1)[:, None]).mean(axis=0))

    @property
    def ties(self) -> NDArray[np.float64]:
        """The share of games in which the win was shared."""
        return np.asarray((self.won & (self._winners > 1)[:, None]).mean(axis=0))

    @property
    def means(self) -> NDArray[np.float64]:
        """The mean final total."""
        return np.asarray(self.scores.mean(axis=0))

    def table(self) -> dict[str, NDArray[Any]]:
        """Columns for a data frame, with a row for each policy in each game.

        They are "game", "policy", "seat" (0 moves first), "total" and "share".
        """
        players = len(self.names)
        shifts = (np.arange(self.games) + self.first % players)[:, None]
        return {
            "game": self._numbers().repeat(players),
            "policy": np.tile(self.names, self.games),
            "seat": ((shifts + np.arange(players)) % players).ravel(),
            "total": self.scores.ravel(),
            "share": (self.won / self._winners[:, None]).ravel(),
        }

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draws each share with its 95% interval, on new matplotlib axes or on `ax`."""
        return present("plots:shares", self, ax)

    def game(self, index: SupportsIndex) -> Game:
        """The game behind `scores[index]`, played again. Its players have the policies' names."""
        number = self.first + self._row(index)
        game = _Match(self.rules, self.policies, self.names, self.seed).replay(number)
        totals = {name: card.total for name, card in zip(game.players, game.cards, strict=True)}
        if [totals[name] for name in self.names] != self.scores[index].tolist():
            raise InvalidValueError(
                f"game {number} cannot be replayed: a policy chose differently this time"
            )
        return game

    def __repr__(self) -> str:
        rows = zip(self.names, self.shares, self.stderr, strict=True)
        shares = [f"{name} {share:.2%}{_error(error)}" for name, share, error in rows]
        games = f"{self.games:,} game{'s' * (self.games != 1)}"
        return f"<Match of {games} of {self.rules.name}, seed {self.seed}: {', '.join(shares)}>"


def _error(stderr: float) -> str:
    return "" if math.isnan(stderr) else f" ± {stderr:.2%}"


def _name(policy: object) -> str:
    if isinstance(policy, Bot):
        return repr(policy).removeprefix("rollwise.Bot.").partition("(")[0]
    if isinstance(policy, BatchPolicy | TablePolicy):
        policy = policy.function
    return str(getattr(policy, "__name__", type(policy).__name__)).strip("<>")[:90]


def _names(policies: list[Policy]) -> list[str]:
    """Each policy's kind or function, with its place in the list where several are alike."""
    names = [_name(policy) for policy in policies]
    counts = Counter(names)
    return [f"{name} {place}" if counts[name] > 1 else name for place, name in enumerate(names, 1)]


def match(
    rules: Rules | str,
    policies: Iterable[Policy] | Mapping[str, Policy],
    games: SupportsIndex = 10_000,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    executor: Executor | None = None,
    *,
    first: SupportsIndex = 0,
    memory_limit: SupportsIndex | float | None = None,
) -> Match:
    """Seats policies against each other, and returns a `Match`. A dict gives them names.

    With n policies, each n games in a row have the same dice, and the policies move one seat on
    from game to game. The other arguments are those of `simulate`.

    >>> result = rw.match(rw.YACHT, [rw.Solver(rw.YACHT), rw.Bot.greedy()], games=1000, seed=1)
    >>> bool(result.shares[0] > 0.5 + 3 * result.stderr[0]), result.game(1).players
    (True, ('greedy', 'Solver'))
    """
    if isinstance(policies, Mapping):
        played = _Match(rules, list(policies.values()), list(policies), seed)
    elif isinstance(policies, Iterable) and not isinstance(policies, str | set | frozenset):
        listed = list(itertools.islice(policies, _MOST_POLICIES + 1))
        played = _Match(rules, listed, _names(listed), seed)
    else:
        raise TypeError(f"policies must be a list or a dict, not {type(policies).__name__}")
    start, count = played.admit(first, games, threads, memory_limit)
    if executor is None:
        return Match(played, start, *played.play(start, count, threads, memory_limit))
    seating = played.rules, played.policies, played.names, played.seed
    shape = count, len(played.names)
    arrays = np.empty(shape, np.int32), np.empty(shape, np.bool_)
    play = functools.partial(_play, seating, start, threads or 1)
    fill_in_shards(arrays, executor, played.policies, play, "Playing the match")
    return Match(played, start, *arrays)


def _play(
    seating: tuple[Any, ...], first: int, threads: SupportsIndex, row: int, games: int
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    return _Match(*seating).play(first + row, games, threads, None)
