"""Which dice to keep, as people say it: "1 3 5", "keep 5 5", "keep fives", "reroll 1 4"."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

import rollwise as rw
from rollwise.play import parse

Reading: TypeAlias = Literal["positions", "faces"]
"""What the numbers of a list stand for."""

_KEEP = ("k", "keep", "hold")
_THROW = ("r", "reroll", "re-roll", "roll", "throw")
READINGS: dict[str, Reading] = {
    "position": "positions",
    "positions": "positions",
    "face": "faces",
    "faces": "faces",
}
_NUMBERS = {word: n for n, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)} | {
    "ace": 1
}
_NUMBER = "|".join([*_NUMBERS, "[1-6]"])
_GROUP = re.compile(rf"\b(?:({_NUMBER}) +)?({_NUMBER})(?:e?s|'s)\b|\b({_NUMBER})\b")
_FILLER = re.compile(r"\b(?:the|all|both|and|my|an?|of)\b|[\s,;&+]")


class Ambiguous(rw.InvalidValueError):
    """A list that keeps different dice as positions and as faces."""

    def __init__(self, kept: dict[Reading, list[int]]) -> None:
        super().__init__("those numbers could be positions or faces")
        self.kept = kept
        """The places that each reading keeps."""


def as_typed(places: Iterable[int]) -> str:
    return " ".join(str(place + 1) for place in places)


def face_of(box: str, rules: rw.Rules) -> int | None:
    """The face that an upper box collects, so that its name can stand for dice in any language."""
    faces = [face for face in range(1, 7) if rules.score([face] * rules.dice, box)]
    return faces[0] if len(faces) == 1 and rules[box].is_upper else None


def kept(
    text: str, dice: Sequence[int], reading: Reading | None, marked: Sequence[int] = ()
) -> list[int] | None:
    """The places, from 0, of the dice to keep; None if the text is not about keeping.

    `reading` is what a bare list means. Without one, a list may be either kind: it is `Ambiguous`
    if it can be both, and that matters. `marked` are the dice kept before, which "+" keeps again.
    """
    verb, listed = parse.first_word(re.sub(r"(?<=[a-z])(?=\d)", " ", text.casefold(), count=1))
    if verb not in (*_KEEP, *_THROW):
        verb, listed = "", text.casefold().strip()
    throwing = verb in _THROW
    already = set(marked if listed.startswith("+") and not throwing else ())
    listed = listed.removeprefix("+").strip()
    word, rest = parse.first_word(listed)
    if word in READINGS:
        reading, listed = READINGS[word], rest
    elif verb in _KEEP or re.search(f"[{parse.DIE_GLYPHS}]", listed):
        reading = "faces"
    # Of equal dice, those that are marked as kept stay so.
    free = sorted(set(range(len(dice))) - already, key=lambda at: (at in marked) == throwing)

    def result(named: Iterable[int]) -> list[int]:
        return sorted(set(free) - set(named) if throwing else already | set(named))

    if verb and not listed and not already and (marked or not throwing):
        raise rw.InvalidValueError(f"{verb} which dice? Name them, or type {verb} all")
    if listed in ("", "all", "none"):
        return result(free if listed == "all" or (throwing and not listed) else ())
    numbers = parse.digits(parse.spelled_out(listed) if reading == "faces" else listed)
    if numbers is None:
        faces = _spoken_faces(listed, [dice[place] for place in free]) if verb or already else None
        return None if faces is None else result(_by_faces(faces, dice, free))
    return _one_reading(
        {name: result(places) for name, places in _readings(numbers, dice, free, reading).items()},
        dice,
    )


def _one_reading(kept: dict[Reading, list[int]], dice: Sequence[int]) -> list[int]:
    if len({rw.Keep(dice[place] for place in places) for places in kept.values()}) > 1:
        raise Ambiguous(kept)
    return next(iter(kept.values()))


def _readings(
    numbers: list[int], dice: Sequence[int], free: list[int], wanted: Reading | None
) -> dict[Reading, list[int]]:
    """The places that a list names, in each way that it may and can be read."""
    found: dict[Reading, list[int]] = {}
    problems: dict[Reading, rw.InvalidValueError] = {}
    try:
        found["positions"] = _by_positions(numbers, len(dice))
    except rw.InvalidValueError as problem:
        problems["positions"] = problem
    try:
        found["faces"] = _by_faces(numbers, dice, free)
    except rw.InvalidValueError as problem:
        problems["faces"] = problem
    if wanted in found:
        return {wanted: found[wanted]}
    if not found and wanted is None:
        raise rw.InvalidValueError(f"{problems['positions']}, and {problems['faces']}")
    if wanted is None:
        return found
    way_out = ""
    if "faces" in found:
        way_out = f". For dice with those faces, type {as_typed(sorted(found['faces']))}"
    elif found:
        way_out = f". For the dice in those places, type positions {as_typed(found['positions'])}"
    raise rw.InvalidValueError(f"{problems[wanted]}{way_out}")


def _by_positions(numbers: list[int], count: int) -> list[int]:
    for number in numbers:
        if not 1 <= number <= count:
            raise rw.InvalidValueError(f"there is no position {number}")
        if numbers.count(number) > 1:
            raise rw.InvalidValueError(f"position {number} is there twice")
    return [number - 1 for number in numbers]


def _by_faces(faces: list[int], dice: Sequence[int], free: list[int]) -> list[int]:
    places: list[int] = []
    for face in dict.fromkeys(faces):
        showing = [place for place in free if dice[place] == face]
        if len(showing) < faces.count(face):
            how_many = {0: "no die shows", 1: "only one die shows"}
            shows = how_many.get(len(showing), f"only {len(showing)} dice show")
            raise rw.InvalidValueError(f"{shows} a {face}")
        places += showing[: faces.count(face)]
    return places


def _spoken_faces(text: str, dice: list[int]) -> list[int] | None:
    """The faces of "fives", "5s" or "two fives and a three"."""
    groups = _GROUP.findall(text)
    if not groups or _FILLER.sub("", _GROUP.sub("", text)):
        return None
    faces: list[int] = []
    for words in groups:
        count, plural, single = (_NUMBERS.get(word) or int(word or 0) for word in words)
        faces += [single] if single else [plural] * (count or dice.count(plural) or 1)
    return faces
