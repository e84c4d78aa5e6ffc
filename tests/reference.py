"""The games in plain Python, slow and obvious, to check the core against.

Nothing here imports rollwise. `rolls`, `keeps`, `rerolls` and `Rules.outcomes` are the whole
game as transitions; `Solver` is the brute-force expected score over them.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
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


UPPER_NAMES = ("ones", "twos", "threes", "fours", "fives", "sixes")
UPPER = {name: lambda d, f=face: f * d.count(f) for face, name in enumerate(UPPER_NAMES, 1)}
AS_JOKER = {
    "three of a kind": sum,
    "four of a kind": sum,
    "full house": lambda d: 25,
    "small straight": lambda d: 30,
    "large straight": lambda d: 40,
}


class State(NamedTuple):
    """All that the future depends on, between two turns."""

    filled: frozenset = frozenset()
    upper: int = 0  # capped at the bonus's threshold
    armed: bool = False  # the yahtzee box holds 50


class Outcome(NamedTuple):
    """What comes of writing a roll in one box."""

    points: int
    upper_bonus: int
    extra_bonus: int
    state: State

    @property
    def gain(self):
        return self.points + self.upper_bonus + self.extra_bonus


@dataclass(frozen=True, eq=False)
class Rules:
    """`boxes` maps each name to its function of the dice. Vary with `dataclasses.replace`.

    The joker and the extra bonus know Yahtzee's boxes only, by their names.
    """

    boxes: dict
    dice: int = 5
    rolls: int = 3
    upper_bonus: tuple | None = None
    joker: str = "none"
    extra_bonus: int = 0

    def state(self, card):
        """The state of a card that maps names to points, or to None for an open box."""
        card = {name: points for name, points in card.items() if points is not None}
        upper = sum(points for name, points in card.items() if name in UPPER)
        threshold, _ = self.upper_bonus or (0, 0)
        return State(frozenset(card), min(upper, threshold), card.get("yahtzee") == 50)

    def is_over(self, state):
        return len(state.filled) == len(self.boxes)

    def outcomes(self, state, roll):
        """The outcome of each box that this roll may be written in, in card order."""
        boxes = [name for name in self.boxes if name not in state.filled]
        repeat = alike(roll) and "yahtzee" in state.filled
        matching = UPPER_NAMES[roll[0] - 1]
        joker = repeat and self.joker != "none" and matching not in boxes
        if repeat and self.joker == "forced":
            lower = [name for name in boxes if name not in UPPER]
            boxes = [matching] if matching in boxes else lower or boxes
        extra = self.extra_bonus if repeat and state.armed else 0
        threshold, bonus = self.upper_bonus or (0, 0)
        outcomes = {}
        for name in boxes:
            wild = joker and name in AS_JOKER
            points = _points(AS_JOKER[name] if wild else self.boxes[name], roll)
            upper = min(state.upper + points * (name in UPPER), threshold)
            armed = state.armed or (name == "yahtzee" and points == 50)
            earned = bonus if state.upper < threshold == upper else 0
            after = State(state.filled | {name}, upper, armed)
            outcomes[name] = Outcome(points, earned, extra, after)
        return outcomes


@cache
def _points(function, roll):
    return function(roll)


YACHT = Rules(
    {
        **UPPER,
        "full house": lambda d: sum(d) * bool(groups(d, 3, 2)),
        "four of a kind": lambda d: groups(d, 4),
        "little straight": lambda d: 30 * holds(d, 1, 5),
        "big straight": lambda d: 30 * holds(d, 2, 6),
        "choice": sum,
        "yacht": lambda d: 50 * alike(d),
    }
)
YAHTZEE = Rules(
    {
        **UPPER,
        "three of a kind": lambda d: sum(d) * bool(groups(d, 3)),
        "four of a kind": lambda d: sum(d) * bool(groups(d, 4)),
        "full house": lambda d: 25 * bool(groups(d, 3, 2)),
        "small straight": lambda d: 30 * run(d, 4),
        "large straight": lambda d: 40 * run(d, 5),
        "yahtzee": lambda d: 50 * alike(d),
        "chance": sum,
    },
    upper_bonus=(63, 35),
    joker="forced",
    extra_bonus=100,
)
YATZY = Rules(
    {
        **UPPER,
        "one pair": lambda d: groups(d, 2),
        "two pairs": lambda d: groups(d, 2, 2),
        "three of a kind": lambda d: groups(d, 3),
        "four of a kind": lambda d: groups(d, 4),
        "small straight": lambda d: 15 * holds(d, 1, 5),
        "large straight": lambda d: 20 * holds(d, 2, 6),
        "full house": lambda d: sum(d) * bool(groups(d, 3, 2)),
        "chance": sum,
        "yatzy": lambda d: 50 * alike(d),
    },
    upper_bonus=(63, 50),
)
YACHT_DICE = Rules(
    {
        **UPPER,
        "choice": sum,
        "four of a kind": lambda d: sum(d) * bool(groups(d, 4)),
        "full house": lambda d: sum(d) * bool(groups(d, 3, 2) or alike(d)),
        "small straight": lambda d: 15 * run(d, 4),
        "large straight": lambda d: 30 * run(d, 5),
        "yacht": lambda d: 50 * alike(d),
    },
    upper_bonus=(63, 35),
)
MAXI_YATZY = Rules(
    {
        **UPPER,
        "one pair": lambda d: groups(d, 2),
        "two pairs": lambda d: groups(d, 2, 2),
        "three pairs": lambda d: groups(d, 2, 2, 2),
        "three of a kind": lambda d: groups(d, 3),
        "four of a kind": lambda d: groups(d, 4),
        "five of a kind": lambda d: groups(d, 5),
        "small straight": lambda d: 15 * holds(d, 1, 5),
        "large straight": lambda d: 20 * holds(d, 2, 6),
        "full straight": lambda d: 21 * holds(d, 1, 6),
        "full house": lambda d: groups(d, 3, 2),
        "super house": lambda d: groups(d, 3, 3),
        "tower": lambda d: groups(d, 4, 2),
        "chance": sum,
        "maxi yatzy": lambda d: 100 * alike(d),
    },
    dice=6,
    upper_bonus=(75, 50),
)
PRESETS = {
    "yacht": YACHT,
    "yahtzee": YAHTZEE,
    "yatzy": YATZY,
    "yacht dice": YACHT_DICE,
    "maxi yatzy": MAXI_YATZY,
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
        return 0 if self.rules.is_over(state) else self.after_keep(state, (), self.rules.rolls)

    def after_keep(self, state, keep, rolls_left):
        chances = rerolls(keep, self.rules.dice).items()
        return sum(p * self.after_roll(state, roll, rolls_left - 1) for roll, p in chances)

    def after_roll(self, state, roll, rolls_left):
        return max(self.options(state, roll, rolls_left).values())

    def options(self, state, roll, rolls_left):
        """The value of each move: a box by its name, a keep by its sorted faces."""
        outcomes = self.rules.outcomes(state, roll)
        options = {name: end.gain + self.value(end.state) for name, end in outcomes.items()}
        if rolls_left:
            options |= {keep: self.after_keep(state, keep, rolls_left) for keep in keeps(roll)}
        return options
