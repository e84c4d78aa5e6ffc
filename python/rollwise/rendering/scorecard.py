"""The rows of a scorecard. Every picture of a card draws these."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import rollwise as rw
from rollwise.rendering.dice_words import upper_boxes

_UPPER_BONUS = "upper bonus"


class Progress(NamedTuple):
    """How far the upper boxes have come toward the next tier of their bonus."""

    total: int
    threshold: int
    points: int

    @property
    def share(self) -> float:
        return self.total / max(self.threshold, 1)


class Row(NamedTuple):
    """`points` and `progress` have an entry for each card. An open box has None for points."""

    label: str
    kind: Literal["box", "bonus", "total"]
    is_upper: bool
    points: list[int | None]
    progress: list[Progress | None]


def bonuses(earner: rw.Card | rw.Step) -> dict[str, int]:
    """The bonuses that a card holds or a step has earned, by name."""
    earned = {_UPPER_BONUS: earner.upper_bonus, "extra bonus": earner.extra_bonus}
    return {name: points for name, points in earned.items() if points}


def _progress(card: rw.Card) -> Progress | None:
    tiers = card.rules.upper_tiers
    ahead = (tier for tier in tiers if tier[0] > card.upper_total)
    return next((Progress(card.upper_total, *tier) for tier in ahead), None)


def rows(cards: Sequence[rw.Card], *, unearned: bool = False) -> list[Row]:
    """The boxes in card order, the upper bonus below its boxes, the other bonuses and the total.

    Those other bonuses get a row once a card holds them or, with `unearned`, from the start.
    """
    rules, earned = cards[0].rules, [bonuses(card) for card in cards]
    upper = upper_boxes(rules)
    no_progress: list[Progress | None] = [None] * len(cards)
    listed = [
        Row(name, "box", name in upper, [card[name] for card in cards], no_progress)
        for name in rules.categories
    ]
    for name in rules.bonuses:
        row = Row(name, "bonus", False, [held.get(name, 0) for held in earned], no_progress)
        if name == _UPPER_BONUS:
            row = row._replace(is_upper=True, progress=[_progress(card) for card in cards])
            listed.insert(rules.categories.index(upper[-1]) + 1, row)
        elif unearned or any(row.points):
            listed.append(row)
    return [*listed, Row("total", "total", False, [card.total for card in cards], no_progress)]
