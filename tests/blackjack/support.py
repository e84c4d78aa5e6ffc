import random

from rollwise import blackjack as bj

CHOICES = {
    "hit_soft_17": [False, True],
    "double_after_split": [False, True, True],
    "double_on": ["any", "any", "any", "9-11", "none"],
    "max_hands": [2, 3],
    "resplit_aces": [False, True],
    "surrender": [False, True, "early", "early vs ten"],
    "peek": [False, True, "ace"],
    "hit_split_aces": [False, True],
    "double_split_aces": [False, True],
    "double_any_cards": [False, True],
    "charlie": [None, 3, 4, 5],
}


def random_options(seed):
    chooser = random.Random(seed)
    return {option: chooser.choice(values) for option, values in CHOICES.items()}


def dealt(cards, rules=None, **options):
    table = bj.Table(rules or bj.Rules(), cards=cards.split(), **options)
    table.bet(10)
    return table
