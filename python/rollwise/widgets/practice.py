"""What the practice tables share: a puzzle, the mark for its answer, and the session's score."""

from typing import Generic

from rollwise.play.practice import Mark, P, Practice
from rollwise.rendering.html.markup import Content, Html, muted, tag
from rollwise.widgets import controls
from rollwise.widgets.table import POLL_SECONDS, Press, Table


class PracticeTable(Table, Generic[P]):
    def __init__(self, title: str, session: Practice[P]) -> None:
        self._title, self._session = title, session
        super().__init__()

    @property
    def score(self) -> tuple[int, int]:
        """How many answers were right, and how many were given."""
        return self._session.right, len(self._session.marks)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._title}, {self._score()}>"

    def _score(self) -> str:
        right, given = self.score
        streak = self._session.streak
        return f"{right} of {given} right" + (f", {streak} in a row" if streak > 1 else "")

    def _snapshot(self) -> object:
        return self._session.posed, self._session.mark

    def _act(self, press: Press) -> None:
        puzzle = self._session.posed.value
        if press.action in ("next", "skip"):
            self._session.next()
            # Most are found at once, and then the table need not blink.
            self._session.posed.done(within=0.05)
        elif puzzle is not None and press.action != "advance":
            self._answer(puzzle, press)

    def _draw(self) -> tuple[Content, float | None]:
        posed, mark = self._session.posed, self._session.mark
        awaited = next((job for job in (posed, mark and mark.why) if job and not job.done()), None)
        skip = controls.tool("skip", "Skip", enabled=mark is None)
        if awaited is posed:
            body: Content = controls.panel("Practice", controls.waiting(posed))
        elif posed.value is not None:
            body = self._pose(posed.value, mark)
        elif posed.too_large:
            body = controls.panel(
                "Practice", "This game is too large to solve, so it has no puzzles."
            )
        else:
            body = controls.panel("Practice", "There are no more puzzles.")
        heading = controls.toolbar(f"{self._title} practice", self._score(), skip)
        return [heading, body], POLL_SECONDS if awaited else None

    def _prompt(self, question: Content) -> Html:
        mark = self._session.mark
        verdict = None if mark is None else tag("b", "Right!" if mark.is_right else "Not quite.")
        return controls.status(verdict or question, self._refusal)

    def _next_button(self) -> Html:
        return controls.big_button("next", "Next", "N", data_default=True, data_wary=True)

    def _reason(self, mark: Mark) -> Content:
        if not mark.why.done():
            return controls.waiting(mark.why)
        return tag("div", muted(mark.why.value))

    def _answer(self, puzzle: P, press: Press) -> None:
        raise NotImplementedError

    def _pose(self, puzzle: P, mark: Mark | None) -> Content:
        raise NotImplementedError
