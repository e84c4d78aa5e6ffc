"""Counts, indices and strategies, what they earn, plans for a goal, and a table's review."""

import math

from rollwise import blackjack as bj
from rollwise.rendering import counting_sheets as sheets
from rollwise.rendering.blackjack_words import amount, chips
from rollwise.rendering.html.markup import Html, figure, join, more, stats
from rollwise.rendering.html.sheets import table
from rollwise.rendering.words import count, percent, signed, with_error

_SHOWN = 18
_MOST_MISTAKES = 10


def draw_count(system: bj.Count) -> Html:
    balance = "balanced" if system.is_balanced else "unbalanced"
    subtitle = f"{balance}; insurance correlation {system.insurance_correlation:z.2f}"
    return figure(table(sheets.tags(system)), title=system.name, subtitle=subtitle)


def _ranked(indices: bj.Indices) -> list[Html | None]:
    first, rest = indices[:_SHOWN], indices[_SHOWN:]
    return [
        table(sheets.indices(first)) if first else None,
        more(f"{len(rest):,} more", table(sheets.indices(rest))) if rest else None,
    ]


def draw_indices(indices: bj.Indices) -> Html:
    subtitle = "where the true count changes the chart's move" if indices else "none"
    return figure(_ranked(indices), title="Indices", subtitle=subtitle)


def draw_strategy(strategy: bj.Strategy) -> Html:
    title = "Strategy" if strategy.count is None else f"Strategy with {strategy.count.name}"
    parts = table(sheets.bets(strategy)), _ranked(strategy.indices)
    return figure(parts, title=title, subtitle=strategy.chart.summary)


def draw_counting(result: bj.Simulation, system: bj.Count) -> Html:
    figures = [
        ("units in 100 rounds", with_error(signed(100 * result.mean), 100 * result.stderr)),
        ("mean bet", f"{result.mean_bet:.2f}"),
    ]
    if result.std > 0:
        needed = f"{result.n0:,.0f}" if result.n0 < math.inf else "never"
        figures += [("spread of a round", f"{result.std:.2f}"), ("rounds to overcome it", needed)]
    return figure(
        stats(*figures),
        table(sheets.true_counts(result)),
        more("Risk of ruin", table(sheets.risks(result))) if result.std > 0 else None,
        title=f"{count(result.rounds, 'round')} with {system.name}",
        subtitle=f"{result.summary}, {result.penetration:.0%} dealt",
    )


def draw_plan(plan: bj.BetPlan) -> Html:
    return figure(
        stats(
            ("chance of reaching the goal", percent(plan.probability, 2)),
            ("first bet", f"{plan.bet(plan.chips):,}"),
        ),
        table(sheets.plan(plan)),
        title=f"The best bets from {chips(plan.chips)} to {amount(plan.goal)}",
        subtitle=plan.rules.summary,
    )


def review_summary(review: bj.Review) -> Html:
    worst = review.mistakes[:_MOST_MISTAKES]
    return join(stats(*sheets.account(review)), table(sheets.mistakes(worst)) if worst else None)


def draw_review(review: bj.Review) -> Html:
    tally = f"{count(len(review.mistakes), 'mistake')} in {count(review.decisions, 'decision')}"
    title = f"Review of {count(review.rounds, 'round')}"
    return figure(review_summary(review), title=title, subtitle=f"in chips; {tally}")
