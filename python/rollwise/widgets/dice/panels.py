"""The panels beside a dice table: the coach, and the last turns."""

from itertools import islice

import rollwise as rw
from rollwise.play.hints import Hint, Option
from rollwise.rendering.dice_words import places_of
from rollwise.rendering.html.dice import dice, move
from rollwise.rendering.html.markup import Content, Html, badge, muted, player_name, tag
from rollwise.rendering.html.sheets import loss_badge
from rollwise.rendering.sheets import Loss
from rollwise.rendering.words import percent
from rollwise.widgets import controls
from rollwise.widgets.controls import row
from rollwise.widgets.dice.scene import Scene

_OPTIONS_SHOWN = 4
_TURNS_SHOWN = 6


def coach(scene: Scene) -> Html | None:
    if scene.excuse:
        return controls.panel("Coach" if scene.coach else "Bots", muted(scene.excuse))
    if not scene.coach:
        return None
    if scene.hint is None:
        return controls.panel("Coach", controls.waiting(scene.awaited))
    shortlist = scene.hint.shortlist(_OPTIONS_SHOWN) if scene.persons_turn else []
    return controls.panel(
        "Coach",
        (_option(scene, scene.hint, option) for option in shortlist),
        tag("div.rw-aside", scene.hint.disagreement) if scene.hint.disagreement else None,
        _outlook(scene, scene.hint),
        _verdict(scene),
        controls.waiting(scene.awaited),
    )


def _option(scene: Scene, hint: Hint, option: Option) -> Html:
    mark = badge if hint.disagreement and option == hint.best else muted
    chance = None if option.chance is None else mark(f"{percent(option.chance)} to win")
    is_passed_over = hint.disagreement and not option.loss
    points = badge("most points", "warn") if is_passed_over else loss_badge(Loss(option.loss))
    content = tag("span.rw-grow", move(option.move)), " ", chance, " ", points
    if isinstance(option.move, rw.Score):
        return controls.button("rw-row", "score", content, value=option.move.category)
    places = places_of(option.move.faces, scene.view["dice"])
    return controls.button("rw-row", "hold-only", content, value=" ".join(map(str, places)))


def _outlook(scene: Scene, hint: Hint) -> Html:
    chance = (
        None
        if hint.chance is None
        else [muted(", "), tag("b", percent(hint.chance)), muted(" to win")]
    )
    expected = tag("span", tag("b", f"{hint.expected_score:.1f}"), chance)
    return row(muted(scene.name(scene.view["player"]), " can expect "), expected)


def _verdict(scene: Scene) -> Html | None:
    if (verdict := scene.controller.verdict()) is None:
        return None
    whose = muted(player_name(verdict.name), "'s last move: ")
    return row(tag("span", whose, move(verdict.move)), loss_badge(Loss(verdict.loss)))


def last_turns(scene: Scene) -> Html:
    scores = (step for step in scene.controller.steps_back() if step.points is not None)
    room = _TURNS_SHOWN - _OPTIONS_SHOWN * scene.coach
    rows = [_turn(scene, step) for step in islice(scores, room)]
    return (
        controls.panel("Last turns", rows) if rows else controls.panel("How to play", _help(scene))
    )


def _help(scene: Scene) -> Content:
    arrows: Content = [tag("kbd", "↑"), " ", tag("kbd", "↓"), " and ", tag("kbd", "Enter")]
    if scene.pad and scene.pad.copying:
        return muted(arrows, " go from box to box. Leave the open ones blank.")
    if scene.pad:
        return muted(
            ["Click the faces that you rolled, or press ", tag("kbd", 1), " to ", tag("kbd", 6)],
            [", and pick a box. Or type the points in it: ", arrows, " work there too. "],
            "To correct a box, type over it, or move or swap it with ⇅.",
        )
    return muted(
        "Click dice to keep them, then a box to score. Keys: ",
        [tag("kbd", "R"), " rolls, ", tag("kbd", 1), " to ", tag("kbd", scene.rules.dice)],
        [" keep, ", arrows, " pick a box."],
    )


def _turn(scene: Scene, step: rw.Step) -> Html:
    was = None
    if step.replaced:
        box, points = step.replaced
        words = f"was {points}" + ("" if box == step.category else f" in {box}")
        was = badge(f"swapped with {box}" if step.is_swap else words, "warn")
    return row(
        dice(step.dice, size=16) if step.dice and not was else None,
        tag("span.rw-grow", scene.name(step.player), " ", muted(step.category)),
        was or (badge(f"{name} +{points}") for name, points in step.bonuses.items() if points),
        tag("b", step.points),
    )
