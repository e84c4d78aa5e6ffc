"""A box keeps its role, and an own box takes the role of the one that it stands in for."""

import pickle
from pathlib import Path

import pytest

import reference
import rollwise as rw
from reference import alike, groups

V1 = Path(__file__).parents[1] / "data" / "v1"
FOURS = [4] * 5
SHORT = rw.YAHTZEE.replace(
    categories=["fours", "sixes", "full house", "large straight", "yahtzee"], upper_bonus=(30, 35)
)


def swapped(rules, name, own):
    return rules.replace(categories=[own if box == name else box for box in rules.categories])


def value(rules):
    return rw.Solver(rules).expected_score


def test_a_box_with_another_name_or_price_keeps_its_role():
    rules = rw.YAHTZEE.replace_category("yahtzee", points=60, name="Fünfling")
    rules = rules.replace_category("full house", points=30).replace_category("4", name="Vierer")
    game = rw.Game(rules)
    for box, points in [("Fünfling", 60), ("Vierer", 20), ("full house", 30)]:
        game.roll(dice=FOURS)
        assert game.score(box) == points
    assert (game.cards[0].extra_bonus, game.cards[0].upper_total) == (200, 20)


def test_replace_category_changes_nothing_else():
    there = rw.GENERALA.replace_category("generala", name="grande", points="sum + 30", first_roll=0)
    assert (there["double generala"].requires, there.score(FOURS, "grande")) == ("grande", 50)
    back = there.replace_category("grande", name="generala", points=50, first_roll="win")
    assert back == rw.GENERALA


def test_an_own_box_is_repriced_for_the_rolls_that_it_pays_for(mini):
    rules = mini.replace_category("odd", points=7, description="any odd die: 7")
    assert [rules.score(dice, "odd") for dice in ([1, 2, 2, 5], [2, 2, 4, 6])] == [7, 0]
    assert "any odd die: 7" in str(rules)


@pytest.mark.parametrize(
    ("category", "change", "reason"),
    [
        ("sixes", {"points": 20}, "has no price to change"),
        ("chance", {"points": "all"}, 'points must be a number, "sum"'),
        ("chance", {"points": 10_001}, "from 0 to 10000, not 10001"),
        ("chance", {"first_roll": "lose"}, 'a number of points or "win"'),
        ("chance", {"name": "Sixes"}, "have the same name"),
        ("chance", {"requires": "yahtze"}, 'did you mean "yahtzee"'),
        ("chance", {"requires": "chance"}, "leads back to itself"),
        ("chance", {"description": "anything"}, "describes itself"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(category, change, reason):
    with pytest.raises(rw.InvalidValueError, match=reason):
        rw.YAHTZEE.replace_category(category, **change)


@pytest.mark.parametrize(
    ("box", "function", "change"),
    [
        ("yahtzee", lambda dice: 60 * alike(dice), {"points": 60}),
        ("full house", lambda dice: 30 * bool(groups(dice, 3, 2)), {"points": 30}),
        ("full house", lambda dice: sum(dice) * bool(groups(dice, 3, 2)), {"points": "sum"}),
        ("large straight", lambda dice: 45 * reference.run(dice, 5), {"points": 45}),
        ("sixes", lambda dice: 6 * dice.count(6), {}),
    ],
)
def test_a_stand_in_gets_the_role_under_any_name(box, function, change):
    expected = value(SHORT.replace_category(box, **change))
    for name in [box, "ours"]:
        assert value(swapped(SHORT, box, rw.Category(name, function))) == expected
    assert value(swapped(SHORT, box, rw.Category(box, function, plain=True))) < expected


def test_a_stand_in_gets_its_role_when_the_option_comes_later():
    card = [
        rw.Category("Vierer", lambda d: 4 * d.count(4)),
        rw.Category("5x", lambda d: alike(d) * 9),
    ]
    rules = rw.Rules("ours", card).replace(upper_bonus=(12, 5), extra_bonus=50)
    assert rules.bonuses == ("upper bonus", "extra bonus")


@pytest.mark.parametrize(
    ("box", "name", "function", "advice"),
    [
        ("sixes", "sixes", lambda dice: 12 * dice.count(6), "upper=True"),
        ("sixes", "double", lambda dice: 12 * dice.count(6), "upper=True"),
        ("sixes", "Six", max, "upper=True"),
        ("yahtzee", "yatzy", lambda dice: 50 * bool(groups(dice, 4)), "replace_category"),
        ("full house", "hut", lambda dice: 2 * groups(dice, 3, 2), "plain=True"),
        ("large straight", "big straight", lambda dice: 40 * (len(set(dice)) == 5), "plain=True"),
    ],
)
def test_a_doubtful_stand_in_is_refused_with_what_to_write(box, name, function, advice):
    with pytest.raises(rw.InvalidValueError, match=f"seems to stand in for.*{advice}"):
        swapped(SHORT, box, rw.Category(name, function))
    assert name in swapped(SHORT, box, rw.Category(name, function, plain=True)).categories
    no_options = SHORT.replace(upper_bonus=None, joker="none", extra_bonus=0)
    assert name in swapped(no_options, box, rw.Category(name, function)).categories


@pytest.mark.parametrize(("upper", "bonus"), [(True, 35), (False, 0)])
def test_an_own_box_can_say_whether_it_is_upper(upper, bonus):
    own = rw.Category("sixes", lambda dice: 12 * dice.count(6), upper=upper)
    rules = swapped(SHORT, "sixes", own)
    assert (own.is_upper, rules["sixes"].is_upper) == (upper, upper)
    assert rw.Position(rules, {"sixes": 36}).card.upper_bonus == bonus


def test_a_box_beside_the_built_in_one_stands_in_for_nothing():
    again = rw.Category("sixes again", lambda dice: 6 * dice.count(6))
    assert not SHORT.replace(categories=[*SHORT.categories, again])["sixes again"].is_upper


def test_a_stand_in_keeps_the_reward_and_the_requirement():
    full = rw.Category("casa", lambda dice: 35 * bool(groups(dice, 3, 2)))
    assert swapped(rw.GENERALA, "full", full)["casa"].first_roll == 5
    double = rw.Category("double generala", lambda dice: 120 * alike(dice))
    assert swapped(rw.GENERALA, "double generala", double)[double.name].requires == "generala"
    grande = rw.Category("grande", lambda dice: 60 * alike(dice))
    assert swapped(rw.GENERALA, "generala", grande)["double generala"].requires == "grande"


def test_cutting_a_box_gives_no_other_its_role():
    assert rw.YAHTZEE.replace(dice=4, categories=["four of a kind", "chance"]).bonuses == ()
    assert rw.KNIFFEL.replace(dice=4, categories=["Viererpasch"]).bonuses == ()
    with pytest.raises(rw.InvalidValueError, match="cut both"):
        rw.GENERALA.replace(categories=["double generala"])


@pytest.mark.parametrize("name", ["own-yahtzee", "own-sixes", "own-full-house", "own-german"])
def test_old_stand_ins_stay_without_a_role_however_they_are_stored_again(name):
    old = pickle.loads((V1 / f"rules-{name}.pickle").read_bytes())
    renamed = old.replace(name="again").replace(name=old.name)
    assert rw.Rules.from_toml(old.to_toml()) == renamed == old


def test_an_old_straight_that_paid_matched_dice_still_pays_them_all():
    text = (V1 / "game-cut.json").read_text("utf-8").replace('{"fixed":30}', '"matched_dice"')
    rules = rw.Game.from_json(text[: text.index('"history"')] + '"history":[]}}').rules
    assert rules.score([1, 2, 3, 4, 6], "small straight") == 16


def test_plain_rebuilds_the_game_of_an_old_save():
    own = rw.Category("yahtzee", lambda dice: 60 * alike(dice), plain=True)
    assert swapped(rw.YAHTZEE, "yahtzee", own) == rw.Game.load(V1 / "game-own-yahtzee.json").rules
