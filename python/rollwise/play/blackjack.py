"""The controller of a game of Blackjack."""

import contextlib
import math
import re
from functools import cached_property
from typing import NamedTuple

import rollwise as rw
from rollwise import blackjack as bj
from rollwise.play.jobs import Job
from rollwise.rendering.words import MINUS, signed

_SEEDS = 2**64


class BestBet(NamedTuple):
    chips: int
    chance: float
    """Of reaching the goal, if every bet from here on is the best."""


class BlackjackController:
    """The default bet, the coach and playing again, around an ordinary `Table`.

    With the table's `seed`, the games that follow it repeat too.
    """

    def __init__(
        self, table: bj.Table, seed: int | None = None, count: bj.Count | None = None
    ) -> None:
        self.table = table
        self.count = count
        """The system whose counts the table shows."""
        self.finished: list[bj.Table] = []
        """The games that `play_again` has replaced, as they ended."""
        self._seed = seed
        self._plan: Job[bj.BetPlan | None] | None = None
        self.waiting: Job[bj.BetPlan | None] | None = None
        """The work that `best_bet` last lacked. Ask again when it is done."""
        self._last_move: tuple[object, bj.Position, str] | None = None
        self._review: tuple[bj.Table, Job[bj.Review]] | None = None

    def snapshot(self) -> object:
        """Compares equal for as long as the game has not moved."""
        table = self.table
        return table.rounds, table.phase, table.chips, table.hands, table.active

    # Moves

    @property
    def default_bet(self) -> int:
        """The last bet again; but a key pressed from habit never stakes all that is left."""
        last = self.table.last_bet or self.table.min_bet
        return last if last < self.table.max_bet else self.table.min_bet

    def bet(self, chips: int | None = None) -> None:
        self.table.bet(self.default_bet if chips is None else chips)

    def play(self, move: str) -> None:
        """One of the table's `legal_moves`, once cards are dealt."""
        position = self.table.position
        self.table.play(move)
        if position is not None:
            self._last_move = self.snapshot(), position, move

    def play_again(self) -> None:
        """Puts a new shoe in `table`, with the same rules and stakes."""
        old = self.table
        if old.phase != "over":
            raise rw.IllegalMoveError("this game is not over yet")
        self._seed = None if self._seed is None else (self._seed + 1) % _SEEDS
        stakes = old.starting_chips, old.min_bet, old.goal
        self.table = bj.Table(old.rules, *stakes, seed=self._seed, penetration=old.penetration)
        self.finished.append(old)

    # The coach

    @cached_property
    def solver(self) -> bj.Solver:
        return bj.Solver(self.table.rules)

    def advice(self) -> bj.Advice | None:
        """The moves at hand, best first; None between rounds."""
        return None if self.table.position is None else self.solver.advise(self.table)

    def verdict(self) -> bj.Choice | None:
        """The move that has just been played, with its loss."""
        if self._last_move is None or self._last_move[0] != self.snapshot():
            return None
        _, position, move = self._last_move
        return next(choice for choice in self.solver.advise(position) if choice.move == move)

    def edge(self) -> float:
        """The player's edge in the next round, by the cards that are left."""
        table = self.table
        if math.isinf(table.rules.decks):
            return self.solver.expected_value
        return bj.Solver(table.rules, shoe=table.unseen).expected_value

    def counts(self) -> tuple[float, int] | None:
        """The running and the true count, if a system is chosen and there is a shoe to count."""
        if self.count is None or self.table.cards_left is None:
            return None
        return self.table.running_count(self.count), self.table.true_count(self.count)

    def best_bet(self) -> BestBet | None:
        """The bet that is likeliest to reach the goal, if a bet is due and there is a goal."""
        table, goal, self.waiting = self.table, self.table.goal, None
        if goal is None or table.phase != "betting":
            return None
        if self._plan is None:
            rules, chips, least = table.rules, table.starting_chips, table.min_bet

            def planned() -> bj.BetPlan | None:
                # A table takes larger stakes than can be planned for.
                with contextlib.suppress(rw.InvalidValueError):
                    return bj.best_bets(rules, chips=chips, min_bet=least, goal=goal)
                return None

            self._plan = Job("Planning the bets", planned)
        if not self._plan.done():
            self.waiting = self._plan
        elif plan := self._plan.value:
            return BestBet(plan.bet(table.chips), plan.chance(table.chips))
        return None

    def review(self) -> Job[bj.Review]:
        """What mistakes have cost so far, apart from what luck did."""
        if self._review is None or self._review[0] != self.table:
            table = self.table.copy()
            self._review = table, Job("Reviewing the game", lambda: bj.review(table))
        return self._review[1]


def typed_count(text: str) -> float:
    """Reads a count as `tally` writes it, or as people do."""
    number = re.fullmatch(r"([+-]?)\s*(\d{1,9}(?:\.\d+)?)", text.strip().replace(MINUS, "-"))
    if number is None:
        raise rw.InvalidValueError("a count is a number, such as 3 or -2")
    return float(number[1] + number[2])


def tally(count: float) -> str:
    """A count or a tag, such as +3, or with halves."""
    return signed(count, 0 if count == round(count) else 1) if count else "0"
