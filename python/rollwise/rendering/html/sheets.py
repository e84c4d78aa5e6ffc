"""Draws sheets as HTML."""

from rollwise.rendering.html.dice import dice, move
from rollwise.rendering.html.markup import Content, Html, badge, bar, player_name, tag
from rollwise.rendering.sheets import Cell, Faces, Loss, Meter, Name, Played, Sheet, Toned
from rollwise.rendering.words import MINUS

_TONES = {
    "good": "span.rw-good",
    "bad": "span.rw-bad",
    "prize": "b.rw-warn",
    "faint": "span.rw-muted",
    "bold": "b",
    "key": "kbd",
}
_SMALL_LOSSES = {"points": 2.0, "chance": 0.02, "bet": 0.02}


def loss_badge(loss: Loss) -> Html:
    """Coloured by how much it matters. The least loss still shows as one."""
    amount, unit = loss
    if amount == 0:
        return badge("best")
    if unit == "points":
        shown = f"{max(amount, 0.01):.{2 if amount < 10 else 1}f}"
    else:
        shown = f"{max(amount, 0.0001):.{2 if amount < 0.01 else 1}%}"
    return badge(MINUS + shown, "warn" if amount < _SMALL_LOSSES[unit] else "bad")


def drawn(cell: Cell, *, first: bool = True) -> Content:
    match cell:
        case Toned(words, tone):
            return tag(_TONES[tone], words)
        case Name(name):
            return player_name(name)
        case Faces(faces):
            return dice(faces)
        case Played(chosen, _):
            return move(chosen, starts_sentence=first)
        case Loss():
            return loss_badge(cell)
        case Meter(share, tone):
            return bar(share, tone)
        case list(parts):
            return [drawn(part, first=first and not place) for place, part in enumerate(parts)]
    return cell


def table(sheet: Sheet) -> Html:
    """A table in the house style."""
    sides = ["rw-r" if heading.startswith(">") else "rw-l" for heading in sheet.headings]
    headings = (heading.removeprefix(">") for heading in sheet.headings)
    head = (
        tag(f"th.{side}", heading[:1].upper(), heading[1:])
        for side, heading in zip(sides, headings, strict=True)
    )
    body = (
        tag("tr", (tag(f"td.{side}", drawn(cell)) for side, cell in zip(sides, row, strict=True)))
        for row in sheet.rows
    )
    sections = tag("thead", tag("tr", head)), tag("tbody", body)
    return tag("div.rw-scroll", tag("table.rw-table", sections))
