"""What all prompts share: asking until the answer is good, the commands, and leaving safely."""

import os
import shlex
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, TypeVar

from rich.text import Text

import rollwise as rw
from rollwise.cli import parse
from rollwise.cli.saves import Saveable, Saves, is_over
from rollwise.cli.screen import Screen, keyed, listing, sentence
from rollwise.cli.wording import reason

T = TypeVar("T")


class Quit(Exception):
    """The player asked to leave."""


class Undone(Exception):
    """The last answer was taken back, so the open question no longer stands."""


@dataclass(frozen=True)
class Question:
    text: str
    how: str
    """The ways to answer, with things to type in backticks."""
    unit: str
    """What the answer will be taken for. It stands right before the cursor."""


class Prompts:
    """Asks questions, and takes the commands that work at every one of them."""

    COMMANDS: ClassVar[dict[str, str]] = {
        "hint": "the best moves, and what each is worth",
        "rules": "how the game is played and scored",
        "undo": "take back your last answer, unless it has shown you something new",
        "save": "write the game to a file; `save NAME` chooses the name",
        "help": "this list",
        "quit": "leave; `rollwise play --resume` carries on",
    }
    SHORTCUTS: ClassVar[dict[str, str]] = {"?": "help", "exit": "quit"}
    ANSWERS: ClassVar[dict[str, str]] = {}
    """Examples for `help`, with their meanings."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    def ask(self, question: Question, accept: Callable[[str], T]) -> T:
        """Asks until `accept` takes an answer without raising an `rw.Error`."""
        while True:
            self.before_question()
            line = self._read(question)
            try:
                if not self.obey(line):
                    return accept(line)
            except (rw.Error, OSError, MemoryError) as error:
                self.screen.line(Text(sentence(reason(error)), "bad"))

    def _read(self, question: Question) -> str:
        self.screen.show(Text.assemble((question.text, "bold"), "  ", keyed(question.how)))
        return self.screen.read(question.unit)

    def before_question(self) -> None:
        pass

    def obey(self, line: str) -> bool:
        """Carries out the line if it is a command, and says whether it was."""
        command = self.SHORTCUTS.get(line.casefold(), line.casefold())
        if command in self.COMMANDS:
            getattr(self, f"do_{command}")()
        return command in self.COMMANDS

    def do_hint(self) -> None:
        raise rw.IllegalMoveError("there is no hint until the game has begun")

    def do_rules(self) -> None:
        raise NotImplementedError

    def do_undo(self) -> None:
        raise rw.IllegalMoveError("there is nothing to undo")

    def do_save(self) -> None:
        raise rw.IllegalMoveError("there is nothing to save until the game has begun")

    def do_help(self) -> None:
        table = listing("", "")
        for typed, meaning in (self.ANSWERS | self.COMMANDS).items():
            table.add_row(Text(typed, "key"), keyed(meaning, ""))
        self.screen.show("", table, "")

    def do_quit(self) -> None:
        raise Quit


class Session(Prompts, ABC):
    """One game, from its first question to "play again?"."""

    def __init__(self, screen: Screen, game: Saveable, source: Path | None) -> None:
        super().__init__(screen)
        self._game = game
        self._saves = Saves(game, source)
        self._warned = False

    @abstractmethod
    def play(self) -> "Session | None":
        """Plays to the end, and returns the next game if one is wanted."""

    def is_worth_saving(self) -> bool:
        return True

    def run(self) -> "Session | None":
        """Plays, and saves the game however that ends."""
        try:
            return self.play()
        finally:
            self._leave()

    def before_question(self) -> None:
        try:
            if self.is_worth_saving():
                self._saves.autosave()
        except OSError as error:
            if not self._warned:
                self._warned = True
                warning = f"This game cannot be saved automatically ({reason(error)}). Use save."
                self.screen.line(Text(warning, "bad"))

    def _leave(self) -> None:
        if not self.is_worth_saving():
            return
        try:
            path = self._saves.autosave()
        except OSError:
            if is_over(self._game):
                return
            path = self._saves.save()
        if not is_over(self._game):
            file = "" if path == self._saves.automatic else f" {shlex.quote(str(path))}"
            self.screen.line(Text(f"Your game is saved in {path}"))
            self.screen.line(Text.assemble("Carry on: ", (f"rollwise play --resume{file}", "key")))

    def obey(self, line: str) -> bool:
        command, name = parse.first_word(line)
        if command == "save" and name:
            self._save_as(parse.unquoted(name))
            return True
        return super().obey(line)

    def do_save(self) -> None:
        self._report(self._saves.save())

    def _save_as(self, name: str) -> None:
        if not name or not name.isprintable():
            raise rw.InvalidValueError(f"{parse.quoted(name)} cannot be the name of a file")
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own fails on "~nobody-here")
        if path.is_dir():
            raise rw.InvalidValueError(f"the name {parse.quoted(name)} is that of a folder")
        if path.exists() and not self._saves.is_ours(path):
            question = Question(f"{path} already exists. Replace it?", "`yes` or `no`", "replace")
            answer = self._read(question)
            if answer.casefold() not in ("y", "yes"):
                self.screen.show("Not saved, and that file is untouched.")
                self.obey(answer)
                return
        self._report(self._saves.save(path))

    def _report(self, path: Path) -> None:
        command = f"rollwise play --resume {shlex.quote(str(path))}"
        self.screen.line(Text.assemble("Saved. To return to this moment: ", (command, "key")))
