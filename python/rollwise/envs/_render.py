"""Gymnasium's render modes, for an environment that describes itself in text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollwise._errors import InvalidValueError
from rollwise._extras import needs_extra

MODES = ["ansi", "human", "rgb_array"]
RENDERING: dict[str, Any] = {"render_modes": MODES, "render_fps": 2}

_GLYPH_WIDTH, _LINE_HEIGHT, _ZOOM = 6, 12, 2


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise InvalidValueError(f"render_mode must be one of {MODES}, not {mode!r}")
    return mode


def show(mode: str | None, text: str, columns: int, rows: int) -> Any:
    """What `render()` returns. Pictures have the given size whatever the text, as videos need."""
    if mode == "human":
        print(text, end="\n\n")
    elif mode is not None:
        return text if mode == "ansi" else _picture(text, columns, rows)
    return None


def _picture(text: str, columns: int, rows: int) -> NDArray[np.uint8]:
    with needs_extra("rl", "render_mode='rgb_array'"):
        from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", ((columns + 2) * _GLYPH_WIDTH, (rows + 1) * _LINE_HEIGHT), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default_imagefont()
    # Pillow's only font of fixed width has Latin-1 alone.
    for row, line in enumerate(text.encode("latin-1", "replace").decode("latin-1").split("\n")):
        pen.text((_GLYPH_WIDTH, (row + 0.5) * _LINE_HEIGHT), line, "black", font)
    return np.array(image.resize((image.width * _ZOOM, image.height * _ZOOM), Image.Resampling.BOX))
