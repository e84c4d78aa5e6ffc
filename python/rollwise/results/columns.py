"""Names that tell things apart where they stand side by side."""

from rollwise._core import PRESET_NAMES, Rules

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


def rules_label(rules: Rules, taken: "Container[object]") -> str:
    """A name that tells these rules from their preset, and from the names already taken."""
    changed = rules.name in PRESET_NAMES and rules != Rules.preset(rules.name)
    label = name = f"{rules.name}, house rules" if changed else rules.name
    number = 1
    while label in taken:
        number += 1
        label = f"{name} ({number})"
    return label
