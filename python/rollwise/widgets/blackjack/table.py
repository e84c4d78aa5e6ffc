"""What each press at a Blackjack table does."""

from rollwise import blackjack as bj
from rollwise.play.blackjack import BlackjackController
from rollwise.rendering.html.markup import Content, notes, tag
from rollwise.widgets import controls
from rollwise.widgets.blackjack import felt, panels
from rollwise.widgets.table import POLL_SECONDS, CoachedTable, Press, styles


class BlackjackTable(CoachedTable):
    """A game of Blackjack to play with the mouse or the keyboard.

    `table` is an ordinary `blackjack.Table`, which the widget moves and follows; rules alone start
    one with the usual chips. With `coach`, each move shows what it would lose, and with
    a `count` the table shows that system's running and true count. The page is sent only what
    the player can see, so it holds neither the hole card nor the shoe.

    >>> widget = BlackjackTable(bj.Table(bj.Rules(), cards=["A", "9", "K", "7"]))
    >>> widget.table.bet(10)
    >>> widget.table.chips
    115
    """

    _TIMELESS = CoachedTable._TIMELESS | {"count", "review"}
    _css = styles("blackjack.css", shared=("cards",))

    def __init__(
        self,
        table: bj.Table | bj.Rules,
        *,
        coach: bool = False,
        count: bj.Count | str | None = None,
    ) -> None:
        table = table if isinstance(table, bj.Table) else bj.Table(table)
        self._count = checked_count(bj.HI_LO if count is None else count)
        self._controller = BlackjackController(table, count=None if count is None else self._count)
        super().__init__(coach)

    @property
    def table(self) -> bj.Table:
        """The game being played. "Play again" makes a new one and leaves the old as it ended."""
        return self._controller.table

    def __repr__(self) -> str:
        return f"<BlackjackTable: {repr(self.table).strip('<>')}>"

    def _snapshot(self) -> object:
        return self._controller.snapshot()

    def _on_move(self) -> None:
        self._stake = self._controller.default_bet
        self._review = self._controller.review() if self.table.phase == "over" else None

    def _act(self, press: Press) -> None:
        match press.action:
            case "raise":
                self._stake = min(self._stake + int(press.value), self.table.max_bet)
            case "stake":
                self._stake = int(press.value)
            case "bet":
                self._controller.bet(self._stake)
            case "again":
                self._controller.play_again()
            case "count":
                self._controller.count = None if self._controller.count else self._count
            case "review":
                self._review = None if self._review else self._controller.review()
            case move if move in felt.MOVES:
                self._controller.play(move)
            case _:
                super()._act(press)

    def _draw(self) -> tuple[Content, float | None]:
        controller, table = self._controller, self.table
        coached = self.coach and table.phase != "over"
        advice = controller.advice() if coached else None
        reviewing = self._review is not None and not self._review.done()
        picture = tag(
            "div.rw-blackjack",
            controls.toolbar("Blackjack", table.rules.summary, self._own_tools(), self._tools()),
            self._rules_panel(lambda: notes(table.rules.notes)),
            felt.draw(controller, self._stake, advice, self._refusal),
            panels.coach(controller, advice) if coached else None,
            felt.settled(table.view(), panels.review(self._review)) if self._review else None,
            controls.later_game(len(controller.finished), "table"),
            style=f"--dealt:{len(table.dealer)}",
        )
        return picture, POLL_SECONDS if reviewing or (coached and controller.waiting) else None

    def _own_tools(self) -> Content:
        review = controls.tool("review", "Review", key="V", aria_expanded=self._review is not None)
        counting = self._controller.count is not None
        count = controls.switch("count", f"{self._count.name} count", "K", on=counting)
        return [review, None if self.table.cards_left is None else count]


def checked_count(count: bj.Count | str) -> bj.Count:
    return count if isinstance(count, bj.Count) else bj.Count(count)
