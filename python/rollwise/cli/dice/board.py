"""The page of a turn: the player's card, the dice and the standings."""

import math
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from itertools import zip_longest
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

import rollwise as rw
from rollwise.cli.screen import Screen, spread
from rollwise.play.keeps import Reading
from rollwise.rendering import scorecard, words
from rollwise.rendering.text import meter

_PIPS = (
    ("     ", "     ", "     "),
    ("     ", "  ●  ", "     "),
    ("    ●", "     ", "●    "),
    ("    ●", "  ●  ", "●    "),
    ("●   ●", "     ", "●   ●"),
    ("●   ●", "  ●  ", "●   ●"),
    ("●   ●", "●   ●", "●   ●"),
)
_DIE_WIDTH = 9
_STANDINGS = 6
_TALLEST_COLUMN = 9
_WIDEST_COLUMN = 28
_GAP = "   "


class Numbered(Enum):
    """What carries numbers on the page: only ever the thing that the prompt asks for."""

    NOTHING = auto()
    DICE = auto()
    BOXES = auto()


def numbered(wants_box: bool, reading: Reading | None) -> Numbered:
    return (
        Numbered.BOXES if wants_box else Numbered.NOTHING if reading == "faces" else Numbered.DICE
    )


class Shown(NamedTuple):
    """A player's card, the dice below it, and what each box would give for them."""

    card: rw.Card
    name: str
    faces: Sequence[int]
    kept: Collection[int] = ()
    offers: Mapping[str, int] = {}


def die(face: int, *, kept: bool, painted: bool) -> list[Text]:
    """The five lines of one die. Face 0 is a die that has not been rolled."""
    if painted and face:
        body, pips = ("color(214)", "color(16)") if kept else ("color(25)", "color(231)")
        sides = [
            Text.assemble(("▐", body), (f" {row} ", f"{pips} on {body}"), ("▌", body))
            for row in _PIPS[face]
        ]
        return [Text("▗▄▄▄▄▄▄▄▖", body), *sides, Text("▝▀▀▀▀▀▀▀▘", body)]
    top, side, bottom = ("┏━━━━━━━┓", "┃", "┗━━━━━━━┛") if kept else ("╭───────╮", "│", "╰───────╯")
    lines = [top, *(f"{side} {row} {side}" for row in _PIPS[face]), bottom]
    return [Text(line, "prize" if kept else "" if face else "faint") for line in lines]


def _dice(
    screen: Screen, faces: Sequence[int], kept: Collection[int], numbered: bool
) -> list[Text]:
    columns = []
    for place, face in enumerate(faces):
        marks = [Text(f"[{place + 1}]", "key")] if numbered else []
        marks += [Text("kept", "prize")] if place in kept else []
        label = Text(" ").join(marks)
        label.align("center", _DIE_WIDTH)
        columns.append([*die(face, kept=place in kept, painted=screen.painted), label])
    across = max(screen.width // (_DIE_WIDTH + 1), 1)
    groups = (columns[start : start + across] for start in range(0, len(columns), across))
    return [Text(" ").join(row) for group in groups for row in zip(*group, strict=True)]


def _standings(game: rw.Game, width: int) -> list[Text]:
    """The players in the order of play; of many, the current one and those who follow."""
    names, cards = game.players, game.cards
    if len(names) == 1:
        return []
    first = game.player if len(names) > _STANDINGS else 0
    seats = [(first + step) % len(names) for step in range(min(len(names), _STANDINGS))]
    width = min(width, max(cell_len(names[seat]) for seat in seats) + 10)
    lines = []
    for seat in seats:
        mark, style = ("▸ ", "title") if seat == game.player else ("  ", "")
        lines.append(spread(Text(mark + names[seat], style), Text(str(cards[seat].total)), width))
    return lines if len(lines) == _STANDINGS else [Text(), *lines]


def _row(row: scorecard.Row, offer: int | None, number: str, width: int) -> Text:
    name, (points,), (progress,) = row.label, row.points, row.progress
    if row.kind == "bonus":
        name = "bonus" if row.is_upper else name
        mark, style = (f" ★ {name} ", "prize") if points else (f"   {name} ", "faint")
        if progress is None:
            return spread(Text(mark, style), Text(str(points), style), width)
        label = Text(f" ★ {points} " if points else mark, style)
        count = Text(f"{progress.total}/{progress.threshold}", "faint")
        bar = meter(progress.share, width - count.cell_len - label.cell_len - 1)
        return spread(label + bar, count, width)
    if points is not None:
        return spread(Text(f" ✓ {name}", "faint"), Text(str(points)), width)
    if offer is None:
        return spread(Text(f"   {name}"), Text("·", "faint"), width)
    label = Text.assemble((f"{number:>2} ", "key"), (name, "bold" if offer else ""))
    return spread(label, Text(f"+{offer}", "good" if offer else "faint"), width)


def _card(card: rw.Card, offers: Mapping[str, int], numbered: bool, width: int) -> list[Text]:
    """The upper boxes in one column and the lower ones beside them, as far as there is room."""
    rules, listed = card.rules, scorecard.rows([card])[:-1]
    upper = [row for row in listed if row.is_upper]
    lower = [row for row in listed if not row.is_upper]
    narrowest = max(map(cell_len, rules.categories)) + 8
    room = max((width + len(_GAP)) // (narrowest + len(_GAP)), 1)
    count = min(bool(upper) + math.ceil(len(lower) / _TALLEST_COLUMN), room)
    share = (width - len(_GAP) * (count - 1)) // count
    column_width = min(share, max(narrowest, _WIDEST_COLUMN))

    numbers = {name: str(n) for n, name in enumerate(rules.categories, 1) if numbered}
    first, rest = (
        [_row(row, offers.get(row.label), numbers.get(row.label, ""), column_width) for row in rows]
        for rows in (upper, lower)
    )
    if count == 1:
        return first + rest
    height = math.ceil(len(rest) / (count - bool(upper)))
    columns = [first] if upper else []
    columns += [rest[start : start + height] for start in range(0, len(rest), height)]
    blank = Text(" " * column_width)
    gap = Text(_GAP + " " * (share - column_width))
    return [gap.join(row) for row in zip_longest(*columns, fillvalue=blank)]


def title(position: rw.Position) -> Text:
    rules, boxes = position.rules, len(position.card)
    said = f" · round {boxes - len(position.card.open) + 1} of {boxes}"
    if rules.saved_rolls:
        said += f" · {words.count(position.rolls_left, 'roll')} left"
    elif position.dice:
        said += f" · roll {rules.rolls - position.rolls_left} of {rules.rolls}"
    return Text.assemble(" ", (rules.name.title(), "bold"), (said, "faint"))


def page(
    screen: Screen,
    position: rw.Position,
    shown: Shown,
    numbered: Numbered = Numbered.NOTHING,
    game: rw.Game | None = None,
) -> RenderableType:
    """With the `game`, its standings are beside the dice."""
    (card, name, faces, kept, offers), width = shown, screen.width
    panel = Panel(
        Group(*_card(card, offers, numbered is Numbered.BOXES, width - 4)),
        box.ROUNDED,
        title=Text(name, "title"),
        title_align="left",
        subtitle=Text(f"total {card.total}", "bold default"),
        subtitle_align="right",
        border_style="faint",
        width=width,
    )
    dice = _dice(screen, faces, kept, numbered is Numbered.DICE)
    room = width - dice[0].cell_len - 4
    standings = _standings(game, room) if game and room >= 12 else []
    rows = [
        spread(Text.assemble(" ", row), other, width - 2) if other else Text.assemble(" ", row)
        for row, other in zip_longest(dice, standings)
    ]
    return Group(title(position), panel, *rows)
