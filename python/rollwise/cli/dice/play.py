"""A dice game at the prompt, with the program's dice."""

import contextlib
import itertools
import random
import time
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar

from rich.console import Group, RenderableType
from rich.text import Text

import rollwise as rw
from rollwise.cli.dice import board, coaching, views
from rollwise.cli.dice.board import Numbered
from rollwise.cli.dice.choosing import KEEPING, Choosing
from rollwise.cli.screen import Screen, Unfinished, progress
from rollwise.cli.session import Overtaken, Question, Session
from rollwise.play import answers, parse, solvers
from rollwise.play.dice import DiceController
from rollwise.play.jobs import Job
from rollwise.play.keeps import Reading

_NEWS = 3
_MOST_BOTS_TO_WATCH = 3
_TUMBLES = 4


class DiceSession(Session, Choosing):
    COMMANDS: ClassVar = {
        "cards": "everybody's scorecards",
        "review": "luck and worst mistakes; `review win` goes by win chance",
        "correct": "an earlier box: `correct Ann ones 4`, `move Ann ones to twos`",
        "swap": "two filled boxes: `swap Ann fours and chance`",
        "coach": "switch the coach on or off",
        **Session.COMMANDS,
        "undo": "take back your last move, unless the program rolled for it",
    }
    TAKE_WORDS: ClassVar = Session.TAKE_WORDS | {"correct", "swap", "review"}
    SHORTCUTS: ClassVar = Session.SHORTCUTS | {
        "h": "hint",
        "u": "undo",
        "oops": "undo",
        "fix": "correct",
        "change": "correct",
        "move": "correct",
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
        self._awaited: Job[Any] | None = None
        self._just_rolled = False
        self.chosen_reading = table.reading

    @property
    def position(self) -> rw.Position:
        return self.game.position

    def marked(self) -> Sequence[int]:
        return self.game.kept

    def adopt(self, reading: Reading) -> None:
        self.chosen_reading = self.table.reading = reading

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
        else:
            self._draw(board.numbered(self.wants_box, self.reading))
            self.ask_move()

    # Moves

    def keep(self, places: Sequence[int]) -> None:
        self.table.roll(places)
        self._just_rolled = True

    def score(self, box: str) -> None:
        self.table.score(box)
        self._announce_box()

    def _play_bots(self) -> None:
        self.keep_safe()
        while self._is_bots_turn():
            if self._watch_bots and self.game.dice:
                self._draw()
                self.screen.pause(0.6)
            self.wait(self._move_bots, self._bots_status)
        if (excuse := self.table.excuse_for_bots()) != self._excused:
            self._excused = excuse
            self._announce(Text(excuse or "The bots now play their best.", "prize"))

    def _is_bots_turn(self) -> bool:
        return self._levels[self.game.player] is not None and not self.game.is_over

    def _move_bots(self, seconds: float) -> bool:
        """Whether, within these seconds, they have come to a move to watch or to their last."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if not self.table.advance():
                self._awaited = self.table.waiting
                if self._awaited:
                    self._awaited.done(within=left)
                continue
            self._awaited, self._just_rolled = None, self.game.dice is not None
            if not self._just_rolled:
                self._announce_box()
            if self._watch_bots or not self._is_bots_turn():
                return True
        return False

    def _bots_status(self) -> Text:
        doing = progress(self._awaited) if self._awaited else Text(" playing…", "faint")
        return Text.assemble((f" {self._names[self.game.player]}:", "bold"), doing)

    # Questions

    def _open_turn(self) -> None:
        """Rolls, but first waits if a person has scored: after the roll there is no undo."""
        if self.game.last_step is None or self.table.can_undo:
            self._ask_go()
        self.keep(())

    def _ask_go(self) -> None:
        if begun := self.game.last_step:
            self._draw()
        how = "`Enter` rolls · " + ("`undo` takes a score back" if begun else "`help`")
        self.ask(Question(f"{self._names[self.game.player]} to roll.", how, "roll"), _accept_go)

    def _finish(self) -> Session | None:
        game = self.game
        self.screen.page(Group(*list(self._news)[-2:], views.result(game, self.screen)))
        how = "`yes` · `no` · `review` tells luck from skill"
        how += " · `review win`" * (len(self._names) > 1)
        if not self.ask(Question("Play again?", how, "again"), parse.yes):
            return None
        self.screen.page(Text(f" A new game of {game.rules.name.title()}!\n", "title"))
        self.table.play_again()
        return type(self)(self.screen, self.table, coach=self._coach)

    # Commands

    def answers(self) -> dict[str, str]:
        return KEEPING | {"+ 2": "keep the dice marked kept, and this one too"}

    def do_hint(self) -> None:
        if self.game.is_over:
            raise rw.IllegalMoveError("the game is over")
        view = Unfinished(
            lambda: coaching.hint(self.table, self.reading, typed=self._at_the_dice()),
            lambda: self.table.waiting,
            coaching.HINT_LINES,
        )
        self.screen.show_unfinished(view)

    def _at_the_dice(self) -> bool:
        return not self.stopped

    def do_correct(self, words: str) -> None:
        step = self.table.correct(*answers.correction(words, self.game))
        self._announce(views.corrected(self.game, step))
        raise Overtaken

    def do_swap(self, words: str) -> None:
        self._announce(views.corrected(self.game, self.game.swap(*answers.swap(words, self.game))))
        raise Overtaken

    def do_coach(self) -> None:
        self._coach = not self._coach
        self._announce(Text(f"The coach is {'on' if self._coach else 'off'}.", "faint"))
        raise Overtaken

    def do_rules(self) -> None:
        self.screen.show("", views.rules(self.game.rules), "")

    def do_cards(self) -> None:
        self.screen.scroll(itertools.chain([""], views.cards(self.game, self.screen), [""]))

    def do_review(self, words: str) -> None:
        from rollwise.cli.dice import review_view

        if words and (words.casefold() != "win" or len(self._names) == 1):
            raise rw.InvalidValueError("type review or, with several players, review win")
        review_view.show(self.screen, self.table, by_chance=bool(words))

    def do_undo(self) -> None:
        if self.stopped:
            self.stopped = False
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
        self.stopped, step = False, self.game.last_step
        assert step is not None
        self._announce(views.scored(self._names[step.player], step))

    def _shown(self) -> board.Shown:
        game, last = self.game, self.game.last_step
        if game.dice:
            offers = game.position.scores()
            return self._on_card(game.player, game.dice, game.kept)._replace(offers=offers)
        # The card that was just written on, while that can be undone.
        seat = last.player if last and not self._levels[last.player] else game.player
        return self._on_card(seat, [0] * game.rules.dice)

    def _on_card(self, seat: int, faces: Sequence[int], kept: Sequence[int] = ()) -> board.Shown:
        return board.Shown(self.game.cards[seat], self._names[seat], faces, kept)

    def _page(self, shown: board.Shown, numbered: Numbered) -> RenderableType:
        return board.page(self.screen, self.game.position, shown, numbered, self.game)

    def _draw(self, numbered: Numbered = Numbered.NOTHING) -> None:
        game, shown = self.game, self._shown()
        choosing = bool(shown.offers) and not self._levels[game.player]
        notes = [*self._news]
        restricted = len(shown.offers) < len(game.position.card.open)
        if choosing and restricted and game.rules.order == "free":
            notes.append(
                Text(" Forced joker: only the boxes with a + can take these dice.", "prize")
            )
        coached = choosing and self._coach
        page = self._page(shown, numbered)
        view = Group(page, *notes[-(1 if coached else _NEWS) :], *[""] * (not coached))
        self.screen.page(view, self._tumble() if self._just_rolled else ())
        if coached:
            self.screen.show_unfinished(
                Unfinished(
                    lambda: coaching.advice(self.table, self.reading, typed=self._at_the_dice()),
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
            tumbling = self._on_card(game.player, faces, game.kept)
            yield board.page(self.screen, game.position, tumbling, game=game)


def _accept_go(answer: str) -> None:
    if answer.casefold() not in ("", "r", "roll", "go"):
        raise rw.InvalidValueError("the dice have not been rolled yet: press Enter")
