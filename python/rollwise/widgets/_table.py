"""What the tables share: Python draws each frame, and the page sends back what was pressed."""

import itertools
import threading
import weakref
from importlib import resources
from typing import Any, Generic, TypeVar

import rollwise as rw
from rollwise._extras import needs_extra
from rollwise.rendering.html.markup import ROOT_CLASSES, Content, join, stylesheet

with needs_extra("notebook", "rollwise.widgets"):
    import anywidget
    import traitlets
    from IPython.core.getipython import get_ipython

POLL_SECONDS = 0.4
"""How often a page asks again while something is being worked out in the background."""


Played = TypeVar("Played")


def _static(name: str) -> str:
    return (resources.files(__package__) / "static" / name).read_text(encoding="utf-8")


def styles(own: str, *shared: str) -> str:
    """All the CSS of a table: the stylesheets it shares with plain displays, and its own."""
    return "".join(
        [*map(stylesheet, ("base", "felt", *shared)), _static("table.css"), _static(own)]
    )


class Table(anywidget.AnyWidget, Generic[Played]):
    """A widget around a game that other code may move as well.

    Only finished HTML is sent to the page. The page also keeps the time, asking to `advance` after
    the pause that a frame names, so no thread ever moves a game.
    """

    coach = traitlets.Bool(False, help="Whether the table shows what each option would lose.")

    _esm = _static("table.js")
    _frame = traitlets.Dict().tag(sync=True)

    def __init__(self, played: Played, coach: bool) -> None:
        if not isinstance(coach, bool):
            raise TypeError(f"coach must be True or False, not {type(coach).__name__}")
        super().__init__(coach=coach)
        self._played = played
        self._drawn: object = None
        self._moment = 0
        self._serial = itertools.count()
        self._refusal: str | None = None
        self._shows_rules = False
        # JupyterLab delivers clicks on a thread of their own, beside the one that runs cells.
        self._lock = threading.RLock()
        self.on_msg(lambda _widget, message, _buffers: self._receive(message))
        self.observe(lambda _change: self.refresh(), "coach")
        self.refresh()
        _tables.add(self)

    def refresh(self) -> None:
        """Draws the table again. In Jupyter this follows by itself when a cell moves the game."""
        with self._lock:
            self._catch_up()
            content, pause = self._draw()
            self._frame = {
                "html": str(join(content)),
                "classes": ROOT_CLASSES,
                "moment": self._moment,
                "pause": pause,
                # Makes each frame news to the page, even if it looks like the last.
                "serial": next(self._serial),
            }

    def _catch_up(self) -> bool:
        """Notices whether the game has moved since it was drawn."""
        snapshot = self._snapshot()
        if snapshot == self._drawn:
            return False
        self._drawn, self._refusal = snapshot, None
        self._moment += 1
        self._on_move()
        return True

    def _receive(self, message: dict[str, Any]) -> None:
        with self._lock:
            self._catch_up()
            self._refusal = None
            if message["action"] == "coach":
                self.coach = not self.coach
                return
            if message["action"] == "rules":
                self._shows_rules = not self._shows_rules
            # A press on an outdated picture of the game is not what the player meant.
            elif message["moment"] == self._moment:
                try:
                    self._act(message["action"], message.get("value", ""))
                except rw.Error as error:
                    self._refusal = str(error)
            self.refresh()

    def _snapshot(self) -> object:
        """A value that compares equal for as long as the game has not moved."""
        raise NotImplementedError

    def _on_move(self) -> None:
        """Resets what was chosen on the page but not yet played."""
        raise NotImplementedError

    def _act(self, action: str, value: str) -> None:
        """Does what a control stands for. An `rw.Error` is shown to the player."""
        raise NotImplementedError

    def _draw(self) -> tuple[Content, float | None]:
        """The picture, and the seconds after which to `advance`, if there is more to come."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {repr(self._played).strip('<>')}>"


_tables: weakref.WeakSet[Table[Any]] = weakref.WeakSet()


def _follow_cell(_result: object) -> None:
    for table in list(_tables):
        with table._lock:
            if table._catch_up():
                table.refresh()


if shell := get_ipython():
    shell.events.register("post_run_cell", _follow_cell)
