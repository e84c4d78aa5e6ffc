"""Advice: the legal moves of a position, best first."""

import rollwise as rw
from rollwise.rendering import dice_sheets
from rollwise.rendering.html.markup import Html, figure, more
from rollwise.rendering.html.scorecard import turn
from rollwise.rendering.html.sheets import table

_SHOWN = 8


def draw_advice(advice: rw.Advice) -> Html:
    position, best, rest = advice.position, advice[:_SHOWN], advice[_SHOWN:]
    return figure(
        turn(position),
        table(dice_sheets.advice(best, position)) if best else None,
        more(f"{len(rest)} more", table(dice_sheets.advice(rest, position))) if rest else None,
        title="Advice" if advice.target is None else f"Advice for {advice.target} or more",
        subtitle=position.rules.name,
    )
