"""What people type about dice, boxes and points."""

import pytest

import rollwise as rw
from rollwise.play import answers, keeps, parse
from rollwise.play.answers import Entry

DICE = [2, 5, 5, 1, 3]


def faces_kept(text, reading=None):
    places = keeps.kept(text, DICE, reading)
    return places if places is None else [DICE[place] for place in places]


@pytest.mark.parametrize(
    "text",
    [
        *("keep 5 5", "KEEP55", "keep fives", "keep the 5's", "hold two fives", "keep five five"),
        *("⚄⚄", "5 5", "positions 2 3", "reroll 1 4 5 ", "reroll faces 1 2 3", "throw ⚀⚁⚂"),
        "reroll ones, twos and a three",
    ],
)
def test_ways_to_keep_two_fives(text):
    assert faces_kept(text, None if "1 4 5" not in text else "positions") == [5, 5]


@pytest.mark.parametrize(
    ("text", "positions", "faces"),
    [("2 5", [5, 3], [2, 5]), ("reroll 1", [5, 5, 1, 3], [2, 5, 5, 3])],
)
def test_a_list_that_reads_both_ways_is_never_guessed(text, positions, faces):
    with pytest.raises(keeps.Ambiguous):
        faces_kept(text)
    assert (faces_kept(text, "positions"), faces_kept(text, "faces")) == (positions, faces)


@pytest.mark.parametrize(
    ("text", "reading", "reason"),
    [
        ("keep 4", None, "no die shows a 4. For the dice in those places, type positions 4"),
        ("keep sixes", None, "no die shows a 6"),
        ("keep three fives", None, "only 2 dice show a 5"),
        ("5 5", "positions", "For dice with those faces, type 2 3"),
        ("6", None, "no position 6, and no die shows a 6"),
        ("keep", None, "keep which dice"),
    ],
)
def test_a_keep_that_cannot_be_is_refused(text, reading, reason):
    with pytest.raises(rw.InvalidValueError, match=reason):
        faces_kept(text, reading)


def test_dice_can_be_glyphs():
    assert parse.faces("⚃⚃⚃⚀⚀") == parse.faces("⚃\ufe0f ⚃, ⚃ 1 1") == [4, 4, 4, 1, 1]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("Full-House", Entry("full house")),
        ("full house 25", Entry("full house", 25)),
        ("25 points in full", Entry("full house", 25)),
        ("sixes=18", Entry("sixes", 18)),
        ("sixes18", Entry("sixes", 18)),
        ("3 of a kind 23", Entry("three of a kind", 23)),
        ("scratch yahtzee", Entry("yahtzee", 0)),
        ("66621 sixes", Entry("sixes", dice=[6, 6, 6, 2, 1])),
        ("sixes with ⚅⚅⚅⚁⚀", Entry("sixes", dice=[6, 6, 6, 2, 1])),
        ("3 3 3 5 5 3 of a kind", Entry("three of a kind", dice=[3, 3, 3, 5, 5])),
        ("6 6 6 2 1", None),
        ("ful hose 25", None),
    ],
)
def test_a_turn_in_one_line(text, entry):
    assert answers.entry(text, rw.YAHTZEE, rw.YAHTZEE.categories) == entry


@pytest.mark.parametrize(
    ("text", "correction"),
    [
        ("Ann ones 4", (0, "ones", 4, None)),
        ("ann lee's ones to 2", (1, "ones", 2, None)),
        ("Ann: ones to full house", (0, "ones", None, "full house")),
        ("chance to sixes 12", (0, "chance", 12, "sixes")),
    ],
)
def test_corrections(text, correction):
    game = rw.Game("yahtzee", ["Ann", "Ann Lee"])
    for box in ("ones", "ones", "chance"):
        game.roll()
        game.score(box)
    assert answers.correction(text, game)[:4] == correction
    with pytest.raises(rw.InvalidValueError, match="whose ones"):
        answers.correction("ones 4", game)
