"""The results of `Solver.evaluate`."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rollwise._core import Keep, Position, Score, _Series
from rollwise._hook import Drawn, present
from rollwise.results.simulation import Simulation, spread

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Mistake:
    """A move that gave away `loss` expected points, in the game with this number."""

    __module__ = "rollwise"

    game: int
    position: Position
    move: Keep | Score
    best: Keep | Score
    loss: float


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Drawn):
    """A policy's mean, estimated from the exact losses of its moves, and where they arose.

    Each `by_` table shares out `loss`, in points a game.

    >>> evaluation = rw.Solver(rw.YACHT).evaluate(rw.Bot.greedy(), games=100, seed=1)
    >>> round(sum(evaluation.by_round.values()) - evaluation.loss, 9) == 0
    True
    """

    __module__ = "rollwise"

    simulation: Simulation
    """The games that were judged, with their actual scores."""
    optimum: float
    losses: NDArray[np.float64]
    """The expected points given away in each game."""
    accuracy: float
    """The share of moves that lost nothing."""
    by_round: dict[int, float]
    by_rolls_left: dict[int, float]
    by_box: dict[str, float]
    """By the box that the turn ended in."""
    mistakes: list[Mistake]
    """The ten costliest, worst first."""

    @property
    def games(self) -> int:
        return len(self.losses)

    @property
    def loss(self) -> float:
        """How far the policy's mean is below the optimum."""
        return float(self.losses.mean())

    @property
    def mean(self) -> float:
        return self.optimum - self.loss

    @property
    def stderr(self) -> float:
        """The standard error of `mean`."""
        return spread(self.losses) / math.sqrt(self.games)

    def table(self) -> dict[str, NDArray[Any]]:
        """Columns for a data frame, with a row per game: "game", "total" and "loss"."""
        return {"game": np.arange(self.games), "total": self.simulation.scores, "loss": self.losses}

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draws `by_box`, on new matplotlib axes or on `ax`."""
        return present("plots:losses", self, ax)

    def __repr__(self) -> str:
        return (
            f"<Evaluation of {self.games:,} games of {self.simulation.rules.name}: "
            f"mean {self.mean:.2f} ± {self.stderr:.2f}, {self.loss:.2f} below the optimum>"
        )


def evaluate(run: _Series, optimum: float) -> Evaluation:
    scores, cards, fields = run.play()
    fields["mistakes"] = [Mistake(*mistake) for mistake in fields["mistakes"]]
    return Evaluation(Simulation(run, scores, cards), optimum, **fields)
