import math
import os
import pickle
import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import pytest

import rollwise as rw
from blackjack.brute_force import BruteForce, draws, total
from blackjack.support import dealt, random_options
from rollwise import blackjack as bj

RULES = bj.Rules()


@pytest.fixture(scope="module")
def coach():
    return bj.Solver(RULES)


def values(advice):
    return {choice.move: choice.expected_value for choice in advice}


def counts(cards):
    return [cards.count(value) for value in range(1, 11)]


# From Eric Farmer's analyser, version 7.6.
@pytest.mark.parametrize(
    ("options", "shoe", "expected"),
    [
        ({}, None, -0.0040287023612),
        ({"max_hands": 2}, None, -0.0045688629729),
        ({"max_hands": 1}, None, -0.0097141357516),
        ({"decks": 1}, None, 0.0018193430615),
        ({"decks": 1, "max_hands": 2}, None, 0.0015311999579),
        ({"hit_soft_17": True, "surrender": True}, None, -0.0052719154695),
        ({"surrender": True, "resplit_aces": True}, None, -0.0026140135118),
        ({"max_hands": 2, "double_after_split": False}, None, -0.0057879365735),
        ({"max_hands": 2, "hit_soft_17": True, "payout": 1.2}, None, -0.0202864022134),
        ({"max_hands": 2, "peek": False}, None, -0.0056607945590),
        ({"max_hands": 2}, [4, 4, 4, 4, 0, 4, 4, 4, 4, 16], 0.0360301018387),
        ({"max_hands": 2}, [0, 0, 0, 0, 0, 0, 10, 10, 0, 0], 1.1609907120743),
        ({"surrender": "early"}, None, 0.002241379793),
        ({"surrender": "early vs ten"}, None, -0.001620770754),
        ({"surrender": "early", "peek": False}, None, 0.001273096046),
        ({"peek": "ace"}, None, -0.005053674609),
        ({"hit_split_aces": True}, None, -0.002223598908),
        ({"hit_split_aces": True, "double_split_aces": True}, None, -0.002154621759),
        ({"double_any_cards": True}, None, -0.001739998954),
        ({"charlie": 6}, None, -0.002570492109),
        ({"decks": math.inf}, None, -0.0051173363684),
    ],
)
def test_the_value_of_the_game(options, shoe, expected):
    assert bj.Solver(bj.Rules(**options), shoe).expected_value == pytest.approx(expected, abs=1e-12)


def test_the_values_of_single_hands():
    coach = bj.Solver(bj.Rules(max_hands=2))
    sixteen = values(coach.advise(["10", "6"], dealer="10"))
    assert sixteen["stand"] == pytest.approx(-0.5409544390, abs=1e-10)
    assert sixteen["hit"] == pytest.approx(-0.5346755625, abs=1e-10)
    assert values(coach.advise([8, 8], "K"))["split"] == pytest.approx(-0.4831990995, abs=1e-10)
    assert coach.dealer_outcomes("6")["bust"] == pytest.approx(0.422841604362, abs=1e-12)


@pytest.mark.parametrize(
    ("options", "cards"),
    [
        ({}, [8] * 6 + [10] * 8 + [1, 3, 6]),
        ({"resplit_aces": True, "surrender": True}, [1] * 5 + [10] * 11 + [6, 9, 9]),
        ({"max_hands": 3, "peek": False, "surrender": True}, [1, 1, 5, 5, 5, 7] + [10] * 8),
        ({"max_hands": 3, "double_after_split": False}, [2, 2, 2, 2] + [9] * 6 + [10] * 4),
        ({"max_hands": 2, "hit_soft_17": True}, [1, 1, 2, 3, 4, 6, 6, 9, 10, 10, 10, 10]),
        ({"max_hands": 1, "double_on": "9-11", "payout": 1.2}, [1, 2, 3, 4, 5, 6, 7, 8, 10]),
        ({"max_hands": 2, "double_on": "10-11"}, [4, 4, 5, 5, 6, 6, 10, 10, 10, 10, 10]),
        ({"max_hands": 6}, [7] * 8 + [10] * 14),
        *(
            (random_options(seed), [1, 1, 1, 2, 2, random.Random(seed).randint(3, 8)] + [10] * 10)
            for seed in range(16)
        ),
        ({**random_options(1), "decks": math.inf}, [1, 6, 10, 10]),
        ({**random_options(2), "decks": math.inf}, [4, 7, 10]),
    ],
)
def test_tiny_shoes_against_brute_force(options, cards):
    rules = bj.Rules(**options)
    coach, expected = bj.Solver(rules, counts(cards)), 0
    for up, chance, rest in draws(tuple(sorted(cards))):
        game = BruteForce(rules, tuple(cards) if rules.decks == math.inf else rest, up)
        for hand, likelihood in game.openings():
            expected += chance * likelihood * game.round_value(hand)
            if total(hand) < 21 and game.chance_of_play(hand):
                moves = {move: float(value) for move, value in game.advice(hand).items()}
                assert values(coach.advise(hand, up)) == pytest.approx(moves, abs=1e-12)
    assert coach.expected_value == pytest.approx(float(expected), abs=1e-12)


@pytest.mark.parametrize("cards", [[], [10] * 3, [10] * 7, [1] * 30, [2, 3, 4, 5, 6, 10, 10]])
def test_a_shoe_that_might_run_dry_is_refused(cards):
    with pytest.raises(rw.InvalidValueError, match="too small"):
        bj.Solver(bj.Rules(max_hands=2), counts(cards))


def test_the_smallest_shoe_of_tens_is_solved():
    assert bj.Solver(bj.Rules(max_hands=2), counts([10] * 8)).expected_value == pytest.approx(0)


def test_a_huge_shoe_is_nearly_an_infinite_deck():
    coach = bj.Solver(RULES, [2_500_000] * 9 + [10_000_000])
    assert coach.dealer_outcomes("A")["blackjack"] == pytest.approx(4 / 13)
    assert coach.expected_value < bj.Solver(bj.Rules(decks=100)).expected_value < -0.005


def test_advice_is_a_sequence_best_first(coach):
    advice = coach.advise(["8H", "8S"], dealer="6")
    assert [choice.move for choice in advice] == ["split", "stand", "hit", "double"]
    assert advice[-1].loss == advice[0].expected_value - advice[3].expected_value
    assert advice[:1] == [advice[0]]
    assert (len(advice), advice.hand.total, advice.dealer.rank) == (4, 16, "6")


def test_special_hands(coach):
    assert values(coach.advise(["A", "K"], "A")) == {"stand": pytest.approx(1.5)}
    assert list(values(coach.advise([7, 7, 7], 5))) == ["stand"]
    assert coach.advise(["J", "K"], 9) == coach.advise([10, 10], 9)
    assert values(coach.advise(["A", "K", "A"], 2)).keys() == {"hit", "stand"}


@pytest.mark.parametrize(
    ("hand", "up", "cause"),
    [
        (["10"], "5", "at least two cards"),
        (["10", "9", "8"], "5", "bust at 27"),
        (["5", "6"], "10", "takes 1 of the card 5, but the shoe holds 0"),
        (["6", "6"], "6", "takes 3 of the card 6, but the shoe holds 2"),
        (["6", "6"], "A", "must make a natural"),
    ],
)
def test_a_hand_without_an_answer_says_why(hand, up, cause):
    with pytest.raises(rw.InvalidValueError, match=cause):
        bj.Solver(RULES, [1, 0, 0, 0, 0, 2, 0, 0, 0, 20]).advise(hand, up)


def test_the_dealer_outcomes_add_up_and_follow_the_cards_seen(coach):
    outcomes = coach.dealer_outcomes("A", hand=["K", "Q"])
    assert list(outcomes) == ["17", "18", "19", "20", "21", "blackjack", "bust"]
    assert math.fsum(outcomes.values()) == pytest.approx(1)
    assert outcomes["blackjack"] == pytest.approx(94 / 309)


def test_at_a_new_table_the_advice_is_that_for_the_cards_whatever_the_hole_card(coach):
    for hole in ("2", "K"):
        assert coach.advise(dealt(f"8 10 8 {hole}")) == coach.advise([8, 8], 10)


def test_at_a_table_the_cards_of_earlier_rounds_count(coach):
    table = dealt("5 10 5 7 5 5 10 10 6 9")
    for move in ("hit", "hit", "stand", "bet"):
        table.play(move)
    depleted = bj.Solver(RULES, [24, 24, 24, 24, 20, 24, 23, 24, 24, 95])
    assert coach.advise(table) == coach.advise(table.position) == depleted.advise([10, 6], 10)
    assert (coach.best(table), coach.best([10, 6], 10)) == ("stand", "hit")


def test_a_resplit_has_only_the_room_that_is_left(coach):
    table = dealt("8 6 8 K 8")
    table.split()
    three_hands = bj.Solver(bj.Rules(max_hands=3), [24] * 7 + [23, 24, 96])
    assert coach.advise(table) == three_hands.advise([8, 8], 6)


def test_advice_leaves_out_what_the_chips_cannot_cover(coach):
    assert values(coach.advise(dealt("8 6 8 K", chips=15))).keys() == {"hit", "stand"}


def test_insurance_is_valued_with_the_whole_round(coach):
    natural = 96 / 309
    after_peek = coach.advise([9, 7], "A")[0].expected_value
    declined = (1 - natural) * after_peek - natural
    assert values(coach.advise(dealt("9 A 7 5"))) == pytest.approx(
        {"decline": declined, "insure": declined + natural - (1 - natural) / 2}
    )
    assert values(coach.advise(dealt("A A K 5")))["insure"] == pytest.approx(1)


def test_insurance_pays_when_over_a_third_of_the_unseen_cards_are_tens():
    rules = bj.Rules(decks=1)
    table = dealt("9 9 9 8 2 A 3 5", rules)
    table.stand()
    table.bet(10)
    assert bj.Solver(rules).best(table) == "insure"


def test_a_table_needs_a_hand_in_play_and_the_same_rules(coach):
    with pytest.raises(rw.InvalidValueError, match="no hand is in play"):
        coach.advise(bj.Table(RULES))
    for ask in (coach.advise, coach.chart().best, bj.Strategy(coach.chart()).best):
        with pytest.raises(rw.InvalidValueError, match="other rules"):
            ask(dealt("8 6 8 K", bj.Rules(decks=1)))


def test_the_chart_is_the_usual_one_for_a_shoe_with_surrender_and_a_hit_on_soft_17():
    chart = bj.Solver(bj.Rules(hit_soft_17=True, surrender=True)).chart()

    def codes(section):
        return {key: " ".join(cell.code for cell in row) for key, row in section.items()}

    assert codes(chart.hard) == {
        **dict.fromkeys([5, 6, 7, 8], "H H H H H H H H H H"),
        9: "H Dh Dh Dh Dh H H H H H",
        10: "Dh Dh Dh Dh Dh Dh Dh Dh H H",
        11: "Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh",
        12: "H H S S S H H H H H",
        **dict.fromkeys([13, 14], "S S S S S H H H H H"),
        15: "S S S S S H H H Rh Rh",
        16: "S S S S S H H Rh Rh Rh",
        17: "S S S S S S S S S Rs",
        **dict.fromkeys([18, 19, 20], "S S S S S S S S S S"),
    }
    assert codes(chart.soft) == {
        **dict.fromkeys([13, 14], "H H H Dh Dh H H H H H"),
        **dict.fromkeys([15, 16], "H H Dh Dh Dh H H H H H"),
        17: "H Dh Dh Dh Dh H H H H H",
        18: "Ds Ds Ds Ds Ds S S H H H",
        19: "S S S S Ds S S S S S",
        20: "S S S S S S S S S S",
    }
    assert codes(chart.pairs) == {
        **dict.fromkeys(["2", "3", "7"], "P P P P P P H H H H"),
        "4": "H H H P P H H H H H",
        "5": "Dh Dh Dh Dh Dh Dh Dh Dh H H",
        "6": "P P P P P H H H H H",
        "8": "P P P P P P P P P Rp",
        "9": "P P P P P S P P S S",
        "10": "S S S S S S S S S S",
        "A": "P P P P P P P P P P",
    }


def test_the_chart_goes_by_totals_and_falls_back(coach):
    chart = coach.chart()
    assert (chart.best([10, 2], 4), coach.best([10, 2], 4)) == ("stand", "hit")
    assert [chart.best(hand, 4) for hand in (["A", 7], ["A", 3, 4])] == ["double", "stand"]
    assert chart.best(dealt("8 10 8 5", chips=10)) == "hit"
    assert chart.best(dealt("8 A 8 5")) == "decline"
    assert chart.pairs["8"][0].expected_value == pytest.approx(
        values(coach.advise([8, 8], 2))["split"]
    )
    assert 0 < coach.expected_value - chart.expected_value < 1e-4


def test_a_chart_has_gaps_where_its_shoe_cannot_deal():
    chart = bj.Solver(RULES, [0, 0, 0, 0, 0, 0, 10, 10, 0, 0]).chart()
    assert [up for up, cell in zip(chart.upcards, chart.hard[15], strict=True) if cell] == [
        "7",
        "8",
    ]
    with pytest.raises(rw.InvalidValueError, match="cannot deal"):
        chart.best([2, 3], 7)


def test_threads_and_pickling_change_no_bit(coach):
    shoe = [3, 9, 1, 0, 7, 2, 8, 8, 4, 20]
    one, three = (bj.Solver(RULES, shoe, threads) for threads in (1, 3))
    assert one.expected_value == three.expected_value
    assert pickle.loads(pickle.dumps(one)).expected_value == one.expected_value
    assert pickle.loads(pickle.dumps(one.chart())) == three.chart() != coach.chart()


def test_one_solver_serves_many_threads(coach):
    with ThreadPoolExecutor(4) as pool:
        charts = list(pool.map(lambda _: coach.chart().expected_value, range(4)))
    assert charts == [coach.chart().expected_value] * 4


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_solve(coach):
    if (child := os.fork()) == 0:
        os._exit(bj.Solver(RULES).expected_value != coach.expected_value)
    assert os.waitpid(child, 0)[1] == 0


def test_hands_and_advice_are_whole_sequences():
    advice = bj.Solver(bj.Rules()).advise(["2H", "3S", "2H"], dealer="10")
    assert isinstance(advice, Sequence)
    assert isinstance(advice.hand, Sequence)
    assert (advice.index(advice[1]), advice.hand.count(bj.Card("2H"))) == (1, 2)
