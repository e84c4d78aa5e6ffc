"""Indices, and the strategies that they are part of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex, overload

from rollwise._errors import InvalidValueError
from rollwise._hook import Drawn
from rollwise.blackjack._native import Chart, Count, _index, _Strategy

if TYPE_CHECKING:
    from rollwise.blackjack._native import _CardLike, _CountLike, _Subject

INSURANCE = "insurance"


def _is_insurance(hand: object) -> bool:
    return isinstance(hand, str) and hand.strip().lower() == INSURANCE


@dataclass(frozen=True, init=False)
class Index:
    """A move that is made from a true count up, or with `below` only under it.

    Without a `move`, it is to split a pair, to stand on a hard 12 or more, and else to double.

    >>> print(bj.Index("16", "K", 0))
    hard 16 against 10: stand from 0
    """

    __module__ = "rollwise.blackjack"

    hand: str
    """A row of the chart, or "insurance"."""
    dealer: str
    index: int
    move: str
    below: bool
    gain: float | None = field(compare=False)
    """The units that it adds to a mean round, if a solver found it."""

    def __init__(
        self,
        hand: str | SupportsIndex,
        dealer: "_CardLike",
        index: SupportsIndex,
        move: str | None = None,
        below: bool = False,
        *,
        gain: float | None = None,
    ) -> None:
        if _is_insurance(hand):
            _, dealer, index, _, below = _index(0, dealer, index, None, below)
            if dealer != "A" or below or move not in (None, "insure"):
                raise InvalidValueError("insurance is taken against an ace, from its index up")
            parts: tuple[object, ...] = (INSURANCE, dealer, index, "insure", below)
        else:
            parts = _index(hand, dealer, index, move, below)
        vars(self).update(zip(self.__dataclass_fields__, (*parts, gain), strict=True))

    def __str__(self) -> str:
        subject = "" if self.hand == INSURANCE else f"{self.hand} against {self.dealer}: "
        count = f"{self.index:+}" if self.index else "0"
        return f"{subject}{self.move} {'below' if self.below else 'from'} {count}"


class Indices(Drawn):
    """A list of `Index`, which can also be read by cell: `indices["hard 16", "10"]`.

    Type them in as a dict from each cell to its true count, or to that and the other arguments of
    `Index`. Where a cell has several, add the move to the key, or get the first.

    >>> book = bj.Indices({("hard 16", "10"): 0, ("hard 15", "9"): (2, "surrender")}, insurance=3)
    >>> len(book), book["hard 15", "9"].move, book[:2].insurance
    (3, 'surrender', 3)
    """

    __module__ = "rollwise.blackjack"

    def __init__(
        self,
        indices: Iterable[Index] | Mapping[Any, Any] = (),
        *,
        insurance: SupportsIndex | None = None,
    ) -> None:
        first = [] if insurance is None else [Index(INSURANCE, "A", insurance)]
        if isinstance(indices, Mapping):
            indices = map(_typed_in, indices.items())
        elif isinstance(indices, str) or not isinstance(indices, Iterable):
            raise TypeError(f"indices must be a dict or a list, not {type(indices).__name__}")
        by_move: dict[tuple[str, str, str], Index] = {}
        for index in (item for items in (first, indices) for item in items):
            if not isinstance(index, Index):
                raise TypeError(f"each index must be an Index, not {type(index).__name__}")
            if (key := (index.hand, index.dealer, index.move)) in by_move:
                raise InvalidValueError(f"two indices are for one move: {by_move[key]}; {index}")
            by_move[key] = index
        self._all = tuple(by_move.values())

    @property
    def insurance(self) -> int | None:
        """The true count from which insurance is taken, or None."""
        return next((index.index for index in self if index.hand == INSURANCE), None)

    def table(self) -> dict[str, list[Any]]:
        """Columns for a data frame, one for each attribute of `Index`."""
        return {name: [vars(index)[name] for index in self] for name in Index.__dataclass_fields__}

    def _find(self, key: object) -> Index | None:
        hand, dealer, move = _cell(key)
        wanted = Index(hand, dealer, 0, move)
        alike = (it for it in self if (it.hand, it.dealer) == (wanted.hand, wanted.dealer))
        return next((index for index in alike if move is None or index.move == wanted.move), None)

    @overload
    def __getitem__(self, key: slice) -> "Indices": ...
    @overload
    def __getitem__(self, key: SupportsIndex | str | tuple[Any, ...]) -> Index: ...
    def __getitem__(self, key: object) -> "Index | Indices":
        if isinstance(key, slice):
            return Indices(self._all[key])
        found = self._all[key] if isinstance(key, SupportsIndex) else self._find(key)
        if found is None:
            raise KeyError(f"there is no index for {key!r}: the chart's move holds at any count")
        return found

    def __contains__(self, key: object) -> bool:
        return key in self._all if isinstance(key, Index) else self._find(key) is not None

    def __iter__(self) -> Iterator[Index]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __eq__(self, other: object) -> bool:
        return self._all == other._all if isinstance(other, Indices) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._all)

    def __repr__(self) -> str:
        gains = ("" if index.gain is None else f"{100 * index.gain:7.4f}  " for index in self)
        lines = [f"{gain}{index}" for gain, index in zip(gains, self, strict=True)]
        heading = ["units in 100 rounds"] if any(index.gain is not None for index in self) else []
        return "\n".join(heading + lines) or "Indices()"


def _cell(key: object) -> tuple[Any, Any, Any]:
    """The hand, the up-card and perhaps the move."""
    if _is_insurance(key):
        return INSURANCE, "A", None
    if not (isinstance(key, tuple) and len(key) in (2, 3)):
        raise TypeError('a cell is a row and an up-card, as in ("hard 16", "10"), or "insurance"')
    return key[0], key[1], key[2] if len(key) == 3 else None


def _typed_in(entry: tuple[object, Any]) -> Index:
    (hand, dealer, move), value = _cell(entry[0]), entry[1]
    if isinstance(value, Sequence) and not isinstance(value, str):
        return Index(hand, dealer, *value)
    return Index(hand, dealer, value, move)


@dataclass(frozen=True, init=False, repr=False)
class Strategy(Drawn):
    """A whole way to play, which `simulate` and `goal_chance` run in the core.

    `bets` maps true counts to units. Each holds up to the next, and the lowest for all below it
    too. A bet of 0 sits the round out, and still counts its cards.

    >>> chart = bj.Solver(bj.Rules()).chart()
    >>> strategy = bj.Strategy(chart, bj.HI_LO, {("hard 16", "10"): 0}, {-1: 0, 0: 1, 2: 4})
    >>> strategy.best(["10", "6"], "10", true_count=1), strategy.bet(3), strategy.bet(-5)
    ('stand', 4, 0)
    """

    __module__ = "rollwise.blackjack"

    chart: Chart
    count: Count | None
    indices: Indices
    bets: Mapping[int, float]

    def __init__(
        self,
        chart: Chart,
        count: "_CountLike | None" = None,
        indices: Iterable[Index] | Mapping[Any, Any] | None = None,
        bets: Mapping[int, float] | None = None,
    ) -> None:
        indices = Indices(() if indices is None else indices)
        bets = {0: 1} if bets is None else bets
        count = count if count is None or isinstance(count, Count) else Count(count)
        plays = [(it.hand, it.dealer, it.index, it.move, it.below) for it in indices]
        plays = [play for play in plays if play[0] != INSURANCE]
        native = _Strategy(chart, count, plays, indices.insurance, bets)
        self._native: _Strategy
        vars(self).update(
            _native=native,
            chart=chart,
            count=count,
            indices=indices,
            bets=MappingProxyType({int(at): native.bet(at) for at in sorted(bets)}),
        )

    def best(
        self,
        hand: "_Subject",
        dealer: "_CardLike | None" = None,
        true_count: SupportsFloat | None = None,
    ) -> str:
        """The move at a `Table` or in a `Position`, insurance included. Or that for some cards
        against the `dealer`'s up-card, at a `true_count` (by default 0)."""
        return self._native.best(hand, dealer, true_count)

    def bet(self, true_count: SupportsFloat) -> float:
        """The units to bet at a true count."""
        return self._native.bet(true_count)

    def __reduce__(self) -> tuple[object, ...]:
        return Strategy, (self.chart, self.count, self.indices, dict(self.bets))

    def __repr__(self) -> str:
        name = "no count" if self.count is None else self.count.name
        indices = f"{len(self.indices)} {'index' if len(self.indices) == 1 else 'indices'}"
        return f"<Strategy: {name}, {indices}, bets {dict(self.bets)}>"
