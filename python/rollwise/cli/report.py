"""The answer of a one-shot command, for a program or for a person."""

import json
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import click

if TYPE_CHECKING:
    from rich.console import RenderableType

    from rollwise.cli.screen import Screen


class Report(NamedTuple):
    data: object
    view: "str | Callable[[Screen], RenderableType]"
    """Plain text, or what draws the answer. rich takes longer to load than most answers take."""

    def send(self, as_json: bool) -> None:
        if as_json:
            click.echo(json.dumps(_finite(self.data)))
        elif isinstance(self.view, str):
            print(self.view)
        else:
            from rollwise.cli.screen import Screen

            screen = Screen()
            screen.show(self.view(screen))


def _finite(data: object) -> object:
    """JSON has no number for an infinite deck, or for the spread of one round: they are null."""
    if isinstance(data, dict):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_finite(value) for value in data]
    return None if isinstance(data, float) and not math.isfinite(data) else data
