"""Dice that draw themselves."""

from rollwise._drawn import Drawn


class Dice(tuple[int, ...], Drawn):
    """A tuple of faces, drawn with pips in a notebook.

    >>> rw.Dice([6, 6, 1]) == (6, 6, 1)
    True
    """

    __module__ = "rollwise"
    __slots__ = ()
