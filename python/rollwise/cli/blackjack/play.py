"""Blackjack at the prompt."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import ClassVar

from rich.console import Group
from rich.text import Text

import rollwise as rw
from rollwise import blackjack as bj
from rollwise.cli.blackjack import board, views
from rollwise.cli.screen import Screen, Unfinished, keyed, progress
from rollwise.cli.session import Question, Session
from rollwise.play import parse
from rollwise.play.blackjack import BlackjackController, tally
from rollwise.rendering.blackjack_words import amount
from rollwise.rendering.words import count, percent

KEYS = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}
_MISTAKES_IN_A_REVIEW = 3


def offered(moves: Collection[str]) -> str:
    return " · ".join(f"`{key}` {move}" for key, move in KEYS.items() if move in moves)


class BlackjackSession(Session):
    COMMANDS: ClassVar = {
        "chart": "the basic strategy for these rules",
        "count": "show or hide the running and the true count",
        "coach": "switch the coach on or off",
        "review": "what mistakes have cost, and what luck did",
        **Session.COMMANDS,
        "undo": "takes nothing back here, because every move shows a card",
    }
    SHORTCUTS: ClassVar = Session.SHORTCUTS | {"q": "quit", "u": "undo"}

    def __init__(
        self,
        screen: Screen,
        controller: BlackjackController,
        source: Path | None = None,
        *,
        coach: bool = False,
    ) -> None:
        super().__init__(screen, controller.table, source)
        self.controller, self.table = controller, controller.table
        self._coach = coach
        self._count = controller.count or bj.HI_LO

    def is_worth_saving(self) -> bool:
        return self.table.rounds > 0

    def play(self) -> Session | None:
        table = self.table
        if table.rounds:
            self._draw()
        while table.phase != "over":
            chips = table.chips
            if table.phase == "betting":
                self._ask_bet()
            elif table.phase == "insurance":
                how = "half your bet, paid 2:1 on a blackjack · `yes` · `no` · `hint`"
                self.ask(Question("Insurance?", how, "insure"), self._accept_insurance)
            else:
                self._ask_move()
            self._draw(chips_before=chips)
        self.do_review()
        if not self.ask(Question("Play again?", "`yes` · `no`", "again"), parse.yes):
            return None
        self.controller.play_again()
        self.screen.show(f"A new shoe, and {amount(self.controller.table.chips)} chips.")
        return BlackjackSession(self.screen, self.controller, coach=self._coach)

    # Questions

    def _ask_bet(self) -> None:
        table, usual = self.table, self.controller.default_bet
        how = f"{table.min_bet} to {table.max_bet} chips · `Enter` bets {usual} · `hint` · `help`"

        def accept(answer: str) -> None:
            text = answer.casefold().removeprefix("bet").strip()
            named = {"": usual, "min": table.min_bet, "all": table.max_bet, "max": table.max_bet}
            chips = named.get(text, parse.whole(text))
            if chips is None:
                raise rw.InvalidValueError(
                    f"a bet is a whole number of chips, from {table.min_bet} to {table.max_bet}"
                )
            self.controller.bet(chips)

        if self._coach:
            self._show_best_bet()
        self.ask(Question("Your bet?", how, "chips"), accept)

    def _show_best_bet(self) -> None:
        def draw() -> Text:
            if (best := self.controller.best_bet()) is None:
                return progress(job) if (job := self.controller.waiting) else Text()
            chance = f" · the best bets reach {amount(self.table.goal or 0)} with a chance of"
            advice = (f"bet {best.chips}", "good"), (f"{chance} {percent(best.chance)}", "faint")
            return Text.assemble((" Coach: ", "faint"), *advice)

        if self.table.goal is not None:
            self.screen.show_unfinished(Unfinished(draw, lambda: self.controller.waiting, 1))

    def _accept_insurance(self, answer: str) -> None:
        words = {"insure": "yes", "decline": "no"}
        insures = parse.yes(words.get(answer.casefold(), answer))
        self.controller.play("insure" if insures else "decline")

    def _ask_move(self) -> None:
        table, moves = self.table, offered(self.table.legal_moves())
        text = f"Hand {(table.active or 0) + 1}?" if len(table.hands) > 1 else "Your move?"
        self.ask(Question(text, f"{moves} · `hint`", "move"), self._accept_move)

    def _accept_move(self, answer: str) -> None:
        try:
            self.controller.play(KEYS.get(answer.casefold(), answer))
        except rw.InvalidValueError:
            moves = ", ".join(self.table.legal_moves())
            raise rw.InvalidValueError(f"type one of these moves: {moves}") from None

    # Commands

    def answers(self) -> dict[str, str]:
        return {
            "25": "at chips>, bet 25; `Enter` repeats your bet, and `all` stakes everything",
            "h s d p r": "at move>, hit, stand, double, split or surrender; or type the word",
        }

    def do_hint(self) -> None:
        table = self.table
        if table.phase == "over":
            raise rw.IllegalMoveError("the game is over")
        if table.phase == "betting":
            edge = self.controller.edge()
            side = "you have" if edge > 0 else "the house has"
            self.screen.show(
                f"With the cards still in the shoe, {side} an edge of {abs(edge):.2%}."
            )
            self._show_best_bet()
        else:
            self.screen.show(views.advice(self.controller.solver.advise(table)))

    def do_count(self) -> None:
        if self.table.cards_left is None:
            raise rw.IllegalMoveError("there is nothing to count in an infinite deck")
        self.controller.count = None if self.controller.count else self._count
        self.screen.show(self._counts() or "The count is hidden.")

    def do_coach(self) -> None:
        self._coach = not self._coach
        self.screen.show(f"The coach is {'on' if self._coach else 'off'}.")

    def do_review(self) -> None:
        if not self.table.rounds:
            raise rw.IllegalMoveError("no round has been played yet")
        self.screen.show_result(
            self.controller.review(),
            lambda review: Group(views.review(review, _MISTAKES_IN_A_REVIEW), ""),
        )

    def do_rules(self) -> None:
        self.screen.show(views.rules_view(self.table))

    def do_chart(self) -> None:
        self.screen.show(views.chart(self.controller.solver.chart(), self.screen.width))

    def do_undo(self) -> None:
        if not self.table.rounds:
            super().do_undo()
        raise rw.IllegalMoveError("the cards have been seen, and cannot be taken back")

    # Drawing

    def _draw(self, chips_before: float | None = None) -> None:
        """After a move that ends the round, the dealer's cards are turned one by one."""
        screen, table = self.screen, self.table
        page = Group(board.page(screen, table, table.chips), *self._notes(), "")
        if chips_before is None or table.active is not None:
            screen.page(page)
        else:
            turns = range(1, len(table.dealer) + 1)
            screen.page(page, (board.page(screen, table, chips_before, n) for n in turns), 0.45)

    def _counts(self) -> Text:
        if (counts := self.controller.counts()) is None:
            return Text()
        running, true = map(tally, counts)
        return Text(f" {self._count.name}: running count {running}, true count {true}", "accent")

    def _notes(self) -> Iterator[Text]:
        table = self.table
        news = Text(" ")
        if table.winnings is not None:
            news += _gain("You win", "You lose", table.winnings) or Text("Even: no chips move. ")
        if table.insurance_winnings:
            news += _gain("Insurance pays", "Insurance costs", table.insurance_winnings, "faint")
        if table.phase == "betting" and table.shuffle_due:
            news.append("The dealer shuffles.", "faint")
        if self._coach and table.position:
            news += keyed("Coach: ") + Text(self.controller.solver.best(table), "good")
        if news.plain.strip():
            yield news
        if counts := self._counts():
            yield counts
        rounds = count(table.rounds, "round")
        if table.status == "won":
            yield Text(
                f" ★ You have won the game: {amount(table.chips)} chips in {rounds}!", "prize"
            )
        elif table.status == "lost":
            yield Text(
                f" You have lost the game: after {rounds}, you cannot bet {table.min_bet}.", "bad"
            )


def _gain(up: str, down: str, chips: float, style: str = "") -> Text:
    if not chips:
        return Text()
    words, colour = (up, "good") if chips > 0 else (down, "bad")
    return Text(f"{words} {amount(abs(chips))}. ", style or colour)
