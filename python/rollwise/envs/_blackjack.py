"""The Gymnasium environments for Blackjack, single and vector."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from rollwise import blackjack as bj
from rollwise._errors import InvalidValueError
from rollwise.blackjack._native import _Episodes
from rollwise.envs._base import Mask, Observation
from rollwise.envs._render import RENDERING, checked_mode, show
from rollwise.envs._seeds import core_seed, core_seeds

_Info: TypeAlias = dict[str, Any]
_Flags: TypeAlias = NDArray[np.bool_]

_SUITS = str.maketrans("♠♥♣♦", "shcd")


class _Rounds:
    """The episodes in the core, and what goes with them."""

    render_mode: str | None
    np_random: np.random.Generator

    def __init__(
        self,
        rules: bj.Rules | None,
        render_mode: str | None,
        penetration: float,
        count: int = 1,
        most_steps: int | None = None,
    ) -> None:
        self.rules = bj.Rules() if rules is None else rules
        self.render_mode = checked_mode(render_mode)
        self._episodes = _Episodes(self.rules, penetration, count, most_steps)
        self.actions, self.features = map(tuple, _Episodes.names())
        """The names of the actions, and of the entries of an observation."""
        self._is_started = self._has_warned = False

    def _spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        observations = spaces.Box(0.0, 1.0, (len(self.features),), np.float32)
        return observations, spaces.Discrete(len(self.actions))

    def _first_seed(self, seed: Any, options: Mapping[str, Any] | None) -> Any:
        """The given seed, or before the first episode one from Gymnasium's generator."""
        if not isinstance(options, Mapping | None):
            raise TypeError(f"options must be a dict, not {type(options).__name__}")
        if unsupported := {"position", "reset_mask"}.intersection(options or ()):
            raise InvalidValueError(f"Blackjack's environments have no option {unsupported.pop()}")
        is_first = seed is None and not self._is_started
        return int(self.np_random.integers(2**53)) if is_first else seed

    def _warn(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(
                "A masked action forfeited a round. Choose among those that info['action_mask'] "
                "allows; info['illegal_action'] reports each case. "
                "This environment warns only once.",
                stacklevel=3,
            )

    def _sample(self) -> NDArray[np.int64]:
        masks = self._episodes.masks()
        actions: NDArray[np.int64] = (masks + self.np_random.random(masks.shape)).argmax(axis=1)
        return actions

    def _frames(self) -> list[Any]:
        frames = []
        for dealer, *hands in self._episodes.hands():
            text = "\n".join([f"dealer {dealer}", *(f"player {hand}" for hand in hands)])
            text = text.translate(_SUITS) if self.render_mode == "rgb_array" else text
            frames.append(show(self.render_mode, text, 50, self.rules.max_hands + 1))
        return frames


class BlackjackEnv(_Rounds, gymnasium.Env[Observation, SupportsIndex]):
    """One round at a bet of one chip, with its winnings as the reward of the last step.

    Each round has a fresh shoe, unless `penetration` puts a share of it in front of a cut card. A
    round that the deal itself ends takes one step, with only "stand" allowed. A masked action
    forfeits the chips at stake, ends the episode and sets `info["illegal_action"]`.

    >>> from rollwise.envs import BlackjackEnv
    >>> env = BlackjackEnv(bj.Rules(surrender=True))
    >>> observation, info = env.reset(seed=1)
    >>> env.action_loss(env.optimal_action())
    0.0
    """

    metadata: dict[str, Any] = RENDERING

    def __init__(
        self,
        rules: bj.Rules | None = None,
        render_mode: str | None = None,
        *,
        penetration: float = 0.0,
    ) -> None:
        super().__init__(rules, render_mode, penetration)
        self.observation_space, self.action_space = self._spaces()

    def _observe(self, is_masked: bool) -> tuple[Observation, _Info]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks(), "illegal_action": is_masked}
        return self._episodes.observations()[0], info

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, _Info]:
        self._episodes.reset([core_seed(self._first_seed(seed, options))])
        self._is_started = True
        if seed is not None:
            super().reset(seed=int(seed))
        return self._observe(False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, _Info]:
        reward, is_over, is_masked = self._episodes.step(action)
        if is_masked:
            self._warn()
        observation, info = self._observe(is_masked)
        return observation, reward, is_over, False, info

    def action_masks(self) -> Mask:
        """1 for each legal action, as sb3-contrib asks for it."""
        mask: Mask = self._episodes.masks()[0]
        return mask

    def action_values(self) -> NDArray[np.float64]:
        """The exact value of each action, as `Solver.advise` has it, and -inf if it is masked."""
        values: NDArray[np.float64] = self._episodes.values()[0]
        return values

    def optimal_action(self) -> int:
        """The action with the highest value."""
        return int(self.action_values().argmax())

    def action_loss(self, action: SupportsIndex) -> float:
        """The share of the bet that an action is expected to give away."""
        return float(self._episodes.losses([action])[0])

    def sample_action(self) -> int:
        """A legal action at random, from the environment's seed. It does not disturb the cards."""
        return int(self._sample()[0])

    @property
    def position(self) -> bj.Position | None:
        """What the player knows, as a chart or a solver takes it, or None if there is no choice."""
        return self._episodes.positions()[0]

    def render(self) -> Any:
        return self._frames()[0]


class BlackjackVectorEnv(_Rounds, VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many `BlackjackEnv`s, stepped in one call. After `reset(seed=s)`, the i-th has seed s + i.

    The step after an episode ends ignores its action and starts the next episode.

    >>> from rollwise.envs import BlackjackVectorEnv
    >>> envs = BlackjackVectorEnv(num_envs=100)
    >>> observations, info = envs.reset(seed=1)
    >>> observations, rewards, terminated, truncated, info = envs.step(envs.optimal_actions())
    >>> observations.shape, info["action_mask"].shape
    ((100, 55), (100, 7))
    """

    metadata: dict[str, Any] = RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        rules: bj.Rules | None = None,
        num_envs: int = 1,
        render_mode: str | None = None,
        *,
        penetration: float = 0.0,
        max_episode_steps: int | None = None,
    ) -> None:
        # As in `gymnasium.make`, -1 means no limit.
        most = None if max_episode_steps == -1 else max_episode_steps
        super().__init__(rules, render_mode, penetration, num_envs, most)
        self.num_envs = self._episodes.count
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def _observe(self, masked: _Flags) -> tuple[Observation, _Info]:
        if self.render_mode == "human":
            self.render()
        info: _Info = {"action_mask": self.action_masks(), "illegal_action": masked}
        present = {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        return self._episodes.observations(), info | present

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, _Info]:
        self._episodes.reset(core_seeds(self._first_seed(seed, options), self.num_envs))
        self._is_started = True
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        return self._observe(np.zeros(self.num_envs, np.bool_))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], _Flags, _Flags, _Info]:
        rewards, terminated, truncated, masked = self._episodes.step_all(actions)
        if masked.any():
            self._warn()
        observations, info = self._observe(masked)
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Mask:
        """1 for each legal action, in a row for each environment."""
        return self._episodes.masks()

    def action_values(self) -> NDArray[np.float64]:
        """The exact value of each action, and -inf where it is masked, in a row for each."""
        return self._episodes.values()

    def optimal_actions(self) -> NDArray[np.int64]:
        """The best action for each environment; 0 where the episode has just ended."""
        actions: NDArray[np.int64] = self.action_values().argmax(axis=1)
        return actions

    def action_losses(self, actions: ArrayLike) -> NDArray[np.float64]:
        """The share of the bet that each action is expected to give away."""
        return self._episodes.losses(actions)

    def sample_actions(self) -> NDArray[np.int64]:
        """A legal action at random for each environment; 0 where the episode has just ended."""
        return self._sample()

    @property
    def positions(self) -> list[bj.Position | None]:
        """What each player knows, or None where there is no choice."""
        return self._episodes.positions()

    def render(self) -> Any:
        frames = tuple(self._frames())
        return None if self.render_mode in (None, "human") else frames
