"""The Gymnasium environment."""

from typing import Any, SupportsIndex

import gymnasium

from rollwise._core import Position, Rules
from rollwise.envs._base import RENDERING, Mask, Observation, TurnAdapter, frame


class DiceEnv(TurnAdapter, gymnasium.Env[Observation, SupportsIndex]):
    """A solitaire game. The rewards are the points scored, so they sum to the final total.

    After `reset(seed=s)`, the episodes are games 0, 1, 2, ... of `simulate(..., seed=s)`.
    A masked action earns nothing, ends the episode and sets `info["illegal_action"]`.

    >>> from rollwise.envs import DiceEnv
    >>> env = DiceEnv(rw.YACHT)
    >>> observation, info = env.reset(seed=1)
    >>> env.action_loss(env.optimal_action())
    0.0
    """

    metadata: dict[str, Any] = RENDERING

    def __init__(self, rules: Rules | str, render_mode: str | None = None) -> None:
        super().__init__(rules, 1, render_mode)
        self.observation_space, self.action_space = self._spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if seed is not None:
            self._episodes.reset([seed])
            super().reset(seed=int(seed))
        elif self._episodes.is_started:
            self._episodes.reset([None])
        else:
            self._episodes.reset([self.np_random.integers(2**53)])
        if self.render_mode == "human":
            self.render()
        return self._episodes.observe(0), self._episodes.info(0)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        results = self._episodes.step(action)
        if self.render_mode == "human":
            self.render()
        return results

    def action_masks(self) -> Mask:
        """1 for each legal action, as sb3-contrib asks for it."""
        return self._episodes.mask(0)

    @property
    def position(self) -> Position:
        """The card and the sorted dice."""
        return self._episodes.position(0)

    def render(self) -> Any:
        return self._show([frame(self.position)])
