"""The terminal: colours, pages, short animations and the input line."""

import contextlib
import sys
import time
from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import Segments
from rich.table import Table
from rich.text import Text
from rich.theme import Theme

import rollwise as rw
from rollwise.play.seats import shared_solver

PAGE_WIDTH = 80

# Mid-tones of the fixed 256-colour palette, which read on dark and on light backgrounds.
_THEME = Theme(
    {
        "accent": "color(32)",
        "title": "bold color(32)",
        "key": "bold color(32)",
        "good": "bold color(35)",
        "bad": "color(167)",
        "prize": "bold color(172)",
        "faint": "color(244)",
    },
)


def keyed(text: str, style: str = "faint") -> Text:
    """Our own words, with whatever stands in backticks marked as something to type."""
    parts = enumerate(text.split("`"))
    return Text.assemble(*((part, "key" if index % 2 else style) for index, part in parts))


def sentence(message: object) -> str:
    text = str(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def listing(*headings: str) -> Table:
    """A table without lines. A heading that starts with ">" is that of a right-aligned column."""
    shown = any(heading.lstrip(">") for heading in headings)
    table = Table(box=None, header_style="faint", show_header=shown)
    for heading in headings:
        right = heading.startswith(">")
        table.add_column(heading.lstrip(">"), justify="right" if right else "left", overflow="fold")
    return table


def meter(share: float, width: int, style: str = "accent") -> Text:
    done = int(width * min(max(share, 0.0), 1.0))
    return Text.assemble(("━" * done, style), ("─" * (width - done), "faint"))


def spread(left: Text, right: Text, width: int) -> Text:
    """One line of `width` cells with text at both ends; the left gives way if they don't fit."""
    line = left.copy()
    line.truncate(max(width - right.cell_len - 1, 1), overflow="ellipsis", pad=True)
    return Text.assemble(line, " ", right, no_wrap=True)


class Screen:
    """Standard output. Text is never read as markup, so names need no escaping."""

    def __init__(self, *, fast: bool = False) -> None:
        self.console = Console(theme=_THEME, markup=False, emoji=False, highlight=False)
        terminal = sys.stdout.isatty() and not self.console.is_dumb_terminal
        self.paged = terminal and sys.stdin.isatty()
        """Whether each view starts at the top of the screen, rather than below the last."""
        self.animated = self.paged and not fast
        colours = self.console.color_system in ("256", "truecolor") and not self.console.no_color
        self.painted = colours and not self.console.options.ascii_only
        """Whether dice and cards can be solid shapes, rather than outlines."""

    @property
    def width(self) -> int:
        return min(self.console.width, PAGE_WIDTH)

    def show(self, *views: RenderableType) -> None:
        for view in views:
            self.console.print(view)

    def line(self, text: Text) -> None:
        """Leaves wrapping to the terminal, so that a path or a command can be copied whole."""
        if self.console.is_terminal:
            self.console.print(text, soft_wrap=True)
        else:
            print(text.plain)  # A table full of bots writes thousands of these.

    def page(
        self, view: RenderableType, lead_in: Iterable[RenderableType] = (), seconds: float = 0.06
    ) -> None:
        """Shows a view, after an animation that leads up to it with `seconds` for each frame."""
        if not self.paged:
            self.show("", view)
            return
        # Scrolling, unlike clearing, leaves the last page in the terminal's history.
        self.console.line(self.console.height - 1)
        for frame in lead_in if self.animated else ():
            lines = self.console.render_lines(frame, new_lines=True)
            if len(lines) < self.console.height:
                self.console.control(Control.home())
                self.console.print(Segments(part for line in lines for part in line))
                time.sleep(seconds)
        self.console.control(Control.home())
        self.console.file.write("\x1b[J")  # Erase below the cursor.
        self.show(view)

    def pause(self, seconds: float) -> None:
        """Lets the player watch. An impatient Enter meanwhile must not answer the next question."""
        time.sleep(seconds)
        if sys.platform != "win32":
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def read(self, unit: str) -> str:
        """One line of input, after a prompt that says what kind of thing it will be taken for."""
        if sys.stdin is None:
            raise EOFError
        if self.paged:
            with contextlib.suppress(ImportError):  # Windows edits lines without it.
                import readline  # noqa: F401
        try:
            line = input(f"{unit}> ").replace("\ufeff", "").strip()
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            print(line if line.isprintable() else repr(line))
        return line

    def solver(self, rules: rw.Rules) -> rw.Solver:
        """The shared solver, with a sign of life while it is not ready."""
        solver = shared_solver(rules)
        if not solver.ready(within=1.0) and self.paged:
            from rollwise.rendering.progress import Bar

            with contextlib.closing(Bar("Solving the whole game, once")) as bar:
                while not solver.ready(within=0.1):
                    bar.update(solver.fraction)
        return solver.get()
