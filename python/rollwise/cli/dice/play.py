"""A dice game at the prompt, with the program's dice."""

import contextlib
import random
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text

import rollwise as rw
from rollwise.cli.dice import board, coaching, views
from rollwise.cli.dice.board import Numbered
from rollwise.cli.screen import Screen, Unfinished
from rollwise.cli.session import Overtaken, Question, Session
from rollwise.play import answers, keeps, parse, solvers
from rollwise.play.dice import DiceController
from rollwise.play.keeps import Reading

_STOP = ("s", "score", "stop", "stay", "box")
_NEWS = 3
_MOST_BOTS_TO_WATCH = 3
_TUMBLES = 4
_SECONDS_FOR_A_HINT = 2.0


class DiceSession(Session):
    COMMANDS: ClassVar = {
        "cards": "everybody's scorecards",
        "review": "everybody's luck so far, and the costliest mistakes",
        "coach": "switch the coach on or off",
        **Session.COMMANDS,
        "undo": "take back a score, or real dice; never a roll of the program's dice",
    }
    SHORTCUTS: ClassVar = Session.SHORTCUTS | {
        "h": "hint",
        "u": "undo",
        "oops": "undo",
        "q": "quit",
        "card": "cards",
        "scores": "cards",
    }

    def __init__(
        self,
        screen: Screen,
        table: DiceController,
        source: Path | None = None,
        *,
        coach: bool = False,
    ) -> None:
        super().__init__(screen, table.game, source)
        self.table, self.game = table, table.game
        self._coach = coach
        self._names, self._levels = self.game.players, table.levels
        bots = sum(level is not None for level in self._levels)
        self._watch_bots = screen.animated and bots <= _MOST_BOTS_TO_WATCH
        self._news: deque[Text] = deque(maxlen=_NEWS)
        self._excused: str | None = None
        self._just_rolled = False
        self._stopped = False
        """Whether the player has chosen to score, which comes before the move that does so."""

    def play(self) -> Session | None:
        solvers.whole_game(self.game.rules)  # A head start for the first hint.
        while True:
            with contextlib.suppress(Overtaken):
                if self.game.is_over:
                    return self._finish()
                self._step()

    def _step(self) -> None:
        game = self.game
        if game.last_step is None and None in self._levels and self._levels[game.player]:
            self._ask_go()  # The rules stay on the screen until they have been read.
        if self._levels[game.player]:
            self._play_bots()
        elif not game.dice:
            self._open_turn()
        elif game.rolls_left and not self._stopped:
            self._ask_keep()
        else:
            self._ask_box()

    # Moves

    def _roll(self, kept: Sequence[int] = ()) -> None:
        self.table.roll(kept)
        self._just_rolled = True

    def _keep(self, kept: Sequence[int]) -> None:
        if len(kept) == self.game.rules.dice:
            self._stopped = True
        else:
            self._roll(kept)

    def _score(self, name: str) -> None:
        self.table.score(name)
        self._announce_box()

    def _play_bots(self) -> None:
        self.keep_safe()
        game, table = self.game, self.table
        while self._levels[game.player] and not game.is_over:
            if self._watch_bots and game.dice:
                self._draw()
                self.screen.pause(0.6)
            while not table.advance():
                if job := table.waiting:
                    self.screen.wait(job)
            self._just_rolled = game.dice is not None
            if not self._just_rolled:
                self._announce_box()
        if (excuse := table.excuse_for_bots()) != self._excused:
            self._excused = excuse
            self._announce(Text(excuse or "The bots now play their best.", "prize"))

    # Questions

    def _open_turn(self) -> None:
        """Rolls, but first waits if a person has scored: after the roll there is no undo."""
        if self.game.last_step is None or self.table.can_undo:
            self._ask_go()
        self._roll()

    def _ask_go(self) -> None:
        if begun := self.game.last_step:
            self._draw()
        how = "`Enter` rolls · " + ("`undo` takes a score back" if begun else "`help`")
        self.ask(Question(f"{self._names[self.game.player]} to roll.", how, "roll"), _accept_go)

    @property
    def _reading(self) -> Reading | None:
        """A script cannot be asked what its lists mean."""
        return self.table.reading if self.screen.interactive else "positions"

    def _ask_keep(self) -> None:
        by_face = self._reading == "faces"
        self._draw(Numbered.NOTHING if by_face else Numbered.DICE)
        ways = "faces, as `5 5`" if by_face else "positions, or `keep 5 5`"
        how = f"{ways} · `Enter` keeps none · `score` · `help`"
        question = Question("Keep which dice?", how, "keep" if by_face else "positions")
        self.ask(question, self._accept_keep)

    def _accept_keep(self, answer: str) -> None:
        word, rest = parse.first_word(answer)
        if self._is_open_box(answer) and not self._is_plain_upper(answer):
            self._score(self._box(answer))
        elif word in _STOP and not rest:
            self._stopped = True
        elif word in _STOP:
            self._score(self._box(answer))
        elif answer.casefold() in ("positions", "faces"):
            self.table.reading = "faces" if word == "faces" else "positions"
        elif (kept := self._kept(answer)) is not None:
            self._keep(kept)
        else:
            self._accept_other(answer)

    def _kept(self, answer: str) -> list[int] | None:
        try:
            return keeps.kept(answer, self.game, self._reading)
        except keeps.Ambiguous as either:
            question = views.positions_or_faces(either, self.game.dice or ())
            ways: dict[str, Reading] = {"positions": "positions", "faces": "faces"}
            self.table.reading = reading = self.choose(question, ways)
            return either.kept[reading]

    def _accept_other(self, answer: str) -> None:
        """What is typed instead of dice to keep can only be a box."""
        position = self.game.position
        name = answers.named_box(answer, position.rules, position.card.open)
        if name is None:
            guess = answers.no_box(answer, position.rules, [*self.COMMANDS, "score"])
            example = ", such as 1 3 4, or keep fives, or reroll 2"
            raise rw.InvalidValueError(
                f"{parse.quoted(answer)} is not a list of {self._reading or 'positions'}"
                + (guess or example)
            )
        if self._is_plain_upper(name):
            raise rw.InvalidValueError(f"that could be either: keep {name}, or score {name}")
        self._score(name)

    def _is_plain_upper(self, text: str) -> bool:
        rules = self.game.rules
        return rules[answers.named_box(text, rules) or text].is_upper

    def _is_open_box(self, text: str) -> bool:
        """Whether this is the whole name of a box that is open, and could not be a list."""
        named = answers.named_box(text, self.game.rules) if parse.digits(text) is None else None
        return named in self.game.position.card.open

    def is_answer(self, line: str) -> bool:
        return self.game.dice is not None and self._is_open_box(line)

    def _box(self, answer: str) -> str:
        word, rest = parse.first_word(answer)
        text = rest if word in _STOP and not answers.named_box(answer, self.game.rules) else answer
        return answers.box(text, self.game.rules, self.game.position.card.open)

    def _ask_box(self) -> None:
        self._draw(Numbered.BOXES)
        back = " · `back` to the dice" if self._stopped else ""
        how = f"a box's number or name{back} · `hint` · `help`"
        self.ask(Question("Score in which box?", how, "box"), self._accept_box)

    def _accept_box(self, answer: str) -> None:
        if answer.casefold() != "back" or self._is_open_box(answer):
            self._score(self._box(answer))
        elif not self._stopped:
            raise rw.IllegalMoveError("no rolls are left this turn: choose a box")
        self._stopped = False

    def _finish(self) -> Session | None:
        game = self.game
        self.screen.page(Group(*list(self._news)[-2:], views.result(game, self.screen)))
        how = "`yes` · `no` · `review` tells luck from skill"
        if not self.ask(Question("Play again?", how, "again"), parse.yes):
            return None
        self.screen.page(Text(f" A new game of {game.rules.name.title()}!\n", "title"))
        self.table.play_again()
        return type(self)(self.screen, self.table, coach=self._coach)

    # Commands

    def answers(self) -> dict[str, str]:
        return {
            "1 3 5": "at positions>, keep the 1st, 3rd and 5th die; so do `135` and `1,3,5`",
            "keep 5 5": "keep dice by their faces; so does `keep fives`",
            "reroll 1 4": "name the dice to throw, and keep the rest",
            "+ 2": "keep the dice marked kept, and this one too",
            "faces": "read lists as faces from now on; `positions` goes back",
            "score": "stop rolling and choose a box; `score NAME` does both",
            "7": "at box>, fill box 7; its name, or the start of it, works too",
        }

    def do_hint(self) -> None:
        if self.game.is_over:
            raise rw.IllegalMoveError("the game is over")
        view = Unfinished(
            lambda: coaching.hint(self.table, self._reading, typed=self._at_the_dice()),
            lambda: self.table.waiting,
            coaching.HINT_LINES,
        )
        self.screen.show_unfinished(view, _SECONDS_FOR_A_HINT)

    def _at_the_dice(self) -> bool:
        return not self._stopped

    def do_coach(self) -> None:
        self._coach = not self._coach
        self._announce(Text(f"The coach is {'on' if self._coach else 'off'}.", "faint"))
        raise Overtaken

    def do_rules(self) -> None:
        self.screen.show("", views.rules(self.game.rules), "")

    def do_cards(self) -> None:
        self.screen.show("", *views.cards(self.game, self.screen), "")

    def do_review(self) -> None:
        from rollwise.cli.dice import review_view

        review_view.show(self.screen, self.table)

    def do_undo(self) -> None:
        if self._stopped:
            self._stopped = False
        else:
            step = self.table.undo()
            self._news.clear()
            self._announce(Text(f"Taken back: {views.taken_back(step)}"))
        raise Overtaken

    # Drawing

    def _announce(self, news: Text) -> None:
        if self.screen.paged:
            self._news.append(Text.assemble(" ", news))
        else:
            self.screen.line(news)

    def _announce_box(self) -> None:
        self._stopped, step = False, self.game.last_step
        assert step is not None
        self._announce(views.scored(self._names[step.player], step))

    def _shown(self) -> board.Shown:
        game, last = self.game, self.game.last_step
        if game.dice:
            return board.Shown(game.player, game.dice, game.kept, game.position.scores())
        # The card that was just written on, while that can be undone.
        seat = last.player if last and not self._levels[last.player] else game.player
        return board.Shown(seat, [0] * game.rules.dice)

    def _draw(self, numbered: Numbered = Numbered.NOTHING) -> None:
        game, shown = self.game, self._shown()
        choosing = bool(shown.offers) and not self._levels[game.player]
        notes = [*self._news]
        if choosing and len(shown.offers) < len(game.position.card.open):
            notes.append(
                Text(" Forced joker: only the boxes with a + can take these dice.", "prize")
            )
        coached = choosing and self._coach
        page = board.page(self.screen, game, shown, numbered)
        view = Group(page, *notes[-(1 if coached else _NEWS) :], *[""] * (not coached))
        self.screen.page(view, self._tumble() if self._just_rolled else ())
        if coached:
            self.screen.show_unfinished(
                Unfinished(
                    lambda: coaching.advice(self.table, self._reading, typed=self._at_the_dice()),
                    lambda: self.table.waiting,
                    coaching.ADVICE_LINES,
                )
            )
        self._just_rolled = False
        if not self._levels[game.player] and (game.dice or not any(self._levels)):
            self._news.clear()

    def _tumble(self) -> Iterator[RenderableType]:
        game = self.game
        for _ in range(_TUMBLES):
            shown = enumerate(game.dice or ())
            faces = [face if place in game.kept else random.randint(1, 6) for place, face in shown]
            yield board.page(self.screen, game, board.Shown(game.player, faces, game.kept))


def _accept_go(answer: str) -> None:
    if answer.casefold() not in ("", "r", "roll", "go"):
        raise rw.InvalidValueError("the dice have not been rolled yet: press Enter")
