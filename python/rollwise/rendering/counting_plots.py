"""The Matplotlib chart of a counting simulation."""

from rollwise import blackjack as bj
from rollwise._extras import needs_extra
from rollwise.rendering.counting_sheets import common_counts
from rollwise.rendering.plots import _axes

with needs_extra("notebook", "Plotting"):
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator, PercentFormatter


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
