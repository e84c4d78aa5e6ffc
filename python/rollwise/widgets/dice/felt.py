"""The felt of a dice table: the dice and what to do with them or, at the end, the result."""

import rollwise as rw
from rollwise.rendering import dice_sheets
from rollwise.rendering.html import scorecard
from rollwise.rendering.html.markup import Content, Html, tag
from rollwise.rendering.html.sheets import drawn
from rollwise.widgets import controls
from rollwise.widgets.dice import tray
from rollwise.widgets.dice.scene import Scene

_RUNNERS_UP = 5


def draw(scene: Scene) -> Html:
    if scene.game.is_over:
        return tag("div.rw-felt", _ending(scene))
    status = controls.status(_prompt(scene), scene.refusal, _last_event(scene))
    return tag(
        "div.rw-felt",
        status,
        _tray(scene),
        _roll_button(scene),
        tray.lamps(scene.game.rules, scene.game.rolls_left),
    )


def _ending(scene: Scene) -> Content:
    game = scene.game
    result = drawn(dice_sheets.result(game))
    others = dice_sheets.ranking(game)[len(game.winners) :][:_RUNNERS_UP]
    standings = (
        tag("span.rw-standing", scene.name(seat), f" {total}") for _, seat, total in others
    )
    person_won = any(scene.levels[seat] is None for seat in game.winners)
    status = controls.status(None, scene.refusal, result)
    return [status, controls.ending(result, standings, won=person_won)]


def _prompt(scene: Scene) -> Content:
    game = scene.game
    name = tag("b", scene.name(game.player))
    if scene.bot_waits and scene.awaited:
        return [name, " is thinking… ", controls.progress(scene.awaited.fraction)]
    if not scene.persons_turn:
        return [name, " is playing…"]
    if game.dice is None:
        return [name, ", roll the dice"]
    return [name, ", keep dice or pick a box" if game.rolls_left else ", pick a box"]


def _last_event(scene: Scene) -> Content:
    step = scene.game.last_step
    if step is None:
        return None
    if isinstance(step.move, rw.Score):
        return [scene.name(step.player), f" scored {step.points} in {step.move.category}."]
    faces, left = ", ".join(map(str, step.dice)), scorecard.rolls_left(scene.game.rolls_left)
    return [scene.name(step.player), f" rolled {faces}. {left}."]


def _tray(scene: Scene) -> Html:
    game = scene.game
    faces, can_roll = game.dice or [None] * game.rules.dice, game.rolls_left > 0
    thrown = (place for place in range(len(game.dice or ())) if place not in game.kept)
    return tray.tray(
        faces,
        scene.held if can_roll else (),
        can_hold=scene.persons_turn and game.dice is not None and can_roll,
        throws=dict.fromkeys(thrown, len(scene.history)),
    )


def _roll_button(scene: Scene) -> Html:
    game = scene.game
    keep = tray.keep(game.dice, scene.held)
    legal = scene.persons_turn and keep in game.legal_moves()
    thrown = game.rules.dice - len(scene.held) if legal else None
    return tag("div.rw-actions", tray.roll_button(thrown, scene.loss(keep)))
