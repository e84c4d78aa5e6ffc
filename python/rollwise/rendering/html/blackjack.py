"""What the Blackjack coach and simulator find, and the rules that they find it for."""

from collections.abc import Mapping, Sequence

from rollwise import blackjack as bj
from rollwise.rendering import blackjack_sheets
from rollwise.rendering.blackjack_sheets import ChartRow
from rollwise.rendering.blackjack_words import LEGEND, amount, chips, total
from rollwise.rendering.html import cards
from rollwise.rendering.html.counting import draw_counting
from rollwise.rendering.html.markup import Html, figure, muted, notes, stats, tag
from rollwise.rendering.html.sheets import table
from rollwise.rendering.sheets import Cell, Meter, Sheet
from rollwise.rendering.words import count, percent, signed_percent, with_error


def draw_rules(rules: bj.Rules) -> Html:
    return figure(notes(rules.notes), title="Blackjack", subtitle=rules.summary)


def draw_advice(advice: bj.Advice) -> Html:
    situation = tag(
        "div.rw-turn",
        cards.fan(advice.hand, width=44),
        tag("span", tag("b", total(advice.hand)), muted(" against")),
        cards.playing_card(advice.dealer, width=44),
    )
    moves = table(blackjack_sheets.advice(advice))
    return figure(
        situation, moves, title="Advice", subtitle="in shares of the bet", styles=["cards"]
    )


def _cell(cell: bj.Cell | None) -> Html:
    if cell is None:
        return tag("td")
    meaning = f"{LEGEND[cell.code]}: {signed_percent(cell.expected_value, 1)}"
    return tag(f"td.rw-{cell.move}", cell.code, title=meaning)


def _section(title: str, upcards: Sequence[str], rows: Mapping[str, ChartRow]) -> Html:
    head = tag(
        "tr", (tag("th", heading, scope="col") for heading in (title.capitalize(), *upcards))
    )
    body = (tag("tr", tag("th", hand, scope="row"), map(_cell, row)) for hand, row in rows.items())
    return tag("table.rw-table.rw-strategy", tag("thead", head), tag("tbody", body))


def draw_chart(chart: bj.Chart) -> Html:
    sections = blackjack_sheets.chart_sections(chart)
    hard, soft, pairs, *long = (
        _section(title, chart.upcards, rows) for title, rows in sections.items()
    )
    legend = (
        tag("span", tag(f"b.rw-{cell.move}", cell.code), " ", muted(meaning))
        for cell, meaning in blackjack_sheets.chart_legend(chart)
    )
    return figure(
        tag(
            "div.rw-strategies",
            tag("div", hard, tag("div.rw-key", legend)),
            tag("div", soft, pairs),
            (tag("div", section) for section in long),
        ),
        title="Basic strategy",
        subtitle=f"{chart.summary}; the dealer's card is across the top",
        styles=["strategy"],
    )


def draw_simulation(result: bj.Simulation) -> Html:
    if result.strategy and result.strategy.count:
        return draw_counting(result, result.strategy.count)
    counts = result.counts
    commonest = max(counts.values())
    rows: list[list[Cell]] = [
        [
            amount(won, "+"),
            f"{rounds:,}",
            percent(rounds / result.rounds, 3),
            Meter(rounds / commonest, "bad" if won < 0 else "good"),
        ]
        for won, rounds in counts.items()
    ]
    mean = with_error(signed_percent(result.mean, 3), result.stderr, ".3%")
    spread = [("standard deviation", f"{result.std:.3f} bets")] if result.rounds > 1 else []
    return figure(
        stats(("mean return", mean), *spread),
        table(Sheet([">bets won", ">rounds", ">share", ""], rows)),
        title=f"{count(result.rounds, 'round')} of Blackjack",
        subtitle=result.summary,
    )


def draw_goal_chance(result: bj.GoalChance) -> Html:
    chance = with_error(percent(result.probability, 2), result.stderr, ".2%")
    bets = "with the best bets" if result.bet is None else f"betting {result.bet:,}"
    return figure(
        stats(
            ("chance of reaching the goal", chance),
            ("rounds in a mean game", f"{result.mean_rounds:,.1f}"),
        ),
        title=f"From {chips(result.chips)} to {amount(result.goal)}",
        subtitle=f"{count(result.games, 'game')}, {bets}; {result.summary}",
    )
