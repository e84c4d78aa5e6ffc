"""The progress bar of long calls, which the core opens after their first second."""

import threading

from rich.console import Console
from rich.progress import Progress


class Bar:
    """Shows in terminals and notebooks; silent in pipes and on background threads."""

    def __init__(self, label: str) -> None:
        console = Console(stderr=True)
        foreground = threading.current_thread() is threading.main_thread()
        visible = foreground and (console.is_jupyter or console.file.isatty())
        self._progress = Progress(
            console=console, transient=True, auto_refresh=False, disable=not visible
        )
        self._task = self._progress.add_task(label, total=1.0)
        self._progress.start()

    def update(self, fraction: float) -> None:
        self._progress.update(self._task, completed=fraction, refresh=True)

    def close(self) -> None:
        if not self._progress.disable:
            self._progress.stop()
