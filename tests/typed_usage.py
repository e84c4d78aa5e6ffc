"""What users write must satisfy `mypy --strict`, which `make lint` runs on this file."""

from typing import assert_type

import numpy as np

import rollwise as rw
from rollwise import blackjack as bj


def policy(position: rw.Position) -> rw.Move:
    return position.legal_moves()[0]


def numpy_integers(n: np.int64) -> None:
    rules = rw.YAHTZEE.replace(dice=n, rolls=n, upper_bonus=(n, n), extra_bonus=n)
    position = rw.Position(rules, {"ones": n}, np.array([1, 2, 3, 4, 5]), rolls_left=n)
    rw.Game(rules, n, seed=n, number=n).roll(keep=[n], dice=[n, n])
    rw.simulate(rules, policy, n, seed=n, threads=n, first=n).game(n)
    rw.Solver(rules, n, memory_limit=n).distribution(position).at_least(n)
    rw.TargetSolver(rules, n)
    rw.Bot.random(n)
    rules.odds("ones", rolls_left=n, at_least=n)
    bj.Table(bj.Rules(decks=n), chips=n, min_bet=n, goal=n, seed=n).bet(n)
    bj.simulate(bj.Rules(), rounds=n, seed=n)


def probabilities(position: rw.Position) -> None:
    assert_type(rw.TargetSolver(rw.YACHT, 200).advise(position)[0].probability, float)
    assert_type(rw.Solver(rw.YACHT).advise(position)[0].probability, None)
