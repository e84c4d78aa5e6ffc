"""Practice at the prompt: what the drills of both games share."""

import contextlib
from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

import rollwise as rw
from rollwise.cli.screen import Screen, Unfinished, progress
from rollwise.cli.session import Overtaken, Prompts, Question, Quit
from rollwise.play.practice import Mark, Practice, Puzzle

P = TypeVar("P", bound=Puzzle)

_LINES_FOR_A_REASON = 3


class Drill(Prompts, ABC, Generic[P]):
    COMMANDS: ClassVar = {
        "skip": "go on to the next puzzle",
        **{name: Prompts.COMMANDS[name] for name in ("rules", "help")},
        "quit": "leave, with your score",
    }
    SHORTCUTS: ClassVar = Prompts.SHORTCUTS | {"q": "quit"}

    puzzle: P

    def __init__(self, screen: Screen, practice: Practice[P]) -> None:
        super().__init__(screen)
        self.practice = practice

    @abstractmethod
    def pose(self) -> None:
        """Shows the puzzle and asks one question. It is called until `practice` has a mark."""

    @abstractmethod
    def correction(self, mark: Mark) -> str:
        """What a wrong answer costs, and the right one."""

    def lost(self) -> str:
        """The end of the session's score."""
        return ""

    def run(self, count: int | None) -> None:
        """Poses so many puzzles, or as many as there are, until the player leaves."""
        practice = self.practice
        try:
            with contextlib.suppress(Quit, EOFError):
                while self._find():
                    with contextlib.suppress(Overtaken):
                        self._mark()
                        if len(practice.marks) == count:
                            break
                        how = "`Enter` goes on · `quit`"
                        self.ask(Question("Another?", how, "next"), _accept_next)
                    practice.next()
        finally:
            if practice.marks:
                self.screen.show("", Text(f" ★ {self._score()}{self.lost()}.", "prize"))

    def _find(self) -> bool:
        posed = self.practice.posed
        while not posed.done():
            with contextlib.suppress(Overtaken):  # There is nothing to skip yet.
                self.wait(posed.done, lambda: progress(posed))
        if (puzzle := posed.result()) is None:
            self.screen.show("There is nothing more to practise.")
            return False
        self.puzzle = puzzle
        return True

    def _score(self) -> str:
        return f"{self.practice.right} of {len(self.practice.marks)} right"

    def _mark(self) -> None:
        while (mark := self.practice.mark) is None:
            self.pose()
        streak = self.practice.streak
        verdict = ("Right!", "good") if mark.is_right else (self.correction(mark), "bad")
        tally = self._score() + (f", {streak} in a row" if streak > 2 else "")
        self.screen.show(Text.assemble(" ", verdict, (f"  {tally}", "faint")))
        drawn = False

        def why() -> RenderableType:
            nonlocal drawn
            drawn = mark.why.done()
            words = Padding(mark.why.value or "", (0, 1), expand=False)
            return words if drawn else progress(mark.why)

        last = Unfinished(why, lambda: None if drawn else mark.why, _LINES_FOR_A_REASON)
        self.screen.show_unfinished(last)

    def do_skip(self) -> None:
        raise Overtaken


def _accept_next(answer: str) -> None:
    if answer.casefold() in ("n", "no"):
        raise Quit
    if answer.casefold() not in ("", "y", "yes", "next"):
        raise rw.InvalidValueError("press Enter for another, or type quit")
