"""The terminal: colours, pages, short animations and the input line."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import Segments
from rich.table import Table
from rich.text import Text
from rich.theme import Theme

from rollwise.cli import keyboard
from rollwise.play.jobs import Job
from rollwise.rendering.sheets import Sheet
from rollwise.rendering.text import meter, table

T = TypeVar("T")

_MOMENT = 0.02
"""The seconds that work may take unseen, so that something shows within a tenth of a second."""
_SECONDS_A_FRAME = 0.1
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
    """An empty table without lines, with headings as a `Sheet` has them."""
    return table(Sheet(headings, []))


def progress(job: Job[Any]) -> Text:
    done = meter(job.fraction, 24) + f" {job.fraction:.0%}" if job.fraction else Text()
    return Text.assemble((f" {job.label}… ", "faint"), done)


def spread(left: Text, right: Text, width: int) -> Text:
    """One line of `width` cells with text at both ends; the left gives way if they don't fit."""
    line = left.copy()
    line.truncate(max(width - right.cell_len - 1, 1), overflow="ellipsis", pad=True)
    return Text.assemble(line, " ", right, no_wrap=True)


class Unfinished(NamedTuple):
    """A view that may change: `draw` is called again for as long as `job` gives work under way."""

    draw: Callable[[], RenderableType]
    job: Callable[[], Job[Any] | None]
    height: int


class Screen:
    """Standard output. Text is never read as markup, so names need no escaping."""

    def __init__(self, *, fast: bool = False) -> None:
        self.console = Console(theme=_THEME, markup=False, emoji=False, highlight=False)
        terminal = sys.stdout.isatty() and not self.console.is_dumb_terminal
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        """Whether a person is answering, rather than a script."""
        self.paged = terminal and self.interactive
        """Whether each view starts at the top of the screen, rather than below the last."""
        self.animated = self.paged and not fast
        colours = self.console.color_system in ("256", "truecolor") and not self.console.no_color
        self.painted = colours and not self.console.options.ascii_only
        """Whether dice and cards can be solid shapes, rather than outlines."""
        self._unfinished: Unfinished | None = None

    @property
    def width(self) -> int:
        return min(self.console.width, PAGE_WIDTH)

    def show(self, *views: RenderableType) -> None:
        self._unfinished = None
        for view in views:
            self.console.print(view)

    def scroll(self, views: Iterable[RenderableType]) -> None:
        """Shows views that may be very many. Once that has taken a while, a key skips the rest."""
        deadline = time.monotonic() + _SECONDS_A_FRAME
        with (
            keyboard.listening() if self.paged else contextlib.nullcontext(lambda: False) as pressed
        ):
            for view in views:
                if time.monotonic() > deadline and pressed():
                    break
                self.show(view)

    def show_unfinished(self, view: Unfinished) -> None:
        """Shows what there is after a moment, and fills in the rest above the next question.

        Output that is not a screen has no way back, and waits for it all.
        """
        deadline = time.monotonic() + _MOMENT
        drawn = view.draw()  # Asking is what begins the work.
        while job := view.job():
            if job.done(within=deadline - time.monotonic() if self.paged else _MOMENT):
                drawn = view.draw()
            elif self.paged:
                self.show(self._fitted(view))
                self._unfinished = view
                return
        self.show(drawn)

    def _fitted(self, view: Unfinished) -> Segments:
        options = self.console.options.update(height=view.height, width=self.console.width - 1)
        lines = self.console.render_lines(view.draw(), options, new_lines=True)
        return Segments(part for line in lines for part in line)

    @contextlib.contextmanager
    def _filling_in(self, view: Unfinished | None, question: Text) -> Iterator[None]:
        """Keeps the view above the question up to date, while a line is being typed."""
        if view is None:
            with keyboard.borrowed() if self.paged else contextlib.nullcontext():
                yield
            return
        answered = threading.Event()
        up = Control.move(y=-view.height - len(self.console.render_lines(question)))

        def follow() -> None:
            while view.job() and not answered.wait(_SECONDS_A_FRAME):
                with self.console.capture() as picture:
                    self.console.print(self._fitted(view))
                if not answered.is_set():
                    # Between saving the cursor and restoring it.
                    print(f"\x1b7\r{up}{picture.get()}\x1b8", end="", flush=True)

        painter = threading.Thread(target=follow, daemon=True)
        painter.start()
        try:
            # After Ctrl-Z, the lines above the cursor are the shell's.
            with keyboard.borrowed(on_suspend=answered.set):
                yield
        finally:
            answered.set()
            painter.join()

    def line(self, text: Text) -> None:
        """Leaves wrapping to the terminal, so that a path or a command can be copied whole."""
        self._unfinished = None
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
        keyboard.forget()

    def read(self, question: Text, unit: str) -> str:
        """One line of input, after a prompt that says what kind of thing it will be taken for."""
        unfinished = self._unfinished
        self.show(question)
        if sys.stdin is None:
            raise EOFError
        if self.paged:
            with contextlib.suppress(ImportError):  # Windows edits lines without it.
                import readline  # noqa: F401
        try:
            with self._filling_in(unfinished, question):
                line = input(f"{unit}> ").replace("\ufeff", "").strip()
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            print(line if line.isprintable() else repr(line))
        return line

    def wait(self, work: Callable[[float], bool], status: Callable[[], Text]) -> bool:
        """Gives `work` some seconds at a time until it says that it is done, and shows its status.

        A key ends the wait early, and starts the next answer. The result is then False.
        """
        while not work(_MOMENT):
            if self.paged:
                return self._wait_for_work_or_key(work, status)
        return True

    def _wait_for_work_or_key(
        self, work: Callable[[float], bool], status: Callable[[], Text]
    ) -> bool:
        shown = None
        try:
            with keyboard.listening() as pressed:
                while not pressed():
                    if (line := spread(status(), keyed("you can type"), self.width - 1)) != shown:
                        self.console.print(shown := line, end="\r")
                    if work(_MOMENT):
                        return True
            return False
        finally:
            self.console.file.write("\x1b[K")  # Erase the line.

    def show_result(self, job: Job[T], draw: Callable[[T], RenderableType]) -> None:
        """Shows what a command has asked for, unless the player would rather play on."""
        if self.wait(job.done, lambda: progress(job)):
            self.show(draw(job.result()))
        else:
            self.show(progress(job) + Text(" Play on, and ask again."))
