"""Small SVG charts, which need no plotting library."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rollwise.rendering.html.markup import Content, Html, join, tag

COLOURS = ("var(--rw-good)", "#4b8fe2", "var(--rw-warn)", "#b06ad8", "var(--rw-bad)", "#8a919c")
"""Those of a chart's lines, in turn."""

_WIDTH, _HEIGHT = 560, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 14, 10, 34


@dataclass(frozen=True)
class Scale:
    """The values from `low` to `high`, spread over the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self, most: int, smallest_step: float = 0) -> list[float]:
        rough = max((self.high - self.low) / most, smallest_step)
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(factor * unit for factor in (1, 2, 5, 10) if factor * unit >= rough)
        steps = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [number * step for number in steps]


def _frame(
    x: Scale, y: Scale, labels: list[tuple[float, str]], caption: str, *marks: Content
) -> Html:
    grid = (
        [
            tag("path", d=f"M{x.start} {y(value)}H{x.end}", stroke="var(--rw-line)"),
            tag("text", label, x=x.start - 6, y=y(value) + 4, text_anchor="end"),
        ]
        for value, label in labels
    )
    along = (
        tag("text", f"{value:g}", x=x(value), y=y.start + 15, text_anchor="middle")
        for value in x.ticks(13, smallest_step=1)
    )
    name = tag("text", caption, x=(x.start + x.end) / 2, y=_HEIGHT - 4, text_anchor="middle")
    chart = tag(
        "svg",
        tag("g", grid, along, name, fill="currentColor", font_size=11, opacity=0.75),
        marks,
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        width=_WIDTH,
        role="img",
        aria_label=caption,
        style="display:block;max-width:100%;height:auto;margin:8px 0",
    )
    return join(
        tag("div.rw-chart", chart, style="display:none"),
        tag("p.rw-no-chart", "(Trust this notebook, or run the cell again, to see the chart.)"),
    )


def _scales(x_low: float, x_high: float, y_low: float, y_high: float) -> tuple[Scale, Scale]:
    x = Scale(x_low, x_high, _LEFT, _WIDTH - _RIGHT)
    return x, Scale(y_low, y_high, _HEIGHT - _BOTTOM, _TOP)


def histogram(first: int, chances: Sequence[float], mean: float, caption: str) -> Html:
    """The chance of each whole number from `first` up, with a line at the mean."""
    x, y = _scales(first - 0.5, first + len(chances) - 0.5, 0, max(chances))
    steps = "".join(
        f"V{y(chance)}H{x(first + place + 0.5)}" for place, chance in enumerate(chances)
    )
    return _frame(
        x,
        y,
        [(value, f"{100 * value:g}%") for value in y.ticks(4)],
        caption,
        tag(
            "path", d=f"M{x.start} {y.start}{steps}V{y.start}z", fill="var(--rw-good)", opacity=0.8
        ),
        tag("path", d=f"M{x(mean)} {y.start}V{y.end}", stroke="currentColor", stroke_dasharray=3),
    )


def _curve(x: Scale, y: Scale, points: Iterable[tuple[float, float]], colour: str) -> Html:
    path = "M" + "L".join(f"{x(along)} {y(value)}" for along, value in points)
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=2, stroke_linejoin="round")


def line(points: Sequence[tuple[float, float]], length: float, caption: str) -> Html:
    """A line over 0 to `length`, with a dotted one at the level where it starts."""
    values = [value for _, value in points]
    x, y = _scales(0, length, min(values) - 2, max(values) + 2)
    start = f"M{x.start} {y(values[0])}H{x.end}"
    return _frame(
        x,
        y,
        [(value, f"{value:g}") for value in y.ticks(5, smallest_step=1)],
        caption,
        tag("path", d=start, stroke="currentColor", stroke_dasharray=3, opacity=0.6),
        _curve(x, y, points, COLOURS[0]),
    )


def chances(along: Sequence[float], lines: Iterable[Sequence[float]], caption: str) -> Html:
    """A line in each of the `COLOURS`, on a scale from 0 to 1."""
    x, y = _scales(along[0], along[-1], 0, 1)
    curves = (
        _curve(x, y, zip(along, values, strict=True), colour)
        for values, colour in zip(lines, COLOURS, strict=False)
    )
    return _frame(x, y, [(n / 4, f"{25 * n}%") for n in range(5)], caption, curves)
