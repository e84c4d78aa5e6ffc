"""What the Blackjack coach and simulator find, and the rules that they find it for."""

from collections.abc import Mapping, Sequence

from rollwise import blackjack as bj
from rollwise.rendering.blackjack_words import LEGEND, amount, total
from rollwise.rendering.html import cards
from rollwise.rendering.html.markup import (
    Content,
    Html,
    badge,
    bar,
    count,
    figure,
    muted,
    notes,
    signed,
    stats,
    table,
    tag,
)

_SMALL_LOSS = 0.02


def _percent(share: float, places: int = 2) -> str:
    return f"{signed(100 * share, places)}%"


def loss_badge(loss: float) -> Html:
    """The share of the bet that a move gives away, coloured by how much it matters."""
    if loss == 0:
        return badge("best")
    return badge(_percent(-max(loss, 0.001), 1), "warn" if loss < _SMALL_LOSS else "bad")


def summary(rules: bj.Rules) -> str:
    soft_17 = "hits" if rules.hit_soft_17 else "stands on"
    return f"{count(rules.decks, 'deck')}, dealer {soft_17} soft 17"


def draw_rules(rules: bj.Rules) -> Html:
    return figure(notes(rules.notes), title="Blackjack", subtitle=summary(rules))


def draw_advice(advice: bj.Advice) -> Html:
    situation = tag(
        "div.rw-turn",
        cards.fan(advice.hand, width=44),
        tag("span", tag("b", total(advice.hand)), muted(" against")),
        cards.playing_card(advice.dealer, width=44),
    )
    rows: list[list[Content]] = [
        [choice.move.capitalize(), _percent(choice.expected_value), loss_badge(choice.loss)]
        for choice in advice
    ]
    moves = table(["Move", "Expected return", "Loss"], rows, align="lrr")
    return figure(
        situation, moves, title="Advice", subtitle="in shares of the bet", styles=["cards"]
    )


def _cell(cell: bj.Cell | None) -> Html:
    if cell is None:
        return tag("td")
    meaning = f"{LEGEND[cell.code]}: {_percent(cell.expected_value, 1)}"
    return tag(f"td.rw-{cell.move}", cell.code, title=meaning)


def _section(
    title: str, upcards: Sequence[str], rows: Mapping[str, Sequence[bj.Cell | None]]
) -> Html:
    head = tag("tr", (tag("th", heading, scope="col") for heading in (title, *upcards)))
    body = (tag("tr", tag("th", hand, scope="row"), map(_cell, row)) for hand, row in rows.items())
    return tag("table.rw-table.rw-strategy", tag("thead", head), tag("tbody", body))


def draw_chart(chart: bj.Chart) -> Html:
    sections = {
        "Hard": {str(points): row for points, row in chart.hard.items()},
        "Soft": {f"A,{points - 11}": row for points, row in chart.soft.items()},
        "Pairs": {f"{rank},{rank}": row for rank, row in chart.pairs.items()},
    }
    hard, soft, pairs = (_section(title, chart.upcards, rows) for title, rows in sections.items())
    cells = (cell for rows in sections.values() for row in rows.values() for cell in row)
    moves = {cell.code: cell.move for cell in cells if cell is not None}
    legend = (
        tag("span", tag(f"b.rw-{moves[code]}", code), " ", muted(meaning))
        for code, meaning in LEGEND.items()
        if code in moves
    )
    return figure(
        tag(
            "div.rw-strategies",
            tag("div", hard, tag("div.rw-key", legend)),
            tag("div", soft, pairs),
        ),
        title="Basic strategy",
        subtitle=f"{summary(chart.rules)}; the dealer's card is across the top",
        styles=["strategy"],
    )


def draw_simulation(result: bj.Simulation) -> Html:
    counts = result.counts
    commonest = max(counts.values())
    rows: list[list[Content]] = [
        [
            amount(won, "+") if won else "0",
            f"{rounds:,}",
            f"{rounds / result.rounds:.3%}",
            bar(rounds / commonest, "good" if won > 0 else "bad" if won < 0 else "warn"),
        ]
        for won, rounds in counts.items()
    ]
    return figure(
        stats(
            ("mean return", _percent(result.mean, 3)),
            ("standard error", f"{result.stderr:.3%}"),
            ("standard deviation", f"{result.std:.3f} bets"),
        ),
        table(["Bets won", "Rounds", "Share", ""], rows, align="rrrl"),
        title=f"{result.rounds:,} rounds of Blackjack",
        subtitle=summary(result.rules),
    )


def draw_goal_chance(result: bj.GoalChance) -> Html:
    return figure(
        stats(
            ("chance of reaching the goal", f"{result.probability:.2%}"),
            ("standard error", f"{result.stderr:.2%}"),
            ("rounds in a mean game", f"{result.mean_rounds:,.1f}"),
        ),
        title=f"From {amount(result.chips)} chips to {amount(result.goal)}",
        subtitle=f"{result.games:,} games, betting {result.bet:,}; {summary(result.rules)}",
    )
