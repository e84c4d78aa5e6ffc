import copy
import gc
import pickle
import re
import weakref

import pytest
from hypothesis import given, settings

import reference
import rollwise as rw
from core.support import random_twins

every_preset = pytest.mark.parametrize("rules", rw.PRESETS, ids=lambda rules: rules.name)


@every_preset
def test_presets_have_the_published_options(rules):
    for option in ["dice", "rolls", "upper_bonus", "joker", "extra_bonus", "order", "saved_rolls"]:
        assert getattr(rules, option) == getattr(reference.PRESETS[rules.name], option)
    assert tuple(name for name in rules.categories if rules[name].is_upper) == rules.categories[:6]


@pytest.mark.parametrize("name", ["yacht dice", "Yacht-Dice", "YACHT_DICE", " yachtdice\n"])
def test_a_presets_name_works_wherever_rules_go(name):
    assert rw.Rules.preset(name) is rw.Game(name).rules is rw.Position(name).rules is rw.YACHT_DICE


def test_an_unknown_preset_suggests_the_nearest():
    with pytest.raises(rw.InvalidValueError, match='did you mean "yahtzee"'):
        rw.Game("yahtze")


def test_replace_changes_only_what_it_is_given():
    house = rw.YAHTZEE.replace(joker="Free", upper_bonus=None, rolls=4)
    assert (house.joker, house.upper_bonus, house.rolls) == ("free", None, 4)
    assert house != rw.YAHTZEE
    assert house.replace(joker="forced", upper_bonus=(63, 35), rolls=3) == rw.YAHTZEE


def test_categories_can_be_dropped_reordered_and_borrowed():
    house = rw.YAHTZEE.replace(categories=["choice", rw.YATZY["two pairs"], "aces"])
    scores = house.scores([1, 1, 4, 4, 6])
    assert list(scores.items()) == [("chance", 16), ("two pairs", 10), ("ones", 2)]


def test_a_function_is_called_once_for_each_sorted_roll():
    calls = []
    counted = rw.Category("counted", lambda dice: calls.append(dice) or dice[0])
    rules = rw.Rules("mine", [counted], dice=3).replace(rolls=2)
    assert rules.score([5, 2, 6], "counted") == 2
    rw.Solver(rules)
    assert sorted(calls) == sorted(reference.rolls(3))


def test_a_functions_own_error_comes_through_with_the_roll():
    with pytest.raises(ZeroDivisionError) as caught:
        rw.Rules("mine", [rw.Category("ratio", lambda dice: 6 // (6 - dice[0]))], dice=2)
    assert caught.value.__notes__ == ['while working out the score of (6, 6) in "ratio"']


@pytest.mark.parametrize("points", [None, "5", 2.5, float("nan"), True, [1], -1, 10_001, 10**30])
def test_a_function_that_returns_nonsense_is_named(points):
    with pytest.raises(rw.InvalidValueError if type(points) is int else TypeError, match='"mine"'):
        rw.Rules("rules", [rw.Category("mine", lambda dice: points)])


def test_a_category_in_a_reference_cycle_is_collected():
    def function(dice):
        return 0

    function.category = rw.Category("cycle", function)
    alive = weakref.ref(function)
    del function
    gc.collect()
    assert alive() is None


def test_a_table_cannot_be_used_with_other_dice(mini):
    with pytest.raises(rw.InvalidValueError, match='"odd" is a table for 4 dice'):
        mini.replace(dice=5)


def test_two_categories_cannot_have_names_that_match_alike():
    with pytest.raises(rw.InvalidValueError, match="have the same name"):
        rw.YACHT.replace(categories=["full house", rw.Category("Full-House", sum)])


def test_a_users_name_wins_over_a_synonym():
    rules = rw.YACHT.replace(categories=["ones", rw.Category("aces", lambda dice: 99)])
    assert rules.score([1, 1, 1, 1, 1], "Aces") == 99


@every_preset
def test_printed_rules_give_a_true_example_of_each_category(rules):
    rows = re.findall(r"^(.+?)  .*  ([1-6-]+) = (\d+)$", str(rules), re.MULTILINE)
    assert tuple(name for name, _, _ in rows) == rules.categories
    for name, dice, points in rows:
        roll = tuple(map(int, dice.split("-")))
        assert reference.PRESETS[rules.name].boxes[name](roll) == int(points) > 0


def test_printed_rules_mention_only_what_can_happen():
    assert all(rule in str(rw.YAHTZEE) for rule in ["Upper bonus: 35", "Extra bonus", "joker"])
    assert not re.search("bonus|joker", str(rw.YAHTZEE.replace(categories=["chance"])))


@given(random_twins())
@settings(max_examples=40)
def test_rules_survive_pickle_copy_and_repr(twins):
    rules, _ = twins
    rebuilt = [pickle.loads(pickle.dumps(rules)), copy.deepcopy(rules)]
    if "own" not in rules.categories:
        rebuilt.append(eval(repr(rules), {"rollwise": rw}))
    assert {rules, *rebuilt} == {rules}


def test_a_bonus_needs_its_boxes():
    assert (rw.YACHT.bonuses, rw.YAHTZEE.bonuses) == ((), ("upper bonus", "extra bonus"))
    assert rw.YAHTZEE.replace(categories=["ones"]).bonuses == ("upper bonus",)
    assert rw.YAHTZEE.replace(categories=["yahtzee"]).bonuses == ("extra bonus",)


@pytest.mark.parametrize(
    ("given", "stated", "tiers"),
    [
        ([], None, ()),
        ([[63, 35]], (63, 35), ((63, 35),)),
        ([(71, 55), (63, 35)], ((63, 35), (71, 55)), ((63, 35), (71, 55))),
    ],
)
def test_one_tier_is_a_pair(given, stated, tiers):
    rules = rw.YACHT.replace(upper_bonus=given)
    assert (rules.upper_bonus, rules.upper_tiers) == (stated, tiers)


def test_a_misspelt_option_suggests_the_nearest():
    with pytest.raises(TypeError, match='did you mean "saved_rolls"'):
        rw.YATZY.replace(save_rolls=True)


@pytest.mark.parametrize(
    "text",
    [
        "YATZY.replace(order='fixed', saved_rolls=True)",
        "YAHTZEE.replace(upper_bonus=((63, 35), (71, 55)), joker='highest')",
        "YAHTZEE.replace_category('yahtzee', name='big', points=60).replace(rolls=4)",
        "GENERALA.replace_category('double generala', first_roll=0, requires=None)",
        "Rules('ours', [rollwise.CRAG['crag']], dice=4)",
    ],
)
def test_a_repr_is_what_one_would_write(text):
    assert repr(eval(f"rollwise.{text}", {"rollwise": rw})) == f"rollwise.{text}"


def test_a_repr_rebuilds_rules_that_no_preset_leads_to():
    rules = rw.CRAG.replace(categories=["crag", "ones"]).replace_category("crag", points="sum")
    assert eval(repr(rules), {"rollwise": rw}) == rules


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (rw.FORCED_YATZY, "the next box in card order"),
        (rw.SCANDINAVIAN_MAXI_YATZY, "saved for later turns"),
        (rw.KNIFFEL, "that box's highest number"),
        (rw.GENERALA, "straight, full or poker scores 5 more"),
        (rw.GENERALA, "generala or double generala wins"),
        (rw.GENERALA, "Until generala holds points"),
        (rw.YACHT.replace(upper_bonus=[(63, 35), (71, 55)]), "63 or more; 55 instead from 71"),
        (rw.YATZY.replace_category("chance", upper=True), "sixes and chance) total 63"),
        (rw.YAHTZEE.replace(dice=4), "No roll of 4 dice fits full house or large straight"),
    ],
)
def test_printed_rules_explain_each_option(rules, words):
    assert words in " ".join(rules.notes)
    assert words in str(rules)
