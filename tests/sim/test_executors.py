import pickle
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import pytest

import rollwise as rw
from core.support import linux_only, run_python
from sim.support import BUSY, cards

# Each runs in a process of its own, which can fork safely and leaves no workers behind.
SAME_AS_LOCAL = """
    import numpy
    from sim.support import BUSY, fails_on_all_alike, first_legal, keeps_leftmost, solves

    def check(executor, *more):
        solver = rw.Solver(BUSY)
        policies = [rw.Bot.human(solver), rw.TargetSolver(BUSY, 150), solver.best, keeps_leftmost]
        policies += [rw.BatchPolicy(first_legal), *more]
        for policy, games in [(solver, 120_000), *((policy, 350) for policy in policies)]:
            here = rw.simulate(BUSY, policy, games, seed=1)
            there = rw.simulate(BUSY, policy, games, seed=1, executor=executor)
            assert all(map(numpy.array_equal, here.table().values(), there.table().values()))
            assert there.policy is policy
        notes = []
        for each in (None, executor):
            try:
                rw.simulate(rw.YACHT, fails_on_all_alike, 1000, seed=1, executor=each)
            except ZeroDivisionError as error:
                notes.append(error.__notes__)
        assert notes[0] == notes[1]
"""
TESTS = str(Path(__file__).parents[1])


@linux_only
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_process_pool_plays_the_same_games(method):
    code = f"""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor
    with ProcessPoolExecutor(2, multiprocessing.get_context({method!r})) as pool:
        check(pool)
        print(pool.submit(solves).result() <= 2)
    """
    assert run_python(SAME_AS_LOCAL + code, PYTHONPATH=TESTS) == "True"


@linux_only
def test_a_dask_cluster_plays_the_same_games(tmp_path):
    code = """
    from distributed import Client, LocalCluster
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=2, threads_per_worker=2, **loopback)
    with cluster, Client(cluster) as client:
        check(client.get_executor(), lambda position: position.legal_moves()[-1])
        import os
        def moody(position):
            return position.legal_moves()[int(os.environ["CHOICE"])]
        means = set()
        for choice in "0", "-1":
            client.run(lambda: os.environ.update(CHOICE=choice))
            means.add(rw.simulate(BUSY, moody, 50, seed=1, executor=client.get_executor()).mean)
        assert len(means) == 2
        print(max(client.run(solves).values()))
    """
    environment = {"PYTHONPATH": TESTS, "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    assert run_python(SAME_AS_LOCAL + code, **environment) == "2"


def test_a_thread_pool_plays_the_same_games():
    with ThreadPoolExecutor(2) as pool:
        there = rw.simulate(BUSY, rw.Bot.random(), 1234, first=7, executor=pool)
    assert cards(there) == cards(rw.simulate(BUSY, rw.Bot.random(), 1234, there.seed, first=7))


def test_quick_shards_move_the_progress_bar(monkeypatch):
    bar = mock.Mock()
    monkeypatch.setattr("rollwise.rendering.progress.Bar", lambda label: bar)
    monkeypatch.setattr("rollwise.results.waiting._BAR_DELAY", 0)
    monkeypatch.setattr("rollwise.results.waiting._INTERVAL", 0)
    with ThreadPoolExecutor(1) as pool:
        rw.simulate(BUSY, rw.Bot.random(), 400, executor=pool)
    assert {call.args[0] for call in bar.update.call_args_list} == {0, 0.25, 0.5, 0.75}
    bar.close.assert_called_once()


def test_a_failure_cancels_the_shards_that_wait():
    futures = []

    class FailsFirst(Executor):
        def submit(self, *_):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_exception(OSError("a worker died"))
            return futures[-1]

    with pytest.raises(OSError, match="died"):
        rw.simulate(BUSY, rw.Bot.random(), 1000, executor=FailsFirst())
    assert [future.cancelled() for future in futures] == [False] + [True] * 9


def test_shards_that_are_cancelled_end_the_wait():
    class ShutDown(Executor):
        def submit(self, *_):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(CancelledError):
        rw.simulate(BUSY, rw.Bot.random(), 1000, executor=ShutDown())


def test_a_solver_travels_as_its_rules_and_is_solved_once(yacht_solver):
    sent = pickle.dumps(yacht_solver)
    assert len(sent) < 5000
    assert pickle.loads(sent) is pickle.loads(sent)
