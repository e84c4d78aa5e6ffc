"""Who plays each seat of a dice game, for the terminal and the notebook alike."""

import functools
import threading
import zlib
from collections.abc import Sequence
from concurrent.futures import Future, wait

import rollwise as rw

LEVELS = {
    "optimal": "plays every move for the highest expected total",
    "casual": "plays well, and slips now and then",
    "greedy": "goes for the most points this turn",
    "random": "plays any legal move",
}
"""The bots that can take a seat, strongest first."""

_SOLVED_LEVELS = ("optimal", "casual")
_TAG = "seats"
_PERSON = "person"


def levels(game: rw.Game) -> list[str | None]:
    """Each seat's bot level, or None for a person. Without a usable record, all are people."""
    seats = game.tags.get(_TAG, "").split(",")
    if len(seats) != len(game.players):
        return [None] * len(game.players)
    return [seat if seat in LEVELS else None for seat in seats]


def set_levels(game: rw.Game, seats: Sequence[str | None]) -> None:
    """Records each seat's bot level (None for a person) in the game, so that saves keep it."""
    if len(seats) != len(game.players):
        raise rw.InvalidValueError(f"the game has {len(game.players)} seats, not {len(seats)}")
    for level in seats:
        if level is not None and level not in LEVELS:
            raise rw.InvalidValueError(f"unknown bot {level!r}; choose from: {', '.join(LEVELS)}")
    game.tags = {**game.tags, _TAG: ",".join(level or _PERSON for level in seats)}


class LazySolver:
    """A solver that is made on a background thread, once it is first wanted."""

    def __init__(self, rules: rw.Rules) -> None:
        self._rules = rules
        self._solver: Future[rw.Solver] = Future()
        self._claim = threading.Lock()
        # A daemon, so that leaving the program never waits for a solve.
        self._thread = threading.Thread(target=self._solve, name="rollwise solver", daemon=True)

    def start(self) -> Future[rw.Solver]:
        """Begins solving, unless that has been done, and returns at once."""
        if self._claim.acquire(blocking=False):
            self._thread.start()
        return self._solver

    def ready(self, within: float = 0.0) -> bool:
        """Begins solving, and says whether `get` would return at once after `within` seconds."""
        return self._solver.done() or bool(wait([self.start()], within).done)

    @property
    def fraction(self) -> float:
        """How much of a long solve is done, from 0 to 1."""
        from rollwise.rendering.progress import fractions

        return fractions.get(self._thread, 0.0)

    def get(self) -> rw.Solver:
        """Waits for the solver. Raises what solving raised, such as `LimitError`."""
        return self.start().result()

    def _solve(self) -> None:
        try:
            self._solver.set_result(rw.Solver(self._rules))
        except BaseException as error:
            self._solver.set_exception(error)


@functools.lru_cache(maxsize=4)
def shared_solver(rules: rw.Rules) -> LazySolver:
    """The one solver that all seats, coaches and games under these rules share."""
    return LazySolver(rules)


def needs_solver(level: str | None) -> bool:
    """Whether `bot_move` at this level waits for the shared solver."""
    return level in _SOLVED_LEVELS


def bot_move(game: rw.Game, level: str) -> rw.Keep | rw.Score:
    """The move of a bot in the current seat. It depends on the game alone, so resuming keeps it."""
    position = game.position
    if position.dice is None:
        return rw.Keep([])
    moment = (game.seed, game.number, game.round, game.player, game.rolls_left)
    seed = zlib.crc32(repr(moment).encode())
    if level == "greedy":
        return rw.Bot.greedy()(position)
    if level == "random":
        return rw.Bot.random(seed=seed)(position)
    solver = shared_solver(game.rules).get()
    return (
        solver.best(position) if level == "optimal" else rw.Bot.human(solver, seed=seed)(position)
    )


def seat_of(name: str, game: rw.Game) -> int:
    """The seat of a player's name, in any letter case."""
    names = game.players
    if name in names:
        return names.index(name)
    for seat, player in enumerate(names):
        if player.casefold() == name.strip().casefold():
            return seat
    raise rw.InvalidValueError(f"no player is called {name!r}; choose from: {', '.join(names)}")
