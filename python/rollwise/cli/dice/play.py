"""A dice game at the prompt."""

import contextlib
import random
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text

import rollwise as rw
from rollwise.cli import parse
from rollwise.cli.dice import answers, board, views
from rollwise.cli.dice.board import Numbered
from rollwise.cli.screen import Screen, keyed
from rollwise.cli.session import Question, Session, Undone
from rollwise.play import seats as _seats
from rollwise.play.rematch import next_game
from rollwise.rendering.dice_words import dashed

REAL_DICE = {"dice": "real"}
"""The tag of a game whose people roll their own dice."""

_HINTS = 4
_MISTAKES_IN_A_REVIEW = 3
_NEWS = 3
_MOST_BOTS_TO_WATCH = 3
_TUMBLES = 4


class DiceSession(Session):
    COMMANDS: ClassVar = {
        "cards": "everybody's scorecards",
        "review": "everybody's luck so far, and the costliest mistakes",
        **Session.COMMANDS,
        "undo": "take back a score, or real dice; never a roll of the program's dice",
    }
    SHORTCUTS: ClassVar = Session.SHORTCUTS | {
        "h": "hint",
        "u": "undo",
        "q": "quit",
        "card": "cards",
    }
    ANSWERS: ClassVar = {
        "1 3 5": "at positions>, keep the 1st, 3rd and 5th die; so do `135` and `1,3,5`",
        "+ 2": "at positions>, keep the dice marked kept, and the 2nd too",
        "score": "stop rolling and choose a box; `score NAME` does both",
        "7": "at box>, fill box 7; its name, or the start of it, works too",
    }

    def __init__(
        self, screen: Screen, game: rw.Game, source: Path | None = None, *, coach: bool = False
    ) -> None:
        super().__init__(screen, game, source)
        self.game = game
        self._coach = coach
        self._names = game.players
        self._levels = _seats.levels(game)
        self._real_dice = REAL_DICE.items() <= game.tags.items()
        bots = sum(level is not None for level in self._levels)
        self._watch_bots = screen.animated and bots <= _MOST_BOTS_TO_WATCH
        self._news: deque[Text] = deque(maxlen=_NEWS)
        self._just_rolled = False
        # Two decisions that come before their move, and so are not yet part of the game.
        self._stopped = False
        self._held: list[int] | None = None

    def play(self) -> Session | None:
        while True:
            with contextlib.suppress(Undone):
                if self.game.is_over:
                    return self._finish()
                self._step()

    def before_question(self) -> None:
        super().before_question()
        _seats.shared_solver(self.game.rules).start()

    def _step(self) -> None:
        game, level = self.game, self._levels[self.game.player]
        if level and game.dice:
            self._move_bot(level)
        elif self._real_dice and not level and (not game.dice or self._held is not None):
            self._ask_faces(self._held or [])
        elif not game.dice:
            self._open_turn()
        elif game.rolls_left and not self._stopped:
            self._ask_keep()
        else:
            self._ask_box()

    # Moves

    def _roll(self, kept: Sequence[int] = (), real: Sequence[int] | None = None) -> None:
        self.game.roll(keep_positions=kept, dice=real)
        self._just_rolled, self._held = real is None, None

    def _score(self, name: str) -> None:
        self.game.score(name)
        self._stopped = False
        step = self.game.last_step
        assert step is not None
        self._announce(views.scored(self._names[step.player], step))

    def _move_bot(self, level: str) -> None:
        if self._watch_bots:
            self._draw()
            self.screen.pause(0.6)
        if _seats.needs_solver(level):
            self.screen.solver(self.game.rules)
        match _seats.bot_move(self.game, level):
            case rw.Keep() as keep:
                self.game.play(keep)
                self._just_rolled = True
            case rw.Score(name):
                self._score(name)

    # Questions

    def _open_turn(self) -> None:
        """Rolls, but first waits if a person has just scored: after the roll there is no undo."""
        last = self.game.last_step
        person_has_scored = last is not None and self._levels[last.player] is None
        people_are_starting = last is None and None in self._levels
        if person_has_scored or people_are_starting:
            if last:
                self._draw()
            how = "`Enter` rolls · " + ("`undo` takes that score back" if last else "`help`")
            name = self._names[self.game.player]
            self.ask(Question(f"{name} to roll.", how, "roll"), _accept_go)
        self._roll()

    def _ask_keep(self) -> None:
        self._draw(Numbered.DICE)
        count = self.game.rules.dice
        how = f"positions 1 to {count} · `Enter` keeps none · `score` · `hint` · `help`"
        self.ask(Question("Keep which dice?", how, "positions"), self._accept_keep)

    def _accept_keep(self, answer: str) -> None:
        dice = self.game.dice or ()
        word, rest = parse.first_word(answer)
        if word in ("s", "score", "stop", "box"):
            if rest:
                self._score(answers.box(rest, self.game.position))
            else:
                self._stopped = True
            return
        text = (rest if word in ("k", "keep") else answer).casefold()
        kept = set(self.game.kept if text.startswith("+") else ())
        text = text.removeprefix("+").strip()
        if text == "all":
            kept = set(range(len(dice)))
        elif numbers := parse.digits(text):
            kept.update(answers.positions(numbers, dice))
        elif text not in ("", "none"):
            self._score(self._box_instead_of_positions(answer))
            return
        if len(kept) == len(dice):
            self._stopped = True
        elif self._real_dice:
            self._held = sorted(kept)
        else:
            self._roll(sorted(kept))

    def _box_instead_of_positions(self, answer: str) -> str:
        name = answers.named_box(answer, self.game.position)
        if name is None:
            guess = parse.guess(answer, [*self.game.rules.categories, *self.COMMANDS, "score"])
            raise rw.InvalidValueError(
                f"{parse.quoted(answer)} is not a list of positions{guess or ', such as 1 3 4'}"
            )
        if self.game.rules[name].is_upper:
            raise rw.InvalidValueError(f"to keep {name}, type their positions; or: score {name}")
        return name

    def _ask_box(self) -> None:
        self._draw(Numbered.BOXES)
        back = " · `back` to the dice" if self.game.rolls_left else ""
        how = f"a box's number or name{back} · `hint` · `help`"
        self.ask(Question("Score in which box?", how, "box"), self._accept_box)

    def _accept_box(self, answer: str) -> None:
        word, rest = parse.first_word(answer)
        if word == "back" and not self._stopped:
            raise rw.IllegalMoveError("no rolls are left this turn: choose a box")
        if word == "back":
            self._stopped = False
        else:
            box = rest if word in ("s", "score", "box") else answer
            self._score(answers.box(box, self.game.position))

    def _ask_faces(self, kept: list[int]) -> None:
        if self.game.last_step:
            self._draw()
        count = self.game.rules.dice - len(kept)
        how = f"the faces of {count} dice" if count > 1 else "the face of 1 die"
        question = Question(f"What did {self._names[self.game.player]} roll?", how, "faces")
        self.ask(question, lambda text: self._roll(kept, answers.real_roll(text, self.game, kept)))

    def _finish(self) -> Session | None:
        game = self.game
        self.screen.page(Group(*list(self._news)[-1:], views.result(game, self.screen)))
        how = "`yes` · `no` · `review` tells luck from skill"
        if not self.ask(Question("Play again?", how, "again"), parse.yes):
            return None
        self.screen.page(Text(f" A new game of {game.rules.name.title()}!\n", "title"))
        return DiceSession(self.screen, next_game(game), coach=self._coach)

    # Commands

    def do_hint(self) -> None:
        position = self.game.position
        if self.game.is_over:
            raise rw.IllegalMoveError("the game is over")
        solver = self.screen.solver(self.game.rules)
        if not position.dice:
            name, total = self._names[self.game.player], solver.value(position)
            self.screen.show(f"With the best play, {name} can expect a total of {total:.1f}.")
            return
        choices = solver.advise(position)[:_HINTS]
        at_the_dice = not self._stopped and self._held is None
        self.screen.show(views.advice(choices, position, typed=at_the_dice))

    def do_rules(self) -> None:
        self.screen.show("", views.rules(self.game.rules), "")

    def do_cards(self) -> None:
        self.screen.show("", *views.cards(self.game, self.screen), "")

    def do_review(self) -> None:
        from rollwise.cli.dice import review, review_view

        game, people = self.game, review.people(self.game)
        worst = max(_MISTAKES_IN_A_REVIEW // max(len(people), 1), 1)
        players = review.entries(self.screen.solver(game.rules), game, people, worst)
        self.screen.show("", review_view.view(players, over=game.is_over, charts=False), "")

    def do_undo(self) -> None:
        last = self.game.last_step
        if self._stopped or self._held is not None:
            self._stopped, self._held = False, None
        elif last is None:
            super().do_undo()
        elif self._levels[last.player]:
            raise rw.IllegalMoveError("a bot has rolled since, and its roll cannot be taken back")
        elif last.points is None and not last.is_real_roll:
            raise rw.IllegalMoveError("the dice have been rolled, and a roll cannot be taken back")
        else:
            self.game.undo()
            what = f"the roll {dashed(last.dice)}" if last.is_real_roll else str(last.move)
            self._news.clear()
            self._announce(Text(f"Taken back: {what}"))
        raise Undone

    # Drawing

    def _announce(self, news: Text) -> None:
        if self.screen.paged:
            self._news.append(Text.assemble(" ", news))
        else:
            self.screen.line(news)

    def _draw(self, numbered: Numbered = Numbered.NOTHING) -> None:
        game, last = self.game, self.game.last_step
        seat, faces, kept = game.player, list(game.dice or [0] * game.rules.dice), game.kept
        offers = game.position.scores() if game.dice else {}
        if self._held is not None:
            kept, offers = tuple(self._held), {}
            faces = [face if place in kept else 0 for place, face in enumerate(faces)]
        elif not game.dice and last and not self._levels[last.player]:
            seat = last.player  # The card that was just written on, while that can be undone.
        page = board.page(
            self.screen, game, seat=seat, faces=faces, kept=kept, offers=offers, numbered=numbered
        )
        notes = [*self._news, *self._notes(offers)][-_NEWS:]
        self.screen.page(Group(page, *notes, ""), self._tumble() if self._just_rolled else ())
        self._just_rolled = False
        if not self._levels[game.player]:
            self._news.clear()

    def _notes(self, offers: dict[str, int]) -> Iterator[Text]:
        position = self.game.position
        if not offers or self._levels[self.game.player]:
            return
        if len(offers) < len(position.card.open):
            yield Text(" Forced joker: only the boxes with a + can take these dice.", "prize")
        solver = _seats.shared_solver(self.game.rules)
        if self._coach and not solver.ready(within=0.5):
            yield keyed(" The coach is still solving the game. `hint` waits for it.")
        elif self._coach:
            best = solver.get().best(position)
            advice = Text.assemble((" Coach: ", "faint"), (views.move(best, position), "good"))
            if isinstance(best, rw.Keep) and not self._stopped:
                verb = "type" if best.faces else "press"
                advice += keyed(f" · {verb} `{views.to_type(best, position)}`")
            yield advice

    def _tumble(self) -> Iterator[RenderableType]:
        game = self.game
        for _ in range(_TUMBLES):
            shown = enumerate(game.dice or ())
            faces = [face if place in game.kept else random.randint(1, 6) for place, face in shown]
            yield board.page(self.screen, game, seat=game.player, faces=faces, kept=game.kept)


def _accept_go(answer: str) -> None:
    if answer.casefold() not in ("", "r", "roll"):
        raise rw.InvalidValueError("the dice have not been rolled yet: press Enter")
