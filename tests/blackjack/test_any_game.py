"""Random games under random rules, checked after every step."""

import copy
import math
import pickle
from fractions import Fraction

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import rollwise as rw
from blackjack.brute_force import total
from rollwise import blackjack as bj

MOVES = ["bet", "hit", "stand", "double", "split", "surrender", "insure", "decline"]
CLONERS = [
    copy.copy,
    copy.deepcopy,
    lambda table: pickle.loads(pickle.dumps(table)),
    lambda table: bj.Table.from_json(table.to_json()),
]
any_rules = st.builds(
    bj.Rules,
    decks=st.sampled_from([1, 2, math.inf]),
    hit_soft_17=st.booleans(),
    double_after_split=st.booleans(),
    double_on=st.sampled_from(["any", "9-11", "10-11", "none"]),
    max_hands=st.sampled_from([4, 1, 2, 3, 8]),
    resplit_aces=st.booleans(),
    surrender=st.sampled_from([False, True, "early", "early vs ten"]),
    insurance=st.booleans(),
    peek=st.sampled_from([True, False, "ace"]),
    payout=st.sampled_from([1.5, 1.2, 1, 1.25]),
    hit_split_aces=st.booleans(),
    double_split_aces=st.booleans(),
    double_any_cards=st.booleans(),
    charlie=st.sampled_from([None, 3, 5]),
)


def exact(chips):
    return Fraction(str(chips))


def points(hand):
    return total([card.value for card in hand])


class Game(RuleBasedStateMachine):
    @initialize(
        rules=any_rules,
        chips=st.sampled_from([300, 25, 61.5]),
        goal=st.sampled_from([None, 400]),
        seed=st.integers(0, 2**64 - 1),
        # Few ranks make many splits, naturals and offers of insurance.
        cards=st.lists(st.sampled_from("AA88K3"), max_size=40),
        penetration=st.floats(0, 1),
    )
    def sit_down(self, rules, chips, goal, seed, cards, penetration):
        self.table, self.twin = (
            bj.Table(rules, chips, goal=goal, seed=seed, cards=cards, penetration=penetration)
            for _ in range(2)
        )
        self.coach = bj.Solver(rules, threads=1)
        self.owned = exact(chips)

    def do(self, action):
        action(self.table)
        action(self.twin)
        if self.table.active is None:
            self.owned += self.fair_winnings()

    def fair_winnings(self):
        table = self.table
        dealer = points(table.dealer)
        natural = dealer == 21 and len(table.dealer) == 2
        winnings = exact(table.insurance) * (2 if natural else -1)
        for hand in table.hands:
            mine = points(hand)
            if mine == 21 and len(hand) == 2 and len(table.hands) == 1:
                share = 0 if natural else exact(table.rules.payout)
            elif hand.outcome == "surrender":
                assert not natural or table.rules.surrender is not True
                share = Fraction(-1, 2)
            elif mine > 21 or natural:
                share = -1
            elif len(hand) == table.rules.charlie:
                share = 1
            else:
                assert dealer >= 17
                share = 1 if dealer > 21 else (mine > dealer) - (mine < dealer)
            assert exact(hand.winnings) == share * hand.bet
            winnings += share * hand.bet
        assert exact(table.winnings) == winnings
        return winnings

    @precondition(lambda self: self.table.status == "playing")
    @rule(choices=st.lists(st.integers(0, 59), min_size=1, max_size=8))
    def make_legal_moves(self, choices):
        for choice in choices:
            if moves := self.table.legal_moves():
                move = moves[~(choice % len(moves))]
                self.do(lambda table, move=move: table.play(move))

    @rule(bet=st.integers(1, 70))
    def try_a_bet(self, bet):
        if self.table.phase == "betting" and self.table.min_bet <= bet <= self.table.max_bet:
            self.do(lambda table: table.bet(bet))
        else:
            with pytest.raises(rw.IllegalMoveError):
                self.table.bet(bet)

    @rule()
    def try_every_illegal_move(self):
        for move in set(MOVES) - set(self.table.legal_moves()):
            with pytest.raises(rw.IllegalMoveError):
                self.table.play(move)

    @rule(clone=st.sampled_from(CLONERS))
    def go_on_with_a_clone(self, clone):
        self.table = clone(self.table)

    @invariant()
    def neither_refusals_nor_cloning_have_changed_anything(self):
        assert self.table == self.twin
        assert copy.deepcopy(self.table.hands) == self.twin.hands
        assert self.table.unseen == self.twin.unseen

    @invariant()
    def chips_and_totals_add_up(self):
        table = self.table
        at_stake = 0
        if table.active is not None:
            at_stake = sum(hand.bet for hand in table.hands) + exact(table.insurance)
            assert sum(table.unseen) == (52 if table.cards_left is None else table.cards_left + 1)
        assert exact(table.chips) + at_stake == self.owned
        assert table.chips >= 0
        assert all(hand.total == points(hand) for hand in (*table.hands, table.dealer))
        over = self.owned < 10 or self.owned >= (table.goal or float("inf"))
        assert (table.status != "playing") == over

    @invariant()
    def the_coach_values_just_the_legal_moves(self):
        if self.table.active is not None:
            advice = self.coach.advise(self.table)
            assert sorted(choice.move for choice in advice) == sorted(self.table.legal_moves())
            assert all(abs(choice.expected_value) <= 17 and choice.loss >= 0 for choice in advice)


TestAnyGame = Game.TestCase
TestAnyGame.settings = settings(max_examples=60, stateful_step_count=40)
