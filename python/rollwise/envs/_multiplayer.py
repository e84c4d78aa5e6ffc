"""The PettingZoo environment."""

import secrets
from typing import Any, Literal, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv

from rollwise._core import Position, Rules
from rollwise._errors import InvalidValueError
from rollwise.envs._base import RENDERING, Mask, Observation, TurnAdapter, frame


class DiceAECEnv(TurnAdapter, AECEnv[str, Observation, SupportsIndex | None]):
    """A game of several players, with the dice of `Game(rules, players, seed=seed)`.

    With `reward="points"` each player's rewards sum to their total; with `"win"` the winners
    share 1 at the end. A masked action puts its player out, and the others play on.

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
        super().__init__(rules, players, render_mode, seated=True)
        if reward not in ("points", "win"):
            raise InvalidValueError(f"reward must be 'points' or 'win', not {reward!r}")
        self._pays_points = reward == "points"
        self._seats = {f"player_{seat}": seat for seat in range(players)}
        self.possible_agents = list(self._seats)
        # Each agent has spaces of its own, since a space holds a generator.
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self.possible_agents:
            self.observation_spaces[agent], self.action_spaces[agent] = self._spaces()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None and not self._episodes.is_started:
            seed = secrets.randbits(53)
        self._episodes.reset([seed] * len(self._seats))
        self.agents = list(self._seats)
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: self._episodes.info(seat) for agent, seat in self._seats.items()}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        return self._episodes.observe(self._seats[agent])

    def step(self, action: SupportsIndex | None) -> None:
        if self._episodes.is_started and self.terminations.get(self.agent_selection):
            self._was_dead_step(action)
            return
        _, points, _, _, info = self._episodes.step(action)
        agent = self.agent_selection
        self.infos[agent] = info
        self.terminations[agent] = info["illegal_action"]
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self._pays_points:
            self.rewards[agent] = points
        if (mover := self._episodes.mover()) is None:
            self._finish()
        else:
            self.agent_selection = self.possible_agents[mover]
            self.infos[self.agent_selection] = self._episodes.info(mover)
        self._accumulate_rewards()
        self._deads_step_first()
        if self.render_mode == "human":
            self.render()

    def _finish(self) -> None:
        self.terminations = dict.fromkeys(self.agents, True)
        if not self._pays_points:
            winners = self._episodes.leaders()
            self.rewards |= {self.possible_agents[seat]: 1 / len(winners) for seat in winners}

    def action_masks(self) -> Mask:
        """1 for each legal action of the agent to move."""
        return self._episodes.mask(self._episodes.mover() or 0)

    @property
    def positions(self) -> dict[str, Position]:
        """Each agent's card. Only the agent to move has dice."""
        return {agent: self._episodes.position(seat) for agent, seat in self._seats.items()}

    def render(self) -> str | None:
        return self._show(f"{agent}\n{frame(seen)}" for agent, seen in self.positions.items())

    def close(self) -> None:
        """There is nothing to release."""
