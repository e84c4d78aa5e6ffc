"""Dice, and how they and other Python classes draw themselves: one file, for a quick import."""


class Drawn:
    """Draws itself in a notebook. The drawing code loads only then."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from rollwise.rendering.html import html

        return html(self)


class Dice(tuple[int, ...], Drawn):
    """A tuple of faces, drawn with pips in a notebook.

    >>> rw.Dice([6, 6, 1]) == (6, 6, 1)
    True
    """

    __module__ = "rollwise"
    __slots__ = ()
