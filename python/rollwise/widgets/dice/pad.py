"""The score pad beside real dice: what has been entered there but is not yet a move."""

from typing import Any, NamedTuple

import rollwise as rw
from rollwise.play import answers, parse
from rollwise.play.dice import DiceController, Way
from rollwise.widgets.table import Press

_NOT_POINTS = "type the points, or - to strike the box out"


class Question(NamedTuple):
    """Points that can be meant in several ways."""

    box: str
    ways: list[Way]


class Moving(NamedTuple):
    """A filled box on its way to another, which is known if its points have to be asked for."""

    seat: int
    box: str
    to: str | None = None


class Pad:
    ACTIONS = ("face", "erase", "final", "saved", "write", "way", "cancel")
    PAPER = ("paper", "paper-box", "paper-extra_bonus", "paper-saved_rolls")
    CORRECTIONS = ("correct", "move", "move-to", "swap")

    def __init__(self, controller: DiceController, *, final: bool) -> None:
        self._controller = controller
        self.final = final
        """Whether the faces entered are the dice as they ended, or those of one roll."""
        self.moving: Moving | None = None
        self.copying = False
        """Whether half-filled paper cards are being typed in, which holds the game back."""
        self.miscopied: dict[tuple[str, str], str] = {}
        """Why figures of those were refused. Each stays until it is mended, as people type on."""
        self.warned = False
        """Whether playing on has been held back once for those refusals."""
        self.clear()

    def clear(self) -> None:
        self.faces: list[int] = []
        self.question: Question | None = None
        self.saved_rolls: int | None = None

    def showing(self, held: set[int]) -> list[int | None]:
        """The kept dice, the faces entered so far, and None for those to come."""
        game, entered = self._controller.game, iter(self.faces)
        dice = game.dice or [None] * game.rules.dice
        return [face if place in held else next(entered, None) for place, face in enumerate(dice)]

    def act(self, press: Press, held: set[int]) -> None:
        controller, (action, value, text) = self._controller, press
        match action:
            case "face":
                self._enter(int(value), held)
            case "erase" if self.faces:
                self.faces.pop()
            case "erase" if controller.game.dice:
                controller.undo()
            case "final":
                self.final = value == "True"
            case "saved":
                self.saved_rolls = _points(text, "type how many rolls are saved")
            case "write":
                self._write(value, text)
            case "way" if self.question:
                way = self.question.ways[int(value)]
                controller.write(self.question.box, way=way, saved_rolls=self.saved_rolls)
            case "cancel":
                self.question = self.moving = None
            case "paper" if self.copying and self.miscopied and not self.warned:
                self.warned = True  # The click itself may have sent the figure that was refused.
            case "paper":
                self.copying, self.moving = not (self.copying or controller.game.last_step), None
                self.miscopied, self.warned = {}, False
            case _ if action in self.PAPER:
                seat, _, box = value.partition(" ")
                what, self.warned = action.removeprefix("paper-"), False
                self.miscopied.pop((action, value), None)
                try:
                    self._copy(what, int(seat), box, text)
                except rw.InvalidValueError as error:
                    name, place = controller.game.players[int(seat)], box or what.replace("_", " ")
                    self.miscopied[action, value] = f"{name}'s {place}: {error}"
            case _ if action in self.CORRECTIONS:
                seat, _, box = value.partition(" ")
                self._correct(action, int(seat), box, text)

    def _copy(self, what: str, seat: int, box: str, text: str) -> None:
        """One figure of a paper card: a box, which a blank opens again, or a keyword of a card."""
        card, number = self._controller.game.cards[seat], _points(text)
        extras: dict[str, Any] = {"extra_bonus": card.extra_bonus, "saved_rolls": card.saved_rolls}
        boxes = {**card, box: number} if what == "box" else {**card}
        extras |= {} if what == "box" else {what: number or 0}
        self._controller.take_paper_cards({seat: rw.Position(card.rules, boxes, **extras)})

    def _enter(self, face: int, held: set[int]) -> None:
        controller, game = self._controller, self._controller.game
        if not game.rolls_left:
            raise rw.IllegalMoveError("pick a box for these dice, or erase them")
        if None not in self.showing(held):
            raise rw.IllegalMoveError("every die is kept: release one, or pick a box")
        self.faces.append(face)
        dice = [face for face in self.showing(held) if face]
        if len(dice) == game.rules.dice:
            self.faces = []
            if self.final:
                controller.roll(dice=dice, final=True, saved_rolls=self.saved_rolls)
            else:
                controller.roll(held, dice)

    def _write(self, box: str, text: str) -> None:
        """A cell takes the points, or the dice as they ended."""
        controller = self._controller
        entry = answers.entry(f"{box} {text}", controller.game.rules)
        if entry and entry.dice:
            controller.score_dice(entry.dice, box, saved_rolls=self.saved_rolls)
            return
        text, claim = answers.bonus_claim(text.strip())
        ways = controller.ways(box, _points(text))
        ways = [way for way in ways if claim in (None, bool(way.extra_bonus))]
        if not ways:
            raise rw.InvalidValueError(f"that {'cannot' if claim else 'must'} bring an extra bonus")
        if len(ways) > 1:
            self.question = Question(box, ways)
        else:
            controller.write(box, way=ways[0], saved_rolls=self.saved_rolls)

    def _correct(self, action: str, seat: int, box: str, text: str) -> None:
        text, extra_bonus = answers.bonus_claim(text.strip())
        points = _points(text)
        if action == "move":
            self.moving = None if self.moving == Moving(seat, box) else Moving(seat, box)
        elif action == "move-to" and self.moving:
            self.moving = self.moving._replace(to=box)
            self._controller.correct(seat, self.moving.box, points, box, extra_bonus)
            self.moving = None
        elif action == "swap" and self.moving:
            self._controller.game.swap(seat, self.moving.box, box)
            self.moving = None
        elif action == "correct" and points is None:
            raise rw.InvalidValueError(_NOT_POINTS)
        elif action == "correct":
            is_same = points == self._controller.game.cards[seat][box] and extra_bonus is None
            if not is_same:
                self._controller.correct(seat, box, points, extra_bonus=extra_bonus)


def _points(text: str, advice: str = _NOT_POINTS) -> int | None:
    """None for a cell that is left blank."""
    points = answers.points(text)
    if points is None and text.strip():
        raise rw.InvalidValueError(f"{parse.quoted(text)} is not a number: {advice}")
    return points
