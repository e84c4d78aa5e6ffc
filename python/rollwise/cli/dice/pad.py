"""A dice game at the prompt, for people who roll dice of their own."""

from collections.abc import Sequence

from rollwise.cli.dice import board
from rollwise.cli.dice.play import DiceSession
from rollwise.cli.session import Overtaken, Question
from rollwise.play import answers


class PadSession(DiceSession):
    _held: Sequence[int] | None = None
    """The dice that are being kept, until the faces of the others have been typed."""

    def _step(self) -> None:
        if self._held is None:
            super()._step()
        else:
            self._ask_faces()

    def _open_turn(self) -> None:
        self._ask_faces()

    def keep(self, places: Sequence[int]) -> None:
        self._held = places

    def _ask_faces(self) -> None:
        if self.game.last_step:
            self._draw()
        count = self.game.rules.dice - len(self._held or ())
        how = f"the faces of {count} dice" if count > 1 else "the face of 1 die"
        question = Question(f"What did {self._names[self.game.player]} roll?", how, "faces")
        self.ask(question, self._accept_faces)

    def _accept_faces(self, answer: str) -> None:
        kept = self._held or ()
        self.table.roll(kept, answers.real_roll(answer, self.game, kept))
        self._held = None

    def _at_the_dice(self) -> bool:
        return super()._at_the_dice() and self._held is None

    def do_undo(self) -> None:
        if self._held is None:
            super().do_undo()
        self._held = None
        raise Overtaken

    def _shown(self) -> board.Shown:
        if (held := self._held) is None:
            return super()._shown()
        faces = [face if place in held else 0 for place, face in enumerate(self.game.dice or ())]
        return self._on_card(self.game.player, faces, held)
