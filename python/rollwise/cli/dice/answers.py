"""Reading the answers of a dice game. At any one prompt, a number means only one thing."""

from collections import Counter
from collections.abc import Iterable, Sequence

import rollwise as rw
from rollwise.cli import parse
from rollwise.rendering.dice_words import places_of

_SHORTEST_PREFIX = 3


def as_typed(places: Iterable[int]) -> str:
    return " ".join(str(place + 1) for place in places)


def positions(numbers: list[int], dice: Sequence[int]) -> list[int]:
    """The places, from 0, of the dice that a player numbers from 1."""
    for number in numbers:
        if not 1 <= number <= len(dice):
            problem = f"there is no position {number}"
        elif numbers.count(number) > 1:
            problem = f"position {number} is there twice"
        else:
            continue
        if Counter(numbers) <= Counter(dice):
            meant = as_typed(places_of(numbers, dice))
            raise rw.InvalidValueError(f"{problem}. For dice with those faces, type {meant}")
        raise rw.InvalidValueError(f"{problem}: the dice are numbered 1 to {len(dice)}")
    return [number - 1 for number in numbers]


def named_box(text: str, position: rw.Position) -> str | None:
    """The box that a name, or the start of only one name, stands for."""
    try:
        return position.rules[text].name
    except rw.InvalidValueError:
        start = " ".join(text.casefold().split())
    names = [name for name in position.rules.categories if name.casefold().startswith(start)]
    if len(start) < _SHORTEST_PREFIX or not names:
        return None
    names = [name for name in names if name in position.card.open] or names[:1]
    if len(names) > 1:
        raise rw.InvalidValueError(f"{parse.quoted(text)} could be {' or '.join(names)}")
    return names[0]


def box(text: str, position: rw.Position) -> str:
    """The box with this number on the card, or with this name."""
    names = position.rules.categories
    how = f"type a number from 1 to {len(names)}, or a name"
    if (number := parse.whole(text)) is not None:
        if 1 <= number <= len(names):
            return names[number - 1]
        raise rw.InvalidValueError(f"there is no box {number}: {how}")
    if not text:
        raise rw.InvalidValueError(f"the dice must go in a box: {how}")
    if name := named_box(text, position):
        return name
    raise rw.InvalidValueError(
        f"{parse.quoted(text)} is not a box{parse.guess(text, names) or ': ' + how}"
    )


def real_roll(text: str, game: rw.Game, kept: Sequence[int]) -> list[int]:
    """All the dice that now show, given either those or only the ones just rolled."""
    faces, count = parse.faces(text), game.rules.dice
    if len(faces) == count or not kept:
        return faces
    if len(faces) != count - len(kept):
        raise rw.InvalidValueError(
            f"type the {count - len(kept)} just rolled, or all {count}; that was {len(faces)}"
        )
    rolled = iter(faces)
    return [face if place in kept else next(rolled) for place, face in enumerate(game.dice or ())]
