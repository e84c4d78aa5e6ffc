"""The native Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from rollwise._core import Position, Rules, _ManyEpisodes
from rollwise._errors import InvalidValueError
from rollwise.envs._base import Adapter, Mask, Observation, start_of
from rollwise.envs._render import RENDERING
from rollwise.envs._seeds import core_seeds
from rollwise.results.played import Policy


class DiceVectorEnv(Adapter, VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many `DiceEnv`s, stepped in one call. After `reset(seed=s)`, the i-th has the seed s + i.

    The step after an episode ends ignores its action and starts the next episode.
    `options={"position": ...}` takes one start for all, or a list with a start or None for each.

    >>> from rollwise.envs import DiceVectorEnv
    >>> envs = DiceVectorEnv(rw.YAHTZEE, num_envs=100)
    >>> observations, info = envs.reset(seed=1)
    >>> observations, rewards, terminated, truncated, info = envs.step(envs.sample_actions())
    >>> observations.shape, info["action_mask"].shape
    ((100, 52), (100, 44))
    """

    metadata: dict[str, Any] = RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    _episodes: _ManyEpisodes

    def __init__(
        self,
        rules: Rules | str,
        num_envs: int = 1,
        render_mode: str | None = None,
        *,
        opponent: Policy | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        # As in `gymnasium.make`, -1 means no limit.
        most = None if max_episode_steps == -1 else max_episode_steps
        super().__init__(rules, render_mode)
        self._opponent = opponent
        self._episodes = _ManyEpisodes(self.encoding, num_envs, most, opponent)
        self.num_envs = self._episodes.count
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        starts = start_of(options)
        if options and "reset_mask" in options:
            raise InvalidValueError("reset_mask is not supported: episodes restart by themselves")
        if seed is None and not self._episodes.is_started:
            seed = int(self.np_random.integers(2**53))
        is_table = self._opponent is not None and isinstance(starts, Sequence)
        if isinstance(starts[0] if is_table and starts else starts, Position):
            starts = [starts] * self.num_envs
        self._episodes.reset(core_seeds(seed, self.num_envs), starts, self._opponent)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        if self.render_mode == "human":
            self.render()
        return self._episodes.observe(), self._episodes.info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[
        Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]
    ]:
        rewards, terminated, truncated = self._episodes.step(actions, self._opponent)
        if self.render_mode == "human":
            self.render()
        observations, info = self._episodes.observe(), self._episodes.info()
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Mask:
        """1 for each legal action, in a row for each environment."""
        return self._episodes.mask()

    def sample_actions(self) -> NDArray[np.int64]:
        """A legal action at random for each environment; 0 where the episode has just ended."""
        return self._episodes.sample()

    def optimal_actions(self) -> NDArray[np.int64]:
        """The best action for each environment; 0 where the episode has just ended."""
        return self._episodes.best(self.solver)

    def winning_actions(self) -> NDArray[np.int64]:
        """The same for the largest share of the win, if the opponent plays for its own."""
        return np.array([self._winning_action(table) for table in self.tables], np.int64)

    def action_losses(self, actions: ArrayLike) -> NDArray[np.float64]:
        """The expected points that each action would give away; if masked, all still to come."""
        return self._episodes.loss(self.solver, actions)

    @property
    def positions(self) -> list[Position]:
        """The card and the sorted dice of each environment."""
        return [table[0] for table in self.tables]

    @property
    def tables(self) -> list[list[Position]]:
        """For each environment, the agent's position and then any opponent's."""
        return self._episodes.tables(True)

    def render(self) -> Any:
        frames = tuple(map(self._show, self.tables))
        return None if self.render_mode in (None, "human") else frames
