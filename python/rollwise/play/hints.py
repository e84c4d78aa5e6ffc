"""What the coach has to say: each move's points and chance to win, and a verdict on one made."""

from dataclasses import dataclass, replace

import rollwise as rw
from rollwise.rendering.dice_words import move
from rollwise.rendering.words import count, percent

_LEAST_GAIN = 0.0001
"""A better chance that does not show in two decimals is not worth giving up points for."""


@dataclass(frozen=True)
class Option:
    """A legal move, and what it is worth."""

    move: rw.Move
    expected_score: float
    loss: float
    """The expected points that it gives away."""
    chance: float | None = None
    """The share of the win that it leads to, in a game of several players."""


@dataclass(frozen=True)
class Race:
    """How the player to move stands against the others."""

    advice: "rw.Advice[float]"
    lead: float
    """How far ahead of the best of the others they are likely to end."""


@dataclass(frozen=True)
class Hint:
    """What the coach says to the player whose turn it is."""

    expected_score: float
    options: list[Option]
    """Best for points first. There are none before the turn's first roll."""
    chance: float | None = None
    disagreement: str | None = None
    """A sentence, if the best move for points is not the best for winning."""

    @property
    def best(self) -> Option:
        """The move to make: for the win, where chances are known."""
        for_points = self.options[0]
        for_win = max(self.options, key=lambda option: option.chance or 0)
        gain = (for_win.chance or 0) - (for_points.chance or 0)
        return for_win if gain >= _LEAST_GAIN else for_points

    def shortlist(self, count: int) -> list[Option]:
        """The first options, which always include `best`."""
        first = self.options[:count]
        return first if not first or self.best in first else [*first[:-1], self.best]

    def in_race(self, race: Race) -> "Hint":
        chances = {choice.move: choice.probability for choice in race.advice}
        options = [replace(option, chance=chances[option.move]) for option in self.options]
        hint = Hint(self.expected_score, options, race.advice[0].probability)
        if not options or not hint.best.loss:
            return hint
        return replace(hint, disagreement=_disagreement(race, hint.best, options[0]))


def for_points(solver: rw.Solver, position: rw.Position) -> Hint:
    advice = solver.advise(position) if position.dice else ()
    options = [Option(each.move, each.expected_score, each.loss) for each in advice]
    return Hint(solver.value(position), options)


def _disagreement(race: Race, for_win: Option, for_points: Option) -> str:
    margin = round(race.lead)
    end = (
        f"{count(abs(margin), 'point')} {'ahead' if margin > 0 else 'behind'}"
        if margin
        else "level"
    )
    chances = for_win.chance or 0, for_points.chance or 0
    won, lost = (percent(each, 1 if chances[0] - chances[1] > 0.001 else 2) for each in chances)
    return (
        f"You are likely to end {end}, so {move(for_win.move, race.advice.position)}: "
        f"{for_win.loss:.2f} points less than the best for points, but {won} to win, not {lost}."
    )


@dataclass(frozen=True)
class Verdict:
    """How good a choice was, and whose. One that the coach advised for the win loses nothing."""

    player: int
    name: str
    move: rw.Move
    best: rw.Move
    loss: float
