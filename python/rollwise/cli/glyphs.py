"""Output on terminals that lack some characters: each drawing glyph has an ASCII look-alike."""

import codecs
import io
import locale
import os
import sys

_LOOK_ALIKES = {
    "+": "╭╮╰╯",
    "#": "┏┓┗┛┃░▆▇█",
    "_": "▁▂",
    ":": "▃▄▅",
    "=": "━",
    "-": "─·",
    "|": "│",
    "o": "●",
    ">": "▸",
    "x": "✓",
    "*": "★",
    "~": "…",
    "S": "♠",
    "H": "♥",
    "D": "♦",
    "C": "♣",
}
_TO_ASCII = {glyph: plain for plain, glyphs in _LOOK_ALIKES.items() for glyph in glyphs}


def _substitute(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_TO_ASCII.get(glyph, "?") for glyph in lacking), error.end


def prepare_streams(*, ascii_only: bool = False) -> None:
    """After this, no character that is read or written can raise an error."""
    codecs.register_error("look-alike", _substitute)
    # Python writes UTF-8 even under LC_ALL=C, which is how a terminal says that it cannot show it.
    ascii_only |= os.name == "posix" and codecs.lookup(locale.getencoding()).name == "ascii"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if ascii_only else None, errors="look-alike")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
