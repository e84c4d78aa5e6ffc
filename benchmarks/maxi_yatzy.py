"""The largest preset."""

from collections.abc import Iterator

import rollwise as rw
from harness import Row, best_time, peak_megabytes, played

EXPECTED_SCORE = 383.305402685


def rows() -> Iterator[Row]:
    solvers = []
    one, two = (
        best_time(lambda threads=threads: solvers.append(rw.Solver(rw.MAXI_YATZY, threads)), 1)
        for threads in (1, 2)
    )
    solver = solvers.pop()
    assert abs(solver.expected_score - EXPECTED_SCORE) < 1e-9
    megabytes = peak_megabytes("rw.Solver(rw.MAXI_YATZY)")
    yield Row("solve", one, note=f"{solver.states:,} states, {megabytes:.0f} MB")
    yield Row("solve, two threads", two, "one thread", one)

    game = played(rw.Game(rw.MAXI_YATZY, seed=1), solver.best)
    assert solver.review(game)[0].lost == 0
    yield Row("review of one game", best_time(lambda: solver.review(game), 20))

    results = []
    seconds = best_time(
        lambda: results.append(
            rw.simulate(rw.MAXI_YATZY, solver, games=100_000, seed=1, threads=1)
        ),
        1,
    )
    assert abs(results[0].mean - EXPECTED_SCORE) < 4 * results[0].stderr
    yield Row("100,000 optimal games", seconds)

    def refuse() -> None:
        try:
            solver.distribution()
        except rw.LimitError:
            return
        raise AssertionError("the whole distribution should be over the memory limit")

    yield Row("refusing the whole distribution", best_time(refuse, 3))
