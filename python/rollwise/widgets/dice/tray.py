"""Dice to press, and boxes to pick: what the table and the practice have in common."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import rollwise as rw
from rollwise.rendering.html.dice import die
from rollwise.rendering.html.markup import Content, Html, tag
from rollwise.rendering.html.scorecard import rolls_left
from rollwise.rendering.html.sheets import loss_badge
from rollwise.rendering.sheets import Loss
from rollwise.rendering.words import count
from rollwise.widgets import controls

DIGITS, LETTERS = "123456", "QWERTY"
_MOST_LAMPS = 12


def keep(faces: Sequence[int] | None, held: Collection[int]) -> rw.Keep:
    return rw.Keep(face for place, face in enumerate(faces or ()) if place in held)


def tray(
    faces: Sequence[int | None],
    held: Collection[int],
    *,
    can_hold: bool,
    throws: Mapping[int, object],
    keys: str = DIGITS,
) -> Html:
    """The die at a place tumbles whenever what `throws` has for that place changes."""

    def button(place: int, face: int | None) -> Html:
        # A new key makes the page draw the die anew, which is what sets it tumbling.
        key, thrown = f"{throws.get(place)} {face}", place in throws
        return controls.button(
            "rw-hold",
            "hold" if can_hold else "",
            tag("span", die(face, 56), data_key=key, data_thrown=thrown, aria_hidden=True),
            controls.key_cap(keys[place]),
            value=place,
            key=keys[place],
            enabled=can_hold,
            aria_label=f"Die {place + 1}: {face or 'blank'}",
            aria_pressed=place in held,
            data_blank=face is None or None,
            data_repeats=True,
            style=f"--n:{place}",
        )

    buttons = (button(place, face) for place, face in enumerate(faces))
    return tag("div.rw-tray", buttons, role="group", aria_label="Dice; press one to keep it")


def roll_button(thrown: int | None, loss: float | None) -> Html:
    """`thrown` is how many dice it would throw, if any."""
    label = f"Roll {thrown} {'die' if thrown == 1 else 'dice'}" if thrown else "Roll"
    return controls.big_button(
        "roll", [label, mark(loss)], "R", enabled=bool(thrown), data_default=True
    )


def lamps(rules: rw.Rules, left: int) -> Html:
    shown = min(max(rules.rolls, left), _MOST_LAMPS)
    lit = (tag("i", data_lit=lamp < left) for lamp in range(shown))
    return tag("div.rw-rolls", lit, " ", rolls_left(left))


def pick(box: str, gain: Mapping[str, Any] | None, loss: float | None) -> Html:
    """An open box, with its `gain` in a game's view. None where these dice may not go in it."""
    points = gain["points"] if gain else None
    prizes = [f"{name} +{won}" for name, won in gain["bonuses"].items() if won] if gain else []
    prizes += ["wins the game"] if gain and gain["wins"] else []
    label = ", ".join(
        [f"{box}: {'not allowed' if points is None else count(points, 'point')}", *prizes]
    )
    if loss is not None:
        label += f", loses {loss:.2f}" if loss else ", best"
    return controls.button(
        "rw-pick",
        "score",
        tag("span", "\N{EN DASH}" if points is None else points, " ★" if prizes else None),
        mark(loss),
        value=box,
        enabled=points is not None,
        aria_label=f"Score {label}",
        title=", ".join(prizes) or None,
        data_zero=not (points or prizes),
        data_listed=True,
    )


def mark(loss: float | None) -> Content:
    """The coach's mark on a move, if the coach has one."""
    return None if loss is None else loss_badge(Loss(loss))
