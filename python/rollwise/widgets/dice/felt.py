"""The felt of a dice table: the dice and what to do with them or, at the end, the result."""

from rollwise.rendering import dice_sheets
from rollwise.rendering.html.dice import die
from rollwise.rendering.html.markup import Content, Html, tag
from rollwise.rendering.html.scorecard import rolls_left
from rollwise.rendering.html.sheets import drawn
from rollwise.widgets import controls
from rollwise.widgets.dice import card, tray
from rollwise.widgets.dice.pad import Pad, Question
from rollwise.widgets.dice.scene import Scene

_RUNNERS_UP = 5
_CANCEL = controls.tool("cancel", "Cancel", key="Backspace")
_FROM_PAPER = controls.tool("paper", "Go on from paper cards")


def draw(scene: Scene) -> Html:
    pad = scene.pad if scene.persons_turn else None
    if scene.pad and scene.pad.copying:
        below: Content = _paper_cards(scene, scene.pad)
    elif scene.pad and scene.pad.moving:
        below = tag("div.rw-ways", _CANCEL)
    elif scene.view["is_over"]:
        below = _ending(scene)
    elif pad and pad.question:
        below = _ways(pad.question)
    elif pad:
        below = [_real_tray(scene, pad), _palette(scene, pad), _kind_of_roll(scene, pad)]
        below = [below, None if scene.last_step else tag("div.rw-actions", _FROM_PAPER)]
    else:
        lamps = tray.lamps(scene.rules, scene.view["rolls_left"])
        below = [_tray(scene), _roll_button(scene), lamps]
    status = controls.status(_prompt(scene), scene.refusal, _last_event(scene))
    return tag("div.rw-felt", status, below)


def _paper_cards(scene: Scene, pad: Pad) -> Content:
    """The boxes are typed on the card, and here what else a paper card holds."""
    rules, cards = scene.rules, scene.controller.game.cards
    kept = {"extra_bonus": "extra bonus" in rules.bonuses, "saved_rolls": rules.saved_rolls}

    def line(seat: int, what: str) -> Html:
        label = f"{scene.view['players'][seat]['name']}'s {what.replace('_', ' ')}"
        field = controls.field(f"paper-{what}", str(seat), label, getattr(cards[seat], what))
        return tag("label.rw-rolls", label, " ", field)

    lines = (line(seat, what) for seat in card.seats_shown(scene) for what in kept if kept[what])
    go_on = "Play on without what was refused" if pad.warned else "Play on"
    return tag("div.rw-ways", lines, controls.big_button("paper", go_on, "G"))


def _ending(scene: Scene) -> Content:
    game, winners = scene.controller.game, scene.view["winners"]
    others = dice_sheets.ranking(game)[len(winners) :][:_RUNNERS_UP]
    standings = (
        tag("span.rw-standing", scene.name(seat), f" {total}") for _, seat, total in others
    )
    person_won = any(scene.levels[seat] is None for seat in winners)
    return controls.ending(drawn(dice_sheets.result(game)), standings, won=person_won)


def _prompt(scene: Scene) -> Content:
    view, pad = scene.view, scene.pad
    if pad and pad.copying:
        refusals = (tag("div", tag("span.rw-refusal", why)) for why in pad.miscopied.values())
        return ["Type what each paper card holds", refusals]
    if pad and pad.moving:
        return ["Pick the box that ", scene.name(pad.moving.seat), f"'s {pad.moving.box} moves to"]
    if view["is_over"]:
        return None
    name = tag("b", scene.name(view["player"]))
    if scene.bot_waits and scene.awaited:
        return [name, " is thinking… ", controls.progress(scene.awaited.fraction)]
    if not scene.persons_turn:
        return [name, " is playing…"]
    if pad and pad.question:
        return [name, f", which is it in {pad.question.box}?"]
    if view["dice"] is None:
        return [name, ", enter your dice or points" if pad else ", roll the dice"]
    if not view["rolls_left"]:
        return [name, ", pick a box"]
    return [name, ", enter a new roll or pick a box" if pad else ", keep dice or pick a box"]


def _last_event(scene: Scene) -> Content:
    if scene.view["is_over"]:
        return drawn(dice_sheets.result(scene.controller.game))
    if (step := scene.last_step) is None:
        return None
    if step.category is not None:
        verb = "now has" if step.replaced else "scored"
        return [scene.name(step.player), f" {verb} {step.points} in {step.category}."]
    faces, left = ", ".join(map(str, step.dice or ())), rolls_left(scene.view["rolls_left"])
    return [scene.name(step.player), f" rolled {faces}. {left}."]


def _can_hold(scene: Scene) -> bool:
    return scene.persons_turn and scene.view["dice"] is not None and scene.view["rolls_left"] > 0


def _tray(scene: Scene) -> Html:
    view = scene.view
    thrown = (place for place in range(len(view["dice"] or ())) if place not in view["kept"])
    return tray.tray(
        view["dice"] or [None] * scene.rules.dice,
        scene.held if view["rolls_left"] else (),
        can_hold=_can_hold(scene),
        throws=dict.fromkeys(thrown, scene.steps),
    )


def _roll_button(scene: Scene) -> Html:
    keep = tray.keep(scene.view["dice"], scene.held)
    legal = scene.persons_turn and {"keep": list(keep.faces)} in scene.view["legal_moves"]
    thrown = scene.rules.dice - len(scene.held) if legal else None
    return tag("div.rw-actions", tray.roll_button(thrown, scene.loss(keep)))


def _real_tray(scene: Scene, pad: Pad) -> Html:
    """The digits enter faces here, so the row of letters below them keeps dice."""
    dice = scene.view["dice"]
    faces = dice if dice and not pad.faces else pad.showing(scene.held)
    held = scene.held if scene.view["rolls_left"] else ()
    return tray.tray(faces, held, can_hold=_can_hold(scene), throws={}, keys=tray.LETTERS)


def _palette(scene: Scene, pad: Pad) -> Html:
    faces = (
        controls.button(
            "rw-face",
            "face",
            tag("span", die(face, 36), aria_hidden=True),
            value=face,
            key=str(face),
            enabled=scene.view["rolls_left"] > 0,
            aria_label=f"Enter a {face}",
            data_repeats=True,
        )
        for face in range(1, 7)
    )
    erasable = bool(pad.faces or scene.view["dice"])
    erase = controls.tool("erase", "Erase", key="Backspace", enabled=erasable, data_repeats=True)
    return tag("div.rw-palette", faces, erase, role="group", aria_label="The faces that you rolled")


def _kind_of_roll(scene: Scene, pad: Pad) -> Content:
    kinds = (
        controls.tool("final", label, value=str(final), aria_current=final == pad.final)
        for final, label in ((True, "As they ended"), (False, "Roll by roll"))
    )
    below = None if pad.final else tray.lamps(scene.rules, scene.view["rolls_left"])
    if scene.controller.asks_saved_rolls and pad.final:
        saved = scene.view["players"][scene.view["player"]]["saved_rolls"]
        shown = saved if pad.saved_rolls is None else pad.saved_rolls
        field = controls.field("saved", "", "Rolls saved after this turn", shown)
        below = tag("label.rw-rolls", "Rolls saved after this turn ", field)
    return tag("div.rw-actions", tag("div.rw-choice", kinds), below)


def _ways(question: Question) -> Html:
    buttons = (
        controls.big_button("way", way.words, str(place + 1), value=place, data_listed=True)
        for place, way in enumerate(question.ways)
    )
    return tag("div.rw-ways", buttons, _CANCEL)
