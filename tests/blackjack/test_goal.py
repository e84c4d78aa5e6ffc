"""The best bets on the way to a goal, and the review at the end."""

import pickle
import random
import statistics

import pytest

import rollwise as rw
from blackjack.support import dealt, random_options
from rollwise import blackjack as bj

RULES = bj.Rules()


def test_planned_bets_beat_flat_ones():
    plan = bj.best_bets(RULES, chips=100, min_bet=10, goal=200)
    assert plan.probability >= 0.486 > 0.472 > bj.goal_chance(RULES, seed=1).probability
    assert [plan.bet(chips) for chips in (9.5, 10, 199.5, 200)] == [0, 10, 10, 0]
    assert [plan.chance(chips) for chips in (9.5, 100.25, 200)] == [0, plan.probability, 1]
    assert all(10 <= bet <= chips for chips, bet, _ in zip(*plan.table().values(), strict=True))
    assert pickle.loads(pickle.dumps(plan)) == plan
    assert f"{plan.probability:.2%}" in plan._repr_html_()


@pytest.mark.parametrize(
    ("options", "stakes"),
    [
        ({}, (100, 10, 200)),
        ({"payout": 1.2, "surrender": True}, (31.4, 5, 90)),
        (random_options(4), (40, 7, 100)),
        ({"hit_soft_17": True}, (12_345, 25, 1_000_000)),
    ],
)
def test_playing_a_plan_confirms_its_chance(options, stakes):
    rules = bj.Rules(**options)
    plan = bj.best_bets(rules, *stakes)
    played = bj.goal_chance(rules, bet=plan, games=100_000, seed=1, penetration=0)
    assert played.probability == pytest.approx(plan.probability, abs=3.5 * played.stderr)
    assert (played.chips, played.goal, played.bet) == (stakes[0], stakes[2], None)
    with pytest.raises(rw.InvalidValueError, match="another minimum bet or goal"):
        bj.goal_chance(rules, plan, min_bet=1)


@pytest.mark.parametrize("call", [bj.best_bets, bj.goal_chance])
def test_what_needs_a_goal_does_not_advise_dropping_it(call):
    with pytest.raises(rw.InvalidValueError, match=r"above the 200 starting chips$"):
        call(RULES, chips=200, goal=100)


def test_a_review_prices_each_mistake_as_the_coach_did():
    table, coach = dealt("K 6 9 K 2 K 8 5 8 K", seed=1), bj.Solver(RULES)
    loss = next(choice.loss for choice in coach.advise(table) if choice.move == "hit")
    table.hit()
    table.bet(20)
    table.split()
    review = bj.review(table)
    assert (review.rounds, review.decisions, review.wagered) == (1, 1, 10)
    assert (review.cost, review.expected) == (10 * loss, 10 * coach.expected_value)
    assert review.expected - review.cost + review.luck == pytest.approx(review.winnings)
    assert review.table()["best"] == ["stand"]
    assert "stand" in review._repr_html_()
    assert "+0.00" in repr(bj.review(bj.Table(RULES)))


def test_a_saved_game_is_reviewed_whole_and_its_luck_evens_out():
    lucks = []
    for seed in range(12):
        table, chooser = bj.Table(RULES, 10**5, goal=None, seed=seed), random.Random(seed)
        while table.rounds < 150 or table.active is not None:
            table.play(chooser.choice(table.legal_moves()))
        review = bj.review(bj.Table.from_json(table.to_json()))
        assert (review.rounds, review.winnings) == (150, table.chips - 10**5)
        assert review.cost > 400
        lucks.append(review.luck)
    assert abs(statistics.fmean(lucks)) < 3 * statistics.stdev(lucks) / 12**0.5
