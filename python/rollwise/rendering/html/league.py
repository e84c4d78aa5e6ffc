"""Leagues."""

from collections.abc import Sequence

import rollwise as rw
from rollwise.rendering import league_sheets
from rollwise.rendering.html.markup import Content, Html, figure, more, muted, notes, tag
from rollwise.rendering.html.sheets import table
from rollwise.rendering.words import count

_MOST_SHOWN = 50


def _division(label: str, ranked: Sequence[rw.Standing]) -> Content:
    shown, left_out = ranked[:_MOST_SHOWN], len(ranked) - _MOST_SHOWN
    spots = league_sheets.weak_spots(shown)
    return [
        tag("div.rw-heading", tag("b", label), style="margin-top:12px"),
        table(league_sheets.standings(shown)),
        muted(f"and {left_out:,} more, in table()") if left_out > 0 else None,
        more("Weak spots", table(spots)) if spots.rows else None,
    ]


def draw_league(league: rw.League) -> Html:
    remarks = [f"Skipped {file}: {reason}" for file, reason in league.skipped]
    if league.unfinished:
        remarks.insert(0, f"Left out {count(league.unfinished, 'unfinished game')}.")
    if any(each.luck is not None for each in league):
        remarks.insert(0, league_sheets.LEGEND)
    divisions = [_division(*division) for division in league.by_rules.items()]
    return figure(divisions, notes(remarks), title="League", subtitle=count(league.games, "game"))
