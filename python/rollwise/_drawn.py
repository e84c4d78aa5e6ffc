"""The notebook display of the classes that are written in Python."""


class Drawn:
    """Draws itself in a notebook. The drawing code loads only then."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from rollwise._display import html

        return html(self)
