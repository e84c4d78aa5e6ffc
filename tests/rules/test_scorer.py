import itertools

import numpy as np
import pytest
from hypothesis import given, settings

import reference
import rollwise as rw
from core.support import random_twins

every_preset = pytest.mark.parametrize("rules", rw.PRESETS, ids=lambda rules: rules.name)
ROLLS = np.random.default_rng(0).integers(1, 7, (1500, 5))


def reference_scores(model, rolls):
    table = {
        roll: [box(roll) for box in model.boxes.values()] for roll in reference.rolls(model.dice)
    }
    return [table[tuple(sorted(roll))] for roll in rolls]


@every_preset
def test_every_roll_in_every_order_and_category(rules):
    model = reference.PRESETS[rules.name]
    rolls = list(itertools.product(reference.FACES, repeat=model.dice))
    expected = reference_scores(model, rolls)
    assert rules.categories == tuple(model.boxes) == tuple(rules.scores(rolls[0]))
    assert [list(rules.scores(roll).values()) for roll in rolls] == expected
    assert rules.score_many(rolls).tolist() == expected
    array = np.array(rolls)
    for name, column in zip(model.boxes, zip(*expected, strict=True), strict=True):
        assert tuple(rules.score(roll, name) for roll in rolls) == column
        assert tuple(rules.score_many(array, name).tolist()) == column


@given(random_twins())
@settings(max_examples=40)
def test_house_rules_score_as_the_reference_does(twins):
    rules, model = twins
    rolls = list(reference.rolls(model.dice))
    assert rules.score_many(rolls).tolist() == reference_scores(model, rolls)


@pytest.mark.parametrize(
    ("rules", "dice", "category", "points"),
    [
        (rw.YAHTZEE, [1, 2, 3, 3, 4], "small straight", 30),
        (rw.YAHTZEE, [1, 2, 3, 4, 6], "small straight", 30),
        (rw.YAHTZEE, [5, 5, 5, 2, 1], "three of a kind", 18),
        (rw.YAHTZEE, [2, 2, 2, 2, 2], "large straight", 0),
        (rw.YAHTZEE, [2, 2, 2, 2, 2], "full house", 0),
        (rw.YACHT, [1, 4, 4, 4, 4], "full house", 0),
        (rw.YACHT, [6, 5, 4, 3, 1], "big straight", 0),
        (rw.YACHT, [3, 3, 3, 3, 3], "four of a kind", 12),
        (rw.YACHT, [3, 3, 3, 3, 3], "full house", 0),
        (rw.YACHT_DICE, [3, 3, 3, 3, 3], "full house", 15),
        (rw.YATZY, [1, 2, 2, 4, 5], "two pairs", 0),
        (rw.YATZY, [2, 2, 2, 2, 5], "two pairs", 0),
        (rw.MAXI_YATZY, [5, 5, 5, 6, 6, 6], "full house", 28),
    ],
)
def test_rolls_that_are_easy_to_score_wrongly(rules, dice, category, points):
    assert rules.score(dice, category) == points


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        iter,
        rw.Dice,
        np.array,
        lambda dice: np.array(dice, "uint8")[::-1],
        lambda dice: np.array(dice, ">i4"),
        lambda dice: [np.int16(die) for die in dice],
    ],
)
def test_dice_in_any_container(form):
    assert rw.YACHT.score(form([3, 5, 3, 5, 3]), "full house") == 19


LAYOUTS = {
    "rows": lambda rolls: rolls,
    "columns": np.asfortranarray,
    "backward": lambda rolls: rolls[::-1, ::-1],
    "strided": lambda rolls: np.repeat(rolls, 2, axis=1)[::2, ::2],
    "broadcast": lambda rolls: np.broadcast_to(rolls[0], rolls.shape),
    "swapped": lambda rolls: rolls.astype(rolls.dtype.newbyteorder()),
    "misaligned": lambda rolls: np.frombuffer(
        b"\0" + rolls.tobytes(), rolls.dtype, offset=1
    ).reshape(-1, 5),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_arrays_of_any_integer_type_and_layout(layout):
    expected = np.array(reference_scores(reference.YATZY, LAYOUTS[layout](ROLLS).tolist()))
    for dtype in np.typecodes["AllInteger"]:
        rolls = LAYOUTS[layout](ROLLS.astype(dtype))
        assert np.array_equal(rw.YATZY.score_many(rolls), expected)
        assert np.array_equal(rw.YATZY.score_many(rolls, "two pairs"), expected[:, 7])


@pytest.mark.parametrize("empty", [[], np.empty((0, 5), int)])
def test_no_rolls_give_no_scores(empty):
    assert rw.YACHT.score_many(empty).shape == (0, 12)
    assert rw.YACHT.score_many(empty, "ones").shape == (0,)


@pytest.mark.parametrize("category", [None, "choice"])
@pytest.mark.parametrize(
    ("face", "dtype"),
    [(0, "u1"), (7, "i1"), (-1, "i1"), (257, "i2"), (2**32 + 1, "i8"), (2**64 - 1, "u8")],
)
def test_a_bad_face_is_reported_with_its_row(face, dtype, category):
    rolls = ROLLS.astype(dtype)
    rolls[1234, 3] = face
    with pytest.raises(rw.InvalidValueError, match=f"^row 1234: a die shows 1 to 6, not {face}$"):
        rw.YACHT.score_many(rolls, category)


@pytest.mark.parametrize(
    ("rules", "typed", "meant"),
    [
        (rw.YAHTZEE, " Full_HOUSE\r\n", "full house"),
        (rw.YAHTZEE, "fullhouse", "full house"),
        (rw.YAHTZEE, "full\N{NO-BREAK SPACE}house", "full house"),
        (rw.YAHTZEE, "3-of-a-Kind", "three of a kind"),
        (rw.YAHTZEE, "Aces", "ones"),
        (rw.YAHTZEE, "6's", "sixes"),
        (rw.YAHTZEE, "Sm. Straight", "small straight"),
        (rw.YAHTZEE, "big straight", "large straight"),
        (rw.YAHTZEE, "choice", "chance"),
        (rw.YACHT, "chance", "choice"),
        (rw.YACHT, "small straight", "little straight"),
        (rw.YACHT, "5 of a kind", "yacht"),
        (rw.YATZY, "2 pair", "two pairs"),
        (rw.MAXI_YATZY, "5 of a kind", "five of a kind"),
        (rw.MAXI_YATZY, "yatzy", "maxi yatzy"),
    ],
)
def test_categories_as_people_type_them(rules, typed, meant):
    assert rules[typed].name == meant
    roll = rules.example(meant)
    assert rules.score(roll, typed) == rules.scores(roll)[meant] > 0


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("ful house", 'did you mean "full house"'),
        ("yaht", 'did you mean "yacht"'),
        ("", "choose from: ones, twos, "),
    ],
)
def test_an_unknown_category_is_an_error_with_a_hint(typed, hint):
    with pytest.raises(rw.InvalidValueError, match=f'unknown category "{typed}"; {hint}'):
        rw.YACHT.score([1, 2, 3, 4, 5], typed)


@pytest.mark.parametrize("row", [[True, 1, 1, 1, 1], (np.True_, 1, 1, 1, 1), np.ones(5, bool)])
def test_a_bool_among_many_dice_is_refused(row):
    with pytest.raises(TypeError, match="not bool"):
        rw.YACHT.score_many([[1, 2, 3, 4, 5], row])


def test_masked_dice_are_not_scored():
    dice = np.ma.array([[1, 2, 3, 4, 5]])
    assert rw.YACHT.score_many(dice, "choice").tolist() == [15]
    dice[0, 2] = np.ma.masked
    for rolls in dice, list(dice):
        with pytest.raises(rw.InvalidValueError, match="masked"):
            rw.YACHT.score_many(rolls)
