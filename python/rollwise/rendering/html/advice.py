"""Advice: the legal moves of a position, best first."""

from collections.abc import Sequence

import rollwise as rw
from rollwise.rendering import dice_sheets
from rollwise.rendering.html.markup import Html, figure, more
from rollwise.rendering.html.scorecard import turn
from rollwise.rendering.html.sheets import table

_SHOWN = 8


def _choices(choices: Sequence[rw.Choice], advice: rw.Advice) -> Html:
    sheet = dice_sheets.advice(choices, advice.position)
    if _is_for_winning(advice):
        totals = (f"{choice.expected_score:.2f}" for choice in choices)
        sheet = sheet.with_column(">expected total", totals)
    return table(sheet)


def _is_for_winning(advice: rw.Advice) -> bool:
    return advice.target is None and any(choice.probability is not None for choice in advice)


def draw_advice(advice: rw.Advice) -> Html:
    best, rest = advice[:_SHOWN], advice[_SHOWN:]
    title = "Advice" if advice.target is None else f"Advice for {advice.target} or more"
    subtitle = advice.position.rules.name
    if _is_for_winning(advice):
        title = "Advice for winning"
        subtitle += "; exact" if advice.is_exact else "; the chances are estimates"
    return figure(
        turn(advice.position),
        _choices(best, advice) if best else None,
        more(f"{len(rest)} more", _choices(rest, advice)) if rest else None,
        title=title,
        subtitle=subtitle,
    )
