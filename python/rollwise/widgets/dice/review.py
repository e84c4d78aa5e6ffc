"""The review that a dice table shows once its game is over."""

import rollwise as rw
from rollwise.play.dice import DiceController
from rollwise.play.jobs import Job
from rollwise.rendering.html.markup import Content, Html, muted, player_name, tag
from rollwise.rendering.html.review import summary
from rollwise.results.affordable import can_follow_whole_game
from rollwise.widgets import controls


class ReviewPanel:
    """Shows one seat's review, and adds the percentile and the reasons when they come."""

    def __init__(self, controller: DiceController) -> None:
        levels = controller.levels
        self.seat = levels.index(None) if None in levels else 0
        self._reviews = controller.review()
        self._full: dict[int, Job[Html]] = {}

    def draw(self) -> tuple[Html, bool]:
        """The panel, and whether there is more to come."""
        if not self._reviews.done():
            return controls.panel("Review", controls.waiting(self._reviews)), True
        if (reviews := self._reviews.value) is None:
            return controls.panel("Review", muted("This game is too large to review.")), False
        review = reviews[self.seat]
        if self.seat not in self._full and can_follow_whole_game(review.position.rules):
            label = "Working out the percentile and the reasons"
            self._full[self.seat] = Job(label, lambda: summary(review))
        full = self._full.get(self.seat)
        pending = full if full and not full.done() else None
        page = tag("div", (full and full.value) or summary(review, quick=True), data_key=self.seat)
        panel = controls.panel("Review", self._tabs(reviews), page, controls.waiting(pending))
        return panel, pending is not None

    def _tabs(self, reviews: rw.Reviews) -> Content:
        tabs = [
            controls.tool(
                "review", player_name(review.name), value=seat, aria_current=seat == self.seat
            )
            for seat, review in enumerate(reviews)
        ]
        return tag("div.rw-tabs", tabs) if len(tabs) > 1 else None
