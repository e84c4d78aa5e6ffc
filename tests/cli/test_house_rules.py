"""Rule files and the flags of each option, wherever a game's name goes."""

import json
from pathlib import Path

import pytest

import rollwise as rw

FRIDAY = 'name = "Friday"\nbase = "yahtzee"\n[categories.yahtzee]\npoints = 60\n'


@pytest.fixture(autouse=True)
def _friday(home):
    Path("our rules.toml").write_text(FRIDAY)


@pytest.mark.parametrize(
    ("command", "lines", "expected"),
    [
        ("score 'our rules.toml' 66666 yahtzee", [], "60"),
        ("odds ./our\\ rules.toml yahtzee --at-least 60", [], "4.60%"),
        ("advise '~/our rules.toml' 66666", [], "score yahtzee for 60"),
        ("rules our rules.toml", [], "60"),
        ("solve 'our rules.toml' --categories yahtzee", [], "Friday scores 2.7617"),
        ("play 'our rules.toml' -p Ann", [], "Welcome to Friday!"),
        ("play", ["nothing.toml", '"our rules.toml"'], "Welcome to Friday!"),
        ("practice 'our rules.toml' --categories ones,chance,yahtzee", [], "Friday · round"),
        ("score scandinavian maxi yatzy 111111 maxi yatzy", [], "100"),
    ],
)
def test_a_path_or_a_long_name_works_as_a_game(run, command, lines, expected):
    assert expected in run(command, *lines)


def test_a_rule_file_finds_its_game_to_resume(run):
    run("play 'our rules.toml' -p Ann", "")
    run("play yacht -p Bo", "")
    assert "Friday · round 1" in run("play 'our rules.toml' --resume")


def test_a_bad_rule_file_is_refused_with_its_line(run):
    Path("bad.toml").write_text('base = "yahtzee"\njokre = "free"\n')
    assert "bad.toml, line 2" in run("rules bad.toml", code=1)


def test_each_option_has_a_flag(run):
    flags = (
        "--order fixed --saved-rolls --upper-bonus 63:35,71:55 --joker highest --points yahtzee=60 "
        "--first-roll 'full house=5' --first-roll yahtzee=WIN --requires chance=yahtzee "
        "--rename ones=Einser"
    )
    tiers = [(63, 35), (71, 55)]
    assert rw.Rules.from_toml(run(f"rules yahtzee {flags} --toml")) == (
        rw.YAHTZEE.replace(order="fixed", saved_rolls=True, upper_bonus=tiers, joker="highest")
        .replace_category("yahtzee", points=60, first_roll="win")
        .replace_category("full house", first_roll=5)
        .replace_category("chance", requires="yahtzee")
        .replace_category("ones", name="Einser")
    )
    assert not json.loads(run("rules scandinavian-maxi-yatzy --no-saved-rolls --json"))[
        "saved_rolls"
    ]
    assert "BOX=VALUE" in run("rules yahtzee --points 60", code=2)


def test_a_served_generala_wins_on_the_spot(run):
    output = run("play generala -p Ann -p Bo --real-dice", "12345", "straight", "44444", "generala")
    assert "Ann scores 25 in straight" in output
    assert "Bo wins outright" in output


def test_scandinavian_maxi_yatzy_plays_from_the_first_turn_and_says_what_has_to_wait(run):
    output = run("play scandinavian maxi yatzy -p Ann -p bot --coach", "", "s 1", "", "hint")
    assert "round 2 of 20 · 4 rolls left" in output
    assert "The coach starts once the rest of the game fits in memory." in output
    assert "Bots play greedily" in output


def test_dice_are_kept_by_the_cards_own_names(run, saved):
    output = run("play kniffel -p Oma --real-dice", "13455", "fünfer", "keep fünfer", "555")
    assert "keep Fünfer, or score Fünfer" in output
    assert saved().dice == (5,) * 5


def test_advice_takes_a_card_with_saved_rolls(run):
    command = "advise yatzy --saved-rolls --categories ones,yatzy --json --card"
    few, many = (json.loads(run(f"{command} 'ones=1, saved rolls={n}'")) for n in (0, 2))
    assert few["moves"][0]["expected_score"] < many["moves"][0]["expected_score"]
