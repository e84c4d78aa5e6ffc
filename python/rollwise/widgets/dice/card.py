"""The scorecard of a dice table, with its seats to hand over and its boxes to pick."""

import rollwise as rw
from rollwise.play.seats import LEVELS
from rollwise.rendering.html import scorecard
from rollwise.rendering.html.markup import Content, Html, tag
from rollwise.widgets.dice import tray
from rollwise.widgets.dice.scene import Scene


def draw(scene: Scene) -> Html:
    highlighted = scorecard.highlighted_seats(scene.game)
    columns = [
        scorecard.Column(_seat(scene, seat), card, _boxes(scene, seat), seat in highlighted)
        for seat, card in enumerate(scene.game.cards)
    ]
    return scorecard.scorecard(columns)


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
    label = f"Who plays for {scene.game.players[seat]}"
    chooser = tag(
        "select", options, data_action="seat", data_value=seat, data_key=level, aria_label=label
    )
    return [tag("div", scene.name(seat)), chooser]


def _boxes(scene: Scene, seat: int) -> dict[str, Content]:
    game, step = scene.game, scene.game.last_step
    if step is not None and step.player == seat and isinstance(step.move, rw.Score):
        return {step.move.category: tag("span.rw-fresh", step.points, data_key="fresh")}
    if seat != game.player or game.dice is None or not scene.persons_turn:
        return {}
    offers = game.position.scores()
    return {
        name: tray.pick(name, offers.get(name), scene.loss(rw.Score(name)))
        for name in game.position.card.open
    }
