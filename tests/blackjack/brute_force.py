"""Blackjack by playing out every order of the cards, as a dealer would, in exact fractions.

It shares no trick with the solver: the hole card is dealt first, and split hands are played one
after another against one dealer. Cards are 1 (ace) to 10, and a shoe is a sorted tuple of them.
"""

import math
from collections import Counter
from fractions import Fraction
from functools import cache

CHARLIE = 23


def total(cards):
    pips = sum(cards)
    return pips + 10 if 1 in cards and pips <= 11 else pips


def without(shoe, cards):
    return tuple(sorted((Counter(shoe) - Counter(cards)).elements()))


@cache
def draws(shoe):
    assert shoe, "the shoe ran dry"
    counts = Counter(shoe).items()
    return [(card, Fraction(n, len(shoe)), without(shoe, [card])) for card, n in counts]


class BruteForce:
    """The game against one up-card, with `shoe` holding all the other cards."""

    def __init__(self, rules, shoe, up):
        self.rules, self.shoe, self.up = rules, shoe, up
        for name in ("value", "dealer", "play_on"):
            setattr(self, name, cache(getattr(self, name)))

    def is_charlie(self, cards):
        return cards >= (self.rules.charlie or 99)

    def moves(self, hand, hands):
        rules, split = self.rules, hands > 1
        sure_charlie = sum(hand) < total(hand) and len(hand) > 2 and self.is_charlie(len(hand) + 1)
        live = (total(hand) < 21 or sure_charlie) and not self.is_charlie(len(hand))
        two, aces = len(hand) == 2 and live, split and hand[0] == 1
        totals = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}
        may_double = total(hand) in totals[rules.double_on] and (two or rules.double_any_cards)
        if split:
            may_double &= rules.double_after_split and (rules.double_split_aces or not aces)
        may_split = hands < rules.max_hands and (rules.resplit_aces or not aces)
        may_surrender = rules.surrender and (rules.surrender, self.up) != ("early vs ten", 1)
        allowed = {
            "stand": True,
            "hit": live and (rules.hit_split_aces or not aces),
            "double": live and may_double,
            "split": two and may_split and hand[0] == hand[1],
            "surrender": two and may_surrender and not split,
        }
        return [move for move, ok in allowed.items() if ok]

    def draws(self, shoe):
        if self.rules.decks == math.inf:
            return [(card, chance, shoe) for card, chance, _ in draws(shoe)]
        return draws(shoe)

    def rest(self, hand):
        return self.shoe if self.rules.decks == math.inf else without(self.shoe, hand)

    def holes(self, hand):
        """The hole cards with which the hand gets to be played."""
        peeks = self.rules.peek is True or (self.rules.peek == "ace" and self.up == 1)
        options = self.draws(self.rest(hand))
        return [draw for draw in options if not (peeks and self.natural(draw[0]))]

    def natural(self, hole):
        return total((self.up, hole)) == 21

    def chance_of_play(self, hand):
        return sum(chance for _, chance, _ in self.holes(hand))

    def value(self, hand, move):
        """The winnings of a move on an unsplit hand, given that it gets to be played."""
        holes = self.holes(hand)
        winnings = (p * self.make(move, (), hand, 0, hole, rest) for hole, p, rest in holes)
        return sum(winnings) / (self.chance_of_play(hand) or 1)

    def make(self, move, done, hand, waiting, hole, shoe):
        if move == "surrender":
            return -1 if self.natural(hole) else Fraction(-1, 2)
        if move == "stand":
            return self.finish(done, hand, 1, waiting, hole, shoe)
        if move == "split":
            return self.play_on(done, hand[:1], waiting + 1, hole, shoe)
        if move == "double":
            return sum(
                p * self.finish(done, (*hand, card), 2, waiting, hole, rest)
                for card, p, rest in self.draws(shoe)
            )
        return sum(
            p * self.play_on(done, (hand[0], *sorted((*hand[1:], card))), waiting, hole, rest)
            for card, p, rest in self.draws(shoe)
        )

    def play_on(self, done, hand, waiting, hole, shoe):
        moves = ["hit"] if len(hand) == 1 else self.moves(hand, len(done) + 1 + waiting)
        if "split" in moves or len(moves) == 1:
            move = "split" if "split" in moves else moves[0]
        else:
            move = max(moves, key=lambda move: self.value(tuple(sorted(hand)), move))
        return self.make(move, done, hand, waiting, hole, shoe)

    def finish(self, done, hand, bets, waiting, hole, shoe):
        won = self.is_charlie(len(hand)) and total(hand) <= 21
        done = tuple(sorted((*done, (CHARLIE if won else min(total(hand), 22), bets))))
        if waiting:
            return self.play_on(done, hand[:1], waiting - 1, hole, shoe)
        if self.natural(hole) or all(points == 22 for points, _ in done):
            return -sum(bets for _, bets in done)
        return sum(
            p * bets * (-1 if points == 22 else (points > theirs) - (points < theirs))
            for theirs, p in self.dealer((self.up, hole), shoe).items()
            for points, bets in done
        )

    def dealer(self, cards, shoe):
        """The chance of each final total, with 0 for a bust."""
        points = total(cards)
        if points > 17 or (points == 17 and not (self.rules.hit_soft_17 and sum(cards) == 7)):
            return {points if points <= 21 else 0: 1}
        chances = Counter()
        for card, p, rest in self.draws(shoe):
            for final, q in self.dealer(tuple(sorted((*cards, card))), rest).items():
                chances[final] += p * q
        return chances

    def round_value(self, hand):
        if total(hand) == 21:
            holes = self.draws(self.rest(hand))
            payout = Fraction(str(self.rules.payout))
            return payout * sum(p for hole, p, _ in holes if not self.natural(hole))
        played = 1 if self.peek_waits(hand) else self.chance_of_play(hand)
        return played * max(self.advice(hand).values()) - (1 - played)

    def peek_waits(self, hand):
        return isinstance(self.rules.surrender, str) and "surrender" in self.moves(hand, 1)

    def advice(self, hand):
        """The value of each move of an unsplit hand, as it is when the player has to choose."""
        values = {move: self.value(hand, move) for move in self.moves(hand, 1)}
        if not self.peek_waits(hand):
            return values
        played = self.chance_of_play(hand)
        before = {move: played * value - (1 - played) for move, value in values.items()}
        return before | {"surrender": Fraction(-1, 2)}

    def openings(self):
        for first, p, rest in self.draws(self.shoe):
            for second, q, _ in self.draws(rest):
                yield tuple(sorted((first, second))), p * q
