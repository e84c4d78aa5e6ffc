"""Asking for a move with dice showing, in a game and in practice alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import rollwise as rw
from rollwise.cli.session import Prompts, Question
from rollwise.play import answers, keeps, parse
from rollwise.play.keeps import READINGS, Reading
from rollwise.rendering.dice_words import dashed

_STOP = ("s", "score", "stop", "stay", "box")
KEEPING = {
    "1 3 5": "at positions>, keep the 1st, 3rd and 5th die; so do `135` and `1,3,5`",
    "keep 5 5": "keep dice by their faces; so does `keep fives`",
    "reroll 1 4": "name the dice to throw, and keep the rest",
    "faces": "read lists as faces from now on; `positions` goes back",
    "score": "stop rolling and choose a box; `score NAME` does both",
    "7": "at box>, fill box 7; its name, or the start of it, works too",
}
"""Examples for `help`."""


class Choosing(Prompts, ABC):
    """Reads answers as moves, and leaves making them to `keep` and `score`."""

    stopped = False
    """Whether the player has chosen to score, which comes before the move that does so."""
    chosen_reading: Reading | None = None

    @property
    @abstractmethod
    def position(self) -> rw.Position: ...

    @abstractmethod
    def keep(self, places: Sequence[int]) -> None: ...

    @abstractmethod
    def score(self, box: str) -> None: ...

    def marked(self) -> Sequence[int]:
        """The places of the dice that were kept for the last roll."""
        return ()

    def adopt(self, reading: Reading) -> None:
        self.chosen_reading = reading

    @property
    def reading(self) -> Reading | None:
        """A script cannot be asked what its lists mean."""
        return self.chosen_reading if self.screen.interactive else "positions"

    @property
    def wants_box(self) -> bool:
        return self.stopped or not self.position.rolls_left

    def ask_move(self) -> None:
        if self.wants_box:
            back = " · `back` to the dice" if self.stopped else ""
            how = f"a box's number or name{back} · {'`hint` · ' * ('hint' in self.COMMANDS)}`help`"
            self._ask(Question("Score in which box?", how, "box"), self._accept_box)
            return
        by_face = self.reading == "faces"
        ways = "faces, as `5 5`" if by_face else "positions, or `keep 5 5`"
        how = f"{ways} · `Enter` keeps none · `score` · `help`"
        question = Question("Keep which dice?", how, "keep" if by_face else "positions")
        self._ask(question, self.accept_keep)

    def _ask(self, question: Question, accept: Callable[[str], None]) -> None:
        self.ask(question, lambda answer: None if self.accept_first(answer) else accept(answer))

    def accept_first(self, answer: str) -> bool:
        """Takes an answer of some other kind, and says whether it was one."""
        return False

    def is_answer(self, line: str) -> bool:
        return self.position.dice is not None and self._open_box(line) is not None

    def _open_box(self, text: str) -> str | None:
        """The open box that has this whole name, unless it could be a list of dice."""
        position = self.position
        named = None if parse.digits(text) else answers.named_box(text, position.rules)
        return named if named in position.card.open else None

    def accept_keep(self, answer: str) -> None:
        word, rest = parse.first_word(answer)
        if self._open_box(answer):
            self._accept_other(answer)
        elif word in _STOP and rest:
            self._accept_box(answer)
        elif word in _STOP:
            self.stopped = True
        elif word in READINGS and not rest:
            self.adopt(READINGS[word])
        elif (kept := self._kept(answer)) is None:
            self._accept_other(answer)
        elif len(kept) == self.position.rules.dice:
            self.stopped = True
        else:
            self.keep(kept)

    def _kept(self, answer: str) -> list[int] | None:
        dice, rules = self.position.dice or (), self.position.rules
        verb, rest = parse.first_word(answer)
        for box in rules.categories:
            if box.casefold() == rest.casefold() and (face := keeps.face_of(box, rules)):
                answer = f"{verb} {face}s"
        try:
            return keeps.kept(answer, dice, self.reading, self.marked())
        except keeps.Ambiguous as either:
            ways = " · ".join(
                f"`{reading}` keeps {dashed(sorted(dice[place] for place in places)) or 'none'}"
                for reading, places in either.kept.items()
            )
            question = Question("What do your numbers mean, from now on?", ways, "meaning")
            self.adopt(
                reading := self.choose(question, {word: READINGS[word] for word in either.kept})
            )
            return either.kept[reading]

    def _accept_other(self, answer: str) -> None:
        """What is typed instead of dice to keep can only be a box."""
        rules = self.position.rules
        name = answers.named_box(answer, rules, self.position.card.open)
        if name is None:
            guess = answers.no_box(answer, rules, [*self.COMMANDS, "score"])
            example = ", such as 1 3 4, or keep fives, or reroll 2"
            kind = self.reading or "positions"
            raise rw.InvalidValueError(
                f"{parse.quoted(answer)} is not a list of {kind}{guess or example}"
            )
        if keeps.face_of(name, rules):
            self.keep_or_score(name)
        else:
            self.score(name)

    def keep_or_score(self, box: str) -> None:
        """The answer was a word such as "fives"."""
        raise rw.InvalidValueError(f"that could be either: keep {box}, or score {box}")

    def _accept_box(self, answer: str) -> None:
        rules, (word, rest) = self.position.rules, parse.first_word(answer)
        if self._open_box(answer) or word not in (*_STOP, "back"):
            self.score(answers.box(answer, rules, self.position.card.open))
        elif word != "back":
            self.score(answers.box(rest, rules, self.position.card.open))
        elif not self.stopped:
            raise rw.IllegalMoveError("no rolls are left this turn: choose a box")
        self.stopped = False
