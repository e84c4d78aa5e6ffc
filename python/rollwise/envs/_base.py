"""What the three dice environments share."""

import functools
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rollwise._core import Encoding, Position, Rules, _ManyEpisodes, _OneEpisode
from rollwise.envs._render import checked_mode, show
from rollwise.results.solved import solved
from rollwise.results.solvers import Solver, WinSolver

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]


class Adapter:
    """The episodes in the core, and what goes with them."""

    render_mode: str | None
    _episodes: _OneEpisode | _ManyEpisodes

    def __init__(self, rules: Rules | str, render_mode: str | None) -> None:
        self.render_mode = checked_mode(render_mode)
        self.encoding = Encoding(rules)
        """Converts between actions and moves, and names the features."""
        self.rules = self.encoding.rules

    @functools.cached_property
    def solver(self) -> Solver:
        """The solver of these rules, made when first needed and shared by all environments."""
        return solved(Solver, rules=self.rules)

    @functools.cached_property
    def win_solver(self) -> WinSolver:
        """The same for playing to win."""
        return solved(WinSolver, rules=self.rules)

    def _winning_action(self, table: list[Position]) -> int:
        return self.encoding.action(table[0], self.win_solver.best(table)) if table[0].dice else 0

    def _spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        observations = spaces.Box(0.0, 1.0, (self._episodes.features,), np.float32)
        return observations, spaces.Discrete(self.encoding.actions)

    def _show(self, table: Iterable[Position], names: Iterable[str] = ()) -> Any:
        """One game's cards, each under its player's name if there are several."""
        cards = [_card(position) for position in table]
        names = names or (["agent", "opponent"] if len(cards) > 1 else [])
        frames = [f"{name}\n{card}" for name, card in zip(names, cards, strict=False)] or cards
        columns = max(len(name) for name in self.rules.categories) + 34
        rows = len(cards) * (len(self.rules.categories) + len(self.rules.bonuses) + 4)
        return show(self.render_mode, "\n\n".join(frames), columns, rows)


class TurnAdapter(Adapter):
    """An environment in which one player moves at a time."""

    _episodes: _OneEpisode

    def sample_action(self) -> int:
        """A legal action at random, from the environment's seed. It does not disturb the dice."""
        return self._episodes.sample()

    def optimal_action(self) -> int:
        """The action with the highest expected total."""
        return self._episodes.best(self.solver)

    def winning_action(self) -> int:
        """The action with the largest share of the win, if all play for theirs."""
        return self._winning_action(self._episodes.contenders())

    def action_loss(self, action: SupportsIndex) -> float:
        """The expected points that an action would give away; if masked, all still to come."""
        return self._episodes.loss(self.solver, action)

    def action_masks(self) -> Mask:
        """1 for each legal action of the agent to move, as sb3-contrib asks for it."""
        return self._episodes.mask()


def start_of(options: Mapping[str, Any] | None) -> Any:
    """The position in the options of `reset`, if any. Other keys may be meant for a wrapper."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    return options.get("position")


def _card(position: Position) -> str:
    """A card and the dice, as plain text."""
    card = position.card
    rows = [(name, "-" if points is None else points) for name, points in card.items()]
    rows += [*card.bonuses.items(), ("total", card.total)]
    width = max(len(name) for name, _ in rows)
    lines = [f"{name:{width}} {points:>5}" for name, points in rows]
    if position.dice:
        lines.append(f"dice {' '.join(map(str, position.dice))}, rolls left: {position.rolls_left}")
    return "\n".join(lines)
