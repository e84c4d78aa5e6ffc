"""Advice: the legal moves of a position, best first."""

from collections.abc import Sequence

import rollwise as rw
from rollwise.rendering.html.dice import move
from rollwise.rendering.html.markup import (
    Content,
    Html,
    badge,
    figure,
    more,
    percent,
    signed,
    table,
)
from rollwise.rendering.html.scorecard import turn

_SHOWN = 8
_SMALL_LOSS = 2.0


def loss_badge(loss: float) -> Html:
    """The expected points that a move gives away, coloured by how much it matters."""
    if loss == 0:
        return badge("best")
    places = 2 if loss < 10 else 1
    return badge(signed(-max(loss, 0.01), places), "warn" if loss < _SMALL_LOSS else "bad")


def _row(choice: rw.Choice) -> list[Content]:
    if choice.probability is None:
        return [move(choice.move), f"{choice.expected_score:.2f}", loss_badge(choice.loss)]
    return [move(choice.move), percent(choice.probability, 2), loss_badge(100 * choice.loss)]


def _choices(choices: Sequence[rw.Choice]) -> Html:
    head = ["Expected total", "Loss"] if choices[0].probability is None else ["Chance", "Loss, %"]
    return table(["Move", *head], map(_row, choices), align="lrr")


def draw_advice(advice: rw.Advice) -> Html:
    best, rest = advice[:_SHOWN], advice[_SHOWN:]
    return figure(
        turn(advice.position),
        _choices(best) if best else None,
        more(f"{len(rest)} more", _choices(rest)) if rest else None,
        title="Advice" if advice.target is None else f"Advice for {advice.target} or more",
        subtitle=advice.position.rules.name,
    )
