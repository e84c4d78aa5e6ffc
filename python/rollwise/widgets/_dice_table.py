"""The table for the dice games: what each press does."""

from collections.abc import Mapping
from numbers import Real

import rollwise as rw
from rollwise.play import seats as _seats
from rollwise.play.rematch import next_game
from rollwise.rendering.html.markup import Content, Html
from rollwise.widgets._dice_view import DiceView
from rollwise.widgets._review_panel import ReviewPanel
from rollwise.widgets._table import POLL_SECONDS, Table, styles

# So near the end, solving begins unasked, for the review to be ready in time.
_LAST_ROUNDS = 3


class DiceTable(Table[rw.Game]):
    """A dice game to play with the mouse or the keyboard.

    `game` is an ordinary `Game`, which the table moves and follows; rules alone start a game for
    one. `bots` gives seats, by name, to "optimal", "casual", "greedy" or "random" bots, which
    pause `pace` seconds before each move. With `coach`, each option shows what it would lose.

    >>> table = DiceTable(rw.Game(rw.YATZY, ["Ann", "Bo"]), bots={"Bo": "casual"})
    >>> table.game.roll(dice=[6, 6, 6, 2, 2])
    (6, 6, 6, 2, 2)
    >>> table.coach = True
    """

    _css = styles("dice.css", "scorecard")

    def __init__(
        self,
        game: rw.Game | rw.Rules | str,
        *,
        bots: Mapping[str, str] | None = None,
        coach: bool = False,
        pace: float = 0.9,
    ) -> None:
        game = game if isinstance(game, rw.Game) else rw.Game(game)
        self._pace = _checked_pace(pace)
        self._held: set[int] = set()
        self._review: ReviewPanel | None = None
        self._solver = _seats.shared_solver(game.rules)
        seated = game.copy()
        if bots is not None:
            _seat_bots(seated, bots)
        super().__init__(game, coach)
        # Only now, with every argument accepted, is the caller's game changed.
        game.tags = dict(seated.tags)
        self.refresh()

    @property
    def game(self) -> rw.Game:
        """The game on the table. "Play again" makes a new one and leaves the old as it ended."""
        return self._played

    def _snapshot(self) -> rw.Game:
        return self.game.copy()

    def _on_move(self) -> None:
        self._held, self._review = set(self.game.kept), None

    def _act(self, action: str, value: str) -> None:
        game, bot = self.game, self._bot()
        match action:
            case "advance" if bot and self._can_move(bot):
                game.play(_seats.bot_move(game, bot))
            case "hold" if not bot:
                self._held ^= {int(value)}
            case "hold-only" if not bot:
                self._held = set(map(int, value.split()))
            case "roll" if not bot:
                game.roll(keep_positions=self._held)
            case "score" if not bot:
                game.score(value)
            case "undo":
                for _ in range(self._steps_to_undo()):
                    game.undo()
            case "seat":
                seat, _, level = value.partition(" ")
                levels = _seats.levels(game)
                levels[int(seat)] = level or None
                _seats.set_levels(game, levels)
            case "review" if self._review:
                self._review.seat = int(value)
            case "again" if game.is_over:
                self._played = next_game(game)

    def _bot(self) -> str | None:
        """The level of the bot whose turn it is."""
        return None if self.game.is_over else _seats.levels(self.game)[self.game.player]

    def _can_move(self, bot: str) -> bool:
        return not _seats.needs_solver(bot) or isinstance(self._solved(), rw.Solver)

    def _solved(self) -> rw.Solver | BaseException | None:
        """The solver, or why there can be none, or None while it is being made."""
        solving = self._solver.start()
        return (solving.exception() or solving.result()) if solving.done() else None

    def _steps_to_undo(self) -> int:
        """How far back a person's last move lies, if it was a score: a roll stands."""
        levels = _seats.levels(self.game)
        for back, step in enumerate(reversed(self.game.history), start=1):
            if levels[step.player] is None:
                return back if step.points is not None and not self.game.is_over else 0
        return 0

    def _draw(self) -> tuple[Content, float | None]:
        game, bot, levels = self.game, self._bot(), _seats.levels(self.game)
        ending = len(game.position.card.open) <= _LAST_ROUNDS
        wanted = self.coach or ending or any(map(_seats.needs_solver, levels))
        solved = self._solved() if wanted else None
        stuck = bot is not None and _seats.needs_solver(bot) and not isinstance(solved, rw.Solver)
        review, reviewing = self._draw_review(solved)
        view = DiceView(
            game=game,
            levels=levels,
            held=self._held,
            solved=solved,
            share_solved=self._solver.fraction,
            review=review,
            coach=self.coach,
            bot_is_stuck=stuck,
            can_undo=self._steps_to_undo() > 0,
            shows_rules=self._shows_rules,
            refusal=self._refusal,
        )
        if bot and not stuck:
            return view.draw(), self._pace
        awaited = solved is None and (stuck or self.coach or game.is_over)
        return view.draw(), POLL_SECONDS if awaited or reviewing else None

    def _draw_review(self, solved: object) -> tuple[Html | None, bool]:
        if not (self.game.is_over and isinstance(solved, rw.Solver)):
            return None, False
        if self._review is None:
            levels = _seats.levels(self.game)
            self._review = ReviewPanel(
                solved, self.game, levels.index(None) if None in levels else 0
            )
        return self._review.draw()


def _checked_pace(pace: object) -> float:
    if isinstance(pace, bool) or not isinstance(pace, Real):
        raise TypeError(f"pace must be a number of seconds, not {type(pace).__name__}")
    if pace < 0 or not pace <= 60:
        raise rw.InvalidValueError(f"pace must be from 0 to 60 seconds, not {pace}")
    return float(pace)


def _seat_bots(game: rw.Game, bots: Mapping[str, str]) -> None:
    if not isinstance(bots, Mapping):
        raise TypeError(f"bots must be a dict from names to levels, not {type(bots).__name__}")
    for name in bots:
        if name not in game.players:
            players = ", ".join(game.players)
            raise rw.InvalidValueError(f"no player is called {name!r}; choose from: {players}")
    _seats.set_levels(game, [bots.get(name) for name in game.players])
