"""The rows of a scorecard. Every picture of a card draws these."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import rollwise as rw
from rollwise.rendering.dice_words import upper_boxes

_UPPER_BONUS = "upper bonus"

SeenCard: TypeAlias = Mapping[str, Any]
"""One of the "players" of `game.view()`."""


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


def seen(card: rw.Card) -> SeenCard:
    figures = ("upper_total", "bonuses", "saved_rolls", "total")
    return {"card": card, **{figure: getattr(card, figure) for figure in figures}}


def rows(cards: Sequence[rw.Card], *, unearned: bool = False) -> list[Row]:
    """The boxes in card order, the upper bonus below its boxes, the other bonuses and the total.

    Those other bonuses get a row once a card holds them or, with `unearned`, from the start.
    """
    return rows_seen(cards[0].rules, [seen(card) for card in cards], unearned=unearned)


def rows_seen(rules: rw.Rules, cards: Sequence[SeenCard], *, unearned: bool = False) -> list[Row]:
    """`rows`, from a game's view."""
    upper = upper_boxes(rules)
    no_progress: list[Progress | None] = [None] * len(cards)
    listed = [
        Row(name, "box", name in upper, [card["card"][name] for card in cards], no_progress)
        for name in rules.categories
    ]
    for name in rules.bonuses:
        row = Row(name, "bonus", False, [card["bonuses"][name] for card in cards], no_progress)
        if name == _UPPER_BONUS:
            progress = [_progress(rules, card["upper_total"]) for card in cards]
            row = row._replace(is_upper=True, progress=progress)
            listed.insert(rules.categories.index(upper[-1]) + 1, row)
        elif unearned or any(row.points):
            listed.append(row)
    return [*listed, Row("total", "total", False, [card["total"] for card in cards], no_progress)]


def _progress(rules: rw.Rules, total: int) -> Progress | None:
    return next((Progress(total, *tier) for tier in rules.upper_tiers if tier[0] > total), None)
