"""What each press at a dice table does."""

from collections.abc import Mapping
from numbers import Real

import rollwise as rw
from rollwise.play.dice import DiceController
from rollwise.rendering.html.markup import Content, tag
from rollwise.rendering.html.rules import explanation
from rollwise.widgets import controls
from rollwise.widgets.dice import card, felt, panels
from rollwise.widgets.dice.pad import Pad
from rollwise.widgets.dice.review import ReviewPanel
from rollwise.widgets.dice.scene import Scene
from rollwise.widgets.table import POLL_SECONDS, CoachedTable, Press, checked_switch, styles

# So near the end, solving begins unasked, for the review to be ready in time.
_LAST_ROUNDS = 3


class DiceTable(CoachedTable):
    """A dice game to play with the mouse or the keyboard.

    `game` is an ordinary `Game`, which the table moves and follows; rules alone start a game for
    one. `bots` gives seats, by name, to "champion", "optimal", "casual", "greedy" or "random"
    bots, which pause `pace` seconds before each move. With `coach`, each option shows its loss.
    With `real_dice` it is a score pad: people enter their dice or points, and correct them.

    >>> table = DiceTable(rw.Game(rw.YATZY, ["Ann", "Bo"]), bots={"Bo": "casual"})
    >>> table.game.roll(dice=[6, 6, 6, 2, 2])
    (6, 6, 6, 2, 2)
    >>> table.coach = True
    """

    _TIMELESS = CoachedTable._TIMELESS | {
        "undo",
        "seat",
        "review",
        "real",
        *Pad.CORRECTIONS,
        *Pad.PAPER,
    }
    _css = styles("dice.css", shared=("scorecard",))

    def __init__(
        self,
        game: rw.Game | rw.Rules | str,
        *,
        bots: Mapping[str, str] | None = None,
        coach: bool = False,
        pace: float = 0.9,
        real_dice: bool | None = None,
    ) -> None:
        checked_switch("coach", coach)
        if real_dice is not None:
            checked_switch("real_dice", real_dice)
        self._pace = _checked_pace(pace)
        self._controller = DiceController(game if isinstance(game, rw.Game) else rw.Game(game))
        if bots is not None:
            self._controller.seat_bots(bots)
        if real_dice is not None:
            self._controller.real_dice = real_dice
        self._pad = Pad(self._controller, final=not coach)
        self._turn: object = None
        self._held: set[int] = set()
        self._bot_waits = False
        self._review: ReviewPanel | None = None
        super().__init__(coach)

    @property
    def game(self) -> rw.Game:
        """The game on the table. "Play again" makes a new one and leaves the old as it ended."""
        return self._controller.game

    def __repr__(self) -> str:
        return f"<DiceTable: {repr(self.game).strip('<>')}>"

    def _snapshot(self) -> object:
        return self._controller.snapshot()

    def _on_move(self) -> None:
        self._bot_waits, self._review = False, None
        game = self.game
        # A change of seats, or a correction on another card, leaves the turn as it was.
        if (turn := (game.player, game.position)) != self._turn:
            self._turn, self._held = turn, set(game.kept)
            self._pad.clear()
        self._pad.copying &= self._controller.real_dice and game.last_step is None
        moving = self._pad.moving
        if moving and game.cards[moving.seat][moving.box] is None:
            self._pad.moving = None

    def _act(self, press: Press) -> None:
        controller, value = self._controller, press.value
        match press.action:
            case "advance":
                self._bot_waits = not (self._pad.copying or controller.advance())
            case "hold":
                self._hold(self._held ^ {int(value)})
            case "hold-only":
                self._hold(set(map(int, value.split())))
            case "roll":
                controller.roll(self._held)
            case "score":
                controller.score(value)
            case "undo":
                controller.undo(keep_dice=True)
            case "seat":
                controller.seat(int(value), press.text or None)
            case "review" if self._review:
                self._review.seat = int(value) if value else None
            case "again":
                controller.play_again()
            case "real":
                controller.real_dice = not controller.real_dice
            case action if action in Pad.ACTIONS + Pad.CORRECTIONS + Pad.PAPER:
                self._pad.act(press, self._held)
            case _:
                super()._act(press)

    def _hold(self, places: set[int]) -> None:
        self._held = places
        self._pad.faces.clear()

    def _draw(self) -> tuple[Content, float | None]:
        controller = self._controller
        controller.prepare()
        if len(self.game.position.card.open) <= _LAST_ROUNDS:
            controller.solver()
        if self.game.is_over:
            self._review = self._review or ReviewPanel(controller)
        scene = Scene(
            controller,
            self._held,
            self._pad,
            coach=self.coach,
            bot_waits=self._bot_waits,
            refusal=self._refusal,
        )
        review, reviewing = self._review.draw() if self._review else (None, False)
        undo = controls.tool("undo", "Undo", key="U", enabled=controller.can_undo)
        real = controls.switch("real", "Real dice", "P", on=controller.real_dice)
        side = tag("div.rw-side", panels.coach(scene), panels.last_turns(scene))
        picture = [
            controls.toolbar(self.game.rules.name, scene.progress, undo, self._tools(), real),
            self._rules_panel(lambda: explanation(self.game.rules)),
            tag("div.rw-layout", felt.draw(scene), card.draw(scene), side),
            review,
            controls.later_game(len(controller.finished), "game"),
        ]
        if self._pad.copying:
            return picture, None
        if controller.bot and not self._bot_waits:
            return picture, self._pace
        return picture, POLL_SECONDS if controller.bot or scene.awaited or reviewing else None


def _checked_pace(pace: object) -> float:
    if isinstance(pace, bool) or not isinstance(pace, Real):
        raise TypeError(f"pace must be a number of seconds, not {type(pace).__name__}")
    if pace < 0 or not pace <= 60:
        raise rw.InvalidValueError(f"pace must be from 0 to 60 seconds, not {pace}")
    return float(pace)
