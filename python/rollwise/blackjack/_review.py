"""A table's game, told apart into the house's edge, mistakes and luck."""

import math
from dataclasses import dataclass, fields
from typing import Any

from rollwise._hook import Drawn
from rollwise.blackjack._native import Position, Rules, Table, _review


@dataclass(frozen=True)
class Mistake:
    """A move that was not the best for the cards not yet seen."""

    __module__ = "rollwise.blackjack"

    round: int
    position: Position
    bet: int
    move: str
    best: str
    loss: float
    """The expected chips that it gave away."""


@dataclass(frozen=True, repr=False)
class Review(Drawn):
    """A table's finished rounds. In chips, `winnings` is `expected - cost + luck`."""

    __module__ = "rollwise.blackjack"

    rules: Rules
    rounds: int
    decisions: int
    wagered: float
    """The sum of the opening bets."""
    winnings: float
    expected: float
    """What those bets win on average with the best play, off the top of the shoe."""
    mistakes: tuple[Mistake, ...]
    """The costliest first."""

    @property
    def cost(self) -> float:
        """The expected chips that the mistakes gave away."""
        return math.fsum(mistake.loss for mistake in self.mistakes)

    @property
    def luck(self) -> float:
        """What the cards gave beyond what the bets and the moves deserved."""
        return self.winnings - self.expected + self.cost

    def table(self) -> dict[str, list[Any]]:
        """Columns for a data frame, with a row for each mistake."""
        names = [field.name for field in fields(Mistake)]
        columns = {name: [getattr(mistake, name) for mistake in self.mistakes] for name in names}
        positions = columns.pop("position")
        columns["hand"] = [" ".join(map(str, position.hand)) for position in positions]
        return columns | {"dealer": [str(position.dealer) for position in positions]}

    def __repr__(self) -> str:
        return (
            f"<Review of {self.rounds} round{'' if self.rounds == 1 else 's'}: "
            f"won {self.winnings:+z.2f} = expected {self.expected:+z.2f}, "
            f"mistakes {-self.cost:+z.2f}, luck {self.luck:+z.2f}>"
        )


def review(table: Table) -> Review:
    """Plays a table's game again beside the coach, who counts every card.

    >>> table = bj.Table(bj.Rules(), cards=["10", "6", "9", "K", "2"])
    >>> table.bet(10)
    >>> table.hit()
    >>> [(mistake.move, mistake.best) for mistake in bj.review(table).mistakes]
    [('hit', 'stand')]
    """
    rounds, decisions, wagered, winnings, expected, plain = _review(table)
    mistakes = sorted((Mistake(*parts) for parts in plain), key=lambda it: it.loss, reverse=True)
    return Review(table.rules, rounds, decisions, wagered, winnings, expected, tuple(mistakes))
