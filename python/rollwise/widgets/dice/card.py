"""The scorecard of a dice table: seats to hand over, and boxes to pick or to type in."""

import rollwise as rw
from rollwise.play.seats import LEVELS
from rollwise.rendering.html import scorecard
from rollwise.rendering.html.markup import Attribute, Content, Html, tag
from rollwise.widgets import controls
from rollwise.widgets.dice import tray
from rollwise.widgets.dice.pad import Moving
from rollwise.widgets.dice.scene import Scene

_MOST_COLUMNS = 24


def draw(scene: Scene) -> Html:
    players, highlighted = scene.view["players"], scorecard.highlighted_seats(scene.view)
    columns = [
        scorecard.Column(
            _seat(scene, seat), players[seat], _boxes(scene, seat), seat in highlighted
        )
        for seat in seats_shown(scene)
    ]
    return scorecard.scorecard(scene.rules, columns)


def seats_shown(scene: Scene) -> range:
    """Of a crowd, only those around the current player, so that a press stays immediate."""
    seats, current = len(scene.levels), scorecard.highlighted_seats(scene.view)[0]
    first = max(min(current - _MOST_COLUMNS // 2, seats - _MOST_COLUMNS), 0)
    return range(first, min(first + _MOST_COLUMNS, seats))


def _seat(scene: Scene, seat: int) -> Content:
    level = scene.levels[seat]
    options = (
        tag(
            "option",
            f"{option} bot" if option else "person",
            value=option or "",
            selected=option == level or None,
            title=LEVELS.get(option or ""),
        )
        for option in (None, *LEVELS)
    )
    label = f"Who plays for {scene.view['players'][seat]['name']}"
    chooser = tag(
        "select", options, data_action="seat", data_value=seat, data_key=level, aria_label=label
    )
    return [tag("div", scene.name(seat)), chooser]


def _boxes(scene: Scene, seat: int) -> dict[str, Content]:
    """What is drawn in place of plain points."""
    card: dict[str, int | None] = scene.view["players"][seat]["card"]
    if scene.pad and scene.pad.copying:
        return {
            box: _cell(scene, "paper-box", seat, box, data_listed=True, data_column=seat)
            for box in card
        }
    cells = {
        box: _open(scene, seat, box) if points is None else _filled(scene, seat, box, points)
        for box, points in card.items()
    }
    return {box: cell for box, cell in cells.items() if cell is not None}


def _cell(scene: Scene, action: str, seat: int, box: str, **attributes: Attribute) -> Html:
    player = scene.view["players"][seat]
    label, points = f"{player['name']}'s {box}", player["card"][box]
    return controls.field(action, f"{seat} {box}", label, points, **attributes)


def _open(scene: Scene, seat: int, box: str) -> Content:
    view, pad = scene.view, scene.pad
    if pad and pad.moving:
        return _destination(pad.moving, box) if seat == pad.moving.seat else None
    if seat != view["player"] or not scene.persons_turn:
        return None
    if pad and pad.faces and view["dice"]:
        return None  # The dice that it would be scored with are being replaced.
    if view["dice"] is not None:
        return tray.pick(box, view["scores"].get(box), scene.loss(rw.Score(box)))
    if pad is None:
        return None
    if pad.question:
        return "?" if box == pad.question.box else None
    price = scene.rules[box].points
    usual = price if isinstance(price, int) else None
    return controls.field("write", box, f"Points in {box}", placeholder=usual, data_listed=True)


def _destination(moving: Moving, box: str) -> Html:
    place, label = f"{moving.seat} {box}", f"Move to {box}"
    if box == moving.to:
        return controls.field("move-to", place, label, placeholder="points", data_default=True)
    return controls.button(
        "rw-pick", "move-to", "here", value=place, aria_label=label, data_listed=True
    )


def _filled(scene: Scene, seat: int, box: str, points: int) -> Content:
    last = scene.last_step
    is_fresh = last is not None and (last.player, last.category) == (seat, box)
    shown: Content = points if is_fresh else None
    moving = scene.pad and scene.pad.moving
    if moving and moving.seat == seat and moving.box != box:
        label = f"Swap with {box}"
        return controls.button(
            "rw-pick",
            "swap",
            f"⇅ {points}",
            value=f"{seat} {box}",
            aria_label=label,
            data_listed=True,
        )
    if scene.pad and scene.levels[seat] is None:
        place, whose = f"{seat} {box}", f"{scene.view['players'][seat]['name']}'s {box}"
        move = controls.button(
            "rw-move",
            "move",
            "⇅",
            value=place,
            title="Move to another box",
            aria_label=f"Move {whose}",
            aria_expanded=scene.pad.moving is not None and scene.pad.moving[:2] == (seat, box),
        )
        shown = tag("span.rw-written", _cell(scene, "correct", seat, box), move)
    return tag("span.rw-fresh", shown, data_key="fresh") if is_fresh else shown
