"""Draws sheets for a terminal. Tones are styles of the same name in the console's theme."""

from rich.table import Table
from rich.text import Text

from rollwise.rendering import dice_words
from rollwise.rendering.sheets import Cell, Faces, Loss, Meter, Name, Played, Sheet, Toned

_METER_WIDTH = 12
_LOSS_FORMS = {"points": ".2f", "chance": ".2%", "bet": ".4f"}


def meter(share: float, width: int, style: str = "accent") -> Text:
    done = int(width * min(max(share, 0.0), 1.0))
    return Text.assemble(("━" * done, style), ("─" * (width - done), "faint"))


def text(cell: Cell) -> Text:
    match cell:
        case Toned(words, tone):
            return Text(str(words), tone)
        case Name(name):
            return Text(name)
        case Faces(faces):
            return Text(dice_words.dashed(faces))
        case Played(move, position):
            return Text(dice_words.move(move, position))
        case Loss(amount, unit):
            return Text(format(amount, _LOSS_FORMS[unit])) if amount else Text("best", "good")
        case Meter(share, tone):
            return meter(share, _METER_WIDTH, tone)
        case list(parts):
            return Text().join(map(text, parts))
    return Text("" if cell is None else str(cell))


def table(sheet: Sheet) -> Table:
    """A table without lines."""
    headings = [heading.removeprefix(">") for heading in sheet.headings]
    drawn = Table(box=None, header_style="faint", show_header=any(headings))
    for heading, marked in zip(headings, sheet.headings, strict=True):
        drawn.add_column(
            Text(heading), justify="left" if heading == marked else "right", overflow="fold"
        )
    for row in sheet.rows:
        drawn.add_row(*map(text, row))
    return drawn
