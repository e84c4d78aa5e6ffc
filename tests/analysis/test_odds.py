import pickle
from functools import cache

import pytest

import reference
import rollwise as rw


def test_a_whole_turn_has_the_known_odds():
    assert rw.YAHTZEE.odds("yahtzee") == pytest.approx(0.0460286425, abs=1e-10)
    assert rw.YAHTZEE.odds("large straight") == pytest.approx(319695199 / 1224440064, abs=1e-14)
    assert rw.YAHTZEE.odds("chance") == 1


@pytest.mark.parametrize(("name", "at_least"), [("two pairs", 1), ("fours", 12), ("chance", 24)])
def test_the_chance_and_its_keep_match_brute_force(name, at_least):
    @cache
    def after_keep(keep, rolls_left):
        return sum(p * best(roll, rolls_left - 1) for roll, p in reference.rerolls(keep, 5).items())

    @cache
    def best(roll, rolls_left):
        made = reference.YATZY.boxes[name](roll) >= at_least
        if made or not rolls_left:
            return float(made)
        return max(after_keep(keep, rolls_left) for keep in reference.keeps(roll))

    for roll in reference.rolls(5):
        for rolls_left in range(3):
            odds = rw.YATZY.odds(name, roll, rolls_left, at_least=at_least)
            assert odds == pytest.approx(best(roll, rolls_left), abs=1e-12)
            if best(roll, 0) or not rolls_left:
                assert odds.keep is None
            else:
                assert after_keep(odds.keep, rolls_left) == pytest.approx(odds, abs=1e-10)


@pytest.mark.parametrize("dice", [None, [1, 1, 2, 3, 4]])
def test_saved_rolls_count_as_rolls_left(dice):
    saving = rw.YATZY.replace(saved_rolls=True)
    longer = rw.YATZY.replace(rolls=7)
    assert saving.odds("yatzy", dice, 6 if dice else 7) == longer.odds("yatzy", dice)
    with pytest.raises(rw.InvalidValueError, match="not 99"):
        saving.odds("yatzy", dice, 99)


def test_odds_print_as_a_number_and_pickle_whole():
    odds = pickle.loads(pickle.dumps(rw.YACHT.odds("yacht", [2, 2, 2, 2, 1], 1)))
    assert (f"{odds:.3f}", str(odds)[:5], odds.keep) == ("0.167", "0.166", (2, 2, 2, 2))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["yatch"], "yacht"), (["yacht", [1, 2]], "5 dice"), (["yacht", [1] * 5, 3], "rolls_left")],
)
def test_bad_questions_name_their_cause(arguments, cause):
    with pytest.raises(rw.Error, match=cause):
        rw.YACHT.odds(*arguments)
