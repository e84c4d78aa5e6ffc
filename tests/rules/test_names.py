import pytest

import reference
import rollwise as rw


@pytest.mark.parametrize(
    ("rules", "typed", "box"),
    [
        (rw.YACHT, "Two", "twos"),
        (rw.YAHTZEE, "Six", "sixes"),
        (rw.KNIFFEL, "six", "Sechser"),
        (rw.KNIFFEL, "Grosse Strasse", "Große Straße"),
        (rw.KNIFFEL, "GROSSE STRASSE", "Große Straße"),
        (rw.KNIFFEL, "fuenfer", "Fünfer"),
        (rw.KNIFFEL, "Fu\u0308nfer", "Fünfer"),
        (rw.KNIFFEL, "5 of a kind", "Kniffel"),
        (rw.GENERALA, "full house", "full"),
        (rw.GENERALA, "four of a kind", "poker"),
        (rw.GENERALA, "large straight", "straight"),
        (rw.GENERALA, "yahtzee", "generala"),
        (rw.CRAG, "small straight", "low straight"),
        (rw.MAXI_YATZY, "six of a kind", "maxi yatzy"),
        (rw.MAXI_YATZY, "five alike", "five of a kind"),
        (rw.YAHTZEE.replace(dice=6), "six of a kind", "yahtzee"),
        (rw.YAHTZEE.replace_category("chance", name="anything"), "choice", "anything"),
    ],
)
def test_a_box_is_found_as_people_type_it(rules, typed, box):
    assert rules[typed].name == box


def test_yahtzees_names_find_kniffels_boxes():
    assert tuple(rw.KNIFFEL[name].name for name in rw.YAHTZEE.categories) == rw.KNIFFEL.categories


@pytest.mark.parametrize(("dice", "name"), [(6, "five of a kind"), (5, "six of a kind")])
def test_a_count_of_dice_is_no_name_for_another(dice, name):
    with pytest.raises(rw.UnknownNameError):
        rw.YAHTZEE.replace(dice=dice)[name]


def test_names_that_differ_by_accents_alone_stay_apart():
    rules = rw.Rules("ours", [rw.Category("Straße", max), rw.Category("Strasse", min)])
    assert [rules[name].name for name in ["straße", "STRASSE"]] == ["Straße", "Strasse"]


@pytest.mark.parametrize("preset", rw.PRESETS, ids=lambda rules: rules.name)
def test_new_rules_take_a_presets_names(preset):
    rules = rw.Rules("ours", preset.categories, dice=preset.dice)
    assert [rules[name] for name in rules.categories] == [preset[n] for n in preset.categories]


def test_new_rules_take_names_that_the_presets_agree_on():
    rules = rw.Rules("ours", ["Aces", "two pairs", "yahtzee", rw.Category("top", max)])
    assert rules.categories == ("ones", "two pairs", "yahtzee", "top")
    assert rules.score([2, 2, 5, 5, 1], "two pairs") == reference.groups((2, 2, 5, 5), 2, 2)
    with pytest.raises(rw.InvalidValueError, match=r'or rollwise.YAHTZEE\["full house"\]'):
        rw.Rules("ours", ["full house"])
    with pytest.raises(rw.UnknownNameError, match='did you mean "chance"'):
        rw.Rules("ours", ["chanse"])
