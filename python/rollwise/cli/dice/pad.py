"""The score pad: a game for people who roll dice of their own, and type as much as they like.

A turn is a box with its points, the dice as they ended with a box, or every roll. The form of
the answer says which, and where it cannot, the prompt has said so or a question follows.
"""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from functools import cached_property

from rich.console import Group, RenderableType
from rich.text import Text

import rollwise as rw
from rollwise.cli.dice import board, views
from rollwise.cli.dice.play import DiceSession
from rollwise.cli.session import Overtaken, Question
from rollwise.play import answers, parse
from rollwise.play.answers import Entry

_FINAL = ("final", "last", "ended", "end")
_LINES_AROUND_CARDS = 9


class PadSession(DiceSession):
    _held: Sequence[int] | None = None
    """The dice that are being kept, until the faces of the others have been typed."""

    @cached_property
    def _type_final_dice(self) -> set[int]:
        """The seats of those who have said that they type only the dice as they ended."""
        return set()

    def _step(self) -> None:
        if self._held is None:
            super()._step()
        else:
            self._ask_faces(self._held)

    def keep(self, places: Sequence[int]) -> None:
        self._held = places

    # The start of a turn

    def _open_turn(self) -> None:
        game = self.game
        if game.last_step:
            self._draw()
        name, final = self._names[game.player], game.player in self._type_final_dice
        boxes = game.position.card.open
        plain = [
            box for box in boxes if not (game.rules[box].requires or game.rules[box].first_roll)
        ]
        box = plain[-1] if plain and game.rules.order == "free" else boxes[0]
        dice = game.rules.example(box)
        faces, points = "".join(map(str, dice)), game.rules.score(dice, box)
        kind = "final dice" if final else "first roll"
        how = f"`{box} {points}` · `{faces} {box}` · {kind}, as `{faces}`"
        question = Question(f"{name}'s turn.", f"{how} · `help`", "final" if final else "faces")
        self.ask(question, self._accept_turn)

    def _accept_turn(self, answer: str) -> None:
        seat, (word, rest) = self.game.player, parse.first_word(answer)
        if self._accept_entry(answer):
            return
        if word == "first":
            self.table.roll(dice=self._faces(rest))
            self._type_final_dice.discard(seat)
        elif seat in self._type_final_dice:
            self._end_rolls(self._faces(answer))
        else:
            self.table.roll(dice=self._faces(answer))

    def _faces(self, text: str) -> list[int]:
        with contextlib.suppress(rw.InvalidValueError):
            return parse.faces(text)
        seat, _ = answers.player_and_rest(text, self.game)
        way_out = answers.no_box(text, self.game.rules, [*self.COMMANDS])
        if seat is not None:
            way_out = f": it is {self._names[self.game.player]}'s turn"
        problem = f"{parse.quoted(text)} is not a list of faces, nor a box"
        raise rw.InvalidValueError(problem + way_out if text else "type a box, or the dice")

    # Whole turns in one line

    def _entry(self, text: str) -> Entry | None:
        game = self.game
        likely = game.position.card.open
        seat, rest = answers.player_and_rest(text, game)
        word, after = parse.first_word(text)
        unnamed = rest if seat == game.player else after if word in ("s", "score") else text
        return answers.entry(text, game.rules, likely) or answers.entry(unnamed, game.rules, likely)

    def is_answer(self, line: str) -> bool:
        entry = answers.entry(line, self.game.rules)
        return entry is not None and entry.box in self.position.card.open and not self.game.is_over

    def accept_first(self, answer: str) -> bool:
        """With dice showing, a box alone is an ordinary score."""
        entry = self._entry(answer)
        is_plain = entry is not None and entry.points is None and entry.dice is None
        return not is_plain and self._accept_entry(answer)

    def _accept_entry(self, answer: str) -> bool:
        word, rest = parse.first_word(answer)
        entry = self._entry(answer) or (self._entry(rest) if word in _FINAL else None)
        if entry is None and word in _FINAL:
            self._end_rolls(self._faces(rest))
        elif entry is None:
            return False
        elif entry.dice is not None:
            self._score_final_dice(entry.dice, entry.box)
        elif self._held is None and (entry.box, entry.points) in self._offers():
            self.score(entry.box)
        else:
            self._write(entry.box, entry.points)
        self._held = None
        return True

    def _offers(self) -> list[tuple[str, int]]:
        return [*self.position.scores().items()] if self.game.dice else []

    def _write(self, box: str, points: int | None) -> None:
        if points is None and not isinstance(self.game.rules[box].points, int):
            self.table.check_open(box)
            question = Question(f"How many points in {box}?", "a number · `undo`", "points")
            self.ask_aside(question, lambda answer: self._write(box, _points(answer)))
            return
        plainest, *others = self.table.ways(box, points)
        way = next((way for way in others if self._confirm(f"Was that {way.words}?")), plainest)
        self._with_rolls_left(lambda left: self.table.write(box, way=way, saved_rolls=left))
        self._announce_box()

    def _score_final_dice(self, dice: list[int], box: str) -> None:
        self.table.check_open(box)
        rules = self.game.rules
        may_be_served = not self.game.dice and rules[box].first_roll and rules.score(dice, box)
        if may_be_served and self._confirm("Was that the turn's first roll?"):
            self.table.score_dice(dice, box, final=False)
        else:
            self._with_rolls_left(lambda left: self.table.score_dice(dice, box, saved_rolls=left))
        self._announce_box()

    def _end_rolls(self, dice: list[int]) -> None:
        self._with_rolls_left(lambda left: self.table.roll(dice=dice, final=True, saved_rolls=left))
        self.stopped = False

    def _with_rolls_left(self, move: Callable[[int | None], None]) -> None:
        """Where rolls are saved, a turn that was not typed in full has to say what it left."""
        if not self.table.asks_saved_rolls:
            move(None)
            return
        question = Question("How many rolls are left over?", "saved ones too · `undo`", "rolls")
        self.ask_aside(question, lambda answer: move(_points(answer)))

    def _confirm(self, question: str) -> bool:
        asked = Question(question, "`yes` · `no` or `Enter` · `undo`", "answer")
        return self.ask_aside(asked, lambda answer: parse.yes(answer or "no"))

    # Every roll

    def _is_in_doubt(self, box: str) -> bool:
        """One roll and then a box may be how a turn went, or all that was typed of it."""
        game, last = self.game, self.game.last_step
        one_roll = last is not None and last.kind == "roll" and last.position.dice is None
        could_go_on = game.rolls_left > 0 and box in game.position.scores()
        return one_roll and could_go_on and self.screen.interactive

    def score(self, box: str) -> None:
        if self._is_in_doubt(box):
            self._ask_which(box)
        else:
            super().score(box)

    def keep_or_score(self, box: str) -> None:
        if self._is_in_doubt(box):
            self._ask_which(box, "keep")
        else:
            super().keep_or_score(box)

    def _ask_which(self, box: str, *more: str) -> None:
        how = "`final` dice · `first` and only roll" + f" · `keep` the {box}" * len(more)
        words = {word: word for word in ("final", "first", *more)} | {"last": "final"}
        match self.choose(Question("Which dice were those?", how, "which"), words):
            case "final":
                self._retype_as_final(box)
            case "first":
                super().score(box)
            case _:
                self.accept_keep(f"keep {box}")

    def _retype_as_final(self, box: str) -> None:
        seat, dice = self.game.player, list(self.table.undo().dice or ())
        self._with_rolls_left(lambda left: self.table.score_dice(dice, box, saved_rolls=left))
        self._announce_box()
        if not any(self.game.rules[name].first_roll for name in self.game.rules.categories):
            self._type_final_dice.add(seat)
            words = f"{self._names[seat]}'s dice now count as final, unless typed after 'first'."
            self._announce(Text(words, "faint"))

    def _ask_faces(self, kept: Sequence[int]) -> None:
        def accept(answer: str) -> None:
            if not self._accept_entry(answer):
                self.table.roll(kept, answers.real_roll(self._faces(answer), self.game, kept))
                self._held = None

        self._draw()
        count = self.game.rules.dice - len(kept)
        how = f"the faces of {count} dice" if count > 1 else "the face of 1 die"
        self.ask(Question(f"What did {self._names[self.game.player]} roll?", how, "faces"), accept)

    # Commands and drawing

    def answers(self) -> dict[str, str]:
        return {
            "sixes 18": "a whole turn; a fixed price can be left out, and `x` is zero",
            "66621 sixes": "a whole turn, with the dice as they ended",
            "66621": "at faces>, a first roll; `final 66621` is the dice as they ended",
            **super().answers(),
        }

    def _at_the_dice(self) -> bool:
        return super()._at_the_dice() and self._held is None

    def do_undo(self) -> None:
        if self._held is None:
            super().do_undo()
        self._held = None
        raise Overtaken

    def _page(self, shown: board.Shown, numbered: board.Numbered) -> RenderableType:
        """Between turns it is the pad itself, if everybody's cards fit on the screen."""
        game, screen = self.game, self.screen
        lines = len(game.rules.categories) + len(game.rules.bonuses) + _LINES_AROUND_CARDS
        if not game.dice and screen.paged and lines <= screen.console.height:
            tables = [*itertools.islice(views.cards(game, screen), 2)]
            if len(tables) == 1:
                return Group(board.title(game.position), *tables)
        return super()._page(shown, numbered)

    def _shown(self) -> board.Shown:
        game, held = self.game, self._held
        if held is not None:
            faces = [face if place in held else 0 for place, face in enumerate(game.dice or ())]
            return self._on_card(game.player, faces, held)
        return super()._shown() if game.dice else self._on_card(game.player, [0] * game.rules.dice)


def _points(answer: str) -> int:
    if (number := answers.points(answer)) is None:
        raise rw.InvalidValueError(f"{parse.quoted(answer)} is not a whole number")
    return number
