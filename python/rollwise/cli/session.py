"""What all prompts share: asking until the answer is good, the commands, and leaving safely."""

import contextlib
import signal
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import ClassVar, TypeVar

from rich.text import Text

import rollwise as rw
from rollwise.cli.saves import Saveable, Saves, is_over
from rollwise.cli.screen import Screen, keyed, listing, sentence
from rollwise.cli.wording import reason, resume_command
from rollwise.play import parse

T = TypeVar("T")

_ENDING_SIGNALS = [
    each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM", "SIGBREAK")
]


class Quit(Exception):
    """The player asked to leave."""


class Overtaken(Exception):
    """A command has changed the game, so the open question no longer stands."""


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
    TAKE_WORDS: ClassVar[set[str]] = {"save"}
    """The commands whose methods are given the rest of the line."""
    SHORTCUTS: ClassVar[dict[str, str]] = {"?": "help", "exit": "quit"}

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._aside = False

    def ask(self, question: Question, accept: Callable[[str], T]) -> T:
        """Asks until `accept` takes an answer without raising an `rw.Error`."""
        while True:
            self.before_question()
            line = self._read(question)
            try:
                is_answer = not self._aside and self.is_answer(line)
                if is_answer or not self.obey(line.removeprefix("/")):
                    return accept(line)
            except (rw.Error, OSError, MemoryError) as error:
                self.complain(sentence(reason(error)))

    def ask_aside(self, question: Question, accept: Callable[[str], T]) -> T:
        """Asks about the answer that was just given, which `undo` then withdraws."""
        outer, self._aside = self._aside, True
        try:
            return self.ask(question, accept)
        finally:
            self._aside = outer

    def choose(self, question: Question, choices: Mapping[str, T]) -> T:
        """Asks for one of some words, which can be cut short."""

        def accept(answer: str) -> T:
            meant = {choices[word] for word in choices if word.startswith(answer.casefold())}
            if len(meant) != 1:
                raise rw.InvalidValueError(f"please answer {' or '.join([*choices][:2])}")
            return meant.pop()

        return self.ask_aside(question, accept)

    def wait(self, work: Callable[[float], bool], status: Callable[[], Text]) -> None:
        """Waits as `Screen.wait` does, but to the end, and takes commands meanwhile."""
        while not self.screen.wait(work, status):
            self.ask(Question("One moment.", "`Enter` goes on · `help`", "wait"), _accept_wait)

    def _read(self, question: Question) -> str:
        asked = Text.assemble((question.text, "bold"), "  ", keyed(question.how))
        return self.screen.read(asked, question.unit)

    def complain(self, words: str) -> None:
        self.screen.line(Text(words, "bad"))

    def before_question(self) -> None:
        pass

    def is_answer(self, line: str) -> bool:
        """Whether the line is an answer, even if it looks like a command."""
        return False

    def obey(self, line: str) -> bool:
        """Carries out the line if it is a command, and says whether it was."""
        word, rest = parse.first_word(line)
        command = self.SHORTCUTS.get(word, word)
        if command not in self.COMMANDS or (rest and command not in self.TAKE_WORDS):
            return False
        if self._aside and command == "undo":
            raise Overtaken
        getattr(self, f"do_{command}")(*[rest] * (command in self.TAKE_WORDS))
        return True

    def answers(self) -> dict[str, str]:
        """Examples for `help`, with their meanings."""
        return {}

    def do_hint(self) -> None:
        raise rw.IllegalMoveError("there is no hint until the game has begun")

    def do_rules(self) -> None:
        raise NotImplementedError

    def do_undo(self) -> None:
        raise rw.IllegalMoveError("there is nothing to undo")

    def do_save(self, name: str) -> None:
        raise rw.IllegalMoveError("there is nothing to save until the game has begun")

    def do_help(self) -> None:
        table = listing("", "")
        for typed, meaning in (self.answers() | self.COMMANDS).items():
            table.add_row(Text(typed, "key"), keyed(meaning, ""))
        self.screen.show("", table, "")

    def do_quit(self) -> None:
        raise Quit


def _accept_wait(answer: str) -> None:
    if answer:
        raise rw.IllegalMoveError("only a command works now: press Enter to go on")


class Session(Prompts, ABC):
    """One game, from its first question to "play again?"."""

    def __init__(self, screen: Screen, game: Saveable, source: Path | None) -> None:
        super().__init__(screen)
        self._game = game
        self._saves = Saves(game, source)
        self._told_place: Path | None = None
        self._warned = self._may_lose = False

    @abstractmethod
    def play(self) -> "Session | None":
        """Plays to the end, and returns the next game if one is wanted."""

    def is_worth_saving(self) -> bool:
        return True

    def run(self) -> "Session | None":
        """Plays, and saves the game however that ends."""
        with _ending_as_an_exit():
            try:
                return self.play()
            finally:
                self._leave()

    def before_question(self) -> None:
        self.keep_safe()

    def keep_safe(self) -> Path | None:
        """Saves the game automatically, and returns where. Any trouble is told once."""
        if not self.is_worth_saving():
            return None
        path = None
        with contextlib.suppress(OSError):
            path = self._saves.autosave()
        if self._saves.trouble and (not self._warned or path != self._told_place):
            self._warned, self._told_place = True, path
            instead = f"It is kept in {path} instead." if path else "Use save NAME."
            why = reason(self._saves.trouble)
            self.complain(f"This game cannot be saved automatically as usual ({why}). {instead}")
        return path

    def _would_be_lost(self) -> bool:
        return (
            self.is_worth_saving() and not self.keep_safe() and not self._saves.named_is_current()
        )

    def _leave(self) -> None:
        with contextlib.suppress(OSError):  # After a hang-up there is no screen to write on.
            if self._would_be_lost():
                self.complain("No file could be written. This text, saved in one, is your game:")
                self.screen.line(Text(self._game.to_json().strip()))
            elif (path := self.keep_safe()) and not is_over(self._game):
                self.screen.line(Text(f"Your game is saved in {path}"))
                self.screen.line(Text.assemble("Carry on: ", (resume_command(path), "key")))

    def do_quit(self) -> None:
        if self._would_be_lost() and not self._may_lose:
            self._may_lose = True
            raise rw.IllegalMoveError("this game is not saved: use save NAME, or quit once more")
        super().do_quit()

    def do_save(self, name: str) -> None:
        if name:
            self._save_as(parse.unquoted(name))
        else:
            self._report(self._saves.save())

    def _save_as(self, name: str) -> None:
        if not name or not name.isprintable():
            raise rw.InvalidValueError(f"{parse.quoted(name)} cannot be the name of a file")
        path = parse.path(name)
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
        command = resume_command(path)
        self.screen.line(Text.assemble("Saved. To return to this moment: ", (command, "key")))


@contextlib.contextmanager
def _ending_as_an_exit() -> Iterator[None]:
    """Turns a closed window or a request to stop into `SystemExit`, so that `finally` runs."""
    # One that is being ignored, as under nohup, stays so.
    caught = [each for each in _ENDING_SIGNALS if signal.getsignal(each) == signal.SIG_DFL]

    def handle(handler: Callable[[int, FrameType | None], None] | signal.Handlers) -> None:
        for each in caught:
            signal.signal(each, handler)

    def leave(number: int, _frame: FrameType | None) -> None:
        handle(signal.SIG_IGN)  # A second signal must not cut the save short.
        raise SystemExit(128 + number)

    handle(leave)
    try:
        yield
    finally:
        handle(signal.SIG_DFL)
