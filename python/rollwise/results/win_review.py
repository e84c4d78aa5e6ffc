"""A game judged by each player's chance to win."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rollwise._core import Game, Keep, Score, Step
from rollwise._hook import Drawn, present
from rollwise.results.waiting import progress

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rollwise.results.solvers import WinSolver


@dataclass(frozen=True)
class Swing:
    """One step of a game, and how it moved its player's share of the win."""

    __module__ = "rollwise"

    step: Step
    name: str
    best: Keep | Score | None
    """The best move for winning. None if nothing was decided, or the decision was not seen."""
    loss: float
    """What the move gave away."""
    luck: float
    """The rest of the change: that of a roll, or of a turn whose dice were not seen."""
    chances: tuple[float, ...]
    """Each seat's share of the win after the step."""


@dataclass(frozen=True, repr=False)
class WinReview(Drawn):
    """The chances through a game, and the moves and rolls that turned it: `rival.review(game)`.

    >>> game = rw.Game(rw.YACHT.replace(categories=["sixes", "yacht"]), ["Ann", "Bo"])
    >>> _ = game.roll(dice=[6, 6, 6, 6, 6]); _ = game.score("sixes")
    >>> mistake = rw.WinSolver(game.rules).review(game).mistakes[0]
    >>> mistake.name, mistake.best
    ('Ann', Score('yacht'))
    """

    __module__ = "rollwise"

    players: tuple[str, ...]
    start: tuple[float, ...]
    swings: list[Swing]
    """In the order played."""

    @property
    def chances(self) -> list[tuple[float, ...]]:
        """Each seat's share of the win at the start, and after each step."""
        return [self.start, *(swing.chances for swing in self.swings)]

    @property
    def mistakes(self) -> list[Swing]:
        """The decisions that gave some chance away, worst first."""
        return sorted((each for each in self.swings if each.loss), key=lambda each: -each.loss)

    @property
    def turning_points(self) -> list[Swing]:
        """The moves and rolls that changed the chances, the largest change first."""
        moved = (each for each in self.swings if each.loss or each.luck)
        return sorted(moved, key=lambda each: -max(each.loss, abs(each.luck)))

    @property
    def lost(self) -> list[float]:
        """The chance that each seat's decisions gave away."""
        losses: list[list[float]] = [[] for _ in self.players]
        for swing in self.swings:
            losses[swing.step.player].append(swing.loss)
        return [math.fsum(own) for own in losses]

    def chart(self) -> list[tuple[float, tuple[float, ...]]]:
        """`chances` beside the rounds played so far, with a round's steps evenly spread."""
        by_round: dict[int, list[Swing]] = {}
        number = 0
        for swing in self.swings:
            number = max(number, swing.step.round)  # A correction can be of any round.
            by_round.setdefault(number, []).append(swing)
        points = [
            (number - 1 + place / len(swings), swing.chances)
            for number, swings in by_round.items()
            for place, swing in enumerate(swings, 1)
        ]
        return [(min(by_round, default=1) - 1, self.start), *points]

    def table(self) -> dict[str, list[object]]:
        """Columns for a data frame: a row per step, with each player's chance after it."""
        swings = self.swings
        columns: dict[str, list[object]] = {
            "player": [swing.name for swing in swings],
            "round": [swing.step.round for swing in swings],
            "move": [str(swing.step.move or swing.step.kind) for swing in swings],
            "best": [swing.best and str(swing.best) for swing in swings],
            "loss": [swing.loss for swing in swings],
            "luck": [swing.luck for swing in swings],
        }
        for seat, name in enumerate(self.players):
            columns[f"chance of {name}"] = [swing.chances[seat] for swing in swings]
        return columns

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws each player's chance through the game and returns the matplotlib axes."""
        axes: Axes = present("plots:win_chances", self, ax)
        return axes

    def __repr__(self) -> str:
        lost = (f"{name} {loss:.1%}" for name, loss in zip(self.players, self.lost, strict=True))
        return f"<WinReview of {len(self.swings)} steps; given away: {', '.join(lost)}>"


def win_review(rival: WinSolver, game: Game) -> WinReview:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, not {type(game).__name__}")
    game, names, steps = game.copy(), game.players, len(game.history)
    after, swings = tuple(rival.shares(game)), []
    with progress("Reviewing the game") as report:
        for done in range(steps):
            step = game.undo()
            before, best, loss = tuple(rival.shares(game)), None, 0.0
            if step.kind in ("roll", "score") and step.position.dice is not None:
                advice = rival.advise(game)
                best = advice[0].move
                loss = next(choice.loss for choice in advice if choice.move == step.move)
            luck = after[step.player] - before[step.player] + loss
            # Filling a box involves no luck: what is left there is an estimate being revised.
            luck = 0.0 if step.kind == "score" else luck
            swings.append(Swing(step, names[step.player], best, loss, luck, after))
            after = before
            report(done / steps)
    return WinReview(names, after, swings[::-1])
