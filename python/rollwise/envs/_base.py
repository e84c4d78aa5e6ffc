"""What the three environments share."""

import functools
from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rollwise._core import Encoding, Position, Rules, _Episodes
from rollwise._errors import InvalidValueError
from rollwise.results.solved import solved
from rollwise.results.solvers import Solver

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]

RENDERING = {"render_modes": ["ansi", "human"], "render_fps": 2}


class Adapter:
    """The episodes in the core, and what goes with them."""

    render_mode: str | None

    def __init__(
        self, rules: Rules | str, count: int, render_mode: str | None, *, seated: bool = False
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise InvalidValueError(f"render_mode must be 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.encoding = Encoding(rules)
        """Converts between actions and moves, and names the features."""
        self.rules = self.encoding.rules
        self._episodes = _Episodes(self.encoding, count, seated)

    @functools.cached_property
    def solver(self) -> Solver:
        """The solver of these rules, made when first needed and shared by all environments."""
        return solved(Solver, rules=self.rules)

    def _spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        observations = spaces.Box(0.0, 1.0, (self._episodes.features,), np.float32)
        return observations, spaces.Discrete(self.encoding.actions)

    def _show(self, frames: Iterable[str]) -> str | None:
        if self.render_mode is None:
            return None
        text = "\n\n".join(frames)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None


class TurnAdapter(Adapter):
    """An environment in which one player moves at a time."""

    def sample_action(self) -> int:
        """A legal action at random, from the environment's seed. It does not disturb the dice."""
        return self._episodes.sample()

    def optimal_action(self) -> int:
        """The action with the highest expected total."""
        return self._episodes.best(self.solver)

    def action_loss(self, action: SupportsIndex) -> float:
        """The expected points that an action would give away; if masked, all still to come."""
        return self._episodes.loss(self.solver, action)


def frame(position: Position) -> str:
    """A card and the dice, as plain text."""
    card, rules = position.card, position.rules
    rows = [(name, "-" if points is None else points) for name, points in card.items()]
    earned = {"upper bonus": card.upper_bonus, "extra bonus": card.extra_bonus}
    rows += [(name, earned[name]) for name in rules.bonuses]
    rows.append(("total", card.total))
    width = max(len(name) for name, _ in rows)
    lines = [f"{name:{width}} {points:>5}" for name, points in rows]
    if position.dice:
        lines.append(f"dice {' '.join(map(str, position.dice))}, rolls left: {position.rolls_left}")
    return "\n".join(lines)
