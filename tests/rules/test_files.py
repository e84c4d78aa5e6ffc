import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
import rollwise as rw

FRIDAY = """\
name = "Friday"
base = "yahtzee"
joker = "free"
upper_bonus = [60, 40]

[categories.yahtzee]
points = 60

[categories.ones]
name = "Einser"
"""
EXPECTED = (
    rw.YAHTZEE.replace(name="Friday", joker="free", upper_bonus=(60, 40))
    .replace_category("yahtzee", points=60)
    .replace_category("ones", name="Einser")
)
BASE = 'base = "yahtzee"\n'
NEW = BASE + "[categories.new]\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "friday.toml"


@pytest.mark.parametrize(
    "text",
    [
        FRIDAY,
        "\ufeff" + FRIDAY.replace("\n", "\r\n"),
        FRIDAY.replace("yahtzee", "YAHTZEE").replace("ones", "Aces").replace("free", "Free"),
        FRIDAY.replace("upper_bonus", "Upper-Bonus").replace("categories", "Categories"),
    ],
)
def test_a_file_loads_as_people_save_it(path, text):
    path.write_bytes(text.encode())
    assert rw.Rules.load(path) == rw.Rules.load(str(path)) == EXPECTED


@pytest.mark.parametrize(
    ("box", "points"),
    [
        ("groups = [2, 3]\npoints = 'matched'", lambda d: reference.groups(d, 3, 2)),
        (
            "groups = [4]\npoints = 'sum + 40'",
            lambda d: (sum(d) + 40) * bool(reference.groups(d, 4)),
        ),
        ("sum = [5, 9]\npoints = 20", lambda d: 20 * (sum(d) <= 9)),
        (
            "sum = 21\nrun = 3\npoints = 'sum'",
            lambda d: 21 * (sum(d) == 21 and reference.run(d, 3)),
        ),
        ("straight = [2, 4]\npoints = 'matched'", lambda d: 9 * reference.holds(d, 2, 4)),
        (
            "rolls = [[1, 1], [6, 5, 6]]\npoints = 'matched'",
            lambda d: 17 if 5 in d and d.count(6) > 1 else 2 * (d.count(1) > 1),
        ),
        ("table = { 6-1-1-1-1 = 7 }", lambda d: 7 * (d == (1, 1, 1, 1, 6))),
    ],
)
def test_patterns_score_as_they_read(box, points):
    rules, rolls = rw.Rules.from_toml(NEW + box), list(reference.rolls(5))
    assert rules.score_many(rolls, "new").tolist() == list(map(points, rolls))
    assert rw.Rules.from_toml(rules.to_toml()) == rules


def test_boxes_are_picked_cut_and_given_another_pattern():
    text = BASE + "card = ['chance', 'Eins', 'sixes', 'full house']\nwithout = ['six']\n"
    text += "categories.ones.name = 'Eins'\ncategories.'full house'.groups_or_alike = [3, 2]"
    scores = rw.Rules.from_toml(text).scores([1] * 5)
    assert list(scores.items()) == [("chance", 5), ("Eins", 5), ("full house", 25)]


def test_two_boxes_can_swap_names():
    text = "base = 'generala'\n[categories]\ngenerala.name = 'poker'\npoker.name = 'generala'"
    assert rw.Rules.from_toml(text)["double generala"].requires == "poker"


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("", 1, "there are no boxes"),
        ("base = yahtzee", 1, "not valid TOML"),
        (BASE + "[categories.full house]", 2, "needs quotes"),
        (BASE + "[yahtzee]\npoints = 60", 2, '[categories."yahtzee"]'),
        (BASE + "dice = " + "9" * 30, 2, "far too large"),
        (BASE + 'categories."\\u001b[m" = 1', 2, r'"\u{1b}[m" must be a table'),
        ('base = "yahtze"', 1, 'did you mean "yahtzee"'),
        (BASE + 'jocker = "free"', 2, 'unknown key "jocker"; did you mean "joker"'),
        (BASE + 'joker = "fre"', 2, 'did you mean "free"'),
        (BASE + 'joker = "free"\nJoker = "none"', 3, "joker is given twice"),
        (BASE + 'dice = "six"', 2, 'dice must be a whole number, not "six"'),
        (BASE + "\nrolls = 11", 3, "from 1 to 10, not 11"),
        (BASE + "upper_bonus = 35", 2, "a pair of threshold and points"),
        (BASE + "upper_bonus = [[63, 35], [70, 5]]", 2, "no fewer points"),
        (BASE + "upper_bonus = [200, 35]", 2, "total at most 105"),
        (BASE + "rolls = 1\nsaved_rolls = true", 3, "none to save"),
        (BASE + "dice = 4", 2, 'no roll of 4 dice can score in "full house"'),
        (BASE + "card = ['chance']\njoker = 'free'", 3, "add one with all_alike = true"),
        (BASE + "card = ['chance']\nupper_bonus = [1, 1]", 3, "no upper box"),
        (BASE + "card = ['ones', 'aces']", 2, "have the same name"),
        (BASE + "without = ['chanse']", 2, 'did you mean "chance"'),
        (BASE + "categories = ['ones']", 2, "card = [...] picks boxes"),
        (BASE + "card = ['ones']\n[categories.chance]\npoints = 1", 3, "is not on the card"),
        (BASE + "[categories.yatzee]\npoints = 60", 2, 'did you mean "yahtzee"'),
        (BASE + "[categories.yahtzee]\npoint = 60", 3, 'did you mean "points"'),
        (BASE + "[categories.yahtzee]\n\npoints = 10001", 4, "from 0 to 10000"),
        (BASE + "[categories.yahtzee]\npoints = -1", 3, "from 0 to 10000, not -1"),
        (BASE + "[categories.yahtzee]\njoker = 'free'", 3, "move it above"),
        (BASE + "[categories.yahtzee]\nrolls = 4", 3, "move it above"),
        (BASE + "[categories.yahtzee]\ngroups = [4]", 2, "plain = true"),
        (BASE + "[categories.ones]\n[categories.aces]", 3, "is given twice"),
        (BASE + "[categories.ones]\npoints = 5", 3, "no price to change"),
        (BASE + "order = 'fixed'\n[categories.ones]\nrequires = 'twos'", 4, "is filled before"),
        (NEW + "groups = [3, 3]\npoints = 9", 2, 'no roll of 5 dice can score in "new"'),
        (NEW + "groups = [2]", 2, "needs points"),
        (NEW + "run = 7\npoints = 9", 3, "a length from 1 to 6"),
        (NEW + "straight = [1, 2, 3]\npoints = 9", 3, "like [1, 5]"),
        (NEW + "face = 6", 3, "count the same face"),
        (NEW + "face = 6\nrun = 3", 4, "run cannot go with face"),
        (NEW + "[categories.new.table]\n1-1-1-1-1 = 1\n1-2-3 = 4", 5, "use 5 dice, not 3"),
        ("base = 'generala'\nwithout = ['generala']", 2, "cut both"),
        ("colour = 1\nversion = 2", 2, "a newer release may open it"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_a_suggestion(path, text, line, reason):
    path.write_text(text)
    with pytest.raises(rw.SaveFileError, match=f"friday.toml, line {line}: .*{re.escape(reason)}"):
        rw.Rules.load(path)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (BASE.encode() + "name = 'Große'".encode("cp1252"), "line 2: this is not UTF-8"),
        (b"#" * 1_000_001, "at most 1 MB"),
        (b"dice = " + b"[" * 100_000, "line 1"),
    ],
    ids=["encoding", "size", "depth"],
)
def test_a_file_that_is_no_rule_file_is_refused(path, content, reason):
    path.write_bytes(content)
    with pytest.raises(rw.SaveFileError, match=reason):
        rw.Rules.load(path)


def test_a_missing_file_is_an_os_error(path):
    with pytest.raises(FileNotFoundError):
        rw.Rules.load(path)


@given(st.integers(0, 10_000), st.integers(0, 9), st.sampled_from([*'0179[]"=.,-\n', "true", ""]))
@settings(max_examples=300)
def test_a_damaged_file_loads_or_is_refused_with_its_line(place, length, insert):
    text = rw.CRAG.to_toml() + "\n[categories.own.table]\n1-2-3 = 4"
    place %= len(text)
    try:
        rules = rw.Rules.from_toml(text[:place] + insert + text[place + length // 7 :])
    except rw.SaveFileError as error:
        rules = error
    assert re.match(r"line \d+: ", str(rules)) or rw.Rules.from_toml(rules.to_toml()) == rules


@pytest.mark.parametrize(
    "rules",
    [
        EXPECTED,
        rw.YAHTZEE.replace(dice=4),
        rw.YAHTZEE.replace(categories=["chance"], rolls=1, saved_rolls=True),
        rw.YAHTZEE.replace_category("sixes", upper=False).replace_category("yahtzee", points=0),
        rw.Rules("\"'''", [rw.Category("a.b = [\\", max, "# '"), rw.Category("0", lambda dice: 0)]),
        rw.Rules("largest", [rw.Category(f"{n:x}!", lambda d: 10_000) for n in range(20)], dice=6),
    ],
    ids=lambda rules: rules.name,
)
def test_any_rules_are_saved_whole(path, rules):
    rules.save(path)
    assert rw.Rules.load(path) == rules


def test_the_presets_are_rule_files():
    folder = Path(__file__).parents[2] / "src" / "dice" / "rules" / "presets"
    assert tuple(map(rw.Rules.load, sorted(folder.glob("*.toml")))) == rw.PRESETS
    assert all(rw.Rules.preset(rules.name) is rules for rules in rw.PRESETS)
    assert all(repr(rules).removeprefix("rollwise.") in rw.__all__ for rules in rw.PRESETS)
