"""`rollwise advise` for dice games."""

import re
from typing import TYPE_CHECKING

import rollwise as rw
from rollwise.cli import parse
from rollwise.cli.options import Values
from rollwise.cli.report import Report

if TYPE_CHECKING:
    from rich.console import RenderableType

    from rollwise.cli.screen import Screen

_SHOWN = 10


def position(rules: rw.Rules, faces: str, values: Values) -> rw.Position:
    """The position that a command line describes."""
    card: dict[str, int] = {}
    for entry in filter(str.strip, re.split("[,;]", ",".join(values["card"]))):
        name, *points = re.split("[=:]", entry)
        number = parse.whole(" ".join(points))
        if number is None:
            raise rw.InvalidValueError(
                f"--card takes BOX=POINTS, not {parse.quoted(entry.strip())}"
            )
        extra = re.fullmatch(r"\s*extra[\s_-]*bonus\s*", name, re.IGNORECASE)
        name = "extra bonus" if extra else rules[name].name
        if card.setdefault(name, number) != number:
            raise rw.InvalidValueError(f"--card gives {name} twice")
    extra_bonus = card.pop("extra bonus", None)
    dice = parse.faces(faces) if faces else None
    return rw.Position(rules, card, dice, values["rolls_left"], extra_bonus)


def move_data(move: rw.Keep | rw.Score) -> dict[str, object]:
    return {"keep": move.faces} if isinstance(move, rw.Keep) else {"score": move.category}


def advise(position: rw.Position, target: int | None) -> Report:
    if position.is_over:
        raise rw.IllegalMoveError("the card is full, so there is no move to advise on")
    rules = position.rules
    solver = rw.Solver(rules) if target is None else rw.TargetSolver(rules, target, position)
    choices = list(solver.advise(position))
    worth = "expected_score" if target is None else "probability"

    def view(screen: "Screen") -> "RenderableType":
        from rollwise.cli.dice import views

        return views.advice(choices[:_SHOWN], position, typed=False)

    moves = [
        {**move_data(choice.move), worth: getattr(choice, worth), "loss": choice.loss}
        for choice in choices
    ]
    return Report({"moves": moves}, view)
