"""What the tables share: Python draws each frame, and the page sends back what was pressed."""

import itertools
import threading
import weakref
from collections.abc import Callable
from importlib import resources
from typing import Any, ClassVar, NamedTuple

import rollwise as rw
from rollwise._extras import needs_extra
from rollwise.rendering.html.markup import ROOT_CLASSES, Content, join, stylesheet, tag
from rollwise.widgets import controls

with needs_extra("notebook", "rollwise.widgets"):
    import anywidget
    import traitlets
    from IPython.core.getipython import get_ipython

POLL_SECONDS = 0.2
"""How often a page asks again while something is being worked out in the background."""

# JupyterLab delivers presses on a thread of their own, and several tables may share a game.
_lock = threading.RLock()


def _static(name: str) -> str:
    return (resources.files(__package__) / "static" / name).read_text(encoding="utf-8")


def styles(*own: str, shared: tuple[str, ...]) -> str:
    """All the CSS of a table: the stylesheets it shares with plain displays, and its own."""
    sheets = [*map(stylesheet, ("base", "felt", *shared)), *map(_static, ("table.css", *own))]
    return "".join(sheets)


def checked_switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return value


class Press(NamedTuple):
    """What a control stands for, and the `text` that was typed or chosen in it."""

    action: str
    value: str
    text: str


class Table(anywidget.AnyWidget):
    """A widget around a controller, whose game other code may move as well.

    Only finished HTML is sent to the page. The page also keeps the time, asking to `advance` after
    the pause that a frame names, so no thread ever moves a game.
    """

    _TIMELESS: ClassVar[frozenset[str]] = frozenset()
    """The actions that mean the same however the game has moved since the player saw it."""

    _esm = _static("table.js")
    _frame = traitlets.Dict().tag(sync=True)

    def __init__(self, **traits: object) -> None:
        super().__init__(**traits)
        self._drawn: object = None
        self._moment = 0
        self._serial = itertools.count()
        self._answered: str | None = None
        self._refusal: str | None = None
        self.on_msg(lambda _widget, message, _buffers: self._receive(message))
        self.refresh()
        _tables.add(self)
        _follow()

    def refresh(self) -> None:
        """Draws the table again. In Jupyter this follows by itself when a cell moves the game."""
        with _lock:
            self._catch_up()
            content, pause = self._draw()
            self._frame = {
                "html": str(join(content)),
                "classes": ROOT_CLASSES,
                "moment": self._moment,
                "pause": pause,
                "answered": self._answered,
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
        action = message["action"]
        with _lock:
            self._catch_up()
            if action not in ("advance", "look"):
                self._refusal = None
            # A press on an outdated picture of the game is not what the player meant.
            is_meant = message["moment"] == self._moment or action in self._TIMELESS
            try:
                if is_meant and action != "look":
                    self._act(Press(action, message.get("value", ""), message.get("text", "")))
            except rw.Error as error:
                self._refusal = str(error)
            finally:
                self._answered = message.get("id")
                self.refresh()
        _follow()

    def _snapshot(self) -> object:
        """A value that compares equal for as long as the game has not moved."""
        raise NotImplementedError

    def _on_move(self) -> None:
        """Resets what was chosen on the page but not yet played."""

    def _act(self, press: Press) -> None:
        """Does what a control stands for. An `rw.Error` is shown to the player."""
        raise NotImplementedError

    def _draw(self) -> tuple[Content, float | None]:
        """The picture, and the seconds after which to `advance`, if there is more to come."""
        raise NotImplementedError


class CoachedTable(Table):
    """A table with a coach to switch on, and rules to unfold."""

    _TIMELESS = frozenset({"coach", "rules"})

    coach = traitlets.Bool(False, help="Whether the table shows what each option would lose.")

    def __init__(self, coach: bool) -> None:
        self._shows_rules = False
        super().__init__(coach=checked_switch("coach", coach))
        self.observe(lambda _change: self.refresh(), "coach")

    def _act(self, press: Press) -> None:
        if press.action == "coach":
            self.coach = not self.coach
        elif press.action == "rules":
            self._shows_rules = not self._shows_rules

    def _tools(self) -> Content:
        rules = controls.tool("rules", "Rules", key="?", aria_expanded=self._shows_rules)
        return [rules, controls.switch("coach", "Coach", "C", on=self.coach)]

    def _rules_panel(self, draw: Callable[[], Content]) -> Content:
        """It has a place even when folded, so that the page keeps what comes after it."""
        return tag("div.rw-rules", controls.panel("Rules", draw()) if self._shows_rules else None)


_tables: weakref.WeakSet[Table] = weakref.WeakSet()


def _follow(_cell: object = None) -> None:
    """Draws each table whose game has been moved from elsewhere."""
    with _lock:
        for table in list(_tables):
            if table._catch_up():
                table.refresh()


if shell := get_ipython():
    shell.events.register("post_run_cell", _follow)
