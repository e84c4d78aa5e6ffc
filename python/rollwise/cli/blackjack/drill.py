"""Practice at Blackjack."""

from rich.padding import Padding
from rich.text import Text

from rollwise import blackjack as bj
from rollwise.cli.blackjack import board, views
from rollwise.cli.blackjack.play import KEYS, offered
from rollwise.cli.drill import Drill
from rollwise.cli.screen import Screen
from rollwise.cli.session import Question
from rollwise.play.blackjack import tally, typed_count
from rollwise.play.blackjack_puzzles import CountPuzzle, HandPuzzle
from rollwise.play.practice import Mark, Practice
from rollwise.rendering.blackjack_words import total
from rollwise.rendering.words import percent


class BlackjackDrill(Drill[HandPuzzle | CountPuzzle]):
    def __init__(
        self, screen: Screen, practice: Practice[HandPuzzle | CountPuzzle], rules: bj.Rules
    ) -> None:
        super().__init__(screen, practice)
        self._rules = rules

    def pose(self) -> None:
        screen, puzzle = self.screen, self.puzzle
        heading = Text.assemble((" Blackjack", "bold"), (f" · {self._rules.summary}", "faint"))
        if isinstance(puzzle, CountPuzzle):
            screen.page(board.laid_out(screen, heading, {puzzle.count.name: puzzle.cards}))
            self.ask(Question(puzzle.question, "", "count"), self._accept_count)
            return
        rows = {f"Dealer shows {puzzle.dealer.rank}": [puzzle.dealer]}
        rows[f"You have {total(puzzle.hand)}"] = [*puzzle.hand]
        screen.page(board.laid_out(screen, heading, rows))
        at = "" if puzzle.true_count is None else f" at a true count of {tally(puzzle.true_count)}"
        self.ask(Question(f"Your move{at}?", offered(puzzle.moves), "move"), self._accept_move)

    def _accept_move(self, answer: str) -> None:
        self.practice.answer(KEYS.get(answer.casefold(), answer.casefold()))

    def _accept_count(self, answer: str) -> None:
        self.practice.answer(typed_count(answer))

    def correction(self, mark: Mark) -> str:
        if not isinstance(mark.best, str):
            return f"No: it is {tally(mark.best)}."
        cost = f"That loses {percent(mark.loss)} of the bet." if mark.loss else "No."
        return f"{cost} Best: {mark.best}."

    def lost(self) -> str:
        return f", and {self.practice.lost:.2f} bets lost"

    def do_rules(self) -> None:
        self.screen.show(Padding(Text("\n".join(self._rules.notes)), 1, expand=False))
        self.screen.show(views.chart(bj.Solver(self._rules).chart(), self.screen.width))
