"""Reviews: how much of each total was luck, and which decisions cost the most."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

import rollwise as rw
from rollwise.play import seats
from rollwise.results import affordable

_MOST_IN_DETAIL = 6


def _win_chances(solver: rw.Solver, game: rw.Game) -> Sequence[float | None]:
    open_race = not game.is_over and 1 < len(game.players) <= _MOST_IN_DETAIL
    with contextlib.suppress(rw.LimitError):
        if open_race and all(map(affordable.can_follow, game.cards)):
            return [chance.share for chance in solver.win_chances(game)]
    return [None] * len(game.players)


@dataclass(frozen=True)
class Entry:
    """One player's review, with the slower figures that could be had."""

    review: rw.Review
    percentile: float | None
    win_chance: float | None
    worst: list[tuple[rw.Decision, str | None]] | None
    """Mistakes with their explanations; None for a player who gets only a line."""


def entries(solver: rw.Solver, game: rw.Game, detailed: Sequence[int], worst: int) -> list[Entry]:
    found = []
    chances = _win_chances(solver, game)
    for seat, review in enumerate(solver.review(game)):
        mistakes = None
        if seat in detailed:
            mistakes = [(each, affordable.explanation(each)) for each in review.mistakes[:worst]]
        found.append(Entry(review, affordable.percentile(review), chances[seat], mistakes))
    return found


def people(game: rw.Game) -> list[int]:
    """The seats to look at closely: those of the people, if there are few."""
    own = [seat for seat, level in enumerate(seats.levels(game)) if level is None]
    return own if len(own) <= _MOST_IN_DETAIL else []
