import math
import pickle
import signal
import threading

import pytest

import rollwise as rw
from rollwise import blackjack as bj

RULES = bj.Rules()
VARIED = [
    RULES,
    bj.Rules(decks=1, hit_soft_17=True, surrender=True, resplit_aces=True, max_hands=8),
    bj.Rules(decks=2, peek=False, surrender=True, double_on="10-11", payout=1.2),
    bj.Rules(decks=8, max_hands=1, double_after_split=False, insurance=False, payout=2),
    bj.Rules(decks=2, surrender="early", peek="ace", hit_split_aces=True, double_split_aces=True),
    bj.Rules(decks=math.inf, surrender="early vs ten", double_any_cards=True, charlie=5),
    bj.Rules(decks=1, double_any_cards=True, hit_split_aces=True, resplit_aces=True, peek=False),
]


@pytest.mark.parametrize("rules", VARIED, ids=repr)
def test_the_mean_agrees_with_the_exact_value(rules):
    coach = bj.Solver(rules)
    chart = coach.chart()
    for policy, exact in [(None, coach.expected_value), (chart, chart.expected_value)]:
        result = bj.simulate(rules, policy, rounds=3_000_000, seed=1)
        assert abs(result.mean - exact) < 3.5 * result.stderr


def test_the_spread_is_the_known_one():
    result = bj.simulate(bj.Rules(max_hands=2), rounds=4_000_000, seed=2)
    assert result.std == pytest.approx(1.14654, abs=0.002)
    assert result.stderr == pytest.approx(result.std / 2000)
    assert sum(result.counts.values()) == result.rounds == 4_000_000
    assert list(result.counts) == [-4, -3, -2, -1, 0, 1, 1.5, 2, 3, 4]


@pytest.mark.parametrize("penetration", [0, 1])
@pytest.mark.parametrize("rules", VARIED, ids=repr)
def test_compiled_strategies_play_card_for_card_as_functions_do(rules, penetration):
    coach = bj.Solver(rules)
    chart = coach.chart()

    def off_the_top(position):
        if "decline" in position.legal_moves():
            return "decline"
        moves = [choice.move for choice in coach.advise(position.hand, position.dealer)]
        return next(move for move in moves if move in position.legal_moves())

    for compiled, function in [(chart, chart.best), (coach, off_the_top)]:
        for run, size in [(bj.simulate, {"rounds": 34_000}), (bj.goal_chance, {"games": 70})]:
            options = {"seed": 3, "penetration": penetration, **size}
            assert run(rules, compiled, **options) == run(rules, function, **options)


@pytest.mark.parametrize(
    ("run", "size"), [(bj.simulate, {"rounds": 300_001}), (bj.goal_chance, {"games": 3001})]
)
def test_a_seed_fixes_the_result_on_any_number_of_threads(run, size):
    result = run(RULES, **size)
    for threads in (1, 2, 5):
        assert run(RULES, seed=result.seed, threads=threads, **size) == result
    assert run(RULES, seed=0, **size).stderr != run(RULES, seed=1, **size).stderr
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_policy_sees_a_fresh_shoe_or_one_that_runs_down():
    def fewest_unseen(penetration):
        sizes = []

        def policy(position):
            sizes.append(sum(position.unseen))
            return "stand"

        bj.simulate(RULES, policy, rounds=2000, seed=1, penetration=penetration)
        return min(sizes)

    assert fewest_unseen(0) == 309
    assert fewest_unseen(0.5) == 154


def test_a_cut_card_costs_what_it_does_in_hhoppe_s_simulator():
    rules = bj.Rules(decks=1, hit_soft_17=True, surrender=True)
    chart = bj.Solver(rules).chart()
    result = bj.simulate(rules, chart, rounds=20_000_000, seed=1, penetration=0.75)
    assert result.mean == pytest.approx(-0.00148, abs=3 * result.stderr)


def test_a_custom_shoe_is_dealt_from_and_named():
    rules, shoe = bj.Rules(max_hands=2), (4, 4, 4, 4, 0, 4, 4, 4, 4, 16)
    coach = bj.Solver(rules, shoe)
    result = bj.simulate(rules, coach, seed=1)
    assert result.mean == pytest.approx(0.0360301, abs=3.5 * result.stderr)
    assert result == bj.simulate(rules, shoe=shoe, seed=1)
    for policy in (coach.chart(), bj.Strategy(coach.chart())):
        assert bj.simulate(rules, policy, rounds=1).shoe == shoe
    assert bj.goal_chance(rules, coach, games=5000, seed=1).probability > 0.55
    for shown in (coach.chart(), result):
        assert "a custom shoe of 48 cards" in shown._repr_html_()
    assert bj.simulate(RULES, bj.Solver(bj.Rules(decks=1)), rounds=1).shoe[0] == 24


def test_a_function_is_offered_insurance_in_games_and_on_request():
    def policy(insures):
        return lambda position: (
            "insure" if insures and "insure" in position.legal_moves() else "stand"
        )

    def changes(run, **options):
        return run(RULES, policy(True), seed=1, **options) != run(
            RULES, policy(False), seed=1, **options
        )

    assert changes(bj.goal_chance, games=50)
    assert changes(bj.simulate, rounds=500, insurance=True)
    assert not changes(bj.simulate, rounds=500)


def test_one_round_prints_no_error_and_no_plural():
    for seed in range(20):
        result = bj.simulate(RULES, rounds=1, seed=seed)
        assert "of 1 round," in repr(result)
        assert not {"nan", "-0.00000>", "±"} & set(repr(result).split())


def test_a_policy_that_fails_stops_the_run():
    def broken(position):
        raise ZeroDivisionError

    for policy, error in [
        (broken, ZeroDivisionError),
        (lambda position: None, TypeError),
        (lambda position: "fold", rw.InvalidValueError),
        (lambda position: "split", rw.IllegalMoveError),
    ]:
        with pytest.raises(error):
            bj.simulate(RULES, policy, rounds=100, seed=1)


def test_the_goal_chance_is_that_of_games_at_a_table():
    chart, games = bj.Solver(RULES).chart(), 10_000
    won = rounds = 0
    for seed in range(games):
        table = bj.Table(RULES, chips=50, goal=150, seed=seed)
        while table.status == "playing":
            if table.phase == "betting":
                table.bet(min(30, table.max_bet))
            else:
                table.play(chart.best(table))
        won += table.status == "won"
        rounds += table.rounds
    result = bj.goal_chance(RULES, chart, chips=50, goal=150, bet=30, games=400_000, seed=1)
    assert result.probability == pytest.approx(won / games, abs=3.5 * math.sqrt(0.25 / games))
    assert result.mean_rounds == pytest.approx(rounds / games, rel=0.04)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: bj.simulate(RULES, rounds=10**12),
        lambda: bj.simulate(RULES, bj.Solver(RULES).chart().best, rounds=10**12),
        lambda: bj.goal_chance(RULES, games=10**12),
        lambda: bj.goal_chance(RULES, chips=10**12, goal=2 * 10**12, games=1),
    ],
)
def test_ctrl_c_stops_a_long_run(endless):
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            endless()
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)
    assert bj.simulate(RULES, rounds=10).rounds == 10
