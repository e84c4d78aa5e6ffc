"""The answer of a one-shot command, for a program or for a person."""

import json
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

import rollwise as rw
from rollwise.cli.saves import Saveable, is_over, name_of

if TYPE_CHECKING:
    from rich.console import RenderableType

    from rollwise.cli.screen import Screen

_MOST_NAMED = 6


class Report(NamedTuple):
    data: object
    view: "str | Callable[[Screen], RenderableType]"
    """Plain text, or what draws the answer. rich takes longer to load than most answers take."""

    def send(self, as_json: bool) -> None:
        if as_json:
            click.echo(json.dumps(self.data))
        elif isinstance(self.view, str):
            print(self.view)
        else:
            from rollwise.cli.screen import Screen

            screen = Screen()
            screen.show(self.view(screen))


def _standing(game: Saveable) -> str:
    if not isinstance(game, rw.Game):
        return f"blackjack, {game.status} in round {game.rounds}: {game.chips} chips"
    names = game.players
    who = ", ".join(names) if len(names) <= _MOST_NAMED else f"{len(names)} players"
    return f"{game.rules.name}, {'over' if game.is_over else f'round {game.round}'}: {who}"


def saved_games(found: Iterable[tuple[Path, Saveable]]) -> Report:
    data, lines = [], []
    for path, game in found:
        played = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        data.append(
            {"file": str(path), "played": played, "game": name_of(game), "is_over": is_over(game)}
        )
        lines.append(f"{played}  {_standing(game)}\n  {path}")
    return Report(data, "\n".join(lines) or "No game has been saved yet.")
