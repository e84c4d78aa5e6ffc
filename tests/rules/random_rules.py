"""Small random rules with every option, each built twice: for rollwise, and for the reference."""

from dataclasses import replace
from random import Random

import reference
import rollwise as rw
from reference import Box, alike, fixed, groups, summed

PATTERNS = rw.Rules.from_toml("""
[categories]
middling = { sum = [5, 8], points = "sum + 3" }
"low pair" = { groups = [2], sum = [2, 7], points = 9 }
ends = { rolls = [[1, 6], [2, 5]], points = "sum" }
""")


def odd(dice):
    return sum(die for die in dice if die % 2)


def double_fours(dice):
    return 8 * dice.count(4)


def fives(dice):
    return 5 * dice.count(5)


def stepped(dice):
    return 10 * dice[0] * alike(dice)


def built_in(preset, *names):
    return [(rw.Rules.preset(preset)[n], reference.PRESETS[preset].boxes[n]) for n in names]


UPPER = [
    *built_in("yahtzee", "ones", "sixes"),
    (rw.Category("double fours", double_fours, upper=True), Box(double_fours, upper=True, face=4)),
    (rw.Category("Fünfer", fives), Box(fives, upper=True, face=5)),
]
LOWER = [
    *built_in("yatzy", "one pair", "full house", "chance"),
    *built_in("crag", "low straight"),
    (PATTERNS["middling"], Box(lambda d: (sum(d) + 3) * (5 <= sum(d) <= 8), lambda d: sum(d) + 3)),
    (PATTERNS["low pair"], fixed(9, lambda d: groups(d, 2) and sum(d) <= 7)),
    (PATTERNS["ends"], summed(reference.one_of, (1, 6), (2, 5))),
    (rw.Category("odd", odd, plain=True), Box(odd)),
]
[BUILT_IN_ALIKE] = built_in("yahtzee", "yahtzee")
OWN_ALIKE = rw.Category("twins", stepped), Box(stepped, for_alike=True)


def random_rules(seed):
    random = Random(seed)
    dice = random.choice([1, 2, 2, 2, 2, 3])
    for_alike = random.choice([BUILT_IN_ALIKE, OWN_ALIKE if dice > 1 else BUILT_IN_ALIKE])
    card = random.sample(UPPER, random.randint(1, 2))
    card += random.sample(LOWER, 3 - len(card)) + [for_alike] * (random.random() < 0.85)
    random.shuffle(card)
    thresholds = sorted(random.sample(range(1, 16), random.randint(0, 2)))
    options = {
        "dice": dice,
        "rolls": random.randint(1, 2 if dice == 3 else 3),
        "upper_bonus": [(threshold, 3 * threshold) for threshold in thresholds],
        "joker": random.choice(["forced", "free", "highest", "none"]),
        "extra_bonus": random.choice([0, 17]),
        "order": random.choice(["free", "free", "fixed"]),
        "saved_rolls": random.random() < 0.4,
    }
    rules = rw.Rules(f"random {seed}", [category for category, _ in card], **options)
    boxes = {category.name: box for category, box in card}
    keys = random.sample(list(boxes), len(boxes))
    for place, name in enumerate(keys):
        changes = {
            "first_roll": random.choice([0, 0, 0, 0, 5, "win"]),
            "requires": keys[place - 1] if place and random.random() < 0.2 else None,
        }
        rules = rules.replace_category(name, **changes)
        boxes[name] = replace(boxes[name], **changes)
    return rules, reference.Rules(boxes, **options)
