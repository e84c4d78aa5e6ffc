"""The table of a review by win chance."""

from rollwise.rendering.sheets import Cell, Faces, Name, Played, Sheet, Toned
from rollwise.rendering.words import percent, signed_percent
from rollwise.results.win_review import Swing, WinReview


def _event(swing: Swing) -> tuple[Cell, float]:
    """The decision or the luck of a step, whichever counted for more."""
    step = swing.step
    if swing.best and step.move and swing.loss >= abs(swing.luck):
        played, best = Played(step.move, step.position), Played(swing.best, step.position)
        return ["chose to ", played, "; best: ", best], -swing.loss
    if step.category is None:
        return ["rolled ", Faces(sorted(step.dice or ()))], swing.luck
    return (
        f"{'corrected to' if step.replaced else 'wrote'} {step.points} in {step.category}",
        swing.luck,
    )


def turning_points(review: WinReview, count: int) -> Sheet:
    """The largest swings and the worst mistakes, so many of each, in the order played."""
    chosen = {id(swing) for swing in (*review.turning_points[:count], *review.mistakes[:count])}
    rows: list[list[Cell]] = []
    for swing in review.swings:
        if id(swing) in chosen:
            event, change = _event(swing)
            chance = percent(swing.chances[swing.step.player])
            shown = Toned(signed_percent(change, 1), "good" if change > 0 else "bad")
            rows.append([swing.step.round, Name(swing.name), event, shown, chance])
    return Sheet([">round", "player", "turning point", ">change", ">to win"], rows)
