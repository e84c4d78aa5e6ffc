"""Matplotlib charts of the analyses."""

import itertools

from rollwise import PRESETS
from rollwise._core import Rules
from rollwise._extras import needs_extra
from rollwise.rendering.dice_words import charted
from rollwise.results.distribution import Distribution
from rollwise.results.evaluation import Evaluation
from rollwise.results.review import Review
from rollwise.results.simulation import Simulation

with needs_extra("notebook", "Plotting"):
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator, PercentFormatter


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


def _name_on(ax: Axes, rules: Rules) -> str:
    """A name that tells these rules from their preset, and from the curves already drawn."""
    changed = any(preset.name == rules.name and preset != rules for preset in PRESETS)
    name = f"{rules.name}, house rules" if changed else rules.name
    taken = {line.get_label() for line in ax.lines}
    numbered = (f"{name} ({number})" for number in itertools.count(2))
    return next(free for free in itertools.chain([name], numbered) if free not in taken)


def distribution(totals: Distribution | Simulation, ax: Axes | None, label: str | None) -> Axes:
    ax = _axes(ax)
    low, chances = charted(totals)
    shown = range(low, low + len(chances))
    name = _name_on(ax, totals.rules) if label is None else label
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


def losses(evaluation: Evaluation, ax: Axes | None) -> Axes:
    ax = _axes(ax)
    places = range(len(evaluation.by_box))
    ax.barh(places, list(evaluation.by_box.values()))
    ax.set_yticks(places, list(evaluation.by_box), parse_math=False, usetex=False)
    ax.set(xlabel="points lost per game", ylabel="turn ended in", ylim=(len(places) - 0.5, -0.5))
    return ax
