"""What each press at a Blackjack table does."""

from rollwise import blackjack as bj
from rollwise.play.blackjack import BlackjackController
from rollwise.rendering.blackjack_words import summary
from rollwise.rendering.html.markup import Content, notes, tag
from rollwise.widgets import controls
from rollwise.widgets.blackjack import felt, panels
from rollwise.widgets.table import CoachedTable, Press, styles


class BlackjackTable(CoachedTable):
    """A game of Blackjack to play with the mouse or the keyboard.

    `table` is an ordinary `blackjack.Table`, which the widget moves and follows; rules alone start
    one with the usual chips. With `coach`, each move shows what it would lose. The page is sent
    only what the player can see, so it holds neither the hole card nor the shoe.

    >>> widget = BlackjackTable(bj.Table(bj.Rules(), cards=["A", "9", "K", "7"]))
    >>> widget.table.bet(10)
    >>> widget.table.chips
    115
    """

    _css = styles("blackjack.css", shared=("cards",))

    def __init__(self, table: bj.Table | bj.Rules, *, coach: bool = False) -> None:
        table = table if isinstance(table, bj.Table) else bj.Table(table)
        self._controller = BlackjackController(table)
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
            case move if move in felt.MOVES:
                self._controller.play(move)
            case _:
                super()._act(press)

    def _draw(self) -> tuple[Content, None]:
        controller, table = self._controller, self.table
        advice = controller.advice() if self.coach else None
        picture = tag(
            "div.rw-blackjack",
            controls.toolbar("Blackjack", summary(table.rules), self._tools()),
            self._rules_panel(lambda: notes(table.rules.notes)),
            felt.draw(table, self._stake, advice, self._refusal),
            panels.coach(controller, advice) if self.coach else None,
            controls.later_game(len(controller.finished), "table"),
            style=f"--dealt:{len(table.dealer)}",
        )
        return picture, None
