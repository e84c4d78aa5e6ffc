import contextlib
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import rollwise as rw
from core.support import finish, linux_only, random_position, run_python


@pytest.fixture
def pool():
    """Threads that take turns as often as Python allows."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(8) as pool:
        yield pool
    sys.setswitchinterval(interval)


def test_one_solver_shared_by_threads(pool, yahtzee_solver):
    positions = [random_position(rw.YAHTZEE, Random(seed)) for seed in range(200)]

    def advise_all(_=None):
        return [list(yahtzee_solver.advise(position)) for position in positions]

    assert list(pool.map(advise_all, range(8))) == [advise_all()] * 8


def test_solves_at_the_same_time(pool, yacht_solver):
    solvers = pool.map(rw.Solver, [rw.YACHT] * 8)
    assert {solver.expected_score for solver in solvers} == {yacht_solver.expected_score}


def test_one_game_misused_from_two_threads_stays_a_legal_game(pool):
    game = rw.Game(rw.YAHTZEE, 200, seed=1)

    def meddle(seed):
        random, steps = Random(seed), 0
        for _ in range(2000):
            with contextlib.suppress(rw.IllegalMoveError):
                if random.random() < 0.2:
                    game.undo()
                    steps -= 1
                else:
                    game.play(random.choice(game.legal_moves()))
                    steps += 1
        return steps

    assert sum(pool.map(meddle, range(2))) == len(game.history) > 100
    assert finish(rw.Game.from_json(game.to_json())) == finish(game)


def test_a_move_while_an_argument_is_being_read(tmp_path):
    """Another thread can run whenever an argument runs Python, as a `Path` does."""
    game = rw.Game(rw.YACHT.replace(rolls=10))

    class Meddler(dict):
        def __fspath__(self):
            game.roll()
            return str(tmp_path / "game.json")

        def __iter__(self):
            game.roll()
            return iter([])

    game.tags = Meddler()
    game.roll(keep=(face for face in Meddler() for _ in game.roll()))
    game.save(Meddler())
    assert rw.Game.load(tmp_path / "game.json") == game
    assert game.rolls_left == 6


@linux_only
def test_a_forked_child_solves_and_gets_its_own_dice():
    code = """
        import os, signal
        solver, position = rw.Solver(rw.YACHT, 2), rw.Position(rw.YACHT, dice=[1, 1, 6, 6, 6])
        rw.Game(rw.YACHT)
        child = os.fork()
        signal.alarm(60)
        if child:
            os.waitpid(child, 0)
        same = rw.Solver(rw.YACHT, 2).advise(position) == solver.advise(position)
        print(same, rw.Game(rw.YACHT).seed)
    """
    child, parent = (line.split() for line in run_python(code).splitlines())
    assert child[0] == parent[0] == "True"
    assert child[1] != parent[1]


@linux_only
@pytest.mark.parametrize(
    "call",
    [
        "rw.Solver(rw.MAXI_YATZY.replace(rolls=10), threads=1)",
        "rw.Solver(rw.MAXI_YATZY.replace(rolls=10), threads=2)",
        "rw.TargetSolver(rw.YAHTZEE.replace(rolls=10), 300, threads=1)",
        "rw.WinSolver(rw.YACHT, exact=True, threads=1).value(rw.Game(rw.YACHT, 2))",
    ],
)
def test_ctrl_c_stops_a_solve(call):
    """The signal comes from a Python thread, which could not run if the solve held the GIL."""
    code = f"""
        import signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        try:
            {call}
        except KeyboardInterrupt:
            print(round(rw.Solver(rw.YACHT).expected_score, 4))
    """
    assert run_python(code, cpu_seconds=3) == "166.9551"


@linux_only
def test_ctrl_c_stops_score_many():
    code = """
        import signal, numpy
        rolls = numpy.broadcast_to(numpy.int8(6), (500_000_000, 5))
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        try:
            rw.YACHT.score_many(rolls, "yacht")
        except KeyboardInterrupt:
            touched = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
            print(touched < 2 * len(rolls), rw.YACHT.score_many(rolls[:2], "yacht"))
    """
    assert run_python(code) == "True [50 50]"
