"""The Blackjack table: what each press does."""

import functools

from rollwise import blackjack as bj
from rollwise.play.rematch import next_table
from rollwise.rendering.html.markup import Content
from rollwise.widgets._blackjack_view import BlackjackView
from rollwise.widgets._table import Table, styles


class BlackjackTable(Table[bj.Table]):
    """A game of Blackjack to play with the mouse or the keyboard.

    `table` is an ordinary `blackjack.Table`, which the widget moves and follows; rules alone start
    one with the usual chips. With `coach`, each move shows what it would lose. The page is sent
    only what the player can see, so it holds neither the hole card nor the shoe.

    >>> widget = BlackjackTable(bj.Table(bj.Rules(), cards=["A", "9", "K", "7"]))
    >>> widget.table.bet(10)
    >>> widget.table.chips
    115
    """

    _css = styles("blackjack.css", "cards")

    def __init__(self, table: bj.Table | bj.Rules, *, coach: bool = False) -> None:
        table = table if isinstance(table, bj.Table) else bj.Table(table)
        self._stake = table.min_bet
        self._judged: tuple[object, bj.Choice] | None = None
        super().__init__(table, coach)

    @property
    def table(self) -> bj.Table:
        """The game being played. "Play again" makes a new one and leaves the old as it ended."""
        return self._played

    @functools.cached_property
    def _solver(self) -> bj.Solver:
        return bj.Solver(self.table.rules)

    def _snapshot(self) -> object:
        table = self.table
        return table.rounds, table.phase, table.chips, table.hands, table.active

    def _on_move(self) -> None:
        self._set_stake(self.table.last_bet or 0)

    def _set_stake(self, chips: int) -> None:
        self._stake = max(min(chips, self.table.max_bet), self.table.min_bet)

    def _act(self, action: str, value: str) -> None:
        table = self.table
        match action:
            case "raise":
                self._set_stake(self._stake + int(value))
            case "stake":
                self._set_stake(int(value))
            case "bet":
                table.bet(self._stake)
            case "again":
                self._played = next_table(table)
            case move:
                advice = self._advice()
                table.play(move)
                if advice is not None:
                    played = next(choice for choice in advice if choice.move == move)
                    self._judged = self._snapshot(), played

    def _advice(self) -> bj.Advice | None:
        """What the coach says of the move at hand."""
        if not self.coach or self.table.position is None:
            return None
        return self._solver.advise(self.table)

    def _draw(self) -> tuple[Content, None]:
        judged_at, last_choice = self._judged or (None, None)
        view = BlackjackView(
            table=self.table,
            stake=self._stake,
            coach=self.coach,
            advice=self._advice(),
            last_choice=last_choice if judged_at == self._drawn else None,
            shows_rules=self._shows_rules,
            refusal=self._refusal,
        )
        return view.draw(), None
