"""The controller of a dice game."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Self, TypeVar

import rollwise as rw
from rollwise.play import bots, seats
from rollwise.play.coach import Coach
from rollwise.play.hints import Hint, Verdict
from rollwise.play.jobs import Job
from rollwise.play.keeps import READINGS, Reading

S = TypeVar("S")
T = TypeVar("T")

_REAL_DICE = ("dice", "real")
_BOTS_AHEAD = 10
_IT_FITS = "the rest of the game fits in memory"


class Way(NamedTuple):
    """One thing that a box with its points may stand for."""

    points: int
    extra_bonus: int | None
    wins: bool
    words: str
    """Such as "25, with the extra bonus of 100"."""

    @classmethod
    def of(cls, way: Mapping[str, Any]) -> Self:
        extra = way["bonuses"].get("extra bonus")
        words = str(way["points"]) + f", with the extra bonus of {extra}" * bool(extra)
        words += ", made by the first roll, which wins" * way["wins"]
        return cls(way["points"], extra, way["wins"], words)


class DiceController:
    """Seats, bots' turns, undo, the coach and playing again, around an ordinary `Game`.

    All that it knows of the game is in the game, so other code and other tables may move it too.
    No call waits for a solve: what is not ready is None, and `waiting` is the work under way.
    """

    def __init__(self, game: rw.Game) -> None:
        self.game = game
        self.finished: list[rw.Game] = []
        """The games that `play_again` has replaced, as they ended."""
        self._players = len(game.players)
        self._coach = Coach(game.rules, self._players)
        self._reviews: dict[object, tuple[rw.Game, Job[Any]]] = {}

    def snapshot(self) -> object:
        """Compares equal for as long as neither the game nor its seats have changed."""
        return self.game.copy()

    # Seats

    @property
    def levels(self) -> list[str | None]:
        """Each seat's bot level, or None for a person."""
        return seats.levels(self.game)

    @property
    def bot(self) -> str | None:
        """The level of the bot whose turn it is."""
        return None if self.game.is_over else seats.level_to_move(self.game, self._players)

    def seat(self, player: int, level: str | None) -> None:
        """Hands a seat to a bot, or to a person, at any moment."""
        levels = self.levels
        levels[player] = level
        seats.set_levels(self.game, levels)

    def seat_bots(self, levels: Mapping[str, str]) -> None:
        """Gives the named seats to bots, and all others to people."""
        if not isinstance(levels, Mapping):
            raise TypeError(
                f"bots must be a dict from names to levels, not {type(levels).__name__}"
            )
        by_seat = {seats.seat_of(str(name), self.game): level for name, level in levels.items()}
        seats.set_levels(self.game, [by_seat.get(seat) for seat in range(len(self.game.players))])

    @property
    def real_dice(self) -> bool:
        """Whether the people roll dice of their own. Saves keep it."""
        return _REAL_DICE in self.game.tags.items()

    @real_dice.setter
    def real_dice(self, real: bool) -> None:
        others = [tag for tag in self.game.tags.items() if tag != _REAL_DICE]
        self.game.tags = dict([*others, _REAL_DICE] if real else others)

    @property
    def reading(self) -> Reading | None:
        """What these players have said that a bare list of dice means. Saves keep it."""
        return READINGS.get(self.game.tags.get("lists", ""))

    @reading.setter
    def reading(self, reading: Reading) -> None:
        self.game.tags = {**self.game.tags, "lists": reading}

    # Moves

    def roll(
        self,
        keep_positions: Iterable[int] = (),
        dice: Iterable[int] | None = None,
        *,
        final: bool = False,
        saved_rolls: int | None = None,
    ) -> None:
        """A person's roll. With real dice, `dice` is all that now show, or as they ended."""
        game = self._persons_game()
        if final:
            game.roll(dice=dice, final=True, saved_rolls=saved_rolls)
        else:
            game.roll(keep_positions=keep_positions, dice=dice)

    def score(self, category: str) -> None:
        """A person's choice of a box."""
        self._persons_game().score(category)

    def score_dice(
        self, dice: list[int], category: str, *, final: bool = True, saved_rolls: int | None = None
    ) -> None:
        """Real dice and their box: both or, if either is refused, neither."""
        self.roll(dice=dice, final=final, saved_rolls=saved_rolls)
        try:
            self.score(category)
        except rw.Error:
            self.game.undo()
            raise

    def check_open(self, category: str) -> None:
        """Refuses a box that cannot be filled now, before anything more is asked about it."""
        with contextlib.suppress(rw.InvalidValueError):  # That the points are missing.
            self._persons_game().position.ways_to_write(category)

    def ways(self, category: str, points: int | None = None) -> list[Way]:
        """What these points may have earned, the plainest first. Ask, if there are several."""
        return [Way.of(way) for way in self.game.position.ways_to_write(category, points)]

    @property
    def asks_saved_rolls(self) -> bool:
        """Whether `write` and a final roll need to be told how many rolls the turn left."""
        return self.game.rules.saved_rolls and len(self.game.position.card.open) > 1

    def write(
        self,
        category: str,
        points: int | None = None,
        way: Way | None = None,
        *,
        saved_rolls: int | None = None,
    ) -> None:
        """A person's whole turn, without its dice, in one of its `ways`; or the plainest."""
        way = way or self.ways(category, points)[0]
        self._persons_game().write(
            category,
            way.points,
            extra_bonus=way.extra_bonus,
            first_roll=way.wins,
            saved_rolls=saved_rolls,
        )

    def correct(
        self,
        seat: int,
        category: str,
        points: int | None = None,
        to: str | None = None,
        extra_bonus: bool | None = None,
    ) -> rw.Step:
        """Changes an earlier box of any player, or moves it `to` another."""
        return self.game.correct(seat, category, points, to=to, extra_bonus=extra_bonus)

    def take_paper_cards(self, cards: Mapping[int, rw.Position]) -> None:
        """What these seats' cards already hold, before the first move."""
        self.game._start_from(cards.get(seat, card) for seat, card in enumerate(self.game.cards))

    def _persons_game(self) -> rw.Game:
        if self.bot:
            raise rw.IllegalMoveError(f"it is the turn of {self.game.players[self.game.player]}")
        return self.game

    def advance(self) -> bool:
        """Makes one move for the bot whose turn it is. False if there is none, or it must wait."""
        level = self.bot
        move = bots.choose(self.game, level, self._coach) if level else None
        if move is not None:
            self.game.play(move)
        return move is not None

    @property
    def can_undo(self) -> bool:
        step = next(self._steps_of_people(), None)
        return step is not None and not _shows_new_dice(step)

    def undo(self, *, keep_dice: bool = False) -> rw.Step:
        """Takes back a person's last move, with all that bots have played since, and returns it.

        Final dice go with their box, since either may be the slip, unless `keep_dice` is set.
        """
        step = next(self._steps_of_people(), None)
        if step is None:
            raise rw.IllegalMoveError("there is nothing to undo")
        if _shows_new_dice(step):
            raise rw.IllegalMoveError("the dice have been rolled, and a roll cannot be taken back")
        while self.game.undo() != step:
            pass
        last = self.game.last_step
        if step.kind == "score" and last and last.kind == "final dice" and not keep_dice:
            self.game.undo()
        return step

    def steps_back(self) -> Iterator[rw.Step]:
        """The history, the latest first. It can be long, and mostly a few steps are enough."""
        return filter(None, map(self.game._step, reversed(range(self.game._steps))))

    def _steps_of_people(self) -> Iterator[rw.Step]:
        levels = self.levels
        steps = self.steps_back() if None in levels else ()
        return (step for step in steps if step.kind == "correction" or not levels[step.player])

    def play_again(self) -> None:
        """Puts the seed's next game in `game`, with the same seats."""
        old = self.game
        if not old.is_over:
            raise rw.IllegalMoveError("this game is not over yet")
        self.game = rw.Game(old.rules, old.players, seed=old.seed, number=old.number + 1)
        self.game.tags = dict(old.tags)
        self.finished.append(old)

    # The coach

    def solver(self) -> Job[rw.Solver]:
        """The solve that covers the player to move. Asking begins it."""
        return self._coach.solver(self.game.position)

    def prepare(self) -> None:
        """Begins the solve ahead of their turns, if bots will need it."""
        if any(map(bots.needs_solver, self.levels)):
            self.solver()

    @property
    def waiting(self) -> Job[Any] | None:
        """The work that a bot or the coach waits for. Ask them again when it is done."""
        return self._coach.waiting(self.game.position)

    def excuse(self) -> str | None:
        """A sentence, if the coach cannot advise the player to move, however long they wait."""
        return f"The coach starts once {_IT_FITS}." if self.solver().too_large else None

    def excuse_for_bots(self) -> str | None:
        """A sentence, if one of the next bots to play has to do without its solver for now."""
        seated, first = [*zip(self.levels, self.game.cards, strict=True)], self.game.player
        cards = [card for bot, card in seated[first:] + seated[:first] if bots.needs_solver(bot)]
        if any(map(self._coach.lacks_solver, cards[:_BOTS_AHEAD])):
            return f"Bots play greedily until {_IT_FITS}."
        return None

    def review(self) -> Job[rw.Reviews]:
        """Everybody's luck and skill, so far. It is `too_large` if the whole game is."""
        return self.judged(rw.Solver.review)

    def judged(self, judge: Callable[[rw.Solver, rw.Game], T]) -> Job[T]:
        """The same with more to it. Asking again gives the same job, until the game has moved."""
        return self._review(self._coach.whole_game(), judge)

    def win_review(self) -> Job[rw.WinReview]:
        """The same by the chance to win, for a game of several players."""
        return self._review(self._coach.rival(), rw.WinSolver.review)

    def _review(self, solving: Job[S], judge: Callable[[S, rw.Game], T]) -> Job[T]:
        if judge not in self._reviews or self._reviews[judge][0] != self.game:
            game = self.game.copy()
            job = Job("Reviewing the game", lambda: judge(solving.result(), game), after=solving)
            self._reviews[judge] = game, job
        return self._reviews[judge][1]

    def hint(self) -> Hint | None:
        """The moves of the player whose turn it is."""
        return self._coach.hint(self.game)

    def verdict(self) -> Verdict | None:
        """On the last choice that a person made. It names them: the turn may have passed on."""
        choices = (s for s in self._steps_of_people() if s.position.dice or s.kind != "roll")
        step = next(choices, None)
        if step is None or step.kind not in ("roll", "score"):
            return None
        return self._coach.verdict(step, self.game.players[step.player])


def _shows_new_dice(step: rw.Step) -> bool:
    return step.kind == "roll" and not step.is_real_roll
