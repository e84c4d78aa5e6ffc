"""Keeping games safe.

Every game has an automatic save of its own, brought up to date before each question. A file is
replaced without asking only while it still holds exactly what this game last put there.
"""

import contextlib
import itertools
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TypeAlias

import click

import rollwise as rw
from rollwise import blackjack as bj
from rollwise.cli.options import BLACKJACK
from rollwise.cli.report import Report
from rollwise.cli.wording import reason

Saveable: TypeAlias = rw.Game | bj.Table

_TABLE_FORMAT = re.compile(rb'"format"\s*:\s*"rollwise-blackjack"')
_MOST_BYTES = 64_000_000  # The core's limit for any saved file.
_MOST_NAMED = 6
_PLAYED = re.compile(rb'"played":\s*"([^"]+)"')
_HEAD_BYTES = 200
_SPARE_FOLDERS = (os.getcwd, tempfile.gettempdir)


def folder() -> Path:
    return Path(os.environ.get("ROLLWISE_HOME") or click.get_app_dir("rollwise")) / "games"


def load(path: Path) -> Saveable:
    try:
        try:
            return rw.Game.load(path)
        except rw.SaveFileError:
            if not holds_a_table(path):
                raise
        return bj.Table.load(path)
    except rw.SaveFileError as error:
        raise rw.SaveFileError(f"{path}: {error}") from None


def holds_a_table(path: Path) -> bool:
    """Whether the file's `format` says so. What is wrong with a file is for the core to say."""
    try:
        if not path.is_file() or path.stat().st_size > _MOST_BYTES:
            return False
        return _TABLE_FORMAT.search(path.read_bytes()) is not None
    except OSError:
        return False


def name_of(game: Saveable) -> str:
    return game.rules.name if isinstance(game, rw.Game) else BLACKJACK


def is_over(game: Saveable) -> bool:
    return game.is_over if isinstance(game, rw.Game) else game.phase == "over"


def played(path: Path) -> tuple[datetime, int]:
    """When a save was last played. A copy changes a file's own time, which only breaks ties.

    An automatic save starts with the time. Those of 0.1.0 have just a day, in their names.
    """
    changed = path.lstat().st_mtime_ns
    with contextlib.suppress(OSError, ValueError, OverflowError):
        if path.is_file():
            with path.open("rb") as file:
                stamp = _PLAYED.search(file.read(_HEAD_BYTES))
            times = [stamp[1].decode()] if stamp else re.findall(r"\d{4}-\d\d-\d\d", path.name)
            if times:
                return datetime.fromisoformat(times[-1]).astimezone(), changed
    return datetime.fromtimestamp(changed / 1e9).astimezone(), changed


def files(places: Sequence[Path] = ()) -> list[Path]:
    """These files and the saves in these folders; by default, the automatic saves."""
    found: list[Path] = []
    for place in places or [folder()]:
        # 0.1.0 could leave an empty file behind, which is no save.
        inside = (path for path in place.glob("*.json") if path.lstat().st_size)
        found += inside if place.is_dir() or not places else [place]
    return found


def _each(paths: Iterable[Path]) -> Iterator[tuple[Path, Saveable]]:
    """The last played first. A damaged file is named and skipped."""
    for path in sorted(paths, key=played, reverse=True):
        try:
            yield path, load(path)
        except (rw.Error, OSError) as error:
            click.echo(f"Skipped {reason(error)}", err=True)


def automatic() -> Iterator[tuple[Path, Saveable]]:
    return _each(files())


def dice_games(places: Sequence[Path] = ()) -> Iterator[rw.Game]:
    """Those in these files and folders, or else the automatic saves; the last played first.

    A rematch that was left before its first roll does not count.
    """
    for _, game in _each(files(places)):
        if isinstance(game, rw.Game) and game.last_step:
            yield game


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
        when = f"{played(path)[0]:%Y-%m-%d %H:%M}"
        data.append(
            {"file": str(path), "played": when, "game": name_of(game), "is_over": is_over(game)}
        )
        lines.append(f"{when}  {_standing(game)}\n  {path}")
    return Report(data, "\n".join(lines) or "No game has been saved yet.")


class Saves:
    """The files of one game."""

    def __init__(self, game: Saveable, source: Path | None = None) -> None:
        self._game = game
        self._written: dict[Path, bytes] = {}
        self._autosaved: str | None = None
        self._automatic: Path | None = None
        self._named: Path | None = None
        """The player's own file, which only `save` ever writes."""
        self.trouble: OSError | None = None
        """Why the game is not kept in the usual folder."""
        if source is not None:
            self._written[source.resolve()] = source.read_bytes()
            if source.resolve().parent == folder().resolve():
                self._automatic, self._autosaved = source, game.to_json()
            else:
                self._named = source

    def is_ours(self, path: Path) -> bool:
        """Whether the file is as this game left it, so that replacing it loses nothing."""
        written = self._written.get(path.resolve())
        return written is not None and path.is_file() and path.read_bytes() == written

    def named_is_current(self) -> bool:
        """Whether the player's own file holds the game as it stands."""
        named, text = self._named, self._game.to_json().encode()
        return named is not None and self._written[named.resolve()] == text and self.is_ours(named)

    def autosave(self) -> Path:
        """Brings the automatic save up to date, in the first place that takes it."""
        text = self._game.to_json()
        for place in (self._own_file, self._new_file, *map(self._spare_file, _SPARE_FOLDERS)):
            try:
                if path := place():
                    if (path, text) != (self._automatic, self._autosaved) or not path.exists():
                        self._write_automatic(path, text)
                    return path
            except OSError as error:
                self.trouble = self.trouble or error
        assert self.trouble is not None
        raise self.trouble

    def _own_file(self) -> Path | None:
        # Another terminal may be playing on from the same save; then each gets its own.
        return self._automatic if self._automatic and self.is_ours(self._automatic) else None

    def _new_file(self) -> Path:
        folder().mkdir(parents=True, exist_ok=True)
        return folder() / f"{self._stem()}-{date.today()}-{os.urandom(4).hex()}.json"

    def _spare_file(self, place: Callable[[], str]) -> Callable[[], Path]:
        return lambda: self._unused(Path(place()))

    def _write_automatic(self, path: Path, text: str) -> None:
        """All or nothing, as `save` is, but with the time in front."""
        content = f'{{"played":"{datetime.now(UTC).isoformat()}",{text[1:]}'.encode()
        draft = path.with_name(f".{os.urandom(8).hex()}.draft")
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        self._automatic, self._autosaved, self._written[path.resolve()] = path, text, content

    def save(self, path: Path | None = None) -> Path:
        """Writes to `path`, whatever it holds; or else to the player's file, or to a new one."""
        if path is None:
            named = self._named
            path = named if named and self.is_ours(named) else self._unused(Path())
        self._game.save(path)
        self._named, self._written[path.resolve()] = path, self._game.to_json().encode()
        return path

    def _stem(self) -> str:
        return "".join(letter if letter.isalnum() else "-" for letter in name_of(self._game)[:40])

    def _unused(self, place: Path) -> Path:
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        paths = (place / f"{self._stem()}{ending}.json" for ending in endings)
        return next(path for path in paths if not os.path.lexists(path))
