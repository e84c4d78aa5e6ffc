"""Tables about Blackjack: advice and the basic-strategy chart."""

from collections.abc import Iterator, Mapping
from itertools import groupby, zip_longest
from typing import TypeAlias

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rollwise import blackjack as bj
from rollwise.cli.screen import listing
from rollwise.rendering.blackjack_words import LEGEND, amount

_PAINTS = {"hit": 254, "stand": 221, "double": 114, "split": 117, "surrender": 217}
_CHART_WIDTH = 38

Row: TypeAlias = tuple[bj.Cell | None, ...]


def rules_view(table: bj.Table) -> Padding:
    goal = "" if table.goal is None else f"Reach {amount(table.goal)} to win. "
    stakes = (
        f"You start with {amount(table.starting_chips)} chips. {goal}"
        f"With less than {table.min_bet}, you lose."
    )
    return Padding(Text("\n".join([*table.rules.notes, "", stakes])), 1, expand=False)


def advice(choices: bj.Advice) -> Table:
    table = listing("move", ">expected gain per chip bet", ">loss")
    for place, choice in enumerate(choices):
        table.add_row(
            Text(choice.move, "" if place else "good"),
            f"{choice.expected_value:+.4f}",
            f"{choice.loss:.4f}" if place else Text("best", "good"),
        )
    return table


def _cell(cell: bj.Cell | None) -> Text:
    if cell is None:
        return Text(" · ", "faint")
    return Text(f" {cell.code:2}", f"color(16) on color({_PAINTS[cell.move]})")


def _block(title: str, upcards: tuple[str, ...], rows: Mapping[str, Row]) -> Iterator[Text]:
    yield Text.assemble((f"{title:>6} ", "title"), ("".join(f" {up:2}" for up in upcards), "bold"))
    for label, cells in rows.items():
        yield Text.assemble((f"{label:>6} ", "bold"), *map(_cell, cells))


def _ranges(rows: Mapping[int, Row]) -> dict[str, Row]:
    """Neighbouring totals that are played alike share a row."""
    merged = {}
    for _, run in groupby(rows, lambda total: [cell and cell.code for cell in rows[total]]):
        first, *others = run
        merged[f"{first}-{others[-1]}" if others else str(first)] = rows[first]
    return merged


def chart(strategy: bj.Chart, width: int) -> Text:
    """Your hand down the side and the dealer's card along the top; in two columns if they fit."""
    upcards = strategy.upcards
    hard = list(_block("hard", upcards, _ranges(strategy.hard)))
    soft = list(_block("soft", upcards, {str(key): row for key, row in strategy.soft.items()}))
    pairs = list(
        _block("pair", upcards, {f"{key},{key}": row for key, row in strategy.pairs.items()})
    )
    rows = [*strategy.hard.values(), *strategy.soft.values(), *strategy.pairs.values()]
    used = {cell.code: cell for row in rows for cell in row if cell}
    legend = [
        Text.assemble(" " * 7, _cell(used[code]), f" {meaning}")
        for code, meaning in LEGEND.items()
        if code in used
    ]
    left, right = [*hard, Text(), *legend], [*soft, Text(), *pairs]
    if width < 2 * _CHART_WIDTH:
        return Text("\n").join([*right, Text(), *left])
    return Text("\n").join(
        Text.assemble(one, " " * (_CHART_WIDTH - one.cell_len), other)
        for one, other in zip_longest(left, right, fillvalue=Text())
    )
