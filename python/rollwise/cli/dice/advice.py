"""`rollwise advise` for dice games."""

from typing import TYPE_CHECKING

import rollwise as rw
from rollwise.cli.options import Values
from rollwise.cli.report import Report
from rollwise.play import answers, parse

if TYPE_CHECKING:
    from rich.console import RenderableType

    from rollwise.cli.screen import Screen

_SHOWN = 10


def position(rules: rw.Rules, faces: str, values: Values) -> rw.Position:
    """The position that a command line describes."""
    card = answers.paper_card(",".join(values["card"]), rules).card
    dice = parse.faces(faces) if faces else None
    return rw.Position(rules, card, dice, values["rolls_left"])


def move_data(move: rw.Keep | rw.Score) -> dict[str, object]:
    return {"keep": move.faces} if isinstance(move, rw.Keep) else {"score": move.category}


def advise(position: rw.Position, target: int | None) -> Report:
    if position.is_over:
        raise rw.IllegalMoveError("the card is full, so there is no move to advise on")
    rules = position.rules
    solver = (
        rw.Solver(rules, position=position)
        if target is None
        else rw.TargetSolver(rules, target, position)
    )
    choices = list(solver.advise(position))
    worth = "expected_score" if target is None else "probability"

    def view(screen: "Screen") -> "RenderableType":
        from rollwise.rendering import dice_sheets, text

        return text.table(dice_sheets.advice(choices[:_SHOWN], position))

    moves = [
        {**move_data(choice.move), worth: getattr(choice, worth), "loss": choice.loss}
        for choice in choices
    ]
    return Report({"moves": moves}, view)
