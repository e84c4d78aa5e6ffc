import math
import pickle
import statistics
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from blackjack.support import dealt, random_options
from rollwise import blackjack as bj

RULES = bj.Rules()
COACH = bj.Solver(RULES)
CHART = COACH.chart()
BETS = {1: 1, 2: 2, 3: 4, 4: 8, 5: 12}


@pytest.fixture(scope="module")
def indices():
    return COACH.indices(bj.HI_LO)


@pytest.fixture(scope="module")
def counter(indices):
    return bj.Strategy(CHART, count=bj.HI_LO, indices=indices[:18], bets=BETS)


@pytest.fixture(scope="module")
def result(counter):
    return bj.simulate(RULES, counter, rounds=20_000_000, seed=1)


def test_removal_effects_and_correlations_are_the_published_ones():
    points = [-94532, 63613, 73388, 99104, 126340, 72751, 44630, -5696, -33823, -83063]
    assert [round(1e8 * effect) for effect in COACH.removal_effects()] == points
    assert bj.HI_LO.betting_correlation(COACH) == pytest.approx(0.9625, abs=1e-4)
    assert bj.HI_LO.insurance_correlation == pytest.approx(0.7601, abs=1e-4)
    assert bj.Solver(bj.Rules(decks=math.inf)).removal_effects() == (0,) * 10


def test_counts_are_values():
    assert [count.is_balanced for count in bj.COUNTS] == [True, False, True, True, True]
    assert (bj.Count("omega 2"), bj.Count("HILO")) == (bj.OMEGA_II, bj.HI_LO)
    halves = bj.Count([-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1], name="Halves")
    for count in (halves, bj.ZEN, bj.Count(halves.tags)):
        for copy in (eval(repr(count), vars(bj)), pickle.loads(pickle.dumps(count))):
            assert (copy, copy.name, hash(copy)) == (count, count.name, hash(count))


def test_a_table_counts_only_the_cards_that_are_face_up():
    table = dealt("2 3 4 K 5", bj.Rules(decks=2))
    assert (table.running_count(), table.position.running_count(), table.true_count()) == (3, 3, 1)
    assert table.running_count(bj.KO) == -4 + 3
    table.stand()
    assert (table.running_count(), table.running_count("zen")) == (3, 4)
    assert dealt("K 9 8 5").true_count() == -1


def test_hi_lo_s_indices_are_within_one_of_the_published_ones(indices):
    published = {
        ("hard 16", "10"): 0, ("hard 15", "10"): 4, ("10-10", "5"): 5, ("10-10", "6"): 5,
        ("hard 10", "10"): 4, ("hard 12", "3"): 2, ("hard 12", "2"): 4, ("hard 11", "A"): 1,
        ("hard 9", "2"): 1, ("hard 10", "A"): 4, ("hard 9", "7"): 3, ("hard 16", "9"): 5,
        ("hard 13", "2"): -1, ("hard 12", "4"): 0, ("hard 12", "5"): -2, ("hard 12", "6"): -1,
        ("hard 13", "3"): -2,
    }  # fmt: skip
    for cell, index in published.items():
        assert abs(indices[cell].index - index) <= 1
        assert cell in indices[:25]
    assert (indices.insurance, indices[0], indices[1]) == (3, indices["insurance"], indices[16, 10])
    assert indices.table()["gain"] == sorted(indices.table()["gain"], reverse=True)
    assert ("hard 20", 6) not in indices
    assert indices[5:].insurance is None


def test_indices_scale_with_the_tags_and_take_no_notice_of_a_drift():
    coach = bj.Solver(bj.Rules(max_hands=1, surrender=True))
    plain, doubled, drifting = (
        coach.indices([scale * tag + drift for tag in bj.HI_LO.tags])
        for scale, drift in [(1, 0), (2, 0), (1, 1)]
    )
    assert plain[:20] == drifting[:20]
    assert all(
        abs(doubled[it.hand, it.dealer, it.move].index - 2 * it.index) <= 1 for it in plain[:20]
    )
    assert plain["hard 14", "10", "surrender"].index == pytest.approx(3, abs=1)


def test_the_indices_win_what_they_are_said_to(indices, result):
    """The same seed deals other cards once play differs, so the error is that of two runs."""
    plain = bj.simulate(RULES, bj.Strategy(CHART, bj.HI_LO, bets=BETS), rounds=20_000_000, seed=1)
    claimed = sum(index.gain for index in indices[:18])
    assert result.mean - plain.mean == pytest.approx(claimed, abs=3 * 2**0.5 * result.stderr)


def test_typed_indices_change_the_moves_that_they_name():
    typed = {
        ("16", "T"): 0,
        ("hard 10", "10"): 4,
        ("T-T", 6): 5,
        ("8,8", "10"): (8, "split", True),
        ("A7", 2, "double"): 1,
    }
    strategy = bj.Strategy(CHART, "hi-lo", bj.Indices(typed, insurance=3))
    for hand, up, index, moves in [
        ([10, 6], 10, 0, ["hit", "stand"]),
        ([5, 5], 10, 4, ["hit", "double"]),
        (["K", "Q"], 6, 5, ["stand", "split"]),
        ([8, 8], 10, 8, ["split", "stand"]),
        (["A", 7], 2, 1, ["stand", "double"]),
    ]:
        assert [strategy.best(hand, up, count) for count in (index - 0.1, index)] == moves
    assert pickle.loads(pickle.dumps(strategy)) == strategy


def test_an_edited_chart_has_its_exact_cost():
    coach = bj.Solver(bj.Rules(max_hands=1))
    chart = coach.chart()
    timid = chart.replace({("5-5", "6"): "hit"})
    loss = next(choice.loss for choice in coach.advise([5, 5], 6) if choice.move == "hit")
    assert timid.cost == pytest.approx(24 / 312 * 24 / 311 * 23 / 310 * loss, rel=1e-9)
    assert (chart.cost, timid["5-5", 6].code, chart["5-5", 6].code) == (0, "H", "Dh")
    assert pickle.loads(pickle.dumps(timid)) == timid != chart

    habits = CHART.replace({"10-10": "p p p p p s s s s s", "hard 16": "S," * 10, ("A,7", 7): "Dh"})
    played = bj.simulate(RULES, habits, rounds=3_000_000, seed=1)
    assert played.mean == pytest.approx(CHART.expected_value - habits.cost, abs=3 * played.stderr)


@pytest.mark.parametrize(
    ("options", "count"),
    [({"decks": 2}, bj.HI_LO), ({**random_options(5), "decks": 1}, bj.KO)],
)
def test_a_strategy_plays_card_for_card_as_it_does_at_a_table(options, count):
    coach = bj.Solver(bj.Rules(**options))
    strategy = bj.Strategy(coach.chart(), count, coach.indices(count))
    run = {"rounds": 40_000, "seed": 1, "penetration": 1}
    asked = bj.simulate(coach.rules, strategy.best, insurance=True, **run)
    assert bj.simulate(coach.rules, strategy, **run).counts == asked.counts


def test_the_true_counts_come_as_often_as_in_shuffled_shoes_and_the_edge_rises_with_them(result):
    table = result.table()
    rows = dict(
        zip(table["true_count"], zip(table["frequency"], table["edge"], strict=True), strict=True)
    )
    # From NumPy's permutations, read every 5.4 cards.
    for true_count, share in {0: 0.27, 1: 0.118, 2: 0.066, 3: 0.038, 4: 0.022}.items():
        assert rows[true_count][0] == pytest.approx(share, rel=0.06)
    assert (rows[3][1] - rows[-3][1]) / 6 == pytest.approx(0.005, abs=0.001)
    weighted = zip(table["frequency"], table["edge"], table["bet"], strict=True)
    assert sum(map(math.prod, weighted)) == pytest.approx(result.mean)
    assert (result.std, result.penetration) == (pytest.approx(3.03, abs=0.03), 0.75)
    assert result.n0 == pytest.approx((result.std / result.mean) ** 2)


def test_the_error_is_the_spread_of_many_runs(counter):
    runs = [bj.simulate(RULES, counter, rounds=10_000, seed=seed, threads=1) for seed in range(200)]
    claimed = math.sqrt(statistics.fmean(run.stderr**2 for run in runs))
    assert statistics.stdev(run.mean for run in runs) == pytest.approx(claimed, rel=0.15)


def test_the_risk_of_ruin_is_that_of_whole_games(counter, result):
    games = bj.goal_chance(RULES, counter, chips=200, min_bet=1, goal=600, games=1500, seed=1)
    near, far = result.risk_of_ruin(200), result.risk_of_ruin(600)
    assert games.probability == pytest.approx((1 - near) / (1 - far), abs=0.045)
    risks = [result.risk_of_ruin(200, rounds) for rounds in (1, 1000, 10**5, 10**9)]
    assert risks == sorted(risks)
    assert (risks[0], risks[-1]) == pytest.approx((0, near))
    assert bj.simulate(RULES, seed=1, rounds=3_000_000).risk_of_ruin(10**6) == 1


def test_sitting_out_stakes_nothing_and_sees_the_same_cards():
    always, wonging = (
        bj.simulate(RULES, bj.Strategy(CHART, bj.HI_LO, bets={0: low, 1: 2.5}), seed=1)
        for low in (1, 0)
    )
    assert wonging.table()["edge"] == always.table()["edge"]
    assert wonging.rounds_played / wonging.rounds == pytest.approx(0.27, abs=0.02)
    assert wonging.mean_bet == pytest.approx(2.5 * wonging.rounds_played / wonging.rounds)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_and_executors_change_nothing(counter, pool):
    with pool(2) as executor:
        for policy, rounds in [(counter, 2_200_001), (COACH, 10), (CHART.best, 33_000)]:
            alone = bj.simulate(RULES, policy, rounds=rounds, threads=3)
            shared = bj.simulate(RULES, policy, rounds=rounds, seed=alone.seed, executor=executor)
            assert pickle.loads(pickle.dumps(shared)) == alone


def test_everything_draws_itself_and_names_stay_text(indices, counter, result):
    hostile = bj.Count(bj.HI_LO.tags, name="<i>mine")
    for thing in (indices, bj.Indices(), counter, result, hostile, bj.Strategy(CHART, hostile)):
        assert not any(text in thing._repr_html_() for text in ("<i>", "nan"))
    assert result.plot().get_xlabel() == "true count"
