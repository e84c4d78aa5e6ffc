"""One-shot questions about dice games."""

import re
from typing import TYPE_CHECKING

import rollwise as rw
from rollwise.cli.report import Report
from rollwise.play import answers, parse

if TYPE_CHECKING:
    from rich.console import RenderableType

    from rollwise.cli.screen import Screen


def _faces_and_box(rules: rw.Rules, text: str) -> tuple[list[int], str]:
    """Splits "3 3 3 5 5 3 of a kind" into its faces and its box, which may come first."""
    if entry := answers.entry(text, rules):
        dice = [] if entry.points is None else parse.faces(str(entry.points))
        return entry.dice or dice, entry.box
    if name := [word for word in text.split() if re.search(r"[^\W\d]{2}", word)]:
        rules[" ".join(name)]  # Raises, and names the nearest box.
    return parse.faces(text) if text else [], ""


def score(rules: rw.Rules, text: str) -> Report:
    dice, category = _faces_and_box(rules, text)
    if category:
        points = rules.score(dice, category)
        return Report({category: points}, str(points))
    scores = rules.scores(dice)
    width = max(map(len, scores))
    return Report(
        scores, "\n".join(f"{name:{width}} {points:4}" for name, points in scores.items())
    )


def odds(rules: rw.Rules, text: str, rolls_left: int | None, at_least: int) -> Report:
    dice, category = _faces_and_box(rules, text)
    names = [category] if category else rules.categories
    chances = {
        name: rules.odds(name, dice or None, rolls_left, at_least=at_least) for name in names
    }
    width = max(map(len, names))
    lines = []
    for name, chance in chances.items():
        one_in = f"1 in {1 / chance:,.1f}" if 0 < chance < 0.95 else ""
        keep = rw.Keep(chance.keep) if dice and chance and chance.keep is not None else ""
        lines.append(f"{name:{width}} {chance:8.2%}  {one_in:12}  {keep}".rstrip())
    data = {name: {"probability": chance, "keep": chance.keep} for name, chance in chances.items()}
    return Report(data, "\n".join(lines))


def rules(rules: rw.Rules) -> Report:
    def view(screen: "Screen") -> "RenderableType":
        from rollwise.cli.dice import views

        return views.rules(rules)

    settings = ("name", "dice", "rolls", "upper_bonus", "joker", "extra_bonus")
    data = {
        setting: getattr(rules, setting) for setting in (*settings, "order", "saved_rolls", "notes")
    }
    data["categories"] = {name: rules[name].description for name in rules.categories}
    return Report(data, view)


def solve(rules: rw.Rules) -> Report:
    solver = rw.Solver(rules)
    data = {"rules": rules.name, "expected_score": solver.expected_score, "states": solver.states}
    text = (
        f"With perfect play, {rules.name} scores {solver.expected_score:.10f} on average "
        f"({solver.states:,} states solved)."
    )
    return Report(data, text)
