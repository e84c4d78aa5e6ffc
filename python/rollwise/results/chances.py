"""Probabilities that are plain floats and carry a little more."""

from rollwise import _core
from rollwise._hook import Drawn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Self, SupportsIndex


class Odds(float, Drawn):
    """The chance of `at_least` points in a `category`, from `rules.odds(...)`.

    `keep` holds the faces to keep for it, or None if it is made or no roll is left.
    """

    __module__ = "rollwise"

    keep: tuple[int, ...] | None
    category: str
    at_least: int

    def __repr__(self) -> str:
        return f"Odds({float(self)!r}, keep={self.keep})"

    __str__ = float.__repr__


def odds(
    self: _core.Rules,
    category: str,
    dice: "Iterable[SupportsIndex] | None" = None,
    rolls_left: "SupportsIndex | None" = None,
    *,
    at_least: "SupportsIndex" = 1,
) -> Odds:
    """The best chance of scoring in a category this turn, and what to keep for it.

    The result is a float with a `.keep`. Without dice it is for a whole turn. The category is
    made with `at_least` points, so ask for 12 in fours to need three of them.

    >>> rw.YAHTZEE.odds("large straight", dice=[2, 3, 4, 4, 5], rolls_left=1)
    Odds(0.333..., keep=(2, 3, 4, 5))
    """
    probability, keep, name, points = _core._odds(self, category, dice, rolls_left, at_least)
    found = Odds(probability)
    found.keep, found.category, found.at_least = keep, name, points
    return found


# The core makes its own `Rules`, as in `game.rules`, so a subclass could not add this.
_core.Rules.odds = odds  # type: ignore[method-assign]


class WinChance(float):
    """A player's chance to win or tie: the sum of `win` (alone) and `tie` (for first place).

    `share` splits each tie equally, so the players' shares add up to 1.
    """

    __module__ = "rollwise"

    win: float
    tie: float
    share: float

    def __new__(cls, win: float, tie: float, share: float) -> "Self":
        chance = super().__new__(cls, min(win + tie, 1.0))
        chance.win, chance.tie, chance.share = min(win, 1.0), min(tie, 1.0), min(share, 1.0)
        return chance

    def __getnewargs__(self) -> tuple[float, float, float]:  # type: ignore[override]
        return self.win, self.tie, self.share

    def __repr__(self) -> str:
        return f"WinChance(win={self.win!r}, tie={self.tie!r}, share={self.share!r})"

    __str__ = float.__repr__
