"""Probabilities that are plain floats and carry a little more."""

from typing import Self

from rollwise.results.dice import Drawn


class Odds(float, Drawn):
    """The chance of making a category, from `rules.odds(...)`.

    `keep` holds the faces to keep for it, or None if it is made or no roll is left.
    """

    __module__ = "rollwise"
    __slots__ = ("keep",)

    keep: tuple[int, ...] | None

    def __new__(cls, probability: float, keep: tuple[int, ...] | None) -> Self:
        odds = super().__new__(cls, probability)
        odds.keep = keep
        return odds

    def __reduce__(self) -> tuple[type[Self], tuple[float, tuple[int, ...] | None]]:
        return type(self), (float(self), self.keep)

    def __repr__(self) -> str:
        return f"Odds({float(self)!r}, keep={self.keep})"

    __str__ = float.__repr__


class WinChance(float):
    """A player's chance to win or tie: the sum of `win` (alone) and `tie` (for first place)."""

    __module__ = "rollwise"
    __slots__ = ("tie", "win")

    win: float
    tie: float

    def __new__(cls, win: float, tie: float) -> Self:
        chance = super().__new__(cls, min(win + tie, 1.0))
        chance.win, chance.tie = min(win, 1.0), min(tie, 1.0)
        return chance

    def __reduce__(self) -> tuple[type[Self], tuple[float, float]]:
        return type(self), (self.win, self.tie)

    def __repr__(self) -> str:
        return f"WinChance(win={self.win!r}, tie={self.tie!r})"

    __str__ = float.__repr__
