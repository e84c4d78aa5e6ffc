"""Dice with pips, and the moves that are made with them."""

import functools
from collections.abc import Collection, Iterable

import rollwise as rw
from rollwise.rendering.html.markup import Html, figure, join, tag

# The places of each face's pips on a grid of three by three, in reading order.
_PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


@functools.cache
def die(face: int | None, size: int = 20) -> Html:
    """One die, `size` pixels wide. None is a die that has not been rolled."""
    pips = _PIPS.get(face or 0, ())
    dots = "".join(f"M{10.5 + 9.5 * (pip % 3):g} {10.5 + 9.5 * (pip // 3):g}h0" for pip in pips)
    return tag(
        "svg.rw-die",
        # Where a viewer strips SVG, as from an untrusted notebook, the title's text remains.
        tag("title", f"{face or 'blank'} "),
        tag("rect", x=1, y=1, width=38, height=38, rx=8, fill="#fffdf7", stroke="#6f7680"),
        tag("path", d=dots, stroke="#1d232b", stroke_width=7.4, stroke_linecap="round"),
        viewBox="0 0 40 40",
        width=size,
        height=size,
        role="img",
    )


def dice(faces: Iterable[int], size: int = 20, kept: Collection[int] = ()) -> Html:
    """A row of dice, with those at the places in `kept` highlighted."""
    drawn = (
        tag("span.rw-kept", die(face, size), title="kept") if place in kept else die(face, size)
        for place, face in enumerate(faces)
    )
    return tag("span.rw-dice", drawn)


def move(chosen: rw.Move, *, starts_sentence: bool = True) -> Html:
    """A move in words and dice."""
    if isinstance(chosen, rw.Score):
        verb, what = "score ", tag("b", chosen.category)
    else:
        verb, what = ("keep ", dice(chosen.faces)) if chosen.faces else ("roll ", join("all dice"))
    return join(verb.capitalize() if starts_sentence else verb, what)


def draw_dice(faces: rw.Dice) -> Html:
    # `Dice` is a plain tuple, so it can hold what no die shows.
    if not all(isinstance(face, int) and face in _PIPS for face in faces):
        return figure(repr(faces))
    return figure(dice(faces, size=40))
