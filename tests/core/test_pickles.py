"""Whatever a call returns can be copied, or sent back from another process."""

import copy
import pickle

import pytest

import rollwise as rw
from rollwise import blackjack as bj


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.fixture(params=[pickled, copy.deepcopy, copy.copy])
def clone(request):
    return request.param


@pytest.fixture
def game():
    game = rw.Game(rw.YAHTZEE.replace(categories=["fours", "yahtzee", "chance"]), 2, seed=7)
    for box in ["yahtzee", "yahtzee", "fours"]:
        game.roll()
        game.roll(keep=[], dice=[4] * 5)
        game.roll(keep_positions=[1, 3], dice=[4] * 5)
        game.score(box)
    game.roll()
    return game


def test_categories(clone, mini):
    for category in rw.YATZY.categories:
        assert clone(rw.YATZY[category]) == rw.YATZY[category]
    assert mini.replace(categories=["sixes", clone(mini["odd"])]) == mini
    highest = rw.Category("highest", max, "the highest die")
    assert clone(highest) == highest
    assert highest != rw.Category("highest", min, "the highest die")


def test_history(clone, game):
    steps = [clone(step) for step in game.history]
    assert steps == game.history
    assert set(steps) == set(game.history)
    assert steps[-2].extra_bonus == 100


def test_advice(clone, game):
    for solver in rw.Solver(game.rules), rw.TargetSolver(game.rules, 90):
        advice = solver.advise(game.position)
        twin = clone(advice)
        assert (twin, twin.position, twin.target) == (advice, advice.position, advice.target)
        assert clone(advice[1]) == advice[1]


def test_distributions(clone, game):
    totals = rw.Solver(game.rules).distribution(game.position)
    twin = clone(totals)
    assert twin.table() == totals.table()
    for name in "position", "box_means", "zero_chances", "extra_bonus_chance":
        assert getattr(twin, name) == getattr(totals, name)


def test_reviews(clone, game):
    reviews = rw.Solver(game.rules).review(game)
    twins = clone(reviews)
    assert twins.table() == reviews.table()
    assert twins[0].mistakes[0].explanation == reviews[0].mistakes[0].explanation


def test_a_copied_solver_is_not_solved_again(game):
    for solver in rw.Solver(game.rules), rw.TargetSolver(game.rules, 90):
        assert copy.copy(solver) is copy.deepcopy(solver) is solver


def test_a_solver_keeps_its_memory_limit():
    solver = pickled(rw.Solver(rw.YACHT, memory_limit=1_000_000))
    with pytest.raises(rw.LimitError):
        solver.distribution()


def test_blackjack(clone):
    table = bj.Table(bj.Rules(), cards=["A", "9H", "AD", "K", "QC", "5"], seed=1)
    table.bet(10)
    coach = bj.Solver(table.rules)
    advice = coach.advise(table)
    for value in table.position, table.dealer, advice, advice[1], coach.chart().soft[18][1]:
        assert clone(value) == value
    assert coach.advise(clone(table.position)) == advice
    assert (clone(advice).hand, clone(advice).dealer) == (advice.hand, advice.dealer)
    table.split()
    hands = [clone(hand) for hand in table.hands]
    assert tuple(hands) == table.hands
    assert [(hand.is_blackjack, hand.winnings) for hand in hands] == [(False, 10), (False, -10)]
