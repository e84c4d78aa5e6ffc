import json
import math
import pickle

import pytest

import rollwise as rw
from blackjack.support import dealt
from rollwise import blackjack as bj


@pytest.mark.parametrize(
    ("options", "cards", "moves", "outcomes", "winnings"),
    [
        ({"surrender": "early"}, "K A 6 K", "decline surrender", ["surrender"], -5),
        ({"surrender": "early"}, "K A 6 K", "insure surrender", ["surrender"], 5),
        ({"surrender": "early"}, "5 K 6 A", "double", ["lose"], -10),
        ({"surrender": "early", "peek": False}, "K K 6 A", "surrender", ["surrender"], -5),
        ({"surrender": "early vs ten"}, "K K 6 A", "surrender", ["surrender"], -5),
        ({"surrender": "early vs ten"}, "K A 6 K", "decline", ["lose"], -10),
        ({"surrender": True, "peek": "ace"}, "K K 6 A", "surrender", ["lose"], -10),
        ({"peek": "ace"}, "5 K 6 A K", "double", ["lose"], -20),
        ({"peek": "ace"}, "5 A 6 K", "decline", ["lose"], -10),
        ({"hit_split_aces": True}, "A 9 A K 2 7 K", "split hit stand", ["win", "win"], 20),
        ({"double_split_aces": True}, "A 9 A K 2 7 K", "split double", ["win", "win"], 30),
        ({"double_any_cards": True}, "2 9 3 K 6 K", "hit double", ["win"], 20),
        ({"charlie": 4}, "2 K 2 K 2 2", "hit hit", ["charlie"], 10),
        ({"charlie": 4}, "A K 5 K 5 9", "hit hit", ["charlie"], 10),
        ({"charlie": 3}, "9 K 9 K 9", "hit", ["bust"], -10),
        ({"charlie": 3, "peek": False}, "2 K 2 A 2", "hit", ["lose"], -10),
        ({"charlie": 3}, "2 K 2 K 3 3 K", "split hit stand", ["charlie", "lose"], 0),
    ],
)
def test_rounds_are_settled(options, cards, moves, outcomes, winnings):
    table = dealt(cards, bj.Rules(**options))
    for move in moves.split():
        table.play(move)
    assert ([hand.outcome for hand in table.hands], table.winnings) == (outcomes, winnings)


@pytest.mark.parametrize(
    ("options", "cards", "moves", "cause"),
    [
        ({"double_on": "none"}, "5 6 6 K", "double", "do not allow it"),
        ({"surrender": "early vs ten"}, "K A 6 5", "decline surrender", "against an ace"),
        ({"hit_split_aces": True}, "A 9 A K 2", "split double", "on split aces"),
    ],
)
def test_a_refusal_names_the_rule(options, cards, moves, cause):
    table, (*earlier, last) = dealt(cards, bj.Rules(**options)), moves.split()
    for move in earlier:
        table.play(move)
    with pytest.raises(rw.IllegalMoveError, match=cause):
        table.play(last)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"surrender": True, "peek": False}, "unless the dealer has blackjack"),
        ({"surrender": True, "peek": "ace"}, "unless the dealer has blackjack"),
        ({"surrender": "early"}, "even from a blackjack"),
        ({"surrender": "early vs ten"}, "Not against an ace"),
        ({"hit_split_aces": True}, "may be hit but not doubled"),
        ({"double_any_cards": True}, "any number of cards"),
        ({"double_on": "none"}, "no doubling"),
        ({"charlie": 5}, "5 cards"),
        ({"decks": math.inf}, "an infinite deck"),
    ],
)
def test_each_option_is_printed_and_stored(options, words):
    rules = bj.Rules(**options)
    assert words in " ".join(rules.notes)
    assert words not in " ".join(bj.Rules(surrender=True).notes)
    assert eval(repr(rules), {"Rules": bj.Rules, "math": math}) == rules
    assert pickle.loads(pickle.dumps(bj.Table(rules))).rules == rules


def test_options_are_read_as_people_write_them():
    typed = bj.Rules(surrender="Early vs. 10", peek=" ACE ", double_on="never")
    assert (typed.surrender, typed.peek, typed.double_on) == ("early vs ten", "ace", "none")
    assert bj.Rules(surrender="late").surrender is True


def test_a_chart_goes_by_the_number_of_cards_near_a_charlie():
    coach = bj.Solver(bj.Rules(charlie=5))
    chart = coach.chart()
    assert [chart.best(hand, 6) for hand in ([10, 4], [2, 3, 4, 5], ["A", 2, 3, 5])] == [
        "stand",
        "hit",
        "hit",
    ]
    assert chart.long["hard 14, 4 cards"][4] == chart["hard 14, 4 cards", 6]
    assert 0 < coach.expected_value - chart.expected_value < 1e-4
    assert bj.Solver(bj.Rules()).chart().long == {}


def test_an_infinite_deck_never_changes():
    table = bj.Table(bj.Rules(decks=math.inf), 10**6, goal=None, seed=1, cards=["5"] * 9)
    while table.rounds < 1100:
        table.play(table.legal_moves()[0])
        assert (table.cards_left, table.shuffle_due, table.true_count()) == (None, False, 0)
    assert bj.Table.from_json(table.to_json()).view() == table.view()


def test_a_round_that_runs_dry_goes_on_from_the_discards():
    table = bj.Table(bj.Rules(decks=1), 10**6, goal=None, seed=1, penetration=1)
    coach, dry_rounds = bj.Solver(table.rules), 0
    while table.rounds < 300:
        left, was_due = table.cards_left, table.shuffle_due
        assert was_due or left > 0
        table.bet(10)
        while table.active is not None:
            table.play(coach.best(table))
        cards = [card for hand in (*table.hands, table.dealer) for card in hand]
        assert len(set(cards)) == len(cards)
        if not was_due and len(cards) > left:
            dry_rounds += 1
            assert (table.cards_left, table.shuffle_due) == (52 - len(cards), True)
        elif not was_due:
            assert table.shuffle_due == (len(cards) == left)
    assert dry_rounds > 15
    assert bj.Table.from_json(table.to_json()) == table


def test_a_view_is_json_and_tells_nothing_hidden():
    views = [dealt(f"8H 6S 8D {hidden}").view() for hidden in ["K 2", "3 5"]]
    assert json.loads(json.dumps(views[0])) == views[0] == views[1]
    assert views[0]["hands"][0]["cards"] == ["8♥", "8♦"]
    assert (views[0]["dealer"]["cards"], views[0]["dealer"]["face_down"]) == (["6♠"], 1)
    assert views[0]["legal_moves"] == ["hit", "stand", "double", "split"]
