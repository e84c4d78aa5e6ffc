"""The slow figures of a review, where they are worth the wait; otherwise None.

They follow every way to fill the open boxes. The terminal and the notebook show them unasked, so
both leave out those that would take minutes, or more memory than the solver may use.
"""

import contextlib

from rollwise._core import Card, Rules
from rollwise._errors import LimitError
from rollwise.results.review import Decision, Review

_MOST_BOXES_TO_FOLLOW = 15
_MOST_DICE = 5


def can_follow(card: Card) -> bool:
    """Whether it is quick to follow the rest of a game from this card."""
    return len(card.open) <= _MOST_BOXES_TO_FOLLOW


def can_follow_whole_game(rules: Rules) -> bool:
    """Whether it is quick to follow every game from its start, as a percentile does."""
    return rules.dice <= _MOST_DICE and len(rules.categories) <= _MOST_BOXES_TO_FOLLOW


def percentile(review: Review) -> float | None:
    with contextlib.suppress(LimitError):
        if can_follow_whole_game(review.position.rules):
            return review.percentile
    return None


def explanation(mistake: Decision) -> str | None:
    with contextlib.suppress(LimitError):
        if can_follow(mistake.position.card):
            return mistake.explanation
    return None
