"""Matches between policies."""

import rollwise as rw
from rollwise.rendering.html.markup import Html, figure
from rollwise.rendering.html.sheets import table
from rollwise.rendering.sheets import Cell, Meter, Name, Sheet
from rollwise.rendering.words import count, percent, with_error


def draw_match(match: rw.Match) -> Html:
    columns = match.names, match.shares, match.stderr, match.wins, match.ties, match.means
    rows: list[list[Cell]] = [
        [
            Name(name),
            with_error(percent(share, 2), stderr, ".2%"),
            Meter(share),
            percent(wins),
            percent(ties),
            f"{mean:.2f}",
        ]
        for name, share, stderr, wins, ties, mean in zip(*columns, strict=True)
    ]
    headings = ["policy", ">share of the win", "", ">wins", ">ties", ">mean total"]
    subtitle = f"{count(match.games, 'game')} of {match.rules.name}, seed {match.seed}"
    return figure(table(Sheet(headings, rows)), title="Match", subtitle=subtitle)
