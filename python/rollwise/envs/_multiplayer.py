"""The PettingZoo environment."""

import secrets
from typing import Any, Literal, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from rollwise._core import Position, Rules, _OneEpisode
from rollwise._errors import InvalidValueError
from rollwise.envs._base import TurnAdapter, start_of
from rollwise.envs._render import RENDERING
from rollwise.envs._seeds import core_seed


class DiceAECEnv(TurnAdapter, AECEnv[str, dict[str, NDArray[Any]], SupportsIndex | None]):
    """A game of several players, with the dice of `Game(rules, players, seed=seed)`.

    An observation is a dict of "observation" and "action_mask", as in the classic games.
    With `reward="points"` each player's rewards sum to their total; with `"win"` the winners
    share 1 at the end. A masked action or a truncation puts its player out, and the others play on.

    >>> from rollwise.envs import DiceAECEnv
    >>> env = DiceAECEnv(rw.YACHT, players=3)
    >>> env.reset(seed=1)
    >>> for agent in env.agent_iter():
    ...     observation, reward, terminated, truncated, info = env.last()
    ...     env.step(None if terminated else env.sample_action())
    """

    metadata: dict[str, Any] = RENDERING | {"name": "rollwise_v0", "is_parallelizable": False}

    # Where `AECEnv` keeps the agent to move while those who are out take their last step.
    _skip_agent_selection: Any

    def __init__(
        self,
        rules: Rules | str,
        players: int = 2,
        reward: Literal["points", "win"] = "points",
        render_mode: str | None = None,
    ) -> None:
        if players is None:
            raise TypeError("players must be a whole number, not None")
        super().__init__(rules, render_mode)
        self._episodes = _OneEpisode(self.encoding, players)
        if reward not in ("points", "win"):
            raise InvalidValueError(f"reward must be 'points' or 'win', not {reward!r}")
        self._pays_points = reward == "points"
        self._seats = {f"player_{seat}": seat for seat in range(players)}
        self.possible_agents = list(self._seats)
        # Each agent has spaces of its own, since a space holds a generator.
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self.possible_agents:
            features, self.action_spaces[agent] = self._spaces()
            mask = spaces.Box(0, 1, (self.encoding.actions,), np.int8)
            both: spaces.Space[Any] = spaces.Dict(observation=features, action_mask=mask)
            self.observation_spaces[agent] = both

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None and not self._episodes.is_started:
            seed = secrets.randbits(53)
        self._episodes.reset(core_seed(seed), start_of(options))
        self.agents = list(self._seats)
        self.agent_selection = self.agents[self._episodes.mover() or 0]
        self._skip_agent_selection = None
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: self._episodes.info(seat) for agent, seat in self._seats.items()}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self._seats[agent]
        mask = self._episodes.mask(seat)
        if self.truncations.get(agent):
            mask[0] = 1  # As at every other end of play.
        return {"observation": self._episodes.observe(seat), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection if self._episodes.is_started else ""
        if agent and self.terminations.get(agent):
            self._was_dead_step(action)
            return
        if agent and self.truncations.get(agent):
            self._was_dead_step(action)
            self._leave(agent)
            return
        points, info = self._episodes.act(action)
        self.infos[agent] = info
        self.terminations[agent] = info["illegal_action"]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.rewards[agent] = self._cumulative_rewards[agent] = points if self._pays_points else 0.0
        self._pass_turn(agent)
        if self.render_mode == "human":
            self.render()

    def _leave(self, agent: str) -> None:
        """A wrapper has truncated an agent. Those whom it has not play on."""
        if self._episodes.mover() is None:
            return
        for leaving in [agent, *filter(self.truncations.get, self.agents)]:
            self._episodes.retire(self._seats[leaving])
        self._pass_turn(agent)

    def _pass_turn(self, last: str) -> None:
        if (mover := self._episodes.mover()) is not None:
            self.agent_selection = self.possible_agents[mover]
            if self.agent_selection != last:
                self.infos[self.agent_selection] = self._episodes.info(mover)
        else:
            shares = self._episodes.shares()
            for agent in self.agents:
                self.terminations[agent] = self.terminations[agent] or not self.truncations[agent]
                self.infos[agent] = self._episodes.info(self._seats[agent])
                if not self._pays_points:
                    self.rewards[agent] = shares[self._seats[agent]]
                    self._cumulative_rewards[agent] += self.rewards[agent]
        # Far quicker at a large table than the search that it spares.
        if any(self.terminations.values()) or any(self.truncations.values()):
            self._deads_step_first()

    @property
    def positions(self) -> dict[str, Position]:
        """Each agent's card. Only the agent to move has dice."""
        return dict(zip(self._seats, self._episodes.tables(False)[0], strict=True))

    def render(self) -> Any:
        return self._show(self.positions.values(), self.possible_agents)

    def close(self) -> None:
        """There is nothing to release."""
