"""Keeping games safe.

Every game has an automatic save of its own, brought up to date before each question. A file is
replaced without asking only while it still holds exactly what this game last put there.
"""

import itertools
import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

import click

import rollwise as rw
from rollwise import blackjack as bj
from rollwise.cli.options import BLACKJACK
from rollwise.cli.report import Report

Saveable: TypeAlias = rw.Game | bj.Table

_TABLE_FORMAT = "rollwise-blackjack"
_MOST_BYTES = 64_000_000  # The core's limit for any saved file.
_MOST_NAMED = 6


def folder() -> Path:
    return Path(os.environ.get("ROLLWISE_HOME") or click.get_app_dir("rollwise")) / "games"


def load(path: Path) -> Saveable:
    try:
        try:
            return rw.Game.load(path)
        except rw.SaveFileError:
            if not _holds_a_table(path):
                raise
        return bj.Table.load(path)
    except rw.SaveFileError as error:
        raise rw.SaveFileError(f"{path}: {error}") from None


def _holds_a_table(path: Path) -> bool:
    """Whether the file's `format` says so. What is wrong with a file is for the core to say."""
    if not path.is_file() or path.stat().st_size > _MOST_BYTES:
        return False
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return False
    return isinstance(content, dict) and content.get("format") == _TABLE_FORMAT


def name_of(game: Saveable) -> str:
    return game.rules.name if isinstance(game, rw.Game) else BLACKJACK


def is_over(game: Saveable) -> bool:
    return game.is_over if isinstance(game, rw.Game) else game.phase == "over"


def automatic() -> Iterator[tuple[Path, Saveable]]:
    """The automatic saves, the last played first."""
    paths = folder().glob("*.json")
    for path in sorted(paths, key=lambda path: path.lstat().st_mtime_ns, reverse=True):
        try:
            yield path, load(path)
        except (rw.Error, OSError) as error:
            click.echo(f"Skipped {error}", err=True)


def last_dice_game() -> rw.Game | None:
    """The last in which a die was rolled: a rematch that was left at once does not count."""
    games = (game for _, game in automatic() if isinstance(game, rw.Game))
    return next((game for game in games if game.last_step), None)


def _standing(game: Saveable) -> str:
    if not isinstance(game, rw.Game):
        return f"blackjack, {game.status} in round {game.rounds}: {game.chips} chips"
    names = game.players
    who = ", ".join(names) if len(names) <= _MOST_NAMED else f"{len(names)} players"
    return f"{game.rules.name}, {'over' if game.is_over else f'round {game.round}'}: {who}"


def saved_games() -> Report:
    """The answer of `rollwise games`."""
    data, lines = [], []
    for path, game in automatic():
        played = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        data.append(
            {"file": str(path), "played": played, "game": name_of(game), "is_over": is_over(game)}
        )
        lines.append(f"{played}  {_standing(game)}\n  {path}")
    return Report(data, "\n".join(lines) or "No game has been saved yet.")


class Saves:
    """The files of one game."""

    def __init__(self, game: Saveable, source: Path | None = None) -> None:
        self._game = game
        self._written: dict[Path, bytes] = {}
        self.automatic: Path | None = None
        self.named: Path | None = None
        """The player's own file, which only `save` ever writes."""
        if source is not None:
            self._written[source.resolve()] = source.read_bytes()
            if source.resolve().parent == folder().resolve():
                self.automatic = source
            else:
                self.named = source

    def is_ours(self, path: Path) -> bool:
        """Whether the file is as this game left it, so that replacing it loses nothing."""
        written = self._written.get(path.resolve())
        return written is not None and path.is_file() and path.read_bytes() == written

    def autosave(self) -> Path:
        # Another terminal may be playing on from the same save; then each gets its own.
        if self.automatic is None or not self.is_ours(self.automatic):
            folder().mkdir(parents=True, exist_ok=True)
            self.automatic = self._write_new(folder(), time.strftime("-%Y-%m-%d"))
        elif self._written[self.automatic.resolve()] != self._game.to_json().encode():
            self._write(self.automatic)
        return self.automatic

    def save(self, path: Path | None = None) -> Path:
        """Writes to `path`, whatever it holds; or else to the player's file, or to a new one."""
        if path is None and self.named is not None and self.is_ours(self.named):
            path = self.named
        self.named = self._write(path) if path else self._write_new(Path())
        return self.named

    def _write(self, path: Path) -> Path:
        self._game.save(path)
        self._written[path.resolve()] = self._game.to_json().encode()
        return path

    def _write_new(self, place: Path, suffix: str = "") -> Path:
        name = name_of(self._game)[:40]
        stem = "".join(letter if letter.isalnum() else "-" for letter in name) + suffix
        numbers = itertools.count(2)
        path = place / f"{stem}.json"
        while not _claim(path):
            path = place / f"{stem}-{next(numbers)}.json"
        try:
            return self._write(path)
        except OSError:
            path.unlink()
            raise


def _claim(path: Path) -> bool:
    """Takes a free name in one step, so that two programs cannot both get it."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
