import math
import pickle
import random

import numpy as np
import pandas
import pytest
from hypothesis import given, settings
from matplotlib.figure import Figure

import rollwise as rw
from core.support import linux_only, random_twins, run_python
from rules.random_rules import random_rules
from sim.support import (
    BUSY,
    WILD,
    card_of,
    cards,
    fails_on_all_alike,
    first_legal,
    keeps_leftmost,
    play,
)


@pytest.fixture(scope="module")
def policies(solved):
    solver = solved(BUSY)
    return {
        "optimal": solver,
        "target": rw.TargetSolver(BUSY, 150),
        "greedy": rw.Bot.greedy(),
        "random": rw.Bot.random(),
        "human": rw.Bot.human(solver, 0.3, seed=5),
        "function": keeps_leftmost,
        "batch": rw.BatchPolicy(first_legal, size=64),
    }


@pytest.fixture(params=["optimal", "target", "greedy", "random", "human", "function", "batch"])
def policy(request, policies):
    return policies[request.param]


@settings(max_examples=40)
@given(random_twins(most_boxes=6))
def test_lockstep_plays_the_games_of_the_engine(twins):
    rules = twins[0]
    solver, greedy = rw.Solver(rules, threads=1), rw.Bot.greedy()
    for policy, choose in ((solver, solver.best), (greedy, greedy)):
        result = rw.simulate(rules, policy, games=15, seed=3)
        assert cards(result) == [card_of(play(rules, choose, 3, number)) for number in range(15)]


@pytest.mark.parametrize("seed", range(12))
def test_few_games_and_many_are_those_of_a_move_at_a_time(seed):
    """Many games share ranked plans, and few have each move found when it is needed."""
    rules = WILD.replace(saved_rolls=seed == 1) if seed < 2 else random_rules(seed)[0]
    solver = rw.Solver(rules, threads=1)
    target = rw.TargetSolver(rules, round(solver.expected_score), threads=1)
    for policy in (solver, target, rw.Bot.greedy(), rw.Bot.human(solver), rw.Bot.random()):
        many = rw.simulate(rules, policy, games=3000, seed=seed, threads=1)
        assert cards(many)[:40] == [card_of(many.game(index)) for index in range(40)]
        assert cards(many)[:5] == cards(rw.simulate(rules, policy, 5, seed, threads=1))


def test_functions_and_targets_play_the_games_of_the_engine(policies):
    target = policies["target"]
    for policy, choose in ((keeps_leftmost, keeps_leftmost), (target, target.best)):
        result = rw.simulate(BUSY, policy, games=100, seed=0)
        assert cards(result) == [card_of(play(BUSY, choose, 0, number)) for number in range(100)]


def test_a_game_depends_only_on_its_seed_and_number(policy):
    whole = cards(rw.simulate(BUSY, policy, games=700, seed=1, threads=1))
    assert cards(rw.simulate(BUSY, policy, games=700, seed=1, threads=3)) == whole
    assert cards(rw.simulate(BUSY, policy, games=9, seed=1, first=300)) == whole[300:309]
    assert cards(rw.simulate(BUSY, policy, games=9, seed=2)) != whole[:9]


def test_runs_longer_than_one_wave_join_up():
    rules = rw.YACHT.replace(categories=["choice"], rolls=1)
    scores = rw.simulate(rules, rw.Bot.greedy(), 2**21 + 50, seed=1, threads=2).scores
    for first in (2**20 - 50, 2**21 - 50):
        part = rw.simulate(rules, rw.Bot.greedy(), 100, seed=1, first=first).scores
        assert scores[first : first + 100].tolist() == part.tolist()


def test_every_game_replays(policy):
    result = rw.simulate(BUSY, policy, games=200, first=2**64 - 201)
    assert [card_of(result.game(index)) for index in range(200)] == cards(result)
    assert (result.game(-1).seed, result.game(-1).number) == (result.seed, 2**64 - 2)
    with pytest.raises(IndexError, match="200 games"):
        result.game(200)
    for call in (result.game, result.quantile):
        for bad in (True, "1", None):
            with pytest.raises(TypeError, match="must be a"):
                call(bad)


def test_a_policy_that_changes_its_mind_is_not_replayed():
    rng = random.Random(1)
    result = rw.simulate(rw.YACHT, lambda position: rng.choice(position.legal_moves()), 1, seed=1)
    with pytest.raises(rw.InvalidValueError, match="chose differently"):
        result.game(0)


def test_a_bots_seed_changes_its_choices_and_not_the_dice():
    results = [rw.simulate(rw.YACHT, rw.Bot.random(seed), games=50, seed=1) for seed in (1, 2)]
    assert cards(results[0]) != cards(results[1])
    openings = [
        [step.dice for step in result.game(7).history if step.position.dice is None]
        for result in results
    ]
    assert openings[0] == openings[1]


@pytest.mark.parametrize("name", ["yacht", "yahtzee", "yatzy", "yacht dice"])
def test_optimal_play_averages_the_optimum(solved, name):
    result = rw.simulate(name, solved(name), games=50_000, seed=1)
    assert abs(result.mean - solved(name).expected_score) < 4 * result.stderr


def test_a_target_is_reached_as_often_as_promised(policies):
    target = policies["target"]
    reached = rw.simulate(BUSY, target, games=10_000, seed=1).scores >= 150
    assert abs(reached.mean() - target.probability) < 4 * reached.std() / 100


def test_a_batch_policy_sees_what_a_function_sees(policies):
    solver, encoding, sizes = policies["optimal"], rw.Encoding(BUSY), []

    def batch(observations, masks):
        sizes.append(len(masks))
        return solver.advise_many(observations, threads=1).argmax(axis=1).astype(np.uint8)

    def single(position):
        return encoding.move(position, solver.advise_many([position], threads=1).argmax())

    by_batch = rw.simulate(BUSY, rw.BatchPolicy(batch, size=25), games=60, seed=1)
    assert cards(by_batch) == cards(rw.simulate(BUSY, single, games=60, seed=1))
    assert max(sizes) == 25


def test_statistics_are_those_of_numpy():
    result, other = (
        rw.simulate(BUSY, bot, 70_001, 1) for bot in (rw.Bot.greedy(), rw.Bot.random())
    )
    scores = result.scores
    assert result.mean == scores.mean()
    assert result.stderr == pytest.approx(scores.std(ddof=1) / math.sqrt(70_001))
    assert result.pmf.tolist() == (np.bincount(scores) / 70_001).tolist()
    for q in (0, 0.1, 0.5, 0.999, 1):
        assert result.quantile(q) == np.quantile(scores, q, method="inverted_cdf")
    comparison, lead = result.compare(other), scores - other.scores
    assert comparison.mean == pytest.approx(result.mean - other.mean)
    assert comparison.stderr == pytest.approx(lead.std(ddof=1) / math.sqrt(70_001))
    assert (comparison.wins, comparison.ties) == ((lead > 0).mean(), (lead == 0).mean())
    with pytest.raises(rw.InvalidValueError, match="different dice"):
        result.compare(rw.simulate(BUSY, rw.Bot.greedy(), 70_001, seed=2))
    assert cards(pickle.loads(pickle.dumps(other)))[:50] == cards(other)[:50]


@pytest.mark.parametrize("games", [1, 300])
def test_results_draw_themselves_and_make_a_data_frame(games):
    own = [rw.Category(name, sum) for name in ("<b>$x_$", "total")]
    rules = BUSY.replace(name="<i>", categories=[*BUSY.categories, *own])
    evaluation = rw.Solver(rules).evaluate(rw.Bot.greedy(), games, seed=1)
    frame = pandas.DataFrame(evaluation.simulation.table()).set_index("game")
    assert list(frame)[-4:] == ["total (box)", "upper bonus", "extra bonus", "total"]
    assert (frame.iloc[:, :-1].sum(axis=1) == frame["total"]).all()
    assert pandas.DataFrame(evaluation.table())["loss"].mean() == pytest.approx(evaluation.loss)
    for result in (evaluation, evaluation.simulation):
        page = result._repr_html_()
        assert f"{result.mean:.2f}" in page
        assert "&lt;b&gt;$x_$" in page
        assert "<i>" not in page
        assert "nan" not in page
        ax = result.plot(Figure().subplots())
        ax.figure.draw_without_rendering()
        assert ax.has_data()


def test_a_policy_that_raises_keeps_its_exception_and_names_the_place():
    with pytest.raises(ZeroDivisionError, match="all alike") as caught:
        rw.simulate(rw.YACHT, fails_on_all_alike, games=10_000, seed=1)
    place, position = caught.value.__notes__[0].split(", at ")
    number = int(place.removeprefix("The policy failed in game ").removesuffix(" of seed 1"))
    game = play(rw.YACHT, lambda position: position.legal_moves()[0], 1, number)
    assert eval(position, {"rollwise": rw}) in [step.position for step in game.history]


@pytest.mark.parametrize(
    ("policy", "error", "message"),
    [
        (lambda _: rw.Score("ones"), rw.IllegalMoveError, "ones already holds"),
        (lambda _: rw.Keep([]), rw.IllegalMoveError, "no rolls are left"),
        (lambda _: rw.Score("once"), rw.InvalidValueError, "unknown category"),
        (lambda _: None, TypeError, "a Keep or a Score, not NoneType"),
        (rw.BatchPolicy(lambda o, m: [0] * len(m)), rw.IllegalMoveError, "chose action 0"),
        (rw.BatchPolicy(lambda o, m: [-1] * len(m)), rw.InvalidValueError, "from 0 to 42"),
        (rw.BatchPolicy(lambda o, m: m), rw.InvalidValueError, r"shape \(3,\)"),
        (rw.BatchPolicy(lambda o, m: o[:, 0]), TypeError, "integers"),
        (rw.BatchPolicy(lambda o, m: 1 / 0), ZeroDivisionError, "a batch of 3"),
    ],
)
def test_a_bad_answer_stops_the_run(policy, error, message):
    with pytest.raises(error, match=f"(?s){message}.*game 5 of seed 1, at rollwise.Position"):
        rw.simulate(rw.YACHT, policy, games=3, seed=1, first=5)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"games": 0}, rw.InvalidValueError, "at least 1"),
        ({"games": -1}, rw.InvalidValueError, "negative"),
        ({"games": 1e6}, TypeError, "whole number"),
        ({"games": True}, TypeError, "whole number"),
        ({"games": None}, TypeError, "whole number"),
        ({"games": 10**9}, rw.LimitError, "memory_limit"),
        ({"games": 10**18, "memory_limit": 2**64 - 1}, MemoryError, "allocate"),
        ({"games": 10**30}, rw.InvalidValueError, "too large"),
        ({"first": 2**64 - 1}, rw.InvalidValueError, "first"),
        ({"seed": "1"}, TypeError, "seed"),
        ({"threads": 0}, rw.InvalidValueError, "threads"),
        ({"executor": 4}, TypeError, "Executor"),
        ({"policy": "greedy"}, TypeError, "policy must be"),
        ({"policy": rw.Bot.greedy}, TypeError, "argument"),
        ({"rules": "yahtzy"}, rw.InvalidValueError, "did you mean"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        rw.simulate(**{"rules": rw.YACHT, "policy": rw.Bot.greedy(), **arguments})


def test_a_policy_must_fit_the_game(policies):
    for name in ("optimal", "target", "human"):
        with pytest.raises(rw.InvalidValueError, match=r"not for rollwise\.YACHT"):
            rw.simulate(rw.YACHT, policies[name])
    with pytest.raises(rw.InvalidValueError, match="mid-game"):
        rw.simulate(BUSY, rw.TargetSolver(BUSY, 99, rw.Position(BUSY, {"ones": 1})))
    for size in (0, 10**6):
        with pytest.raises(rw.InvalidValueError, match="size"):
            rw.BatchPolicy(first_legal, size)


@linux_only
def test_ctrl_c_stops_every_long_call():
    """The signal comes from another thread, which each call must therefore let run."""
    code = """
        import signal, threading, numpy
        from concurrent.futures import ThreadPoolExecutor
        solver, many = rw.Solver(rw.YACHT.replace(rolls=10)), 40_000_000
        rules = solver.rules
        row = rw.Encoding(rules).observe(rw.Position(rules, dice=[1, 2, 3, 4, 6]))
        rows = numpy.tile(row, (500_000, 1))
        batch = rw.BatchPolicy(lambda observations, masks: masks.argmax(axis=1))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for call in [
            lambda: rw.simulate(rules, solver, many, threads=1),
            lambda: rw.simulate(rules, solver.best, many),
            lambda: rw.simulate(rules, batch, many),
            lambda: rw.simulate(rules, rw.Bot.random(), many, executor=ThreadPoolExecutor(1)),
            lambda: solver.evaluate(rw.Bot.random(), many, threads=1),
            lambda: solver.advise_many(rows, threads=1),
        ]:
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
            try:
                call()
            except KeyboardInterrupt:
                print(rw.simulate(rules, solver, 3).games, end="")
    """
    assert run_python(code, cpu_seconds=10) == "3" * 6


@linux_only
def test_working_memory_does_not_grow_with_the_games():
    code = """
        rules = rw.YACHT.replace(categories=["choice"], rolls=1)
        print(round(rw.simulate(rules, rw.Bot.greedy(), 25_000_000, seed=1, threads=2).mean, 1))
    """
    # The results take 200 MB. Playing all these games at once would take 1,200 MB more.
    assert run_python(code, megabytes=700) == "17.5"
