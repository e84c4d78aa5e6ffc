"""The tables about Blackjack that the terminal and the notebook both show."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import TypeAlias

from rollwise import blackjack as bj
from rollwise.rendering.blackjack_words import LEGEND
from rollwise.rendering.sheets import Cell, Loss, Sheet
from rollwise.rendering.words import signed_percent

ChartRow: TypeAlias = tuple[bj.Cell | None, ...]


def advice(choices: Iterable[bj.Choice]) -> Sheet:
    rows: list[list[Cell]] = [
        [choice.move, signed_percent(choice.expected_value), Loss(choice.loss, "bet")]
        for choice in choices
    ]
    return Sheet(["move", ">expected return", ">loss"], rows)


def chart_sections(chart: bj.Chart, *, brief: bool = False) -> dict[str, dict[str, ChartRow]]:
    """The rows of "hard", "soft" and "pairs", and near a Charlie of "5 cards" and the like.

    In brief, hard totals played alike share a row.
    """
    long: dict[str, dict[str, ChartRow]] = {}
    for name, row in chart.long.items():
        total, cards = name.split(", ")
        long.setdefault(cards, {})[total.removeprefix("hard ")] = row
    hard = {str(total): row for total, row in chart.hard.items()}
    return {
        "hard": _merged(hard) if brief else hard,
        "soft": {f"A,{total - 11}": row for total, row in chart.soft.items()},
        "pairs": {f"{rank},{rank}": row for rank, row in chart.pairs.items()},
        **long,
    }


def _merged(rows: Mapping[str, ChartRow]) -> dict[str, ChartRow]:
    merged = {}
    for _, run in groupby(rows, lambda total: [cell and cell.code for cell in rows[total]]):
        first, *others = run
        merged[f"{first}-{others[-1]}" if others else first] = rows[first]
    return merged


def chart_legend(chart: bj.Chart) -> list[tuple[bj.Cell, str]]:
    """A cell for each code that the chart uses, with its meaning."""
    rows = chart.rows.values()
    used: dict[str, bj.Cell] = {cell.code: cell for row in rows for cell in row if cell}
    return [(used[code], meaning) for code, meaning in LEGEND.items() if code in used]
