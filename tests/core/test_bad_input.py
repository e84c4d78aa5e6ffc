"""Every argument of every public call, given every sort of wrong value."""

import itertools

import numpy as np
import pytest

import rollwise as rw

RULES = rw.YAHTZEE.replace(categories=["ones", "yahtzee"])
SOLVER = rw.Solver(RULES)
ROLL = [1, 2, 3, 4, 4]


class Endless:
    def __iter__(self):
        return itertools.repeat(1)


WRONG_TYPES = [True, np.True_, 2.0, 2.5, float("nan"), float("inf"), 1j, b"12345", object()]
NUMBERS = [-1, -(2**63), 2**64, 10**5000]
CONTAINERS = [
    [None],
    [[1]],
    [True] * 5,
    [1.0] * 5,
    [-1] * 5,
    [10**30] * 5,
    np.ones(5),
    np.ones((5, 5)),
    {1: 1},
]
ENORMOUS = [[1] * 10**5, range(10**6), Endless()]
TEXTS = ["", "\0", "\ud800", "x" * 10**6]
NOT_TEXT = WRONG_TYPES + NUMBERS + CONTAINERS + ENORMOUS


def set_tags(game, tags):
    game.tags = tags


def option(name):
    return lambda game, x: rw.Rules("mine", [RULES["ones"]], **{name: x})


def replacement(name):
    return lambda game, x: RULES.replace(**{name: x})


OPTIONS = ["dice", "rolls", "upper_bonus", "joker", "extra_bonus"]
CALLS = {
    "Category(name)": lambda game, x: rw.Category(x, sum),
    "Category(function)": lambda game, x: rw.Category("mine", x),
    "Rules(name)": lambda game, x: rw.Rules(x, [RULES["ones"]]),
    "Rules(categories)": lambda game, x: rw.Rules("mine", x),
    "Rules(categories[0])": lambda game, x: rw.Rules("mine", [x]),
    **{f"Rules({name})": option(name) for name in OPTIONS},
    **{f"replace({name})": replacement(name) for name in ["name", "categories", *OPTIONS]},
    "replace(upper_bonus[0])": lambda game, x: RULES.replace(upper_bonus=(x, 35)),
    "replace(upper_bonus[1])": lambda game, x: RULES.replace(upper_bonus=(63, x)),
    "preset": lambda game, x: rw.Rules.preset(x),
    "rules[]": lambda game, x: RULES[x],
    "example": lambda game, x: RULES.example(x),
    "score(dice)": lambda game, x: RULES.score(x, "ones"),
    "score(dice[0])": lambda game, x: RULES.score([x, 2, 3, 4, 5], "ones"),
    "score(category)": lambda game, x: RULES.score(ROLL, x),
    "scores": lambda game, x: RULES.scores(x),
    "score_many(category)": lambda game, x: RULES.score_many([ROLL], x),
    "score_many(dice)": lambda game, x: RULES.score_many(x),
    "Keep": lambda game, x: rw.Keep(x),
    "Position(rules)": lambda game, x: rw.Position(x),
    "Position(card)": lambda game, x: rw.Position(RULES, x),
    "Position(card[])": lambda game, x: rw.Position(RULES, {"ones": x}),
    "Position(dice)": lambda game, x: rw.Position(RULES, dice=x),
    "Position(rolls_left)": lambda game, x: rw.Position(RULES, dice=ROLL, rolls_left=x),
    "Position(extra_bonus)": lambda game, x: rw.Position(RULES, extra_bonus=x),
    "card[]": lambda game, x: game.cards[0][x],
    "Game(rules)": lambda game, x: rw.Game(x),
    "Game(players)": lambda game, x: rw.Game(RULES, x),
    "Game(players[0])": lambda game, x: rw.Game(RULES, [x]),
    "Game(seed)": lambda game, x: rw.Game(RULES, seed=x),
    "Game(number)": lambda game, x: rw.Game(RULES, number=x),
    "roll(keep)": lambda game, x: game.roll(x),
    "roll(keep_positions)": lambda game, x: game.roll(keep_positions=x),
    "roll(keep_positions[0])": lambda game, x: game.roll(keep_positions=[x]),
    "roll(dice)": lambda game, x: game.roll(dice=x),
    "Game.score": lambda game, x: game.score(x),
    "play": lambda game, x: game.play(x),
    "play(Score)": lambda game, x: game.play(rw.Score(x)),
    "tags": set_tags,
    "from_json": lambda game, x: rw.Game.from_json(x),
    "Solver(rules)": lambda game, x: rw.Solver(x),
    "Solver(threads)": lambda game, x: rw.Solver(RULES, x),
    "value": lambda game, x: SOLVER.value(x),
    "best": lambda game, x: SOLVER.best(x),
    "advise": lambda game, x: SOLVER.advise(x),
    "odds(category)": lambda game, x: RULES.odds(x),
    "odds(dice)": lambda game, x: RULES.odds("ones", x),
    "odds(rolls_left)": lambda game, x: RULES.odds("ones", ROLL, x),
    "odds(at_least)": lambda game, x: RULES.odds("ones", at_least=x),
    "distribution(position)": lambda game, x: SOLVER.distribution(x),
    "review": lambda game, x: SOLVER.review(x),
    "explain(position)": lambda game, x: SOLVER.explain(x, rw.Keep([])),
    "explain(move)": lambda game, x: SOLVER.explain(game.position, x),
    "win_chances": lambda game, x: SOLVER.win_chances(x),
    "TargetSolver(rules)": lambda game, x: rw.TargetSolver(x, 5),
    "TargetSolver(target)": lambda game, x: rw.TargetSolver(RULES, x),
    "TargetSolver(position)": lambda game, x: rw.TargetSolver(RULES, 5, x),
    "TargetSolver(threads)": lambda game, x: rw.TargetSolver(RULES, 5, threads=x),
    "TargetSolver.advise": lambda game, x: rw.TargetSolver(RULES, 5).advise(x),
}
TAKING_ANY_TEXT = {
    "Category(description)": lambda game, x: rw.Category("mine", sum, x),
    "save": lambda game, x: game.save(x),
    "load": lambda game, x: rw.Game.load(x),
}


@pytest.mark.parametrize("name", CALLS | TAKING_ANY_TEXT)
def test_a_wrong_value_gets_a_short_error_and_changes_nothing(name):
    call = (CALLS | TAKING_ANY_TEXT)[name]
    game = rw.Game(RULES)
    game.roll(dice=ROLL)
    before = game.copy()
    for value in NOT_TEXT + TEXTS if name in CALLS else NOT_TEXT:
        with pytest.raises((TypeError, rw.Error)) as caught:
            call(game, value)
        assert 10 < len(str(caught.value)) < 300
    assert game == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: RULES.score("12345", "ones"), "dice must be a list, not str"),
        (lambda: RULES.score([1, 2, 3, 4, 5.0], "ones"), "a die must be a whole number, not float"),
        (lambda: RULES.score(ROLL, 1), "category must be a string, not int"),
        (lambda: RULES.score_many(np.ones((2, 5))), "dice must be integers, not float64"),
        (lambda: RULES.replace(upper_bonus={63, 35}), "upper_bonus must be in order"),
        (lambda: rw.Game(None), "rules must be a Rules or the name of a preset"),
        (lambda: rw.Game(RULES).play("ones"), "a move must be a Keep or a Score, not str"),
        (lambda: SOLVER.best(rw.Game(RULES)), "such as game.position, not Game"),
    ],
)
def test_a_wrong_type_is_a_type_error_that_names_the_argument(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize("dice", [ROLL, [ROLL[:4]], [ROLL, ROLL[:4]], [[ROLL]]])
def test_an_array_of_the_wrong_shape(dice):
    with pytest.raises(rw.InvalidValueError, match=r"must have the shape \(n, 5\)"):
        RULES.score_many(dice)


def test_every_error_is_a_value_error():
    errors = [rw.InvalidValueError, rw.IllegalMoveError, rw.LimitError, rw.SaveFileError]
    assert all(issubclass(error, rw.Error) for error in errors)
    assert issubclass(rw.Error, ValueError)
