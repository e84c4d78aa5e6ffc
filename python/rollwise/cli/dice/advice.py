"""`rollwise advise` for dice games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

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


def advise(position: rw.Position, values: Values, others: Sequence[rw.Position] = ()) -> Report:
    """`others` are the opponents in a saved game."""
    rules, target = position.rules, values["target"]
    if position.is_over:
        raise rw.IllegalMoveError("the card is full, so there is no move to advise on")
    if values["opponent"] and others:
        raise click.UsageError(
            "--opponent does not go with this file, which has its own: use --win"
        )
    opponents = [answers.paper_card(card, rules) for card in values["opponent"]]
    opponents += others if values["win"] else ()
    if values["win"] and not opponents:
        raise click.UsageError("--win needs somebody to win against: give --opponent")
    if opponents and target is not None:
        raise click.UsageError("play for --target or against opponents, not both")
    try:
        if opponents:
            return _to_win([position, *opponents])
        if target is None:
            return _ranked(rw.Solver(rules, position=position).advise(position), "expected_score")
        return _ranked(rw.TargetSolver(rules, target, position).advise(position), "probability")
    except rw.LimitError as error:
        need = str(error).partition(";")[0]
        raise rw.LimitError(f"{need}; there is advice once more of the card is filled") from None


def _moves(advice: "rw.Advice[Any]", *figures: str) -> list[dict[str, object]]:
    return [
        {**move_data(choice.move), **{name: getattr(choice, name) for name in (*figures, "loss")}}
        for choice in advice
    ]


def _ranked(advice: "rw.Advice[Any]", worth: str) -> Report:
    def view(screen: "Screen") -> "RenderableType":
        from rollwise.rendering import dice_sheets, text

        return text.table(dice_sheets.advice(advice[:_SHOWN], advice.position))

    return Report({"moves": _moves(advice, worth)}, view)


def _to_win(table: list[rw.Position]) -> Report:
    from rollwise.play.hints import Hint, Option, Race

    rival = rw.WinSolver(table[0].rules)
    advice, lead = rival.advise(table), rival.lead(table)
    most = max(choice.expected_score for choice in advice)
    options = [
        Option(each.move, each.expected_score, most - each.expected_score) for each in advice
    ]
    hint = Hint(most, sorted(options, key=lambda option: option.loss)).in_race(Race(advice, lead))

    def view(screen: "Screen") -> "RenderableType":
        from rich.console import Group

        from rollwise.rendering import dice_sheets, text

        shown = advice[:_SHOWN]
        totals = (f"{choice.expected_score:.2f}" for choice in shown)
        sheet = dice_sheets.advice(shown, table[0]).with_column(">expected total", totals)
        kind = f"The chances to win are {'exact' if advice.is_exact else 'estimates'}."
        return Group(text.table(sheet), "", " ".join(filter(None, [hint.disagreement, kind])))

    moves = _moves(advice, "probability", "expected_score")
    data = {"is_exact": advice.is_exact, "lead": lead, "disagreement": hint.disagreement}
    return Report({"moves": moves, **data}, view)
