"""The presets with wider rules beside Yatzy, and rule files."""

import tomllib
from collections.abc import Iterator
from functools import partial

import rollwise as rw
from harness import Row, best_time, time_of_each


def solve_time(rules: rw.Rules, repeats: int = 5) -> float:
    return best_time(partial(rw.Solver, rules, 1), repeats)


def rows() -> Iterator[Row]:
    yatzy = solve_time(rw.YATZY)
    for rules in (rw.KNIFFEL, rw.GENERALA, rw.FORCED_YATZY, rw.CRAG):
        yield Row(f"solve {rules.name}", solve_time(rules), "yatzy", yatzy)

    saving = rw.YATZY.replace(saved_rolls=True)
    assert abs(rw.Solver(saving).expected_score - 280.41092756) < 1e-8
    seconds = solve_time(saving, 2)
    note = f"{seconds / yatzy:.1f} times as long"
    yield Row("solve yatzy with saved rolls", seconds, "yatzy", yatzy, note)

    text = rw.MAXI_YATZY.to_toml()
    ours, theirs = (
        time_of_each(partial(read, text), 50) for read in (rw.Rules.from_toml, tomllib.loads)
    )
    yield Row("read and compile maxi yatzy's rule file", ours, "tomllib, parsing alone", theirs)
