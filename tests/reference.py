"""The games in plain Python, slow and obvious, to check the core against.

Nothing here imports rollwise. `rolls`, `keeps`, `rerolls` and `Rules.outcomes` are the whole
game as transitions; `Solver` is the brute-force expected score over them.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations, permutations, product
from typing import NamedTuple

FACES = range(1, 7)


def groups(dice, *sizes):
    """The highest sum of groups of these sizes, each of a different face."""
    return max(
        (
            sum(face * size for face, size in zip(faces, sizes, strict=True))
            for faces in permutations(set(dice), len(sizes))
            if all(dice.count(face) >= size for face, size in zip(faces, sizes, strict=True))
        ),
        default=0,
    )


def holds(dice, low, high):
    return set(range(low, high + 1)) <= set(dice)


def run(dice, length):
    return any(holds(dice, low, low + length - 1) for low in FACES)


def alike(dice):
    return len(set(dice)) == 1


@dataclass(frozen=True, eq=False)
class Box:
    """Called with a roll, it gives what the dice score on their own merits."""

    points: Callable
    as_joker: Callable | None = None  # if that differs
    upper: bool = False
    face: int | None = None  # whose upper box it is
    for_alike: bool = False
    first_roll: int | str = 0
    requires: str | None = None

    def __call__(self, roll):
        return _points(self.points, roll)


@cache
def _points(function, roll):
    return function(roll)


def fixed(points, fits, *how, **roles):
    return Box(lambda d: points * bool(fits(d, *how)), lambda d: points, **roles)


def summed(fits, *how):
    return Box(lambda d: sum(d) * bool(fits(d, *how)), sum)


def matched(*sizes):
    return Box(lambda d: groups(d, *sizes), lambda d: sum(d[: sum(sizes)]))


def one_of(dice, *listed):
    return any(set(faces) <= set(dice) for faces in listed)


class State(NamedTuple):
    """All that the future depends on, between two turns."""

    filled: frozenset = frozenset()
    upper: int = 0  # capped at the highest threshold
    holding: frozenset = frozenset()  # boxes with points, of those that another depends on
    saved: int = 0


class Outcome(NamedTuple):
    """What comes of writing a roll in one box."""

    points: int
    upper_bonus: int
    extra_bonus: int
    wins: bool
    state: State

    @property
    def gain(self):
        return self.points + self.upper_bonus + self.extra_bonus


@dataclass(frozen=True, eq=False)
class Rules:
    """`boxes` maps each name to its `Box`. Vary with `dataclasses.replace`."""

    boxes: dict
    dice: int = 5
    rolls: int = 3
    upper_bonus: tuple | None = None  # a pair, or several
    joker: str = "none"
    extra_bonus: int = 0
    order: str = "free"
    saved_rolls: bool = False

    @cached_property
    def tiers(self):
        bonus = self.upper_bonus or ()
        return [bonus] if bonus and isinstance(bonus[0], int) else list(bonus)

    @cached_property
    def alike_box(self):
        return next((name for name, box in self.boxes.items() if box.for_alike), None)

    @cached_property
    def watched(self):
        return {self.alike_box, *(box.requires for box in self.boxes.values())}

    def state(self, card, saved=0):
        """The state of a card that maps names to points, or to None for an open box."""
        state = State()
        for name, points in card.items():
            if points is not None:
                state = self.written(state, name, points)
        return state._replace(saved=saved)

    def written(self, state, name, points):
        highest = max((threshold for threshold, _ in self.tiers), default=0)
        upper = min(state.upper + points * self.boxes[name].upper, highest)
        holding = state.holding | ({name} & self.watched if points else set())
        return State(state.filled | {name}, upper, holding)

    def bonus(self, state):
        return max((points for at, points in self.tiers if state.upper >= at), default=0)

    def is_over(self, state):
        return len(state.filled) == len(self.boxes)

    def rolls_in_turn(self, state):
        return self.rolls + state.saved

    def outcomes(self, state, roll, rolls_left=0):
        """The outcome of each box that this roll may be written in, in card order."""
        unfilled = {name: box for name, box in self.boxes.items() if name not in state.filled}
        boxes = list(unfilled)[:1] if self.order == "fixed" else list(unfilled)
        repeat = alike(roll) and self.alike_box in state.filled
        rewarded = repeat and self.alike_box in state.holding
        matching = [name for name, box in unfilled.items() if box.face == roll[0]]
        if repeat and self.joker == "forced":
            lower = [name for name in boxes if not unfilled[name].upper]
            boxes = [name for name in boxes if name in matching] or lower or boxes
        outcomes = {}
        for name in boxes:
            box = unfilled[name]
            points, served = box(roll), rolls_left + 1 == self.rolls_in_turn(state)
            reward = box.first_roll if points and served else 0
            if rewarded and self.joker == "highest":
                points = max(map(box, rolls(self.dice)))
            elif repeat and self.joker in ("forced", "free") and not matching:
                points = points or (box.as_joker or box)(roll)
            if box.requires and box.requires not in state.holding:
                points = reward = 0
            points += 0 if reward == "win" else reward
            after = self.written(state, name, points)
            if self.saved_rolls and not self.is_over(after):
                after = after._replace(saved=rolls_left)
            bonuses = self.bonus(after) - self.bonus(state), self.extra_bonus * rewarded
            outcomes[name] = Outcome(points, *bonuses, reward == "win", after)
        return outcomes


UPPER_NAMES = ("ones", "twos", "threes", "fours", "fives", "sixes")
UPPER = {
    name: Box(lambda d, f=face: f * d.count(f), upper=True, face=face)
    for face, name in enumerate(UPPER_NAMES, 1)
}
YACHT = Rules(
    {
        **UPPER,
        "full house": summed(groups, 3, 2),
        "four of a kind": matched(4),
        "little straight": fixed(30, holds, 1, 5),
        "big straight": fixed(30, holds, 2, 6),
        "choice": Box(sum),
        "yacht": fixed(50, alike, for_alike=True),
    }
)
YAHTZEE = Rules(
    {
        **UPPER,
        "three of a kind": summed(groups, 3),
        "four of a kind": summed(groups, 4),
        "full house": fixed(25, groups, 3, 2),
        "small straight": fixed(30, run, 4),
        "large straight": fixed(40, run, 5),
        "yahtzee": fixed(50, alike, for_alike=True),
        "chance": Box(sum),
    },
    upper_bonus=(63, 35),
    joker="forced",
    extra_bonus=100,
)
YATZY = Rules(
    {
        **UPPER,
        "one pair": matched(2),
        "two pairs": matched(2, 2),
        "three of a kind": matched(3),
        "four of a kind": matched(4),
        "small straight": fixed(15, holds, 1, 5),
        "large straight": fixed(20, holds, 2, 6),
        "full house": summed(groups, 3, 2),
        "chance": Box(sum),
        "yatzy": fixed(50, alike, for_alike=True),
    },
    upper_bonus=(63, 50),
)
YACHT_DICE = Rules(
    {
        **UPPER,
        "choice": Box(sum),
        "four of a kind": summed(groups, 4),
        "full house": summed(lambda d: groups(d, 3, 2) or alike(d)),
        "small straight": fixed(15, run, 4),
        "large straight": fixed(30, run, 5),
        "yacht": fixed(50, alike, for_alike=True),
    },
    upper_bonus=(63, 35),
)
MAXI_YATZY = Rules(
    {
        **UPPER,
        "one pair": matched(2),
        "two pairs": matched(2, 2),
        "three pairs": matched(2, 2, 2),
        "three of a kind": matched(3),
        "four of a kind": matched(4),
        "five of a kind": matched(5),
        "small straight": fixed(15, holds, 1, 5),
        "large straight": fixed(20, holds, 2, 6),
        "full straight": fixed(21, holds, 1, 6),
        "full house": matched(3, 2),
        "super house": summed(groups, 3, 3),
        "tower": summed(groups, 4, 2),
        "chance": Box(sum),
        "maxi yatzy": fixed(100, alike, for_alike=True),
    },
    dice=6,
    upper_bonus=(75, 50),
)
GERMAN = (
    "Einser, Zweier, Dreier, Vierer, Fünfer, Sechser, Dreierpasch, Viererpasch, Full House, "
    "Kleine Straße, Große Straße, Kniffel, Chance"
)
KNIFFEL = Rules(
    dict(zip(GERMAN.split(", "), YAHTZEE.boxes.values(), strict=True)),
    upper_bonus=(63, 35),
    joker="highest",
    extra_bonus=50,
)
GENERALA = Rules(
    {
        **UPPER,
        "straight": fixed(20, lambda d: run(d, 5) or one_of(d, (1, 3, 4, 5, 6)), first_roll=5),
        "full": fixed(30, groups, 3, 2, first_roll=5),
        "poker": fixed(40, groups, 4, first_roll=5),
        "generala": fixed(50, alike, for_alike=True, first_roll="win"),
        "double generala": fixed(100, alike, for_alike=True, first_roll="win", requires="generala"),
    }
)
CRAG = Rules(
    {
        **UPPER,
        "odd straight": fixed(20, one_of, (1, 3, 5)),
        "even straight": fixed(20, one_of, (2, 4, 6)),
        "low straight": fixed(20, holds, 1, 3),
        "high straight": fixed(20, holds, 4, 6),
        "three of a kind": fixed(25, groups, 3),
        "thirteen": fixed(26, lambda d: sum(d) == 13),
        "crag": fixed(50, lambda d: sum(d) == 13 and groups(d, 2)),
    },
    dice=3,
    rolls=2,
)
PRESETS = {
    "yacht": YACHT,
    "yahtzee": YAHTZEE,
    "yatzy": YATZY,
    "yacht dice": YACHT_DICE,
    "maxi yatzy": MAXI_YATZY,
    "kniffel": KNIFFEL,
    "generala": GENERALA,
    "forced yatzy": replace(YATZY, order="fixed", upper_bonus=(42, 50)),
    "crag": CRAG,
    "scandinavian maxi yatzy": replace(MAXI_YATZY, saved_rolls=True, upper_bonus=(84, 100)),
}


@cache
def rolls(dice):
    """The probability of each sorted roll of this many dice."""
    ways = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=dice))
    return {roll: count / 6**dice for roll, count in ways.items()}


@cache
def keeps(roll):
    """Every sorted part of a sorted roll but the whole."""
    return sorted({keep for size in range(len(roll)) for keep in combinations(roll, size)})


@cache
def rerolls(keep, dice):
    """The probability of each sorted roll after keeping these dice and rolling the others."""
    return {tuple(sorted(keep + new)): p for new, p in rolls(dice - len(keep)).items()}


class Solver:
    """Expected points still to come under the best play, by memoised recursion."""

    def __init__(self, rules):
        self.rules = rules
        self.after_keep = cache(self.after_keep)
        self.after_roll = cache(self.after_roll)

    def value(self, state=State()):  # noqa: B008 (a tuple)
        """Before a turn."""
        if self.rules.is_over(state):
            return 0
        return self.after_keep(state, (), self.rules.rolls_in_turn(state))

    def after_keep(self, state, keep, rolls_left):
        chances = rerolls(keep, self.rules.dice).items()
        return sum(p * self.after_roll(state, roll, rolls_left - 1) for roll, p in chances)

    def after_roll(self, state, roll, rolls_left):
        return max(self.options(state, roll, rolls_left).values())

    def options(self, state, roll, rolls_left):
        """The value of each move: a box by its name, a keep by its sorted faces."""
        outcomes = self.rules.outcomes(state, roll, rolls_left)
        options = {name: end.gain + self.value(end.state) for name, end in outcomes.items()}
        if rolls_left:
            options |= {keep: self.after_keep(state, keep, rolls_left) for keep in keeps(roll)}
        return options


class ForTarget:
    """A game that pays 1 for ending with enough points. Its state also holds those still needed."""

    def __init__(self, rules):
        self.rules, self.dice = rules, rules.dice

    def is_over(self, state):
        return self.rules.is_over(state[0])

    def rolls_in_turn(self, state):
        return self.rules.rolls_in_turn(state[0])

    def outcomes(self, state, roll, rolls_left):
        outcomes = {}
        for name, end in self.rules.outcomes(state[0], roll, rolls_left).items():
            after = end.state, max(state[1] - end.gain, 0)
            outcomes[name] = Outcome(self.is_over(after) and not after[1], 0, 0, False, after)
        return outcomes
