"""The one way up from the bindings and the results to `rendering`, which loads on first use."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def present(name: str, *arguments: object) -> "Any":
    """Calls a function of `rollwise.rendering`, named as in "plots:timeline"."""
    from pkgutil import resolve_name

    return resolve_name(f"rollwise.rendering.{name}")(*arguments)


class Drawn:
    """Draws itself in a notebook."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(present("html:html", self))
