import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rollwise as rw
from core.support import random_position, random_twins
from sim.support import BUSY, WILD, cards, keeps_leftmost, play


def test_the_solver_loses_nothing(yahtzee_solver):
    result = yahtzee_solver.evaluate(yahtzee_solver, games=200, seed=1)
    assert (result.mean, result.stderr) == (yahtzee_solver.expected_score, 0)
    assert (result.accuracy, result.mistakes) == (1, [])


def test_losses_are_those_of_advise(solved):
    solver, games = solved(BUSY), 60
    result = solver.evaluate(keeps_leftmost, games, seed=1)
    by_game, by_round, by_rolls_left, by_box = Counter(), Counter(), Counter(), Counter()
    losses = []
    for number in range(games):
        history = play(BUSY, keeps_leftmost, 1, number).history
        boxes = [step.move.category for step in history if step.points is not None]
        for step in (step for step in history if step.position.dice):
            loss = {choice.move: choice.loss for choice in solver.advise(step.position)}[step.move]
            losses.append(loss)
            by_game[number] += loss
            by_round[step.round] += loss / games
            by_rolls_left[step.position.rolls_left] += loss / games
            by_box[boxes[step.round - 1]] += loss / games
    assert result.losses.tolist() == pytest.approx(list(by_game.values()))
    assert result.by_round == pytest.approx(by_round)
    assert result.by_rolls_left == pytest.approx(by_rolls_left)
    assert result.by_box == pytest.approx(by_box)
    assert result.accuracy == losses.count(0) / len(losses)
    worst = result.mistakes[0]
    assert (worst.loss, worst.best) == (pytest.approx(max(losses)), solver.best(worst.position))
    assert worst.position in [step.position for step in result.simulation.game(worst.game).history]


@pytest.mark.parametrize("bot", [rw.Bot.greedy(), rw.Bot.random()], ids=repr)
def test_the_estimate_is_unbiased(solved, bot):
    estimate = solved(BUSY).evaluate(bot, games=10_000, seed=1)
    average = rw.simulate(BUSY, bot, games=200_000, seed=2)
    assert abs(estimate.mean - average.mean) < 4 * np.hypot(estimate.stderr, average.stderr)


def test_a_good_policy_needs_far_fewer_games(yahtzee_solver):
    result = yahtzee_solver.evaluate(rw.Bot.human(yahtzee_solver, 0.75), games=500, seed=1)
    assert (result.simulation.stderr / result.stderr) ** 2 > 500


def test_a_bot_is_judged_as_a_function_with_its_moves_would_be(solved):
    for rules in (BUSY, WILD):
        target = rw.TargetSolver(rules, 120)
        for bot, same in ((target, target.best), (rw.Bot.greedy(), rw.Bot.greedy().__call__)):
            native, asked = (solved(rules).evaluate(each, 300, seed=1) for each in (bot, same))
            assert native.losses.tolist() == asked.losses.tolist()
            assert native.mistakes == asked.mistakes


def test_threads_change_no_bit_and_the_games_are_those_of_simulate(solved):
    bot = rw.Bot.human(solved(BUSY), 0.2)
    one, three = (solved(BUSY).evaluate(bot, 1500, seed=1, threads=n) for n in (1, 3))
    assert (one.mean, one.by_box, one.mistakes) == (three.mean, three.by_box, three.mistakes)
    assert cards(one.simulation) == cards(rw.simulate(BUSY, bot, 1500, seed=1))


@settings(max_examples=40)
@given(random_twins(most_boxes=6), st.integers())
def test_actions_masks_and_values_agree_with_the_engine_and_advise(twins, seed):
    rules, rng = twins[0], random.Random(seed)
    solver, encoding = rw.Solver(rules, threads=1), rw.Encoding(rules)
    positions = [random_position(rules, rng) for _ in range(9)]
    positions += [rw.Position(rules, positions[0].card), play(rules, solver.best, 1, 0).position]
    observations = np.array([encoding.observe(position) for position in positions])
    assert observations.shape[1] == len(encoding.features)
    assert ((observations >= 0) & (observations <= 1)).all()
    values = solver.advise_many(positions)
    for rows in (observations, np.asfortranarray(observations, float), observations.astype("f2")):
        assert np.array_equal(solver.advise_many(rows), values)
    for position, row in zip(positions, values, strict=True):
        advice = {choice.move: choice.expected_score for choice in solver.advise(position)}
        mask = encoding.mask(position)
        assert np.array_equal(mask, row > -np.inf)
        moves = {action: encoding.move(position, action) for action in np.flatnonzero(mask)}
        assert set(moves.values()) == set(position.legal_moves())
        assert all(moves[encoding.action(position, move)] == move for move in advice)
        totals = row[list(moves)] + position.card.total
        assert totals.tolist() == pytest.approx([advice[move] for move in moves.values()])
        for action in np.flatnonzero(mask == 0):
            with pytest.raises(rw.IllegalMoveError):
                encoding.move(position, action)


def test_features_are_what_their_names_say():
    encoding = rw.Encoding(rw.YAHTZEE)
    position = rw.Position(rw.YAHTZEE, {"threes": 12, "yahtzee": 50}, [6, 2, 6, 6, 1], 1)
    features = dict(zip(encoding.features, encoding.observe(position), strict=True))
    assert {name: value for name, value in features.items() if value} == pytest.approx(
        {f"die {die} shows {face}": 1 for die, face in enumerate([1, 2, 6, 6, 6])}
        | {"dice showing 1": 0.2, "dice showing 2": 0.2, "dice showing 6": 0.6}
        | {"rolls left": 1 / 3, "threes filled": 1, "yahtzee filled": 1}
        | {"upper total": 12 / 105, "extra bonus armed": 1}
    )


def test_advise_many_refuses_what_no_game_can_show(yahtzee_solver):
    encoding = rw.Encoding(rw.YAHTZEE)
    good = np.tile(
        encoding.observe(rw.Position(rw.YAHTZEE, {"twos": 4}, [1, 2, 3, 4, 6])), (600, 1)
    )
    for name, value in [
        ("upper total", 5 / 105),
        ("upper total", 1e30),
        ("extra bonus armed", 1),
        ("rolls left", 1),
        ("dice showing 1", 1),
        ("die 0 shows 1", np.nan),
        ("chance filled", 0.4),
    ]:
        bad = good.copy()
        bad[[300, 599], encoding.features.index(name)] = value
        with pytest.raises(rw.InvalidValueError, match="row 300 "):
            yahtzee_solver.advise_many(bad)
    for bad in (good[0], good[:, 1:], np.broadcast_to(good[0], (10**10, 52))):
        with pytest.raises(rw.InvalidValueError, match=r"shape \(n, 52\)"):
            yahtzee_solver.advise_many(bad)
    for bad in (good.astype(int), [1], None, "abc"):
        with pytest.raises(TypeError):
            yahtzee_solver.advise_many(bad)
    assert (
        yahtzee_solver.advise_many([]).shape
        == yahtzee_solver.advise_many(good[:0]).shape
        == (0, 44)
    )
