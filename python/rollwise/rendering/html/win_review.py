"""Reviews by the chance to win."""

import rollwise as rw
from rollwise.rendering import win_sheets
from rollwise.rendering.html.charts import COLOURS, chances
from rollwise.rendering.html.markup import Content, Html, figure, muted, player_name, tag
from rollwise.rendering.html.sheets import table
from rollwise.rendering.words import count, percent

_TURNING_POINTS = 4


def summary(review: rw.WinReview) -> Content:
    """Of a crowd, it charts those who came nearest to winning."""
    if not review.swings:
        return muted("Nothing has been played yet.")
    rounds, shares = zip(*review.chart(), strict=True)
    by_seat, lost = list(zip(*shares, strict=True)), review.lost
    nearest = sorted(range(len(by_seat)), key=lambda seat: -max(by_seat[seat]))
    seats = sorted(nearest[: len(COLOURS)])
    legend = (
        tag(
            "span",
            tag("b", "━ ", style=f"color:{colour}"),
            player_name(review.players[seat]),
            muted(f" gave away {percent(lost[seat])} "),
        )
        for seat, colour in zip(seats, COLOURS, strict=False)
    )
    return [
        tag("div.rw-turn", legend),
        chances(rounds, [by_seat[seat] for seat in seats], "chance to win, by rounds played"),
        table(win_sheets.turning_points(review, _TURNING_POINTS)),
    ]


def draw_win_review(review: rw.WinReview) -> Html:
    players = count(len(review.players), "player")
    return figure(summary(review), title="Chances to win", subtitle=players)
