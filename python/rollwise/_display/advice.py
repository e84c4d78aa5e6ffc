"""Advice: the legal moves of a position, best first."""

from collections.abc import Sequence

import rollwise as rw
from rollwise._display.dice import move
from rollwise._display.markup import Content, Html, badge, figure, more, signed, table
from rollwise._display.scorecard import turn

_SHOWN = 8
_SMALL_LOSS = 2.0


def loss_badge(loss: float) -> Html:
    """The expected points that a move gives away, coloured by how much it matters."""
    if loss == 0:
        return badge("best")
    places = 2 if loss < 10 else 1
    return badge(signed(-max(loss, 0.01), places), "warn" if loss < _SMALL_LOSS else "bad")


def _choices(choices: Sequence[rw.Choice]) -> Html:
    rows: list[list[Content]] = [
        [move(choice.move), f"{choice.expected_score:.2f}", loss_badge(choice.loss)]
        for choice in choices
    ]
    return table(["Move", "Expected total", "Loss"], rows, align="lrr")


def draw_advice(advice: rw.Advice) -> Html:
    best, rest = advice[:_SHOWN], advice[_SHOWN:]
    return figure(
        turn(advice.position),
        _choices(best) if best else None,
        more(f"{len(rest)} more", _choices(rest)) if rest else None,
        title="Advice",
        subtitle=advice.position.rules.name,
    )
