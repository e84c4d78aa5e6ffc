"""Practice at a dice game."""

from collections.abc import Iterable

import rollwise as rw
from rollwise.play import dice_puzzles
from rollwise.play.dice_puzzles import DicePuzzle
from rollwise.play.practice import Mark
from rollwise.rendering.dice_words import places_of
from rollwise.rendering.html import scorecard
from rollwise.rendering.html.dice import move
from rollwise.rendering.html.markup import Content, Html, muted, player_name, tag
from rollwise.rendering.scorecard import seen
from rollwise.widgets import controls
from rollwise.widgets.controls import row
from rollwise.widgets.dice import tray
from rollwise.widgets.practice import PracticeTable
from rollwise.widgets.table import Press, styles


class DicePractice(PracticeTable[DicePuzzle]):
    """Positions in which the obvious move is wrong, one after another, with a score.

    With `games`, it poses the mistakes that people made in them instead, or only those of the
    named `players`. A `seed` repeats the puzzles.

    >>> DicePractice(rw.YACHT, seed=1)
    <DicePractice: yacht, 0 of 0 right>
    """

    _css = styles("dice.css", shared=("scorecard",))

    def __init__(
        self,
        rules: rw.Rules | str,
        *,
        games: Iterable[rw.Game] | None = None,
        players: Iterable[str] | str = (),
        seed: int | None = None,
    ) -> None:
        rules = rw.Position(rules).rules
        names = [players] if isinstance(players, str) else list(players)
        if games is not None:
            session = dice_puzzles.past_mistakes(rules, _copies(games), names, seed)
        elif names:
            raise rw.InvalidValueError("players picks among the mistakes in games: give those too")
        else:
            session = dice_puzzles.traps(rules, seed)
        super().__init__(rules.name, session)

    def _on_move(self) -> None:
        if self._session.mark is None:
            self._held: set[int] = set()

    def _answer(self, puzzle: DicePuzzle, press: Press) -> None:
        match press.action:
            case "hold":
                self._held ^= {int(press.value)}
            case "roll":
                self._session.answer(tray.keep(puzzle.position.dice, self._held))
            case "score":
                self._session.answer(rw.Score(press.value))

    def _pose(self, puzzle: DicePuzzle, mark: Mark | None) -> Content:
        position = puzzle.position
        advice = puzzle.solver.advise(position) if mark else ()
        losses = {choice.move: choice.loss for choice in advice}
        offers = {
            box: {"points": n, "bonuses": {}, "wins": False} for box, n in position.scores().items()
        }
        boxes = {
            box: tray.pick(box, offers.get(box), losses.get(rw.Score(box)))
            for box in position.card.open
        }
        heading = player_name(puzzle.player) if puzzle.player else "Points"
        card = scorecard.scorecard(
            position.rules, [scorecard.Column(heading, seen(position.card), boxes)]
        )
        side = tag("div.rw-side", self._marking(mark) if mark else None)
        return tag("div.rw-layout", self._felt(puzzle, mark), card, side)

    def _felt(self, puzzle: DicePuzzle, mark: Mark | None) -> Html:
        position, faces = puzzle.position, puzzle.position.dice or ()
        held = self._held
        if mark and isinstance(mark.best, rw.Keep):
            held = set(places_of(mark.best.faces, faces))
        can_hold = mark is None and position.rolls_left > 0
        throws = dict.fromkeys(range(len(faces)), hash(position))
        thrown = len(faces) - len(held) if can_hold else None
        return tag(
            "div.rw-felt",
            self._prompt(f"Round {puzzle.round}: what would you do?"),
            tray.tray(faces, held, can_hold=can_hold, throws=throws),
            tag("div.rw-actions", self._next_button() if mark else tray.roll_button(thrown, None)),
            tray.lamps(position.rules, position.rolls_left),
        )

    def _marking(self, mark: Mark) -> Html:
        answer = row(tag("span", muted("You: "), move(mark.answer)), tray.mark(mark.loss))
        best = row(tag("span", muted("Best: "), move(mark.best)))
        lost = row(muted("Points lost in this session"), tag("b", f"{self._session.lost:.1f}"))
        return controls.panel(
            "Answer", answer, None if mark.is_right else best, self._reason(mark), lost
        )


def _copies(games: Iterable[rw.Game]) -> list[rw.Game]:
    """They are read in the background, while the user's own may move on."""
    listed = [games] if isinstance(games, rw.Game) else list(games)
    for game in listed:
        if not isinstance(game, rw.Game):
            raise TypeError(f"games must be Games, not {type(game).__name__}")
    return [game.copy() for game in listed]
