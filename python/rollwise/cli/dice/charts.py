"""Charts in block characters."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from rich.text import Text

_BARS = " ▁▂▃▄▅▆▇█"
WIDTH = 60


def bars(
    values: Sequence[float], low: float, high: float, par: float, height: int, width: int = WIDTH
) -> Iterator[Text]:
    """The rows of a chart from the top: green at or above `par`, red below."""
    edges = (x * len(values) // width for x in range(width + 1))
    points = [fmean(values[start : max(end, start + 1)]) for start, end in pairwise(edges)]
    eighths = [1 + round((point - low) / (high - low or 1) * (8 * height - 1)) for point in points]
    for row in reversed(range(height)):
        yield Text.assemble(
            *(
                (_BARS[min(max(filled - 8 * row, 0), 8)], "good" if point >= par else "bad")
                for filled, point in zip(eighths, points, strict=True)
            )
        )


def labelled(rows: Iterator[Text], top: str, bottom: str, caption: str) -> Iterator[Text]:
    lines = [*rows]
    for label, line in zip([top, *[""] * (len(lines) - 2), bottom], lines, strict=True):
        yield Text.assemble((f" {label:>4} ", "faint"), line)
    yield Text(f"{'':6}{caption:^{WIDTH}}".rstrip(), "faint")
