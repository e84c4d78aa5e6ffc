"""A solver that starts mid-game agrees with the whole game's, and refuses what cannot follow."""

import pickle
from random import Random

import pytest

import rollwise as rw
from core.support import random_position

RULES = rw.YAHTZEE
START = random_position(RULES, Random(1), open_boxes=4)
EARLY = rw.Position(RULES, dice=[1, 2, 3, 4, 6])
OUTSIDE = {
    "value": lambda solver: solver.value(EARLY),
    "best": lambda solver: solver.best(EARLY),
    "advise": lambda solver: solver.advise(EARLY),
    "advise_many": lambda solver: solver.advise_many([START, EARLY]),
    "observations": lambda solver: solver.advise_many(rw.Encoding(RULES).observe(EARLY)[None]),
    "distribution": lambda solver: solver.distribution(EARLY),
    "explain": lambda solver: solver.explain(EARLY, rw.Keep([])),
    "review": lambda solver: solver.review(rw.Game(RULES)),
    "win_chances": lambda solver: solver.win_chances(rw.Game(RULES, 2)),
    "evaluate": lambda solver: solver.evaluate(rw.Bot.greedy()),
    "simulate": lambda solver: rw.simulate(RULES, solver),
    "a bot": lambda solver: rw.Bot.human(solver)(EARLY),
    "a bot's games": lambda solver: rw.simulate(RULES, rw.Bot.human(solver)),
}


@pytest.fixture(scope="module")
def solver():
    return rw.Solver(RULES, position=START)


def test_it_agrees_with_the_whole_game(solver, yahtzee_solver):
    assert solver.states < 2000
    assert solver.expected_score == yahtzee_solver.value(START)
    assert solver.advise(START) == yahtzee_solver.advise(START)
    assert solver.distribution().pmf == pytest.approx(yahtzee_solver.distribution(START).pmf)
    assert rw.Bot.human(solver, skill=1)(START) == solver.best(START)


def test_its_repr_and_its_pickle_keep_the_position(solver):
    assert eval(repr(solver), {"rollwise": rw}).position == START
    assert pickle.loads(pickle.dumps(solver)).position == START


@pytest.mark.parametrize("call", OUTSIDE.values(), ids=OUTSIDE)
def test_what_cannot_follow_is_refused(solver, call):
    with pytest.raises(rw.InvalidValueError, match=r"cannot follow|began mid-game"):
        call(solver)
