"""One-shot questions about Blackjack."""

import re
from typing import TYPE_CHECKING

import click

from rollwise import blackjack as bj
from rollwise.cli.report import Report

if TYPE_CHECKING:
    from rich.console import RenderableType

    from rollwise.cli.screen import Screen


def cards(text: str) -> list[str]:
    return re.findall(r"[^\s,-]+", text)


def rules(rules: bj.Rules) -> Report:
    return Report({**rules.to_dict(), "notes": rules.notes}, "\n".join(rules.notes))


def advise_hand(rules: bj.Rules, text: str, dealer: str | None) -> Report:
    hand, *against = re.split(r"\b(?:vs?|against)\b\.?", text, flags=re.IGNORECASE)
    upcards = cards(" ".join([*against, dealer or ""]))
    if len(upcards) != 1:
        raise click.UsageError("give your cards and the dealer's one: 10 6 vs A, or --dealer A")
    return _advice(bj.Solver(rules).advise(cards(hand), upcards[0]))


def advise_table(table: bj.Table) -> Report:
    return _advice(bj.Solver(table.rules).advise(table))


def _advice(advice: bj.Advice) -> Report:
    def view(screen: "Screen") -> "RenderableType":
        from rollwise.cli.blackjack import views

        return views.advice(advice)

    moves = [
        {"move": choice.move, "expected_value": choice.expected_value, "loss": choice.loss}
        for choice in advice
    ]
    return Report({"moves": moves}, view)


def solve(rules: bj.Rules) -> Report:
    solver = bj.Solver(rules)
    chart, value = solver.chart(), solver.expected_value

    def view(screen: "Screen") -> "RenderableType":
        from rich.console import Group

        from rollwise.cli.blackjack import views

        return Group(
            views.chart(chart, screen.width),
            f"\nWith perfect play, a round is worth {value:+.10f} of the bet ({value:+.3%}).",
        )

    blocks = {"hard": chart.hard.items(), "soft": chart.soft.items(), "pairs": chart.pairs.items()}
    codes = {
        block: {str(hand): [cell.code if cell else None for cell in row] for hand, row in rows}
        for block, rows in blocks.items()
    }
    data = {"expected_value": value, "chart": {"upcards": chart.upcards, **codes}}
    return Report({"rules": rules.to_dict(), **data}, view)


def review(table: bj.Table, worst: int) -> Report:
    played = bj.review(table)

    def view(screen: "Screen") -> "RenderableType":
        from rollwise.cli.blackjack import views

        return views.review(played, worst)

    figures = ("rounds", "wagered", "winnings", "expected", "cost", "luck")
    data = {figure: getattr(played, figure) for figure in figures}
    data["mistakes"] = [
        {
            "hand": [card.rank for card in mistake.position.hand],
            "dealer": mistake.position.dealer.rank,
            **{part: getattr(mistake, part) for part in ("round", "bet", "move", "best", "loss")},
        }
        for mistake in played.mistakes[:worst]
    ]
    return Report(data, view)
