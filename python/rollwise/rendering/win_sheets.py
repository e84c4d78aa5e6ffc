"""The table of a review by win chance."""

from rollwise import Step
from rollwise.rendering.sheets import Cell, Faces, Name, Played, Sheet, Toned
from rollwise.rendering.words import percent, signed_percent
from rollwise.results.win_review import Swing, WinReview

_VISIBLE = 0.0005


def _luck(step: Step) -> Cell:
    if step.category is None:
        return ["rolled ", Faces(sorted(step.dice or ()))]
    return f"{'corrected to' if step.replaced else 'wrote'} {step.points} in {step.category}"


def turning_points(review: WinReview, count: int) -> Sheet:
    """The weightiest rolls and the worst mistakes, so many of each, in the order played."""
    by_luck = sorted(review.swings, key=lambda swing: -abs(swing.luck))
    lucky, wrong = ({id(swing) for swing in some[:count]} for some in (by_luck, review.mistakes))
    rows: list[list[Cell]] = []

    def add(swing: Swing, event: Cell, change: float, chance: float) -> None:
        if abs(change) >= _VISIBLE:
            shown = Toned(signed_percent(change, 1), "good" if change > 0 else "bad")
            rows.append([swing.step.round, Name(swing.name), event, shown, percent(chance)])

    for swing in review.swings:
        step, chance = swing.step, swing.chances[swing.step.player]
        if id(swing) in wrong and swing.best and step.move:
            played, best = Played(step.move, step.position), Played(swing.best, step.position)
            add(swing, ["chose to ", played, "; best: ", best], -swing.loss, chance - swing.luck)
        if id(swing) in lucky:
            add(swing, _luck(step), swing.luck, chance)
    return Sheet([">round", "player", "turning point", ">change", ">to win"], rows)
