"""Practice at dice."""

from collections.abc import Sequence

from rich.console import Group
from rich.text import Text

import rollwise as rw
from rollwise.cli.dice import board, views
from rollwise.cli.dice.choosing import KEEPING, Choosing
from rollwise.cli.drill import Drill
from rollwise.cli.screen import Screen
from rollwise.play.dice_puzzles import DicePuzzle
from rollwise.play.practice import Mark, Practice
from rollwise.rendering.dice_words import move


class DiceDrill(Drill[DicePuzzle], Choosing):
    def __init__(self, screen: Screen, practice: Practice[DicePuzzle], rules: rw.Rules) -> None:
        super().__init__(screen, practice)
        self._rules = rules

    @property
    def position(self) -> rw.Position:
        """Commands are taken before there is a puzzle, too."""
        puzzle = self.practice.posed.value
        return puzzle.position if puzzle else rw.Position(self._rules)

    def pose(self) -> None:
        position, player = self.position, self.puzzle.player
        shown = board.Shown(
            position.card, player or "You", position.dice or (), (), position.scores()
        )
        page = board.page(
            self.screen, position, shown, board.numbered(self.wants_box, self.reading)
        )
        task = f"{player} went wrong here." if player else "The obvious move is wrong here."
        self.screen.page(Group(page, Text(f" {task}", "faint")))
        self.ask_move()

    def keep(self, places: Sequence[int]) -> None:
        dice = self.position.dice or ()
        self.practice.answer(rw.Keep(dice[place] for place in places))

    def score(self, box: str) -> None:
        self.practice.answer(rw.Score(box))

    def correction(self, mark: Mark) -> str:
        return f"That loses {mark.loss:.2f}. Best: {move(mark.best, self.position)}."

    def lost(self) -> str:
        return f", and {self.practice.lost:.2f} points lost"

    def answers(self) -> dict[str, str]:
        return KEEPING

    def do_skip(self) -> None:
        self.stopped = False
        super().do_skip()

    def do_rules(self) -> None:
        self.screen.show("", views.rules(self._rules), "")
