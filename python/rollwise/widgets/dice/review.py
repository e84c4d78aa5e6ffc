"""The review that a dice table shows once its game is over."""

from typing import Any

from rollwise.play.dice import DiceController
from rollwise.play.jobs import Job
from rollwise.rendering.html import win_review
from rollwise.rendering.html.markup import Content, Html, muted, player_name, tag
from rollwise.rendering.html.review import summary
from rollwise.results.affordable import can_follow_whole_game
from rollwise.widgets import controls

_TOO_LARGE = muted("This game is too large to review.")


class ReviewPanel:
    """A page for each seat and, in a game of several, one of the chances to win."""

    def __init__(self, controller: DiceController) -> None:
        levels = controller.levels
        self.seat: int | None = levels.index(None) if None in levels else 0
        """Whose page is shown. None is that of the chances."""
        self._controller = controller
        self._full: dict[int, Job[Html]] = {}

    def draw(self) -> tuple[Html, bool]:
        """The panel, and whether there is more to come."""
        page, awaited = self._chances() if self.seat is None else self._own(self.seat)
        body = tag("div", page, data_key=f"page {self.seat}")
        return controls.panel("Review", self._tabs(), body, controls.waiting(awaited)), bool(
            awaited
        )

    def _chances(self) -> tuple[Content, Job[Any] | None]:
        job = self._controller.win_review()
        if not job.done():
            return None, job
        return (win_review.summary(job.value) if job.value else _TOO_LARGE), None

    def _own(self, seat: int) -> tuple[Content, Job[Any] | None]:
        """The percentile and the reasons take longer, and are added when they come."""
        job = self._controller.review()
        if not job.done():
            return None, job
        if job.value is None:
            return _TOO_LARGE, None
        review = job.value[seat]
        if not can_follow_whole_game(review.position.rules):
            return summary(review, quick=True), None
        if seat not in self._full:
            label = "Working out the percentile and the reasons"
            self._full[seat] = Job(label, lambda: summary(review))
        full = self._full[seat]
        return (full.value, None) if full.done() else (summary(review, quick=True), full)

    def _tabs(self) -> Content:
        names = self._controller.game.players
        pages: list[tuple[int | None, Content]] = [*enumerate(map(player_name, names))]
        tabs = (
            controls.tool("review", label, value=seat, aria_current=seat == self.seat)
            for seat, label in [*pages, (None, "Chances to win")]
        )
        return tag("div.rw-tabs", tabs) if len(names) > 1 else None
