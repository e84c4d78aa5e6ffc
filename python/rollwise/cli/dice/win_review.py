"""A review by win chance: a chart for each player, and what turned the game."""

from rich.console import Group, RenderableType
from rich.text import Text

import rollwise as rw
from rollwise.cli.dice import charts
from rollwise.cli.dice.advice import move_data
from rollwise.cli.report import Report
from rollwise.rendering import text, win_sheets
from rollwise.rendering.words import percent

_MOST_CHARTS = 6


def view(review: rw.WinReview, count: int) -> RenderableType:
    players, chances, lost = review.players, review.chances, review.lost
    seats = sorted(range(len(players)), key=lambda seat: -max(each[seat] for each in chances))
    parts: list[RenderableType] = []
    for seat in sorted(seats[:_MOST_CHARTS]):
        now = f" has {percent(chances[-1][seat])} of the win, and gave away {percent(lost[seat])}."
        rows = charts.bars([each[seat] for each in chances], 0, 1, 1 / len(players), 2)
        parts.append(Text.assemble(" ", (players[seat], "title"), now))
        parts += [*charts.labelled(rows, "100%", "0%", "")][:-1]
    parts.append(Text(f"{'':6}{'the chance to win, move by move':^{charts.WIDTH}}", "faint"))
    sheet = win_sheets.turning_points(review, count)
    return Group(*parts, *(("", text.table(sheet)) if sheet.rows else ()))


def report(game: rw.Game, count: int) -> Report:
    if len(game.players) < 2:
        raise rw.InvalidValueError("a game for one has no chance to win")
    review = rw.WinSolver(game.rules).review(game)
    steps = [
        {
            "player": swing.name,
            "round": swing.step.round,
            "kind": swing.step.kind,
            "dice": swing.step.dice,
            "move": swing.step.move and move_data(swing.step.move),
            "best": swing.best and move_data(swing.best),
            **{figure: getattr(swing, figure) for figure in ("loss", "luck", "chances")},
        }
        for swing in review.swings
    ]
    data = {"players": review.players, "start": review.start, "lost": review.lost, "steps": steps}
    return Report(data, lambda screen: view(review, count))
