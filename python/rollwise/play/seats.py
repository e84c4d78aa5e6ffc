"""Who plays each seat of a dice game. The game's tags are the only record, so saves keep it."""

import functools
from collections.abc import Sequence

import rollwise as rw

LEVELS = {
    "champion": "plays to win: it gambles when behind, and is careful when ahead",
    "optimal": "plays every move for the highest expected total",
    "casual": "plays well, and slips now and then",
    "greedy": "goes for the most points this turn",
    "random": "plays any legal move",
}
"""The bots that can take a seat, strongest first."""

_TAG = "seats"
_PERSON = "person"


def levels(game: rw.Game) -> list[str | None]:
    """Each seat's bot level, or None for a person. Without a usable record, all are people."""
    return list(_read(game.tags.get(_TAG, ""), len(game.players)))


def level_to_move(game: rw.Game, players: int) -> str | None:
    """That of the seat whose turn it is, in a time that hardly grows with the table."""
    return _read(game.tags.get(_TAG, ""), players)[game.player]


@functools.lru_cache(maxsize=8)
def _read(record: str, players: int) -> tuple[str | None, ...]:
    seats = record.split(",")
    if len(seats) != players:
        return (None,) * players
    return tuple(seat if seat in LEVELS else None for seat in seats)


def set_levels(game: rw.Game, seats: Sequence[str | None]) -> None:
    """Records each seat's bot level, or None for a person."""
    if len(seats) != len(game.players):
        raise rw.InvalidValueError(f"the game has {len(game.players)} seats, not {len(seats)}")
    for level in seats:
        if level is not None and level not in LEVELS:
            raise rw.InvalidValueError(f"unknown bot {level!r}; choose from: {', '.join(LEVELS)}")
    game.tags = {**game.tags, _TAG: ",".join(level or _PERSON for level in seats)}


def seat_of(name: str, game: rw.Game) -> int:
    """The seat of a player's name, in any letter case."""
    names = game.players
    if name in names:
        return names.index(name)
    for seat, player in enumerate(names):
        if player.casefold() == name.strip().casefold():
            return seat
    raise rw.InvalidValueError(f"no player is called {name!r}; choose from: {', '.join(names)}")
