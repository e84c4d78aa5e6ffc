"""Matplotlib charts of the analyses."""

import numpy as np

from rollwise import blackjack as bj
from rollwise._extras import needs_extra
from rollwise.rendering.counting_sheets import common_counts
from rollwise.rendering.dice_words import charted
from rollwise.results.columns import rules_label
from rollwise.results.distribution import Distribution
from rollwise.results.evaluation import Evaluation
from rollwise.results.league import League
from rollwise.results.matches import Match
from rollwise.results.review import Review
from rollwise.results.simulation import Simulation
from rollwise.results.win_review import WinReview

with needs_extra("notebook", "Plotting"):
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator, PercentFormatter

_MOST_LINES = 10


def _axes(ax: Axes | None) -> Axes:
    if ax is None:
        _, ax = pyplot.subplots(figsize=(7, 3.6), layout="constrained")
        ax.spines[["top", "right"]].set_visible(False)
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax must be matplotlib axes, not {type(ax).__name__}")
    return ax


def _legend(ax: Axes) -> None:
    """Names stay text: dollars make no formula, and a leading underscore hides nothing."""
    named = [line for line in ax.lines if not str(line.get_label()).startswith("_child")]
    legend = ax.legend(named, [" "] * len(named), frameon=False)
    for text, line in zip(legend.get_texts(), named, strict=True):
        text.set(text=line.get_label(), parse_math=False, usetex=False)


def distribution(totals: Distribution | Simulation, ax: Axes | None, label: str | None) -> Axes:
    ax = _axes(ax)
    low, chances = charted(totals)
    shown = range(low, low + len(chances))
    taken = {line.get_label() for line in ax.lines}
    name = rules_label(totals.rules, taken) if label is None else label
    marker = "o" if len(shown) == 1 else ""
    (line,) = ax.plot(shown, chances, drawstyle="steps-mid", linewidth=1, marker=marker, label=name)
    ax.fill_between(shown, chances, step="mid", color=line.get_color(), alpha=0.25, linewidth=0)
    ax.set(xlabel="final total", ylabel="probability")
    ax.set_ylim(0, 1.05 * ax.dataLim.ymax)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(ax)
    return ax


def timeline(review: Review, ax: Axes | None) -> Axes:
    ax = _axes(ax)
    rounds, totals = zip(*review.chart(), strict=True)
    ax.axhline(review.expected_score, color="gray", linewidth=0.8, linestyle=":")
    ax.plot(rounds, totals, label=review.name)
    ax.set(xlabel="rounds played", ylabel="expected final total")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    _legend(ax)
    return ax


def win_chances(review: WinReview, ax: Axes | None) -> Axes:
    ax = _axes(ax)
    rounds, chances = zip(*review.chart(), strict=True)
    for name, own in zip(review.players, zip(*chances, strict=True), strict=True):
        ax.plot(rounds, own, label=name)
    ax.set(xlabel="rounds played", ylabel="chance to win", ylim=(-0.02, 1.02))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(ax)
    return ax


def losses(evaluation: Evaluation, ax: Axes | None) -> Axes:
    ax = _axes(ax)
    places = range(len(evaluation.by_box))
    ax.barh(places, list(evaluation.by_box.values()))
    ax.set_yticks(places, list(evaluation.by_box), parse_math=False, usetex=False)
    ax.set(xlabel="points lost per game", ylabel="turn ended in", ylim=(len(places) - 0.5, -0.5))
    return ax


def shares(match: Match, ax: Axes | None) -> Axes:
    ax = _axes(ax)
    places = range(len(match.names))
    ax.axvline(1 / len(places), color="gray", linewidth=0.8, linestyle=":")
    ax.errorbar(match.shares, places, xerr=1.96 * match.stderr, fmt="o", capsize=4)
    ax.set_yticks(places, match.names, parse_math=False, usetex=False)
    ax.set(xlabel="share of the win, with its 95% interval", ylim=(len(places) - 0.5, -0.5))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return ax


def league(league: League, ax: Axes | None, figure: str) -> Axes:
    ax = _axes(ax)
    rows = [(label, each) for label, ranked in league.by_rules.items() for each in ranked]
    rows = sorted(rows, key=lambda row: -row[1].games)[:_MOST_LINES]
    window = max(league.games // 10, 5)
    for label, standing in rows:
        if points := standing._over_time(figure):
            games, values = zip(*points, strict=True)
            sums = np.cumsum([*[0] * window, *values])
            means = (sums[window:] - sums[:-window]) / np.arange(1, len(values) + 1).clip(
                max=window
            )
            name = f"{standing.name}, {label}" if len(league.by_rules) > 1 else standing.name
            ax.plot(games, means, label=name, marker="." if len(values) < 50 else "")
    ax.set(xlabel="game", ylabel=f"{figure}, average of the last {window:,} games")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    if ax.lines:
        _legend(ax)
    return ax


def true_counts(result: bj.Simulation, ax: Axes | None) -> Axes:
    """The edge with two standard errors each way, over bars for the share of rounds."""
    ax = _axes(ax)
    counts, _, shares, edges, errors, _ = zip(*common_counts(result), strict=True)
    bars = ax.twinx()
    bars.bar(counts, shares, color="gray", alpha=0.25)
    bars.set(ylabel="share of rounds")
    bars.spines["top"].set_visible(False)
    ax.axhline(0, color="gray", linewidth=0.8, linestyle=":")
    ax.errorbar(counts, edges, [2 * error for error in errors], marker="o", markersize=3)
    ax.set(xlabel="true count", ylabel="player's edge")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    for axes in (ax, bars):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return ax
