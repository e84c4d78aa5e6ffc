"""What the terminal, the notebook and the plots show alike about a dice game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import rollwise as rw

# The far tails, such as Yahtzee's up to 1,575, would squeeze the rest of a chart into a sliver.
_TAIL = 0.001


def dashed(faces: Iterable[int] | None) -> str:
    return "-".join(map(str, faces or ()))


def move(chosen: rw.Keep | rw.Score, position: rw.Position) -> str:
    if isinstance(chosen, rw.Score):
        return f"{chosen} for {position.scores()[chosen.category]}"
    if not chosen.faces:
        return str(chosen)
    return f"keep {'faces' if len(chosen.faces) > 1 else 'face'} {dashed(chosen.faces)}"


def places_of(faces: Sequence[int], dice: Sequence[int]) -> list[int]:
    """Where dice with these faces lie, counted from 0."""
    return [
        place for place, face in enumerate(dice) if dice[:place].count(face) < faces.count(face)
    ]


def upper_boxes(rules: rw.Rules) -> list[str]:
    return [name for name in rules.categories if rules[name].is_upper]


def charted(totals: rw.Distribution | rw.Simulation) -> tuple[int, list[float]]:
    """The lowest total that a chart shows, and the chance of each from there to the highest."""
    low, high = totals.quantile(_TAIL), totals.quantile(1 - _TAIL)
    return low, totals.pmf[low : high + 1].tolist()
