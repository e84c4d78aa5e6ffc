"""Dice that draw themselves."""


class Dice(tuple[int, ...]):
    """A tuple of faces, drawn with pips in a notebook.

    >>> rw.Dice([6, 6, 1]) == (6, 6, 1)
    True
    """

    __module__ = "rollwise"
    __slots__ = ()

    def _repr_html_(self) -> str:
        from rollwise._display import html

        return html(self)
