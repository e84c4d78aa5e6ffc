"""The tables of a league, and what a review has seen."""

from collections.abc import Callable, Sequence
from typing import Any

import rollwise as rw
from rollwise.rendering.sheets import Cell, Faces, Name, Played, Sheet, Toned
from rollwise.rendering.words import count, percent, signed


def _change(points: float) -> Cell:
    text = signed(points, 1)
    return text if abs(points) < 0.05 else Toned(text, "good" if points > 0 else "bad")


_COLUMNS: dict[str, tuple[str, Callable[[Any], Cell]]] = {
    "games": ("games", "{:,}".format),
    "wins": ("wins", "{:,}".format),
    "mean": ("mean", "{:.1f}".format),
    "best": ("best", str),
    "bonus": ("bonus_rate", lambda rate: percent(rate, 0)),
    "luck": ("luck", _change),
    "decisions": ("lost", lambda lost: _change(-lost)),
    "unseen": ("unseen", _change),
}
_ONLY_IF_NOT_ZERO = {"wins", "unseen"}

LEGEND = "Luck and decisions are the points a game that each added to perfect play's average."


def standings(ranked: Sequence[rw.Standing]) -> Sheet:
    """A row for each player. A column that nobody has a figure in is left out."""
    sheet = Sheet(["player"], [[Name(each.name)] for each in ranked])
    for heading, (figure, show) in _COLUMNS.items():
        # One whose decisions were never seen has not played perfectly.
        values = [
            getattr(each, figure) if each.decisions or figure != "lost" else None for each in ranked
        ]
        if any(values if figure in _ONLY_IF_NOT_ZERO else (each is not None for each in values)):
            cells = (None if value is None else show(value) for value in values)
            sheet = sheet.with_column(f">{heading}", cells)
    return sheet


def weak_spots(ranked: Sequence[rw.Standing], most: int = 3) -> Sheet:
    """Each player's costliest kinds of mistake, with the worst case of each."""

    def row(name: str | None, spot: rw.WeakSpot) -> list[Cell]:
        worst, position = spot.worst, spot.worst.position
        case: Cell = [Faces(sorted(position.dice or ())), " ", Played(worst.best, position)]
        instead: Cell = [Toned(", not ", "faint"), Played(worst.move, position)]
        player = None if name is None else Name(name)
        return [player, spot.kind, f"{spot.count:,}", f"{spot.lost:.1f}", [case, instead]]

    rows = [
        row(None if place else each.name, spot)
        for each in ranked
        for place, spot in enumerate(each.weak_spots[:most])
    ]
    return Sheet(["player", "weak spot", ">times", ">points a game", "at its worst"], rows)


def seen(review: rw.Review) -> str | None:
    """A sentence, if a part of the player's game could not be judged."""
    if not review.unseen_turns:
        return None
    judged, hidden = count(len(review.decisions), "decision"), count(review.unseen_turns, "turn")
    return f"Judged {judged}. In {hidden}, luck and skill could not be told apart: that is unseen."
