"""Blackjack by playing out every order of the cards, as a dealer would, in exact fractions.

It shares no trick with the solver: the hole card is dealt first, and split hands are played one
after another against one dealer. Cards are 1 (ace) to 10, and a shoe is a sorted tuple of them.
"""

from collections import Counter
from fractions import Fraction
from functools import cache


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

    def moves(self, hand, hands):
        rules, split = self.rules, hands > 1
        two = len(hand) == 2 and total(hand) < 21
        locked = split and hand[0] == 1
        totals = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11)}[rules.double_on]
        may_double = total(hand) in totals and (rules.double_after_split or not split)
        may_split = hands < rules.max_hands and (rules.resplit_aces or not locked)
        allowed = {
            "stand": True,
            "hit": total(hand) < 21 and not locked,
            "double": two and may_double and not locked,
            "split": two and may_split and hand[0] == hand[1],
            "surrender": two and rules.surrender and not split,
        }
        return [move for move, ok in allowed.items() if ok]

    def holes(self, hand):
        """The hole cards with which the hand gets to be played."""
        options = draws(without(self.shoe, hand))
        return [draw for draw in options if not (self.rules.peek and self.natural(draw[0]))]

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
                for card, p, rest in draws(shoe)
            )
        return sum(
            p * self.play_on(done, (hand[0], *sorted((*hand[1:], card))), waiting, hole, rest)
            for card, p, rest in draws(shoe)
        )

    def play_on(self, done, hand, waiting, hole, shoe):
        moves = ["hit"] if len(hand) == 1 else self.moves(hand, len(done) + 1 + waiting)
        if "split" in moves or len(moves) == 1:
            move = "split" if "split" in moves else moves[0]
        else:
            move = max(moves, key=lambda move: self.value(tuple(sorted(hand)), move))
        return self.make(move, done, hand, waiting, hole, shoe)

    def finish(self, done, hand, bets, waiting, hole, shoe):
        done = tuple(sorted((*done, (min(total(hand), 22), bets))))
        if waiting:
            return self.play_on(done, hand[:1], waiting - 1, hole, shoe)
        if self.natural(hole) or all(points > 21 for points, _ in done):
            return -sum(bets for _, bets in done)
        return sum(
            p * bets * (-1 if points > 21 else (points > theirs) - (points < theirs))
            for theirs, p in self.dealer((self.up, hole), shoe).items()
            for points, bets in done
        )

    def dealer(self, cards, shoe):
        """The chance of each final total, with 0 for a bust."""
        points = total(cards)
        if points > 17 or (points == 17 and not (self.rules.hit_soft_17 and sum(cards) == 7)):
            return {points if points <= 21 else 0: 1}
        chances = Counter()
        for card, p, rest in draws(shoe):
            for final, q in self.dealer(tuple(sorted((*cards, card))), rest).items():
                chances[final] += p * q
        return chances

    def round_value(self, hand):
        if total(hand) == 21:
            holes = draws(without(self.shoe, hand))
            payout = Fraction(str(self.rules.payout))
            return payout * sum(p for hole, p, _ in holes if not self.natural(hole))
        played = self.chance_of_play(hand)
        return played * max(self.value(hand, move) for move in self.moves(hand, 1)) - (1 - played)

    def openings(self):
        for first, p, rest in draws(self.shoe):
            for second, q, _ in draws(rest):
                yield tuple(sorted((first, second))), p * q
