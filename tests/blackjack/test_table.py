from collections import Counter

import pytest

import rollwise as rw
from rollwise import blackjack as bj


def play(cards, moves="", *, bet=10, chips=100, goal=None, **rules):
    table = bj.Table(bj.Rules(**rules), chips, goal=goal, cards=cards.split(), seed=1)
    table.bet(bet)
    for move in moves.split():
        table.play(move)
    return table


def ranks(hand):
    return " ".join(card.rank for card in hand)


@pytest.mark.parametrize(
    ("cards", "moves", "rules", "outcomes", "winnings"),
    [
        ("J 9 K K", "stand", {}, "win", 10),
        ("10 9 9 K", "stand", {}, "push", 0),
        ("10 9 8 K", "stand", {}, "lose", -10),
        ("10 6 6 K K", "hit", {}, "bust", -10),
        ("10 6 2 K K", "stand", {}, "win", 10),
        ("A 9 K 7", "", {}, "blackjack", 15),
        ("A 9 K 7", "", {"payout": 1.2}, "blackjack", 12),
        ("A K K A", "", {}, "push", 0),
        ("A K K A", "", {"peek": False}, "push", 0),
        ("10 K 10 A", "", {}, "lose", -10),
        ("7 K 7 A 7", "hit", {"peek": False}, "lose", -10),
        ("6 K 5 A K", "double", {"peek": False}, "lose", -20),
        ("8 K 8 A K K", "split stand stand", {"peek": False}, "lose lose", -20),
        ("6 9 5 K K", "double", {}, "win", 20),
        ("6 6 6 K K", "double", {}, "bust", -20),
        ("10 6 8 A 4", "stand", {}, "win", 10),
        ("10 6 8 A 4", "stand", {"hit_soft_17": True}, "lose", -10),
        ("10 6 8 A K", "stand", {"hit_soft_17": True}, "win", 10),
        ("10 K 6 9", "surrender", {"surrender": True}, "surrender", -5),
        ("10 K 6 A", "surrender", {"surrender": True, "peek": False}, "lose", -10),
        ("10 A 9 K", "insure", {}, "lose", 0),
        ("10 A 9 K", "decline", {}, "lose", -10),
        ("10 A 9 7", "insure stand", {}, "win", 5),
        ("10 A 9 K", "insure stand", {"peek": False}, "lose", 0),
        ("10 A 9 K", "", {"insurance": False}, "lose", -10),
        ("A A K K", "insure", {}, "push", 10),
        ("A A K 5", "insure", {}, "blackjack", 10),
        ("A 9 A K K 5", "split", {}, "win lose", 0),
        ("A 9 A K A K", "split", {}, "lose win", 0),
        ("A 9 A K A K K K", "split split", {"resplit_aces": True}, "win win win", 30),
        ("K 9 10 K A 9", "split stand", {}, "win push", 10),
        ("8 6 8 K 3 K 5 K K", "split double hit", {}, "win bust", 10),
    ],
)
def test_rounds_are_settled(cards, moves, rules, outcomes, winnings):
    table = play(cards, moves, **rules)
    assert " ".join(hand.outcome for hand in table.hands) == outcomes
    assert (table.winnings, table.chips, table.phase) == (winnings, 100 + winnings, "betting")


@pytest.mark.parametrize(
    ("cards", "moves", "options", "move", "cause"),
    [
        ("5 9 4 K", "", {}, "bet", "finish this round"),
        ("A 9 K 7", "", {}, "hit", "place a bet first"),
        ("5 A 4 9", "", {}, "hit", "insurance first"),
        ("5 9 4 K", "", {}, "insure", "not on offer"),
        ("5 A 4 9", "", {"chips": 14}, "insure", "not on offer"),
        ("5 9 4 K 2", "hit", {}, "double", "first two cards"),
        ("5 9 4 K", "", {"double_on": "10-11"}, "double", "only on hard 10-11"),
        ("A 9 8 K", "", {"double_on": "9-11"}, "double", "only on hard 9-11"),
        ("8 9 8 K 3", "split", {"double_after_split": False}, "double", "after a split"),
        ("5 9 6 K", "", {"chips": 19.5}, "double", "10 more chips, and you have 9.5"),
        ("8 9 8 K", "", {"chips": 19}, "split", "10 more chips, and you have 9"),
        ("8 9 7 K", "", {}, "split", "differ in value"),
        ("8 9 8 K", "", {"max_hands": 1}, "split", "max_hands=1"),
        ("8 9 8 K 8 8 8", "split split split", {}, "split", "max_hands=4"),
        ("A 9 A K A", "split", {"resplit_aces": True}, "hit", "one card each"),
        ("10 K 6 9", "", {}, "surrender", "do not allow"),
        ("8 K 8 9 7", "split", {"surrender": True}, "surrender", "after a split"),
        ("10 9 8 K", "stand", {"chips": 10}, "bet", "game is over"),
        ("A 9 K 7", "", {"goal": 115}, "hit", "reached the goal"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(cards, moves, options, move, cause):
    table = play(cards, moves, **options)
    before = table.to_json()
    with pytest.raises(rw.IllegalMoveError, match=cause):
        table.play(move)
    assert table.to_json() == before


@pytest.mark.parametrize(("bet", "cause"), [(9, "minimum bet is 10"), (101, "only 100 chips")])
def test_an_illegal_bet_says_why(bet, cause):
    with pytest.raises(rw.IllegalMoveError, match=cause):
        bj.Table(bj.Rules()).bet(bet)


@pytest.mark.parametrize(
    ("cards", "total", "soft"),
    [("J K", 20, False), ("A 6", 17, True), ("A 6 K", 17, False), ("A K A", 12, False)],
)
def test_totals(cards, total, soft):
    hand = bj.Hand(cards.split())
    assert (hand.total, hand.is_soft) == (total, soft)


def test_ten_chips_play_on_and_nine_and_a_half_do_not():
    for chips, left, status in [(16, 10.5, "playing"), (15.5, 10, "playing"), (15, 9.5, "lost")]:
        table = play("10 K 6 9", "surrender", bet=11, chips=chips, surrender=True)
        assert (table.chips, table.status) == (left, status)


def test_going_all_in_does_not_lose_the_game_before_the_round_ends():
    table = play("J 9 K K", bet=100, goal=200)
    assert (table.chips, table.status) == (0, "playing")
    table.stand()
    assert (table.chips, table.status, table.phase, table.legal_moves()) == (200, "won", "over", [])


def test_six_to_five_never_drifts():
    table = bj.Table(bj.Rules(payout=1.2), goal=None, cards=["A", "9", "K", "7"] * 1001)
    for _ in range(1001):
        table.bet(11)
    assert table.chips == 13313.2


def test_split_hands_are_dealt_and_played_in_turn():
    table = play("8 6 8 K 3 9 2", "split")
    assert ([ranks(hand) for hand in table.hands], table.active) == (["8 3", "8"], 0)
    table.double()
    assert ([ranks(hand) for hand in table.hands], table.active) == (["8 3 9", "8 2"], 1)
    assert [(hand.bet, hand.is_doubled) for hand in table.hands] == [(20, True), (10, False)]
    assert table.chips == 70


def test_the_dealer_shows_the_hole_card_but_draws_nothing_against_a_bust():
    assert ranks(play("10 2 6 3 K", "hit").dealer) == "2 3"


def test_nothing_that_can_be_read_depends_on_the_hole_card_or_the_cards_to_come():
    def readable(table):
        names = [name for name in dir(table) if not name.startswith("_")]
        attributes = [getattr(table, name) for name in names]
        shown = [repr(value) for value in attributes if not callable(value)]
        return [*shown, repr(table), repr(table.position.unseen), repr(table.dealer.cards)]

    tables = [
        bj.Table(bj.Rules(), cards=["9S", "AH", "7C", *hidden], seed=seed)
        for seed, hidden in enumerate([["KD", "2S"], ["5H", "QC", "3D"]])
    ]
    for table in tables:
        table.bet(10)
    loaded = [bj.Table.from_json(table.to_json()) for table in tables]
    assert readable(tables[0]) == readable(tables[1]) == readable(loaded[0]) == readable(loaded[1])
    assert (len(tables[0].dealer), tables[0].dealer.face_down) == (1, 1)


def stand_through_a_round(table):
    table.bet(10)
    while table.phase != "betting":
        table.play("decline" if table.phase == "insurance" else "stand")


def test_a_shoe_is_dealt_to_the_cut_card_and_holds_each_card_once_a_deck():
    table = bj.Table(bj.Rules(decks=4), chips=10_000, goal=None, seed=0, cards=["AS", "K", "K"])
    cards = []
    while not table.shuffle_due:
        stand_through_a_round(table)
        cards += [*table.hands[0], *table.dealer]
    assert 156 <= len(cards) < 156 + 12
    assert max(Counter(cards).values()) == 4
    assert table.cards_left == 208 - len(cards)
    assert table.unseen == (16,) * 9 + (64,)


@pytest.mark.parametrize("max_hands", [1, 4, 8])
def test_a_shoe_without_a_cut_card_never_runs_dry(max_hands):
    rules = bj.Rules(decks=1, max_hands=max_hands, resplit_aces=True)
    table = bj.Table(rules, chips=10**6, goal=None, seed=3, penetration=1)
    while table.rounds < 5000:
        moves = table.legal_moves()
        table.play("split" if "split" in moves else moves[0])
        assert sum(table.unseen) > 0


def test_a_seed_deals_the_same_cards_in_every_release():
    table = bj.Table(bj.Rules(), seed=0)
    table.bet(10)
    assert repr(table) == "<Table playing, 90 chips: 4♠ 8♠ (12) against 7♦ ?? (7)>"


def test_each_card_is_as_likely_as_any_other_to_be_the_up_card():
    table = bj.Table(bj.Rules(decks=1), chips=10**6, goal=None, seed=5, penetration=0)
    seen = Counter()
    for _ in range(52 * 200):
        stand_through_a_round(table)
        seen[table.dealer[0]] += 1
    chi_squared = sum((count - 200) ** 2 / 200 for count in seen.values())
    assert len(seen) == 52
    assert chi_squared < 88  # The 99.9th percentile for 51 degrees of freedom.


@pytest.mark.parametrize("name", ["QH", " q h\r\n", "Q♥", "Q♥\ufe0f", "queen of hearts"])
def test_cards_are_read_as_people_write_them(name):
    assert bj.Card(name) == bj.Card("Q♥") != bj.Card("Q♦")


def test_numbers_and_other_spellings_are_understood():
    assert ranks(bj.Hand([1, "ace", "t", 2, "7"])) == "A A 10 2 7"
    table = play("6 9 5 K K")
    table.play(" Double Down\n")
    assert table.winnings == 20


def test_rules_are_values():
    rules = bj.Rules(decks=2, double_on="9-11", payout=1.2)
    assert eval(repr(rules), dict(vars(bj))) == bj.Rules(**rules.to_dict()) == rules
    assert len({rules, rules.replace(), rules.replace(peek=False)}) == 2
