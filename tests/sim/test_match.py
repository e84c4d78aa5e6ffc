import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import rollwise as rw
from sim.support import BUSY, SHORT, WILD, first_legal, keeps_leftmost


def outcome(result):
    return result.scores.tolist(), result.won.tolist()


@pytest.mark.parametrize("rules", [BUSY, WILD])
def test_each_game_is_one_of_the_engine_with_the_seats_moved_on(rules, solved):
    bots = [solved(rules), rw.Bot.random(), rw.Bot.human(solved(rules)), rw.TargetSolver(rules, 90)]
    result = rw.match(rules, bots, games=201, seed=3, first=6)
    rows = pd.DataFrame(result.table()).set_index(["game", "policy"])
    for index, number in enumerate(range(6, 207)):
        game = result.game(index)
        assert (game.seed, game.number, game.players[number % 4]) == (3, number // 4, "Solver")
        for seat, name in enumerate(game.players):
            share = (seat in game.winners) / len(game.winners)
            assert tuple(rows.loc[number, name]) == (seat, game.cards[seat].total, share)
    assert result.shares == pytest.approx(rows.groupby("policy", sort=False).share.mean().tolist())
    assert any(result.game(index).won_outright for index in range(50)) == (rules == WILD)


def test_bots_that_play_apart_meet_the_dice_and_whims_of_their_seats(solved):
    bots = [solved(BUSY), rw.Bot.human(solved(BUSY)), rw.Bot.greedy()]
    result = rw.match(BUSY, bots, games=500, seed=3, first=7)
    for index in range(0, 500, 11):
        game = result.game(index)
        totals = [game.cards[game.players.index(name)].total for name in result.names]
        assert result.scores[index].tolist() == totals
        assert result.won[index].tolist() == [total == max(totals) for total in totals]


@pytest.mark.parametrize(("rules", "exact"), [(SHORT, None), (WILD, False)])
def test_a_win_solver_plays_its_own_best_moves_on_any_path(rules, exact, solved):
    rival = rw.WinSolver(rules, exact=exact)
    native = rw.match(rules, [rival, solved(rules)], 20, seed=1, threads=2)
    asked = rw.match(rules, [rw.TablePolicy(rival.best), solved(rules)], 20, seed=1)
    mixed = rw.match(rules, [rw.WinSolver(rules, exact=exact), solved(rules).best], 20, seed=1)
    assert outcome(native) == outcome(asked) == outcome(mixed)
    alone, optimal = (rw.simulate(rules, each, 20, seed=1) for each in (rival, solved(rules)))
    assert alone.scores.tolist() == optimal.scores.tolist()


def test_equal_policies_share_equally_with_no_error(solved):
    result = rw.match(BUSY, [solved(BUSY)] * 3, games=900, seed=1)
    assert result.names == ("Solver 1", "Solver 2", "Solver 3")
    assert result.shares == pytest.approx([1 / 3] * 3)
    assert result.stderr == pytest.approx([0] * 3, abs=1e-12)
    chances = solved(BUSY).win_chances(rw.Game(BUSY, 3))[0]
    assert (result.wins[0], result.ties[0]) == pytest.approx((chances.win, chances.tie), abs=0.015)


def test_the_standard_error_is_the_spread_of_repeated_matches(solved):
    results = [rw.match(BUSY, [solved(BUSY), rw.Bot.greedy()], 100, seed, 1) for seed in range(200)]
    stated = np.mean([result.stderr[0] for result in results])
    assert np.std([result.shares[0] for result in results]) == pytest.approx(stated, rel=0.15)


def test_python_policies_play_the_same_games_and_may_see_the_table(solved):
    solver, tables = solved(WILD), []

    def watching(table):
        tables.append(table)
        return solver.best(table[0])

    batch = rw.BatchPolicy(lambda rows, masks: solver.advise_many(rows, 1).argmax(axis=1), 16)
    native = rw.match(WILD, [solver, rw.Bot.random(), solver], 60, seed=2)
    mixed = rw.match(WILD, [rw.TablePolicy(watching), rw.Bot.random(), solver.best], 60, seed=2)
    assert outcome(mixed) == outcome(native)
    assert all(table[0].dice and not table[1].dice and len(table) == 3 for table in tables)
    assert {tuple(len(seat.card.open) for seat in table) for table in tables} >= {
        (3, 3, 2),
        (3, 2, 2),
    }
    batched = rw.match(WILD, [batch, keeps_leftmost], 40, seed=2)
    assert batched.game(-1).players == ("keeps_leftmost", "lambda")


def test_threads_executors_and_first_change_nothing(solved):
    policies = {"Ann": rw.Bot.human(solved(BUSY)), "Bo": rw.Bot.random(), "Cy": solved(BUSY)}
    whole = rw.match(BUSY, policies, 1001, seed=5, threads=1)
    assert outcome(rw.match(BUSY, policies, 1001, seed=5, threads=3)) == outcome(whole)
    with ThreadPoolExecutor(2) as pool:
        assert outcome(rw.match(BUSY, policies, 1001, seed=5, executor=pool)) == outcome(whole)
    assert (
        rw.match(BUSY, policies, 2, seed=5, first=500).scores.tolist() == outcome(whole)[0][500:502]
    )
    assert pickle.loads(pickle.dumps(whole)).game(7) == whole.game(7)


def test_bad_input():
    bot = rw.Bot.random()
    for error, words, policies, arguments in [
        (rw.InvalidValueError, "two policies", [bot], {}),
        (rw.InvalidValueError, "at most 1000", iter(lambda: bot, None), {}),
        (TypeError, "list or a dict", bot, {}),
        (TypeError, "policy must be", [bot, "optimal"], {}),
        (rw.InvalidValueError, "this policy is for", [bot, rw.Solver(rw.YACHT)], {}),
        (rw.InvalidValueError, "games", [bot, bot], {"games": 0}),
        (rw.LimitError, "memory", [bot, bot], {"games": 10**12}),
        (rw.IllegalMoveError, "game 3 of seed 1", [bot, lambda _: rw.Score("ones")], {"first": 3}),
    ]:
        with pytest.raises(error, match=words):
            rw.match(BUSY, policies, seed=1, **arguments)
    assert "nan" not in repr(rw.match(BUSY, [bot, rw.BatchPolicy(first_legal)], 1))
