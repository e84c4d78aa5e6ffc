"""`league`: standings from many games."""

from __future__ import annotations

import contextlib
import csv
import io
import json
import math
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias

from rollwise import _core
from rollwise._core import Game, Position, Rules
from rollwise._errors import Error, InvalidValueError, LimitError, UnknownNameError
from rollwise._hook import Drawn, present
from rollwise.results.columns import rules_label
from rollwise.results.solvers import Solver
from rollwise.results.standings import Result, Standing, WeakSpot
from rollwise.results.waiting import progress

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Source: TypeAlias = Game | str | os.PathLike[str]

_FIGURES = (
    *("games", "wins", "ties", "mean", "best", "bonus_rate"),
    *("luck", "lost", "unseen", "decisions", "accuracy"),
)
_OVER_TIME = ("total", "luck", "lost")
_CARDS_AT_ONCE = 1000
_FORMULA = re.compile(r"\s*[=+\-@]")


def _same_player(name: str) -> str:
    return " ".join(name.casefold().split())


@dataclass(frozen=True, eq=False, repr=False)
class League(Drawn):
    """Standings from `league(games)`. `league["Ann"]` is one player's.

    Games of different rules are kept apart, so a player has a `Standing` for each.
    """

    __module__ = "rollwise"

    by_rules: dict[str, list[Standing]]
    """The standings under each set of rules, most played first, ranked by wins and then mean."""
    games: int
    """How many games count."""
    unfinished: int
    """How many were left out because they are not over."""
    skipped: list[tuple[str, str]]
    """Each file that could not be read, and why."""

    @property
    def standings(self) -> list[Standing]:
        return [standing for ranked in self.by_rules.values() for standing in ranked]

    def _rows(self) -> Iterator[tuple[str, Standing]]:
        return ((label, each) for label, ranked in self.by_rules.items() for each in ranked)

    def __getitem__(self, name: str) -> Standing:
        if not isinstance(name, str):
            raise TypeError(f"a player's name must be a string, not {type(name).__name__}")
        alike = [row for row in self._rows() if _same_player(row[1].name) == _same_player(name)]
        found = dict(sorted(alike, key=lambda row: row[1].name == name))
        if not found:
            raise UnknownNameError(f"no player of this league is called {name!r}")
        if len(found) > 1:
            raise InvalidValueError(f"{name} has played {', '.join(found)}: look in by_rules")
        return found.popitem()[1]

    def __contains__(self, name: object) -> bool:
        names = (_same_player(standing.name) for standing in self)
        return isinstance(name, str) and _same_player(name) in names

    def __iter__(self) -> Iterator[Standing]:
        return iter(self.standings)

    def table(self) -> dict[str, list[Any]]:
        """Columns for a data frame, with a row for each player and set of rules."""
        standings = self.standings
        return {
            "rules": [label for label, _ in self._rows()],
            "player": [each.name for each in standings],
            **{figure: [getattr(each, figure) for each in standings] for figure in _FIGURES},
            "weak_spot": [next((spot.kind for spot in row.weak_spots), None) for row in standings],
        }

    def history(self) -> dict[str, list[Any]]:
        """Columns for a data frame, with a row for each game and player, oldest first."""
        rows = [(at, row.name, *result) for at, row in self._rows() for result in row._results]
        rows.sort(key=lambda row: row[2])
        names = ("rules", "player", *Result._fields)
        return {name: [row[place] for row in rows] for place, name in enumerate(names)}

    def plot(
        self, ax: Axes | None = None, *, of: Literal["total", "luck", "lost"] = "total"
    ) -> Axes:
        """Draws each player's average of recent games over time, and returns the axes."""
        if of not in _OVER_TIME:
            raise UnknownNameError(f"of must be one of {', '.join(_OVER_TIME)}, not {of!r}")
        return present("plots:league", self, ax, of)

    def to_dict(self) -> dict[str, Any]:
        """Everything but the history, as plain data."""

        def spot_data(spot: WeakSpot) -> dict[str, object]:
            return {"kind": spot.kind, "count": spot.count, "lost": spot.lost}

        standings = [
            {"rules": label, "player": row.name}
            | {figure: getattr(row, figure) for figure in (*_FIGURES, "totals")}
            | {"weak_spots": [spot_data(spot) for spot in row.weak_spots]}
            for label, row in self._rows()
        ]
        skipped = [{"file": file, "reason": reason} for file, reason in self.skipped]
        counts = {"games": self.games, "unfinished": self.unfinished}
        return {**counts, "skipped": skipped, "standings": standings}

    def to_json(self) -> str:
        return json.dumps(self.to_dict())

    def to_csv(self) -> str:
        """`table()` as text. A name that a spreadsheet would take for a formula starts with '."""
        text, table = io.StringIO(), self.table()
        for column in "rules", "player":
            table[column] = [f"'{name}" if _FORMULA.match(name) else name for name in table[column]]
        # Quoted, so that a spreadsheet that splits on semicolons finds no formula inside a name.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerows([table, *zip(*table.values(), strict=True)])
        return text.getvalue()

    def __repr__(self) -> str:
        lines = [f"<League of {self.games:,} game{'' if self.games == 1 else 's'}>"]
        lines += (f"  {standing!r}" for standing in self.standings[:20])
        lines += (f"  skipped {file}: {reason}" for file, reason in self.skipped)
        return "\n".join(lines)


def _sources(games: Iterable[Source] | Source) -> Iterator[Game | Path]:
    def as_people_count(path: Path) -> list[str | int]:
        parts = re.split(r"([0-9]+)", path.stem)
        return [int(part) if place % 2 else part for place, part in enumerate(parts)]

    if isinstance(games, str | os.PathLike):
        Path(games).stat()  # Raises if it is missing, as skipping it would leave nothing.
        games = [games]
    for source in games if isinstance(games, Iterable) else [games]:
        if isinstance(source, Game):
            yield source
        elif not isinstance(source, str | os.PathLike):
            raise TypeError(f"games must be Games, files or folders, not {type(source).__name__}")
        elif Path(source).is_dir():
            yield from sorted(Path(source).glob("*.json"), key=as_people_count)
        else:
            yield Path(source)


class _Division:
    """The players of one set of rules. Their games are reviewed a batch at a time."""

    def __init__(self, rules: Rules, solver: Solver | None) -> None:
        self.rules, self.solver, self.games = rules, solver, 0
        self.players: dict[str, Standing] = {}
        self._batch: list[tuple[int, str | None, Game]] = []
        self._cards = 0

    def add(self, number: int, file: str | None, game: Game) -> None:
        self._batch.append((number, file, game))
        self.games += 1
        self._cards += len(game.players)
        if self._cards >= _CARDS_AT_ONCE:
            self._review()

    def _review(self) -> None:
        games, self._batch, self._cards = self._batch, [], 0
        solver = self.solver
        tallies = iter(_core._tallies(solver, [game for *_, game in games]) if solver else ())
        for number, file, game in games:
            cards, begun = game.cards, game.starting_cards
            winners = set(game.winners if len(cards) > 1 else ())
            keys = [_same_player(name) for name in game.players]
            if len(set(keys)) < len(keys):  # Ann and ANN at one table are two people.
                keys = list(game.players)
            for seat, (key, name, card) in enumerate(zip(keys, game.players, cards, strict=True)):
                if (player := self.players.get(key)) is None:
                    player = self.players[key] = Standing(name, self.rules)
                reviewed: tuple[float, ...] = ()
                if solver:
                    luck, unseen, decisions, habits = next(tallies)
                    # What was on a paper card from the start was not seen either.
                    start = Position(self.rules, begun[seat])
                    unseen += solver.value(start) - solver.expected_score
                    player._add_review(solver, decisions, habits)
                    reviewed = luck, math.fsum(lost for _, _, lost, _ in habits), unseen
                won = seat in winners
                outcome = len(cards), won, won and len(winners) > 1
                ending = not card.open, card.total, card.upper_bonus > 0
                player._results.append(Result(number, file, *outcome, *ending, *reviewed))

    def ranked(self) -> list[Standing]:
        self._review()
        return sorted(self.players.values(), key=lambda each: (-each.wins, -(each.mean or 0)))


def league(
    games: Iterable[Source] | Source,
    *,
    judge: bool = True,
    threads: SupportsIndex | None = None,
    memory_limit: SupportsIndex | float | None = None,
) -> League:
    """Standings from finished games, oldest first: `Game`s, saved files, or folders of them.

    A file that cannot be read is named in `skipped`. Each set of rules is solved, to tell luck
    from skill, unless `judge` is False or that would take more than `memory_limit` bytes.

    >>> result = rw.simulate(rw.YACHT, rw.Bot.greedy(), games=20, seed=1)
    >>> standing = rw.league(result.game(number) for number in range(20))["Player 1"]
    >>> standing.games, standing.mean == result.mean, standing.lost > 0
    (20, True, True)
    """

    def solver_of(rules: Rules) -> Solver | None:
        with contextlib.suppress(LimitError):
            return Solver(rules, threads, memory_limit=memory_limit) if judge else None
        return None

    sources = list(_sources(games))
    divisions: dict[Rules, _Division] = {}
    finished, unfinished, skipped = 0, 0, []
    with progress("Reading games") as report:
        for place, source in enumerate(sources):
            report(place / len(sources))
            try:
                game = source if isinstance(source, Game) else Game.load(source)
            except (Error, OSError) as error:
                skipped.append((str(source), getattr(error, "strerror", None) or str(error)))
                continue
            if not game.is_over:
                unfinished += 1
                continue
            if (division := divisions.get(game.rules)) is None:
                division = divisions[game.rules] = _Division(game.rules, solver_of(game.rules))
            finished += 1
            division.add(finished, None if source is game else str(source), game)
    by_rules: dict[str, list[Standing]] = {}
    for division in sorted(divisions.values(), key=lambda division: -division.games):
        by_rules[rules_label(division.rules, by_rules)] = division.ranked()
    return League(by_rules, finished, unfinished, skipped)
