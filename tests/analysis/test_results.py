"""What results have in common: quantiles, names of columns, and the arrays that they take."""

import os
import sys

import numpy as np
import pandas as pd
import pexpect
import pytest

import rollwise as rw
from core.support import linux_only


def test_a_quantile_is_the_score_of_that_rank():
    wide = rw.Category("wide", lambda dice: sum(die * 3**place for place, die in enumerate(dice)))
    result = rw.simulate(rw.Rules("wide", [wide]), rw.Bot.random(), 100, seed=1)
    ranked = sorted(result.scores)
    assert [result.quantile(rank / 100) for rank in range(101)] == [ranked[0], *ranked]


def test_a_box_called_like_a_bonus_is_kept_apart():
    namesake = rw.Category("upper bonus", sum)
    rules = rw.Rules("alike", [rw.YAHTZEE["sixes"], namesake], upper_bonus=(12, 10))
    solver, position = rw.Solver(rules), rw.Position(rules, dice=[6, 6, 6, 1, 1])
    totals = solver.distribution()
    names = ["sixes", "upper bonus (box)", "upper bonus"]
    assert list(totals.box_means) == list(solver.explain(position, rw.Keep([]))) == names
    assert list(rw.simulate(rules, solver, 1).table())[1:-1] == names
    assert totals.box_means["upper bonus"] == pytest.approx(10 * totals.upper_bonus_chance)
    assert sum(totals.box_means.values()) == pytest.approx(totals.mean)


@pytest.mark.parametrize("first", [2**63 - 3, 2**63 - 1, 2**64 - 4])
def test_game_numbers_stay_whole(first):
    table = rw.simulate(rw.YACHT, rw.Bot.random(), 3, first=first).table()
    assert pd.DataFrame(table)["game"].tolist() == [first, first + 1, first + 2]


def test_nullable_integers_are_dice_unless_one_is_missing():
    frame = pd.DataFrame([[3, 3, 3, 5, 5], [1, 2, 3, 4, 5]], dtype="Int64")
    for rolls in frame, frame.to_numpy():
        assert rw.YACHT.score_many(rolls, "choice").tolist() == [19, 15]
    assert rw.YACHT.score(frame.iloc[0], "choice") == 19
    frame.iloc[1, 1] = pd.NA
    with pytest.raises(TypeError, match="not NAType"):
        rw.YACHT.score_many(frame)


@pytest.mark.parametrize("dice", [[np.True_, 1, 1, 1, 1], np.array([True, 1, 1, 1, 1], object)])
def test_a_bool_is_no_die(dice):
    for score in rw.YACHT.scores, lambda dice: rw.YACHT.score_many([dice]):
        with pytest.raises(TypeError, match="not bool"):
            score(dice)


def test_a_memory_limit_may_be_a_float(mini):
    limits = [rw.Solver(mini, memory_limit=limit).memory_limit for limit in (10e9, np.inf)]
    assert limits == [10**10, 2**64 - 1]
    for wrong in -1, -1e9, np.nan, 2**64, True, "2 GB":
        with pytest.raises((TypeError, rw.InvalidValueError), match="memory_limit"):
            rw.Solver(mini, memory_limit=wrong)


@linux_only
def test_a_policy_prints_to_stdout_under_a_progress_bar(tmp_path):
    code = (
        "import rollwise as rw, time\n"
        "def policy(position):\n"
        "    print('line'); time.sleep(0.002)\n"
        "    return position.legal_moves()[0]\n"
        "rw.simulate(rw.YACHT, policy, 50)"
    )
    command = ['"$0" -c "$1" > "$2"', sys.executable, code, str(tmp_path / "out")]
    terminal = pexpect.spawn("sh", ["-c", *command], env=os.environ | {"TERM": "xterm"})
    assert b"Simulating" in terminal.read()
    terminal.close()
    assert (tmp_path / "out").read_text() == "line\n" * 600
