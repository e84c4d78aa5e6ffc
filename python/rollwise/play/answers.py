"""Boxes, points and real dice, as people type them."""

import contextlib
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import rollwise as rw
from rollwise.play import parse

_SHORTEST_PREFIX = 3
_MOST_WORDS = 120
_AROUND_POINTS = re.compile(r"\b(?:in|for|on|as|with|points?|pts?)\b|[=:]", re.IGNORECASE)
_NOTHING = re.compile(r"(?:scratch(?:ed)?|cross(?: out)?|strike|zero|x|-)", re.IGNORECASE)


class Entry(NamedTuple):
    """A box, with its points, with the dice as they ended, or alone."""

    box: str
    points: int | None = None
    dice: list[int] | None = None


class Correction(NamedTuple):
    seat: int
    box: str
    points: int | None
    to: str | None
    extra_bonus: bool | None = None


def named_box(text: str, rules: rw.Rules, likely: Collection[str] | None = None) -> str | None:
    """The box of this name. Given the `likely` boxes, also the one whose name starts so."""
    with contextlib.suppress(rw.InvalidValueError):
        return rules[parse.unquoted(text)].name
    start = " ".join(text.casefold().split())
    names = [name for name in rules.categories if name.casefold().startswith(start)]
    if likely is None or len(start) < _SHORTEST_PREFIX or not names:
        return None
    names = [name for name in names if name in likely] or names[:1]
    if len(names) > 1:
        raise rw.InvalidValueError(f"{parse.quoted(text)} could be {' or '.join(names)}")
    return names[0]


def box(text: str, rules: rw.Rules, likely: Collection[str]) -> str:
    """The box with this number on the card, or with this name."""
    names = rules.categories
    how = f"type a number from 1 to {len(names)}, or a name"
    if (number := parse.whole(text)) is not None and 1 <= number <= len(names):
        return names[number - 1]
    if number is not None and text not in names:
        raise rw.InvalidValueError(f"there is no box {number}: {how}")
    if not text:
        raise rw.InvalidValueError(f"the dice must go in a box: {how}")
    if name := named_box(text, rules, likely):
        return name
    raise rw.InvalidValueError(
        f"{parse.quoted(text)} is not a box{parse.guess(text, names) or ': ' + how}"
    )


def points(text: str) -> int | None:
    """A number of points, or 0 for a box that is struck out. None if the text is neither."""
    text = _AROUND_POINTS.sub("", text).strip()
    return 0 if _NOTHING.fullmatch(text) else parse.whole(text)


def entry(text: str, rules: rw.Rules, likely: Collection[str] | None = None) -> Entry | None:
    """Reads "full house", "full house 25", "25 in full house", "scratch ones" or "66621 sixes".

    None if the text names no box. With `likely`, the start of a name is enough.
    """
    miscounted = None
    for name, rest in _cuts(text):
        number = points(rest)
        faces = parse.digits(parse.spelled_out(_AROUND_POINTS.sub("", rest))) or []
        is_name = re.search(r"[^\d\s\W]", name) or name in rules.categories
        if not (is_name and (number is not None or faces or not rest)):
            continue
        if (found := named_box(name, rules, likely)) is None:
            continue
        # One or two digits are always points, however few dice there are.
        if len(faces) == rules.dice and (number is None or number > 99):
            return Entry(found, dice=faces)
        if number is not None or not rest:
            return Entry(found, number)
        miscounted = miscounted or Entry(found, dice=faces)
    return miscounted


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    """Each way to take a name from one end of the text, the longest first, and the rest."""
    yield text.strip(), ""
    words = re.sub(r"[=:]|(?<=[^\W\d]{2})(?=\d)", " ", text).split()
    for length in range(len(words) if len(words) <= _MOST_WORDS else 0, 0, -1):
        yield " ".join(words[:length]), " ".join(words[length:])
        yield " ".join(words[-length:]), " ".join(words[:-length])


def no_box(text: str, rules: rw.Rules, also: Sequence[str] = ()) -> str:
    """The end of a refusal, if the words in the text are nearly a box or one of `also`."""
    return parse.guess(" ".join(re.findall(r"[^\W\d]+", text[:200])), [*rules.categories, *also])


def paper_card(text: str, rules: rw.Rules) -> rw.Position:
    """Reads "ones 3, full house=25"; "extra bonus" and "saved rolls" go as boxes do."""
    card: dict[str, int] = {}
    extras: dict[str, Any] = {}
    for part in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        extra = re.fullmatch(r"(?i)(extra)[\s_-]*(bonus)(.+)|(saved)[\s_-]*(rolls?)(.+)", part)
        found = entry(part, rules, ())
        if extra and not found and (number := points(extra[3] or extra[6])) is not None:
            extras["extra_bonus" if extra[1] else "saved_rolls"] = number
        elif found is None or found.points is None:
            guess = "" if found else no_box(part, rules)
            raise rw.InvalidValueError(f"a card lists BOX=POINTS, not {parse.quoted(part)}{guess}")
        elif card.setdefault(found.box, found.points) != found.points:
            raise rw.InvalidValueError(f"the card gives {found.box} twice")
    return rw.Position(rules, card, **extras)


def player_and_rest(text: str, game: rw.Game) -> tuple[int | None, str]:
    """The seat whose name the text starts with, if any, and what follows."""
    names = game.players
    for fold in (str, str.lower):
        for seat in sorted(range(len(names)), key=lambda seat: -len(names[seat])):
            name = names[seat]
            after = re.match(r"(?:['\N{RIGHT SINGLE QUOTATION MARK}]s)?[\s:,]+", text[len(name) :])
            if after and fold(text[: len(name)]) == fold(name):
                return seat, text[len(name) + after.end() :]
    return None, text


def bonus_claim(text: str) -> tuple[str, bool | None]:
    """The text without a closing "with bonus" or "without bonus", and which it was, if any."""
    said = re.search(r"(?i)[\s,]+(with|and|without|no) (?:the |an? )?(?:extra )?bonus$", text)
    return (text[: said.start()], said[1].casefold() in ("with", "and")) if said else (text, None)


def correction(text: str, game: rw.Game) -> Correction:
    """Reads "Ann ones 4", "Ann's ones to twos" or "Ann ones to twos 8".

    The name can be left out where only one player has filled the box.
    """
    text, extra_bonus = bonus_claim(text)
    seat, rest = player_and_rest(text, game)
    cards = dict(enumerate(game.cards)) if seat is None else {seat: game.cards[seat]}
    filled = {name for card in cards.values() for name in card if card[name] is not None}
    rules = game.rules
    found, to = entry(rest, rules, filled), None
    for mark in () if found else re.finditer(r"(?i)\s(?:to|into|->)\s", rest):
        if source := named_box(rest[: mark.start()].strip(), rules, filled):
            after = rest[mark.end() :]
            target = entry(after, rules, set(rules.categories) - filled)
            to = target.box if target else None
            found = Entry(source, target.points if target else points(after))
            break
    if found is None or (found.points is None and to is None):
        who = f"{game.players[0]} " if len(game.players) > 1 else ""
        first, last = rules.categories[0], rules.categories[-1]
        raise rw.InvalidValueError(
            f"say what to change, as in: correct {who}{first} 4, or: move {who}{first} to {last}"
        )
    if seat is None:
        owners = [seat for seat, card in cards.items() if card[found.box] is not None]
        seat = _only(owners, found.box, rest, game)
    return Correction(seat, found.box, found.points, to, extra_bonus)


def swap(text: str, game: rw.Game) -> tuple[int, str, str]:
    """Reads "Ann ones and twos". The name can be left out where only one player has filled both."""
    seat, rest = player_and_rest(text, game)
    rules = game.rules
    words = rest.replace(",", ", ").split()[:_MOST_WORDS]
    for length in reversed(range(len(words))):
        one, other = " ".join(words[:length]), " ".join(words[length:])
        other = re.sub(r"(?i)^(?:and|with|for|to|&)\s", "", other)
        first = named_box(one.removesuffix(","), rules)
        if first and (second := named_box(other, rules, rules.categories)):
            break
    else:
        who = f"{game.players[0]} " if len(game.players) > 1 else ""
        example = f"swap {who}{rules.categories[0]} and {rules.categories[-1]}"
        raise rw.InvalidValueError(f"name two boxes, as in: {example}")
    if seat is None:
        cards = enumerate(game.cards)
        owners = [seat for seat, card in cards if None not in (card[first], card[second])]
        seat = _only(owners, f"{first} and {second}", rest, game)
    return seat, first, second


def _only(owners: Sequence[int], boxes: str, typed: str, game: rw.Game) -> int:
    """The one seat that has filled some boxes."""
    if len(owners) == 1 or len(game.players) == 1:
        return (*owners, 0)[0]
    example = f"whose {boxes}? Put the name first, as in: {game.players[0]} {typed}"
    raise rw.InvalidValueError(example if owners else f"nobody has filled {boxes} yet")


def real_roll(faces: list[int], game: rw.Game, kept: Sequence[int]) -> list[int]:
    """All the dice that now show, given either those or only the ones just rolled."""
    count = game.rules.dice
    if len(faces) == count or not kept:
        return faces
    if len(faces) != count - len(kept):
        raise rw.InvalidValueError(
            f"type the {count - len(kept)} just rolled, or all {count}; that was {len(faces)}"
        )
    rolled = iter(faces)
    return [face if place in kept else next(rolled) for place, face in enumerate(game.dice or ())]
