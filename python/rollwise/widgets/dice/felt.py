"""The felt of a dice table: the dice and what to do with them or, at the end, the result."""

import rollwise as rw
from rollwise.rendering import dice_sheets
from rollwise.rendering.html import scorecard
from rollwise.rendering.html.dice import die
from rollwise.rendering.html.markup import Content, Html, tag
from rollwise.rendering.html.sheets import drawn
from rollwise.widgets import controls
from rollwise.widgets.dice.scene import Scene

_RUNNERS_UP = 5
_MOST_LAMPS = 12


def draw(scene: Scene) -> Html:
    if scene.game.is_over:
        return tag("div.rw-felt", _ending(scene))
    status = controls.status(_prompt(scene), scene.refusal, _last_event(scene))
    return tag("div.rw-felt", status, _tray(scene), _roll_button(scene), _lamps(scene))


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
    faces, left = ", ".join(map(str, step.dice)), scorecard.rolls_left(scene.game.position)
    return [scene.name(step.player), f" rolled {faces}. {left}."]


def _tray(scene: Scene) -> Html:
    game = scene.game
    can_hold = scene.persons_turn and game.dice is not None and game.rolls_left > 0
    buttons = []
    for place, face in enumerate(game.dice or [None] * game.rules.dice):
        # A new key makes the page draw the die anew, which is what sets it tumbling.
        thrown = face is not None and place not in game.kept
        key = f"{len(scene.history)} {face}" if thrown else f"still {face}"
        buttons.append(
            controls.button(
                "rw-hold",
                "hold" if can_hold else "",
                tag("span", die(face, 56), data_key=key, data_thrown=thrown, aria_hidden=True),
                controls.key_cap(str(place + 1)),
                value=place,
                key=str(place + 1),
                enabled=can_hold,
                aria_label=f"Die {place + 1}: {face or 'blank'}",
                aria_pressed=place in scene.held and game.rolls_left > 0,
                data_blank=face is None or None,
                data_repeats=True,
                style=f"--n:{place}",
            )
        )
    return tag("div.rw-tray", buttons, role="group", aria_label="Dice; press one to keep it")


def _roll_button(scene: Scene) -> Html:
    game = scene.game
    keep = rw.Keep(face for place, face in enumerate(game.dice or ()) if place in scene.held)
    legal = scene.persons_turn and keep in game.legal_moves()
    thrown = game.rules.dice - len(scene.held)
    label = f"Roll {thrown} {'die' if thrown == 1 else 'dice'}" if legal else "Roll"
    content = [label, scene.loss(keep)]
    roll = controls.big_button("roll", content, "R", enabled=legal, data_default=True)
    return tag("div.rw-actions", roll)


def _lamps(scene: Scene) -> Html:
    game = scene.game
    shown = min(max(game.rules.rolls, game.rolls_left), _MOST_LAMPS)
    lamps = (tag("i", data_lit=lamp < game.rolls_left) for lamp in range(shown))
    return tag("div.rw-rolls", lamps, " ", scorecard.rolls_left(game.position))
