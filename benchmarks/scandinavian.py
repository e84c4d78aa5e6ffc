"""The opening value of Scandinavian Maxi Yatzy. It needs minutes and up to 10 GB."""

import resource
import time
from collections.abc import Iterator

import rollwise as rw
from harness import Row

RULES = rw.SCANDINAVIAN_MAXI_YATZY


def rows() -> Iterator[Row]:
    start = time.perf_counter()
    solver = rw.Solver(RULES, memory_limit=10 * 10**9)
    seconds = time.perf_counter() - start
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9  # as Linux counts
    note = f"{solver.expected_score:.9f} points, {solver.states:,} states, {gigabytes:.1f} GB"
    yield Row("solve, all cores", seconds, note=note)

    # The engine plays these games, so they check the value independently of the solver's tables.
    start = time.perf_counter()
    result = rw.simulate(RULES, solver, games=100_000, seed=1)
    note = f"mean {result.mean:.2f} ± {result.stderr:.2f}"
    yield Row("100,000 optimal games", time.perf_counter() - start, note=note)
    assert abs(result.mean - solver.expected_score) < 4 * result.stderr
