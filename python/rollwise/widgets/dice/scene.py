"""All that one frame of a dice table is drawn from."""

import rollwise as rw
from rollwise.play.dice import DiceController
from rollwise.rendering.html.markup import Html, player_name
from rollwise.widgets.dice.pad import Pad


class Scene:
    """The game's `view`, what the player has chosen so far, and what the coach says."""

    def __init__(
        self,
        controller: DiceController,
        held: set[int],
        pad: Pad,
        *,
        coach: bool,
        bot_waits: bool,
        refusal: str | None,
    ) -> None:
        game = controller.game
        self.controller, self.rules, self.view = controller, game.rules, game.view()
        self.levels, self.last_step, self.steps = controller.levels, game.last_step, game._steps
        self.held, self.bot_waits, self.refusal = held, bot_waits, refusal
        self.pad = pad if controller.real_dice else None
        playing = not self.view["is_over"]
        self.persons_turn = playing and controller.bot is None
        self.coach = playing and coach
        self.hint = controller.hint() if self.coach else None
        self.awaited = controller.waiting if self.coach or bot_waits else None
        self.excuse = controller.excuse() if self.coach else controller.excuse_for_bots()
        options = self.hint.options if self.hint and self.persons_turn else []
        self._losses = {option.move: option.loss for option in options}
        if options and self.hint and self.hint.disagreement:
            # Only the move that the coach advises is marked as the best.
            self._losses = {move: loss for move, loss in self._losses.items() if loss}
            self._losses[self.hint.best.move] = 0

    @property
    def progress(self) -> str:
        view = self.view
        return "Game over" if view["is_over"] else f"Round {view['round']} of {view['rounds']}"

    def name(self, seat: int) -> Html:
        return player_name(self.view["players"][seat]["name"])

    def loss(self, move: rw.Move) -> float | None:
        """What the coach says that a move gives away."""
        return self._losses.get(move)
