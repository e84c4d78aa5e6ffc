import math
import re

import pytest

import rollwise as rw
from rollwise import blackjack as bj
from rollwise.rendering.blackjack_words import amount, chips
from rollwise.widgets import BlackjackTable

from .page import Page, drawn, rows, text

MINUS = "\N{MINUS SIGN}"


@pytest.fixture(scope="module")
def coach():
    return bj.Solver(bj.Rules())


def stacked(cards, rules=None, **options):
    table = bj.Table(rules or bj.Rules(), cards=cards.split(), **options)
    return table, Page(BlackjackTable(table))


def test_rules_are_put_in_words():
    rules = bj.Rules(decks=1, hit_soft_17=True, payout=1.2, double_on="10-11", max_hands=1)
    shown = text(drawn(rules))
    for words in ("1 deck,", "pays 6:5", "hits soft 17", "On hard 10-11"):
        assert words in shown
    assert "Split" not in shown
    assert "Surrender" not in shown


def test_advice_shows_the_cards_and_each_move(coach):
    page = drawn(coach.advise(["10h", "6c"], dealer="Ks"))
    assert [card["aria-label"] for card in page("svg")] == [
        "10 of hearts",
        "6 of clubs",
        "K of spades",
    ]
    assert rows(page.tbody)[:2] == [
        ["hit", f"{MINUS}53.47%", "best"],
        ["stand", f"{MINUS}54.10%", f"{MINUS}0.63%"],
    ]


def test_the_chart_has_every_row_coloured_by_its_move(coach):
    page = drawn(coach.chart())
    chart = {row[0]: " ".join(row[1:]) for row in rows(page)}
    assert chart["Soft"] == "2 3 4 5 6 7 8 9 10 A"
    assert chart["A,7"] == "S Ds Ds Ds Ds S S H H H"
    assert chart["9,9"] == "P P P P P S P P S S"
    assert chart["12"] == "H H S S S H H H H H"
    assert {text(cell) for cell in page.select("td.rw-double")} == {"Dh", "Ds"}
    assert "surrender" not in text(page)


def test_a_chart_leaves_blank_what_its_shoe_cannot_deal():
    chart = bj.Solver(bj.Rules(max_hands=2), shoe=[4, 4, 4, 4, 0, 4, 4, 4, 4, 16]).chart()
    assert ["5,5", *[""] * 10] in rows(drawn(chart))


def test_results_show_their_figures(coach):
    result = bj.simulate(bj.Rules(), coach, rounds=900, seed=1)
    assert ["+1.5", str(result.counts[1.5])] in [row[:2] for row in rows(drawn(result))]
    chance = bj.goal_chance(bj.Rules(), coach, goal=120, games=200, seed=1)
    assert f"{chance.probability:.2%} ± {chance.stderr:.2%} chance of" in text(drawn(chance))


def test_nothing_sent_to_the_page_depends_on_the_hole_card_or_the_shoe():
    def seen(hole, rest, seed):
        table, page = stacked(f"2h As 3c {hole} 4d {rest}", seed=seed)
        states = []
        for key in "KBCNH?":
            page.press(key)
            state = page.widget.get_state() | {"layout": "a random id"}
            states.append((state, repr(page.widget), table._repr_html_()))
        assert "a face-down card" in page.text(".rw-dealer")
        return states

    assert seen("9d", "Kh Kh", seed=1) == seen("5s", "2c 7d", seed=2)


def test_chips_make_a_bet_within_the_limits_and_it_is_offered_again():
    table, page = stacked("10 9 10 8")
    page.press("55")
    assert page.text("[data-action=bet]").startswith("Bet 100")
    page.press("0124BS")
    assert (table.last_bet, table.chips) == (41, 141)
    assert page.text(".rw-settled .rw-badge") == "Win +41"
    assert page.text("[data-action=bet]").startswith("Bet 41")


def test_a_loss_never_makes_all_that_is_left_the_next_bet():
    table, page = stacked("10 10 6 10")
    page.press("44BS")
    assert (table.chips, page.text("[data-action=bet]")) == (40, "Bet 10B")


def test_the_chips_are_shown_as_they_were_until_the_cards_are_turned():
    _, page = stacked("10 A 9 5 K 2")
    page.press("BIS")
    (chips,) = page.find(".rw-recount")
    assert (chips["data-before"], text(chips)) == ("85", "105")


def test_one_of_a_thing_and_none_of_it_read_well(coach):
    one_round = bj.simulate(bj.Rules(), coach, rounds=1, seed=1)
    one_game = bj.goal_chance(bj.Rules(), coach, games=1, seed=1)
    one_of_dice = rw.simulate(rw.YACHT, rw.Bot.greedy(), games=1, seed=1)
    for result in one_round, one_game, one_of_dice:
        assert not re.search(r"nan|\b1 (rounds|games)", text(drawn(result)))
    assert [chips(n, "+") for n in (-0.001, 1, -7.5)] == ["0 chips", "+1 chip", f"{MINUS}7.5 chips"]


def test_split_hands_are_played_and_settled_one_by_one():
    _, page = stacked("8h 6s 8c Kd 3d 10s 9h 2c")
    page.press("BPD")
    assert page.text(".rw-spot[aria-current] .rw-tally") == "10 17"
    page.press("S")
    assert page.text(".rw-spot .rw-badge") == f"Win +20 Lose {MINUS}10"
    assert "The dealer has 6 of spades, K of diamonds, 2 of clubs: 18." in page.text(".rw-status")


def test_insurance_is_offered_and_paid():
    table, page = stacked("10 A 9 K")
    page.press("BI")
    assert (table.chips, page.text(".rw-motto")) == (100, "Insurance +10")
    assert "You break even" in page.text(".rw-status")


def test_a_move_that_is_not_allowed_says_why():
    table, page = stacked("10 9 6 8", bj.Rules(surrender=True))
    page.press("BP")
    assert page.text(".rw-refusal") == "cannot split: the two cards differ in value"
    page.press("R")
    assert table.chips == 95


def test_the_coach_prices_each_move_and_judges_the_one_made():
    _, page = stacked("10 10 6 8")
    page.press("CB")
    assert page.text("[data-action=hit] .rw-badge") == "best"
    page.press("S")
    assert f"Last move: Stand{MINUS}0.63%" in page.text("[aria-label=Coach]")


def test_the_coach_offers_the_best_bet_with_its_chance():
    table, page = stacked("10 10 6 8")
    page.press("C")
    page.settle()
    plan = bj.best_bets(table.rules, chips=100, min_bet=10, goal=200)
    assert f"{plan.probability:.1%}" in page.text("[aria-label=Coach]")
    page.click("[aria-label=Coach] button")
    page.press("B")
    assert table.last_bet == plan.bet(100)


def test_the_coach_does_without_a_bet_for_a_goal_too_far_to_plan_for():
    page = Page(BlackjackTable(bj.Table(bj.Rules(), goal=3e9), coach=True))
    page.settle()
    assert "Once cards are dealt" in page.text("[aria-label=Coach]")


def test_the_count_leaves_out_the_hole_card_until_it_is_turned():
    _, page = stacked("2 6 3 4 5 5", bj.Rules(decks=1))
    page.press("KB")
    assert page.text(".rw-count") == "running +3 true +3"
    page.press("S")
    assert page.text(".rw-settled .rw-count") == "running +6 true +6"


def test_the_review_tells_a_mistakes_cost_from_luck():
    table, page = stacked("10 6 10 10 10")
    page.press("BHV")
    page.settle()
    assert amount(round(bj.review(table).cost, 2)) in page.text("[aria-label=Review]")


def test_a_casinos_own_rules_change_the_buttons_and_the_outcomes():
    rules = bj.Rules(decks=math.inf, charlie=5, double_on="none", surrender="early")
    table, page = stacked("2 A 2 9 2 2 2", rules)
    page.press("B")
    offered = [button["data-action"] for button in page.find(".rw-big")]
    assert sorted(offered) == sorted(table.legal_moves())
    page.press("N")
    assert not page.find("[data-action=double], [data-action=count]")
    page.press("HHH")
    assert page.text(".rw-spot .rw-badge") == "Charlie +10"


@pytest.mark.parametrize(
    ("cards", "keys", "headline"),
    [("A 9 K 7", "AB", "You win!"), ("10 10 6 10", "ABS", "The house wins")],
)
def test_a_game_ends_and_can_be_played_again(cards, keys, headline):
    table, page = stacked(cards, chips=50, min_bet=5, goal=80)
    page.press(keys)
    assert page.text(".rw-headline") == headline
    assert headline in text(drawn(table))
    page.settle()
    assert "luck" in page.text("[aria-label=Review]")
    page.press("N")
    again = page.widget.table
    assert (again.chips, again.min_bet, again.goal, again.rounds) == (50, 5, 80, 0)
    assert "use the widget's .table" in page.text(".rw-footnote")
