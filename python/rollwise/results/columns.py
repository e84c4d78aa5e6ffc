"""Names for the boxes where they stand beside bonuses and totals."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import TypeVar

    Value = TypeVar("Value")


def beside(boxes: "dict[str, Value]", others: "Container[str]") -> "dict[str, Value]":
    """The boxes, with " (box)" after the name of any that is called like one of the others."""
    renamed: dict[str, Value] = {}
    for name, value in boxes.items():
        while name in others or name in renamed:
            name += " (box)"
        renamed[name] = value
    return renamed
