import pickle
import platform
from collections.abc import Sequence
from random import Random

import pytest
from hypothesis import example, given, settings

import reference
import rollwise as rw
from core.support import (
    JOKERS,
    finish,
    linux_only,
    plain,
    random_position,
    random_twins,
    run_python,
    twins,
)

SMALL = rw.YAHTZEE.replace(
    categories=["fives", "sixes", "full house", "yahtzee", "chance"], upper_bonus=(33, 35)
)


def close_to(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (rw.YACHT, 166.9550677046),
        (rw.YACHT_DICE, 191.7743691883),
        (rw.YATZY, 248.4399893779),
        (rw.YAHTZEE, 254.5877287345),
        (rw.YAHTZEE.replace(joker="free"), 254.5896094820),
        (rw.YAHTZEE.replace(joker="none", extra_bonus=0), 245.8707745141),
        (rw.YAHTZEE.replace(categories=["chance"]), 70 / 3),
        (rw.YAHTZEE.replace(categories=["yahtzee"]), 50 * 2783176 / 6**10),
        (rw.YAHTZEE.replace(categories=["large straight"]), 40 * 319695199 / 1224440064),
    ],
    ids=repr,
)
def test_known_expected_scores(solved, rules, value):
    solver = solved(rules)
    assert solver.expected_score == solver.value(rw.Position(rules)) == close_to(value)


def test_a_users_own_rules(mini):
    assert rw.Solver(mini).expected_score == close_to(24.1559545587)


def test_verhoeffs_opening(solved):
    solver = solved(rw.YAHTZEE.replace(joker="free"))
    advice = solver.advise(rw.Position(solver.rules, dice=[1, 1, 6, 6, 6]))
    values = {choice.move: round(choice.expected_score, 2) for choice in advice}
    assert advice[0].move == rw.Keep([6, 6, 6])
    assert (values[advice[0].move], values[rw.Score("full house")]) == (265.12, 253.91)


def check_every_option(solver, brute, position):
    card = position.card
    state, roll = brute.rules.state(card), tuple(sorted(position.dice))
    options = brute.options(state, roll, position.rolls_left)
    values = {plain(c.move): c.expected_score - card.total for c in solver.advise(position)}
    # Moves that tie are all given the value of the first.
    assert values == pytest.approx(options, abs=1e-9, rel=1e-10)
    assert solver.value(rw.Position(solver.rules, card)) == close_to(
        card.total + brute.value(state)
    )


@given(random_twins(most_dice=3, most_rolls=3, most_boxes=5))
@example(twins("yahtzee", ["twos", "yahtzee", "threes"], dice=2, rolls=10, upper_bonus=(7, 9)))
@example(twins("yahtzee", ["small straight", "yahtzee", "ones"], dice=4, upper_bonus=(2, 5)))
@example(twins("yahtzee", ["full house", "yahtzee", "ones", "sixes"], dice=2, joker="free"))
@example(twins("yahtzee", ["full house", "yahtzee", "ones", "sixes"], dice=2, joker="none"))
@example(twins("maxi yatzy", ["tower", "sixes"], rolls=2, upper_bonus=(18, 50)))
@example(twins("yatzy", reference.UPPER_NAMES, dice=1, upper_bonus=(12, 10_000)))
@settings(max_examples=60)
def test_small_rules_against_brute_force(twins):
    rules, model = twins
    solver, brute, random = rw.Solver(rules), reference.Solver(model), Random(0)
    assert solver.expected_score == close_to(brute.value())
    for _ in range(20):
        check_every_option(solver, brute, random_position(rules, random))


@pytest.mark.parametrize(
    ("preset", "options"),
    [("yacht", {}), ("yacht dice", {}), ("yahtzee", {"joker": "none", "extra_bonus": 0})],
)
def test_endgames_against_brute_force(solved, preset, options):
    rules, model = twins(preset, **options)
    brute, random = reference.Solver(model), Random(1)
    for _ in range(4):
        check_every_option(solved(rules), brute, random_position(rules, random, open_boxes=2))


def test_value_best_and_advice_agree(yahtzee_solver):
    random = Random(2)
    for _ in range(300):
        position = random_position(rw.YAHTZEE, random)
        advice, value = yahtzee_solver.advise(position), yahtzee_solver.value(position)
        values = [choice.expected_score for choice in advice]
        assert sorted(map(str, position.legal_moves())) == sorted(str(c.move) for c in advice)
        assert (advice[0].move, values[0]) == (yahtzee_solver.best(position), value)
        assert values == close_to(sorted(values, reverse=True))
        assert [choice.loss for choice in advice] == close_to([value - each for each in values])


def test_ties_go_to_scoring_then_earlier_boxes_then_fewer_and_lower_dice():
    rules = rw.Rules("flat", [rw.Category(name, lambda dice: 7) for name in "ba"], dice=3)
    advice = rw.Solver(rules).advise(rw.Position(rules, dice=[2, 5, 1]))
    keeps = [(), (1,), (2,), (5,), (1, 2), (1, 5), (2, 5)]
    assert [plain(choice.move) for choice in advice] == ["b", "a", *keeps]
    assert {choice.loss for choice in advice} == {0}


def test_before_a_turn_the_only_move_is_to_roll(yacht_solver):
    position = rw.Position(rw.YACHT, {"choice": 20})
    [choice] = yacht_solver.advise(position)
    assert choice.move == yacht_solver.best(position) == rw.Keep([])


def test_a_full_card_has_its_total_and_no_move(yacht_solver):
    position = finish(rw.Game(rw.YACHT, seed=1)).position
    assert yacht_solver.value(position) == position.card.total
    assert not yacht_solver.advise(position)
    with pytest.raises(rw.IllegalMoveError, match="the game is over"):
        yacht_solver.best(position)


def test_advice_is_a_sequence(yacht_solver):
    advice = yacht_solver.advise(rw.Position(rw.YACHT, dice=[1, 2, 3, 4, 6]))
    choices = list(advice)
    assert len(advice) == len(choices) == 12 + 31
    assert (advice[-1], advice[1:4], list(reversed(advice))) == (
        choices[-1],
        choices[1:4],
        choices[::-1],
    )
    with pytest.raises(IndexError):
        advice[43]


@pytest.mark.parametrize("call", ["value", "best", "advise"])
def test_a_position_of_other_rules_is_refused(yahtzee_solver, call):
    position = rw.Position(rw.YAHTZEE.replace(joker="free"))
    with pytest.raises(rw.InvalidValueError, match=r"is for .*joker='free'.*not for"):
        getattr(yahtzee_solver, call)(position)


def test_a_solver_survives_pickle(mini):
    solver = rw.Solver(mini)
    again = pickle.loads(pickle.dumps(solver))
    assert (again.rules, again.expected_score) == (mini, solver.expected_score)


@linux_only
def test_the_same_bits_at_every_vector_level_and_thread_count():
    random = Random(3)
    games = [SMALL.replace(joker=joker) for joker in JOKERS] + [rw.YACHT, rw.YACHT_DICE]
    games.append(rw.MAXI_YATZY.replace(categories=["ones", "sixes", "tower"], upper_bonus=(20, 9)))
    positions = {rules: [random_position(rules, random) for _ in range(30)] for rules in games}
    code = f"""
        import hashlib, pickle
        for threads in [1, 3]:
            digest = hashlib.sha256()
            for rules, positions in pickle.loads({pickle.dumps(positions)!r}).items():
                solver = rw.Solver(rules, threads)
                options = [(c.move, c.expected_score) for p in positions for c in solver.advise(p)]
                digest.update(repr([solver.expected_score, options]).encode())
            print(digest.hexdigest())
    """
    levels = ["", "baseline"] + ["avx2"] * (platform.machine() in ("x86_64", "AMD64"))
    printed = [run_python(code, ROLLWISE_SIMD=level) for level in levels]
    digests = " ".join(printed).split()
    assert digests == digests[:1] * 2 * len(levels)


def test_a_vector_level_that_the_cpu_lacks_is_refused(monkeypatch):
    monkeypatch.setenv("ROLLWISE_SIMD", "mmx")
    with pytest.raises(rw.Error, match="this CPU has only: native"):
        rw.Solver(rw.YACHT)


def test_advice_is_a_whole_sequence(yacht_solver):
    advice = yacht_solver.advise(rw.Position(rw.YACHT, dice=[1, 1, 6, 6, 6]))
    assert isinstance(advice, Sequence)
    assert (advice.index(advice[3]), advice.count(advice[0]), advice[2] in advice) == (3, 1, True)
    assert list(reversed(advice)) == advice[::-1]


def test_maxi_yatzy_is_solved_reviewed_and_simulated_like_the_others():
    solver = rw.Solver(rw.MAXI_YATZY)
    assert solver.expected_score == pytest.approx(383.305402685, abs=1e-9)
    result = rw.simulate(rw.MAXI_YATZY, solver, games=20_000, seed=1)
    assert result.mean == pytest.approx(solver.expected_score, abs=4 * result.stderr)
    (review,) = solver.review(result.game(0))
    assert (review.lost, review.total) == (0, result.scores[0])
    with pytest.raises(rw.LimitError, match=r"about \d+ MB.*memory_limit"):
        solver.distribution()
