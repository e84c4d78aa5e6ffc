"""Casino rules, counting and the best bets, at the table and in one-shot commands."""

import json
import math
import re

import pytest

from rollwise import blackjack as bj


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--surrender blackjack", {"surrender": True}),
        ("blackjack --surrender Early --no-peek", {"surrender": "early", "peek": False}),
        ("blackjack --surrender 'early vs ten'", {"surrender": "early vs ten"}),
        ("blackjack --peek ace --charlie 6", {"peek": "ace", "charlie": 6}),
        ("blackjack --double-on none", {"double_on": "none"}),
        (
            "blackjack --hit-split-aces --double-split-aces --double-any-cards",
            {"hit_split_aces": True, "double_split_aces": True, "double_any_cards": True},
        ),
        ("blackjack --decks infinite", {"decks": math.inf}),
    ],
)
def test_each_casino_rule_has_a_flag(run, flags, options):
    assert json.loads(run(f"rules {flags} --json"))["notes"] == bj.Rules(**options).notes


def test_an_infinite_deck_is_played_and_stays_valid_json(run):
    assert '"decks": null' in run("rules blackjack --decks inf --json")
    output = run("play blackjack --decks inf --count --cards 10,9,10,9", "hint", "10", "count", "s")
    assert "the house has an edge of 0.51%" in output
    assert "nothing to count" in output


def test_the_table_shows_the_count_of_the_cards_seen(run):
    output = run("play blackjack --decks 1 --count --cards 2,6,3,10,5,4", "10", "h", "count", "s")
    assert re.findall(r"running count (\S+), true count (\S+)", output) == [
        ("+3", "+3"),
        ("+4", "+4"),
    ]
    assert "Zen: running count +2" in run("play blackjack --count zen --cards 2,8,3,10", "10")


def test_the_coach_gives_the_best_bet_and_the_end_a_review(run):
    plan = bj.best_bets(bj.Rules(), chips=100, min_bet=10, goal=200)
    output = run("play blackjack --coach --cards 10,6,10,10,5,5", "all", "hit", "save t.json")
    assert f"Coach: bet {plan.bet(100)} " in output
    assert f"{plan.probability:.1%}" in output
    assert re.search(r"1 +10 10 \(20\) +6 +hit +stand", output)
    review = json.loads(run("review t.json --json"))
    assert review["expected"] - review["cost"] + review["luck"] == pytest.approx(-100)


def test_indices_are_ranked_and_agree_with_the_published_ones(run):
    found = json.loads(run("indices blackjack --top 3 --json"))
    assert found["betting_correlation"] == pytest.approx(0.9625, abs=1e-4)
    insurance = next(index for index in found["indices"] if index["hand"] == "insurance")
    assert (len(found["indices"]), insurance["index"]) == (3, pytest.approx(3, abs=1))


def test_a_counting_simulation_is_the_librarys(run):
    command = "simulate blackjack --rounds 20000 --seed 1 --indices 0 --bets 0:1,2:4"
    rules = bj.Rules()
    strategy = bj.Strategy(bj.Solver(rules).chart(), count=bj.HI_LO, bets={0: 1, 2: 4})
    expected = bj.simulate(rules, strategy, rounds=20_000, seed=1, penetration=0.75)
    assert json.loads(run(f"{command} --json"))["mean"] == expected.mean
    assert "risk of ruin with 1,000 units" in run(command)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("simulate --bets 1", "--bets takes"),
        ("simulate --bets 1:-2", "bet"),
        ("indices --count 1,1,1", "ten"),
        ("indices --count hilow", "Hi-Lo"),
        ("play blackjack --decks many", "--decks takes"),
        ("play yacht --count", "--count is for blackjack"),
        ("practice yacht --drill chart", "--drill is for blackjack"),
    ],
)
def test_bad_counts_and_bets_are_refused(run, command, reason):
    assert reason in run(command, code=2)


def test_the_chart_and_the_count_are_drilled(run):
    output = run("practice blackjack --seed 1 -n 2", "fold", "s", "", "lots", "-99")
    assert "Choose one of these moves" in output
    assert "On average: " in output
    assert "A count is a number" in output
    assert re.search(r"In Hi-Lo these are .*★ [01] of 2 right", output, re.S)
