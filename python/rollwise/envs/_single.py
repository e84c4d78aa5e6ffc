"""The Gymnasium environment."""

from typing import Any, SupportsIndex

import gymnasium

from rollwise._core import Position, Rules, _OneEpisode
from rollwise.envs._base import Observation, TurnAdapter, start_of
from rollwise.envs._render import RENDERING
from rollwise.envs._seeds import core_seed
from rollwise.results.played import Policy


class DiceEnv(TurnAdapter, gymnasium.Env[Observation, SupportsIndex]):
    """A solitaire game, in which the rewards are the points scored, or a game against `opponent`.

    That is any policy. The agent then sees both cards, and its only reward is its share of the win.
    After `reset(seed=s)`, the episodes are games 0, 1, 2, ... of `simulate` or `match` with that
    seed. `options={"position": ...}` starts one from a position, or from both players'.
    A masked action earns nothing, ends the episode and sets `info["illegal_action"]`.

    >>> from rollwise.envs import DiceEnv
    >>> env = DiceEnv(rw.YACHT)
    >>> observation, info = env.reset(seed=1)
    >>> env.action_loss(env.optimal_action())
    0.0
    """

    metadata: dict[str, Any] = RENDERING

    def __init__(
        self, rules: Rules | str, render_mode: str | None = None, *, opponent: Policy | None = None
    ) -> None:
        super().__init__(rules, render_mode)
        self._opponent = opponent
        self._episodes = _OneEpisode(self.encoding, None, opponent)
        self.observation_space, self.action_space = self._spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if seed is not None:
            dice = core_seed(seed)
        else:
            dice = None if self._episodes.is_started else self.np_random.integers(2**53)
        self._episodes.reset(dice, start_of(options), self._opponent)
        if seed is not None:
            super().reset(seed=int(seed))
        if self.render_mode == "human":
            self.render()
        return self._episodes.observe(), self._episodes.info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        results = self._episodes.step(action, self._opponent)
        if self.render_mode and self.render_mode == "human":  # Comparing None takes 4% of a step.
            self.render()
        return results

    @property
    def position(self) -> Position:
        """The agent's card and the sorted dice."""
        return self.table[0]

    @property
    def table(self) -> list[Position]:
        """The agent's position, then any opponent's."""
        return self._episodes.tables(True)[0]

    def render(self) -> Any:
        return self._show(self.table)
