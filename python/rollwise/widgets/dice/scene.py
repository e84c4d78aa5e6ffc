"""All that one frame of a dice table is drawn from."""

import rollwise as rw
from rollwise.play.dice import DiceController
from rollwise.rendering.html.markup import Html, player_name


class Scene:
    def __init__(
        self,
        controller: DiceController,
        held: set[int],
        coach: bool,
        bot_waits: bool,
        refusal: str | None,
    ) -> None:
        self.controller, self.game = controller, controller.game
        self.held, self.bot_waits, self.refusal = held, bot_waits, refusal
        self.levels, self.history = controller.levels, self.game.history
        playing = not self.game.is_over
        self.persons_turn = playing and controller.bot is None
        self.coach = playing and coach
        self.hint = controller.hint() if self.coach else None
        self.awaited = controller.waiting if self.coach or bot_waits else None
        self.excuse = controller.excuse() if self.coach else controller.excuse_for_bots()
        options = self.hint.options if self.hint and self.persons_turn else []
        self._losses = {option.move: option.loss for option in options}

    @property
    def progress(self) -> str:
        game = self.game
        return (
            "Game over" if game.is_over else f"Round {game.round} of {len(game.rules.categories)}"
        )

    def name(self, seat: int) -> Html:
        return player_name(self.game.players[seat])

    def loss(self, move: rw.Move) -> float | None:
        """What the coach says that a move gives away."""
        return self._losses.get(move)
