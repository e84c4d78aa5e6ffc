"""Distributions of the final total, and the odds of one category."""

import rollwise as rw
from rollwise.rendering.dice_words import charted
from rollwise.rendering.html.charts import histogram
from rollwise.rendering.html.dice import move
from rollwise.rendering.html.markup import Content, Html, figure, more, stats
from rollwise.rendering.html.sheets import table
from rollwise.rendering.sheets import Sheet
from rollwise.rendering.words import percent

_CAPTION = "final total (the dashed line is the mean)"


def draw_distribution(totals: rw.Distribution) -> Html:
    rules = totals.rules
    figures: list[tuple[str, Content]] = [
        ("mean", f"{totals.mean:.2f}"),
        ("standard deviation", f"{totals.std:.2f}"),
        ("median", totals.quantile(0.5)),
        ("middle 90%", f"{totals.quantile(0.05)} to {totals.quantile(0.95)}"),
    ]
    figures += [(name, percent(chance)) for name, chance in totals.bonus_chances.items()]
    zeros = [*totals.zero_chances.values(), *(1 - made for made in totals.bonus_chances.values())]
    rows = [
        [name, f"{mean:.2f}", percent(zero)]
        for (name, mean), zero in zip(totals.box_means.items(), zeros, strict=True)
    ]
    return figure(
        stats(*figures),
        histogram(*charted(totals), totals.mean, _CAPTION),
        more("Box by box", table(Sheet(["box", ">mean", ">chance of 0"], rows))),
        title="Final total under optimal play",
        subtitle=rules.name,
    )


def draw_odds(odds: rw.Odds) -> Html:
    figures: list[tuple[str, Content]] = [("chance", percent(odds, places=2))]
    if odds.keep is not None:
        figures.append(("best try", move(rw.Keep(odds.keep))))
    least = f", with {odds.at_least} or more" if odds.at_least > 1 else ""
    return figure(stats(*figures), title=f"Odds of {odds.category}", subtitle=f"this turn{least}")
