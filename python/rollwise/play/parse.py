"""Reading what people type."""

import difflib
import os
import re
from collections.abc import Iterable
from pathlib import Path

import rollwise as rw

_LONGEST_QUOTE = 20
DIE_GLYPHS = "⚀⚁⚂⚃⚄⚅"
_GLYPHS_AS_DIGITS = {ord(glyph): str(face) for face, glyph in enumerate(DIE_GLYPHS, 1)}
_ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


def quoted(text: str) -> str:
    """Someone's input, short and harmless enough to repeat in a one-line message."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def guess(text: str, known: Iterable[str]) -> str:
    """The end of a refusal that suggests the nearest known word, if one is near."""
    nearest = difflib.get_close_matches(text[:100].casefold(), list(known), n=1, cutoff=0.7)
    return f"; did you mean {nearest[0]}?" if nearest else ""


def unquoted(text: str) -> str:
    """The text inside a pair of quotation marks, or else all of it."""
    inside = re.fullmatch(r"""(["'])(.*)\1""", text)
    return inside[2] if inside else text


def path(text: str) -> Path:
    """A file's name as it is typed or dropped on a terminal: perhaps in quotes, or with "~"."""
    return Path(os.path.expanduser(unquoted(text)))  # noqa: PTH111 (Path's fails on "~nobody")


def first_word(text: str) -> tuple[str, str]:
    """The first word in lower case, and the rest as it was typed."""
    word, *rest = text.split(maxsplit=1) or [""]
    return word.casefold(), "".join(rest)


def whole(text: str) -> int | None:
    """The whole number that `text` is, if it is one of a sensible size."""
    return int(text) if re.fullmatch(r"\+?\d{1,18}", text.strip()) else None


def digits(text: str) -> list[int] | None:
    """The numbers of "1 3 5", "1,3,5", "[1, 3, 5]" or "135"; None for anything else."""
    words = re.findall(r"[^\s,;()\[\]]+", text)
    if len(words) == 1:
        words = list(words[0])
    numbers = [number for word in words if (number := whole(word)) is not None]
    return numbers if numbers and len(numbers) == len(words) else None


def spelled_out(text: str) -> str:
    """With dice that are written as ⚃⚃⚀ or "4-4-1" set apart as numbers."""
    apart = re.sub(f"([{DIE_GLYPHS}])[\ufe0e\ufe0f-]?", r" \1 ", text).translate(_GLYPHS_AS_DIGITS)
    return re.sub(r"(?<=\d)-(?=\d)", " ", apart)


def faces(text: str) -> list[int]:
    """Dice as `digits` reads them, as rollwise writes them ("3-3-5"), or as ⚂⚂⚄."""
    numbers = digits(spelled_out(text))
    if numbers is None:
        raise rw.InvalidValueError(f"{quoted(text)} is not a list of faces, such as 3 3 5")
    return numbers


def yes(text: str) -> bool:
    if text.casefold() not in _ANSWERS:
        raise rw.InvalidValueError("please answer yes or no")
    return _ANSWERS[text.casefold()]
