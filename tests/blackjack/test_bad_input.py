"""Every argument of every call, with values of the wrong type or far out of range."""

import itertools
from functools import partial

import numpy as np
import pytest

import rollwise as rw
from rollwise import blackjack as bj

RULES = bj.Rules(max_hands=1)
COACH = bj.Solver(RULES)
NEVER_RIGHT = [object(), "nonsense", "", "\ud800", b"A", {}, 1j, -1, 10**30, -(10**400), 10**400]
NOT_NUMBERS = [*NEVER_RIGHT, True, np.True_, [10], float("nan"), float("inf"), -0.5, "10"]
NOT_WHOLE = [*NOT_NUMBERS, 10.0, 10.5]
NOT_FLAGS = [*NEVER_RIGHT, None, 0, 1, "yes"]
NOT_CARDS = [*NEVER_RIGHT, True, 0, 11, 10.0, "1O", "KX", "A" * 10**6, ["A"]]
NOT_LISTS = [*NEVER_RIGHT, "AK", 5, itertools.repeat(1), *([card, card] for card in NOT_CARDS)]
NOT_HANDS = [*NOT_LISTS, None, ["K"] * 4]
NOT_RULES = [*NEVER_RIGHT, None, rw.YACHT]
NOT_SHOES = [*NOT_LISTS, [], [24] * 9, [24] * 13, *([n] * 10 for n in [*NOT_WHOLE, 10**8, 0])]
DEALING = {"rules": NOT_RULES, "seed": [*NOT_WHOLE, 2**64], "penetration": [*NOT_NUMBERS, 1.01, 75]}
RUN = {
    **DEALING,
    "policy": NEVER_RIGHT,
    "threads": [*NOT_WHOLE, 0, 10**6],
    "shoe": [*NOT_SHOES, [20_000] * 10],
}
STAKES = {
    "chips": [*NOT_NUMBERS, None, 0, 9.5, 100.001, 200],
    "min_bet": [*NOT_WHOLE, None, 0, 101],
    "goal": [*NOT_NUMBERS, 0, 100],
}
OPTIONS = {
    "decks": [*NEVER_RIGHT, True, float("nan"), -float("inf"), 6.0, "6", None, 0, 101],
    "charlie": [*NOT_WHOLE, 2, 11],
    "max_hands": [*NOT_WHOLE, None, 0, 9],
    "double_on": [*NEVER_RIGHT, None, "8-11"],
    "payout": [*NOT_NUMBERS, None, 0, 0.5, 4 / 3, 3.5],
    "jokers": [True],
    **{name: NOT_FLAGS for name, value in RULES.to_dict().items() if isinstance(value, bool)},
}
ASKING = {"hand": [*NOT_HANDS, [], ["A"], ["K"] * 3], "dealer": [*NOT_CARDS, None]}
NOT_COUNTS = [
    *NOT_LISTS,
    [1] * 10,
    [1, -1],
    *([tag] + [0] * 9 for tag in [101, *NOT_NUMBERS[11:-2]]),
]
NOT_TRUE_COUNTS = [*(it for it in NOT_WHOLE if not isinstance(it, int) or it != -1), None, 51, -51]
NOT_BETS = [[1, 2], 5, {}, {0: 0}, {0.5: 1}, {51: 1}, *({0: it} for it in [-1, 0.001, 10**5, "1"])]
NOT_CELLS = ["nonsense", 5, ("hard 99", 2), ("hard 12", 11), ("x" * 10**6, 2), (None, 2), ("12",)]
NOT_INDICES = [
    *(5, "hard 16", [("hard 16", "10", 0)], {("16", 10): 0, ("hard 16", "K"): 1}),
    *({cell: 0} for cell in NOT_CELLS),
    *({("16", 10): it} for it in [None, 0.5, (0, "fold"), (0, "split"), (0, "insure"), (0, 1)]),
    [bj.Index(16, 10, 0, "stand"), bj.Index(16, 10, 2, "hit")],
]


def offered_insurance():
    table = bj.Table(RULES, cards=["9", "A", "9", "9"])
    table.bet(10)
    return table


CALLS = {
    "Rules": (bj.Rules, OPTIONS),
    "replace": (RULES.replace, OPTIONS),
    "Card": (bj.Card, {"name": NOT_CARDS}),
    "Hand": (bj.Hand, {"cards": NOT_HANDS}),
    "Table": (partial(bj.Table, rules=RULES), {"cards": NOT_LISTS, **STAKES, **DEALING}),
    "bet": (bj.Table(RULES).bet, {"chips": [*NOT_WHOLE, None, 0]}),
    "play": (bj.Table(RULES).play, {"move": [*NEVER_RIGHT, None, "x" * 10**6]}),
    "insure": (offered_insurance().insure, {"take": NOT_FLAGS}),
    "from_json": (bj.Table.from_json, {"text": [*NEVER_RIGHT, None, "[" * 10**6, "null"]}),
    "save": (bj.Table(RULES).save, {"path": [None, 1, []]}),
    "load": (bj.Table.load, {"path": [None, 1, []]}),
    "Solver": (
        partial(bj.Solver, rules=RULES),
        {"rules": NOT_RULES, "shoe": NOT_SHOES, "threads": RUN["threads"]},
    ),
    "advise": (partial(COACH.advise, hand=[9, 7], dealer=9), ASKING),
    "advise a table": (partial(COACH.advise, offered_insurance()), {"dealer": ["A"]}),
    "best": (partial(COACH.best, hand=[9, 7], dealer=9), ASKING),
    "Chart.best": (partial(COACH.chart().best, hand=[9, 7], dealer=9), ASKING),
    "dealer_outcomes": (
        partial(COACH.dealer_outcomes, dealer=9),
        {"dealer": NOT_CARDS, "hand": [*NOT_LISTS, ["K"] * 3]},
    ),
    "Count": (partial(bj.Count, tags="KO"), {"tags": NOT_COUNTS, "name": [5, "", "a\nb"]}),
    "true_count": (bj.Table(RULES).true_count, {"count": NOT_COUNTS}),
    "betting_correlation": (
        bj.HI_LO.betting_correlation,
        {"game": [*NOT_RULES, RULES.replace(decks=float("inf"))]},
    ),
    "indices": (
        partial(COACH.indices, count=bj.HI_LO),
        {"count": NOT_COUNTS, "penetration": [*NOT_NUMBERS, 0], "bets": NOT_BETS},
    ),
    "Index": (
        partial(bj.Index, hand=16, dealer=10, index=0),
        {"index": NOT_TRUE_COUNTS, "dealer": NOT_CARDS, "below": NOT_FLAGS, "hand": ["insurance"]},
    ),
    "Strategy": (
        partial(bj.Strategy, chart=COACH.chart(), count=bj.HI_LO, bets={0: 1, 2: 2}),
        {"chart": [None, COACH], "count": [None, 5], "indices": NOT_INDICES, "bets": NOT_BETS},
    ),
    "Chart.replace": (
        COACH.chart().replace,
        {
            "cells": [
                *(None, [], {"hard 12": "S S"}),
                *({cell: "S"} for cell in NOT_CELLS),
                *({("16", 10): it} for it in [None, "", "fold", "P", "Rh", "insure"]),
            ]
        },
    ),
    "best_bets": (
        partial(bj.best_bets, rules=RULES),
        {"rules": NOT_RULES, **STAKES, "goal": [None, 100, 10**10]},
    ),
    "review": (bj.review, {"table": [None, COACH]}),
    "risk_of_ruin": (
        partial(bj.simulate(RULES, rounds=100).risk_of_ruin, units=10),
        {"units": [-1, "10", None, float("nan")], "rounds": [0, None, float("nan")]},
    ),
    "simulate": (
        partial(bj.simulate, rules=RULES, rounds=10),
        {**RUN, "rounds": [*NOT_WHOLE, None, 0, 10**13]},
    ),
    "goal_chance": (
        partial(bj.goal_chance, rules=RULES, games=10),
        {**RUN, **STAKES, "goal": [None, 100], "bet": [*NOT_WHOLE, 9], "games": [*NOT_WHOLE, 0]},
    ),
}


@pytest.mark.parametrize(
    ("name", "argument"), [(name, argument) for name in CALLS for argument in CALLS[name][1]]
)
def test_a_bad_argument_gets_a_short_clear_error(name, argument):
    call, bad_values = CALLS[name]
    for value in bad_values[argument]:
        with pytest.raises((TypeError, rw.Error)) as caught:
            call(**{argument: value})
        assert 10 < len(str(caught.value)) < 400


def test_a_wrong_type_is_a_type_error_and_a_bad_value_is_not():
    table = bj.Table(RULES)
    with pytest.raises(TypeError, match="a bet must be a whole number, not float"):
        table.bet(10.5)
    with pytest.raises(rw.InvalidValueError, match="cannot be negative"):
        table.bet(-10)
    assert (table.chips, table.rounds) == (100, 0)


def test_numpy_values_are_welcome():
    rules = bj.Rules(decks=np.int8(1), peek=np.True_, payout=np.float32(1.5))
    coach = bj.Solver(rules, np.array([4] * 9 + [16]))
    assert coach.advise(np.array([10, 6]), np.int64(9)) == bj.Solver(rules).advise(["10", "6"], "9")
