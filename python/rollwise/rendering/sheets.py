"""A table, described once. `text.table` draws it for a terminal and `html.sheets.table` for a page.

A cell says what it holds, and each medium shows that in its own way: `Faces` are "6-6-1" in one
and dice with pips in the other. Strings are never markup.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

import rollwise as rw

Tone: TypeAlias = Literal["good", "bad", "prize", "faint", "bold", "key"]


class Toned(NamedTuple):
    text: str | int
    tone: Tone


class Name(NamedTuple):
    """A player's name, shown exactly as it was given."""

    text: str


class Faces(NamedTuple):
    faces: Sequence[int]


class Played(NamedTuple):
    """A move, and the position that it is made in."""

    move: rw.Keep | rw.Score
    position: rw.Position


class Loss(NamedTuple):
    """What a move gives away: points, a chance of reaching something, or a share of the bet."""

    amount: float
    unit: Literal["points", "chance", "bet"] = "points"


class Meter(NamedTuple):
    """A bar, filled from 0 to 1."""

    share: float
    tone: Literal["good", "bad"] = "good"


Cell: TypeAlias = "str | int | Toned | Name | Faces | Played | Loss | Meter | list[Cell] | None"
"""A list is its parts, one after another; None is blank."""


class Sheet(NamedTuple):
    """Headings are in lower case, and one that starts with ">" is that of a column of numbers."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def with_column(self, heading: str, cells: Iterable[Cell]) -> Sheet:
        rows = [[*row, cell] for row, cell in zip(self.rows, cells, strict=True)]
        return Sheet([*self.headings, heading], rows)
