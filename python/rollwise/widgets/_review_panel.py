"""The review that a dice table shows once its game is over."""

from concurrent.futures import Future, ThreadPoolExecutor

import rollwise as rw
from rollwise.rendering.html.markup import Html, player_name, tag
from rollwise.rendering.html.review import summary
from rollwise.results.affordable import can_follow_whole_game
from rollwise.widgets import _controls as controls

_background = ThreadPoolExecutor(max_workers=1, thread_name_prefix="rollwise review")


class ReviewPanel:
    """Shows one seat's review at once, and adds the percentile and the reasons when they come."""

    def __init__(self, solver: rw.Solver, game: rw.Game, seat: int) -> None:
        self.seat = seat
        self._reviews = solver.review(game)
        self._full: dict[int, Future[Html]] = {}

    def draw(self) -> tuple[Html, bool]:
        """The panel, and whether there is more to come."""
        review = self._reviews[self.seat]
        if self.seat not in self._full and can_follow_whole_game(review.position.rules):
            self._full[self.seat] = _background.submit(summary, review)
        full = self._full.get(self.seat)
        pending = full is not None and not full.done()
        body = summary(review, quick=True) if full is None or pending else full.result()
        wait = controls.waiting("Working out the percentile and the reasons…") if pending else None
        page = tag("div", body, data_key=self.seat)
        return controls.panel("Review", self._tabs(), page, wait), pending

    def _tabs(self) -> Html | None:
        tabs = [
            controls.button(
                "rw-tool",
                "review",
                player_name(review.name),
                value=seat,
                aria_current=seat == self.seat,
            )
            for seat, review in enumerate(self._reviews)
        ]
        return tag("div.rw-tabs", tabs) if len(tabs) > 1 else None
