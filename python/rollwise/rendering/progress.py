"""The progress bar of long calls, which the core opens after their first second."""

import multiprocessing
import threading
from html import escape
from weakref import WeakKeyDictionary

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

fractions: WeakKeyDictionary[threading.Thread, float] = WeakKeyDictionary()
"""How far each thread's long call has come, for whoever waits for it on another."""


class Bar:
    """Shows in terminals and notebooks; silent in pipes, workers and background threads."""

    def __init__(self, label: str) -> None:
        console = Console(stderr=True)
        self._shown: _TerminalBar | _NotebookBar | None = None
        is_worker = multiprocessing.parent_process() is not None
        if threading.current_thread() is threading.main_thread() and not is_worker:
            if console.is_jupyter:
                self._shown = _NotebookBar(label)
            elif console.file.isatty():
                self._shown = _TerminalBar(label, console)

    def update(self, fraction: float) -> None:
        fractions[threading.current_thread()] = fraction
        if self._shown:
            self._shown.update(fraction)

    def close(self) -> None:
        if self._shown:
            self._shown.close()


class _TerminalBar:
    def __init__(self, label: str, console: Console) -> None:
        # Short of the right edge: an echoed ^C would wrap there, and leave the bar behind.
        columns = "{task.description}", BarColumn(24), TaskProgressColumn(), TimeRemainingColumn()
        # Rich would send all that is printed to the bar's stream, even from a file or a pipe.
        self._progress = Progress(
            *columns,
            console=console,
            transient=True,
            auto_refresh=False,
            redirect_stdout=Console().file.isatty(),
        )
        self._task = self._progress.add_task(label, total=1.0)
        self._progress.start()

    def update(self, fraction: float) -> None:
        self._progress.update(self._task, completed=fraction, refresh=True)

    def close(self) -> None:
        self._progress.stop()


class _NotebookBar:
    """An output that is rewritten in place. Rich's own needs ipywidgets, and warns without it."""

    def __init__(self, label: str) -> None:
        from IPython.display import display

        self._label, self._percent = label, 0
        self._output = display(self._picture(), raw=True, display_id=True)  # type: ignore[no-untyped-call]

    def _picture(self) -> dict[str, str]:
        style = "width: 240px; margin: 0 6px; vertical-align: middle; accent-color: #14a06f"
        meter = f'<progress max="100" value="{self._percent}" style="{style}"></progress>'
        return {
            "text/html": f"<label>{escape(self._label)} {meter} {self._percent}%</label>",
            "text/plain": f"{self._label} {self._percent}%",
        }

    def update(self, fraction: float) -> None:
        if (percent := int(100 * fraction)) != self._percent:
            self._percent = percent
            self._output.update(self._picture(), raw=True)

    def close(self) -> None:
        self._output.update({"text/plain": ""}, raw=True)
