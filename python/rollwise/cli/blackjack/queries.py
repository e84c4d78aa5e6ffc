"""One-shot questions about Blackjack."""

import re
from fractions import Fraction
from typing import TYPE_CHECKING

import click

from rollwise import blackjack as bj
from rollwise.cli.report import Report

if TYPE_CHECKING:
    from rich.console import RenderableType

    from rollwise.cli.screen import Screen


def cards(text: str) -> list[str]:
    return re.findall(r"[^\s,-]+", text)


def notes(rules: bj.Rules) -> list[str]:
    """The rules in plain words."""
    won, staked = Fraction(rules.payout).limit_denominator(100).as_integer_ratio()
    doubling = "any two cards" if rules.double_on == "any" else f"hard {rules.double_on}"
    after_split = "also" if rules.double_after_split else "but not"
    aces = "one card each" + (" and may be split again" if rules.resplit_aces else "")
    lines = [
        "Get closer to 21 than the dealer, without going over.",
        "Jacks, queens and kings count 10. An ace counts 11 (a soft hand) or 1.",
        f"A win pays 1:1, and a blackjack, 21 in two cards, pays {won}:{staked}.",
        f"The dealer deals from {rules.decks} deck{'s' * (rules.decks > 1)}, draws to 17 and "
        f"{'hits' if rules.hit_soft_17 else 'stands on'} soft 17.",
        "The dealer checks for blackjack before you play."
        if rules.peek
        else "The dealer does not check for blackjack, which takes doubles and splits too.",
        "Hit: take a card. Stand: take no more.",
        f"Double: twice the bet, one last card. On {doubling}, {after_split} after a split.",
    ]
    if rules.max_hands > 1:
        lines.append(f"Split: two hands from a pair, up to {rules.max_hands}. Aces get {aces}.")
    if rules.surrender:
        lines.append("Surrender: give up your first two cards, and get half the bet back.")
    if rules.insurance:
        lines.append("Insurance: against an ace, half the bet, paid 2:1 on a dealer's blackjack.")
    return lines


def rules(rules: bj.Rules) -> Report:
    return Report({**rules.to_dict(), "notes": notes(rules)}, "\n".join(notes(rules)))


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
