"""Tables about Blackjack: advice and the basic-strategy chart."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

from rich.console import Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rollwise import blackjack as bj
from rollwise.rendering import blackjack_sheets, counting_sheets, text
from rollwise.rendering.blackjack_sheets import ChartRow
from rollwise.rendering.blackjack_words import amount
from rollwise.rendering.words import count

_PAINTS = {"hit": 254, "stand": 221, "double": 114, "split": 117, "surrender": 217}
_CHART_WIDTH = 38


def rules_view(table: bj.Table) -> Padding:
    goal = "" if table.goal is None else f"Reach {amount(table.goal)} to win. "
    stakes = (
        f"You start with {amount(table.starting_chips)} chips. {goal}"
        f"With less than {table.min_bet}, you lose."
    )
    return Padding(Text("\n".join([*table.rules.notes, "", stakes])), 1, expand=False)


def advice(choices: bj.Advice) -> Table:
    return text.table(blackjack_sheets.advice(choices))


def review(played: bj.Review, worst: int) -> Group:
    found = count(played.decisions - len(played.mistakes), "time")
    account = " · ".join(f"{label} {chips}" for label, chips in counting_sheets.account(played))
    mistakes = counting_sheets.mistakes(played.mistakes[:worst])
    return Group(
        Text(f" You found the best move {found} in {played.decisions}.", "bold"),
        Text(f" In chips: {account}"),
        *([text.table(mistakes)] if mistakes.rows else []),
    )


def _cell(cell: bj.Cell | None) -> Text:
    if cell is None:
        return Text(" · ", "faint")
    return Text(f" {cell.code:2}", f"color(16) on color({_PAINTS[cell.move]})")


def _block(title: str, upcards: tuple[str, ...], rows: Mapping[str, ChartRow]) -> Iterator[Text]:
    yield Text.assemble(
        (f"{title:>6} "[:7], "title"), ("".join(f" {up:2}" for up in upcards), "bold")
    )
    for label, cells in rows.items():
        yield Text.assemble((f"{label:>6} "[:7], "bold"), *map(_cell, cells))


def chart(strategy: bj.Chart, width: int) -> Text:
    """Your hand down the side and the dealer's card along the top; in two columns if they fit."""
    sections = blackjack_sheets.chart_sections(strategy, brief=True)
    hard, soft, pairs, *long = (
        list(_block(title, strategy.upcards, sections[title])) for title in sections
    )
    legend = [
        Text.assemble(" " * 7, _cell(cell), f" {meaning}")
        for cell, meaning in blackjack_sheets.chart_legend(strategy)
    ]
    left, right = (
        [*hard, *(line for block in long for line in (Text(), *block)), Text(), *legend],
        [*soft, Text(), *pairs],
    )
    if width < 2 * _CHART_WIDTH:
        return Text("\n").join([*right, Text(), *left])
    return Text("\n").join(
        Text.assemble(one, " " * (_CHART_WIDTH - one.cell_len), other)
        for one, other in zip_longest(left, right, fillvalue=Text())
    )
