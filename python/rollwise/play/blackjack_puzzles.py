"""Practice at Blackjack: the chart, keeping a count, and the plays that the count changes."""

import itertools
import math
import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import rollwise as rw
from rollwise import blackjack as bj
from rollwise.play.blackjack import tally
from rollwise.play.jobs import Job
from rollwise.play.practice import Mark, Practice
from rollwise.rendering.words import signed_percent

TOPICS = ("chart", "count", "indices")
_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_DECK = [rank + suit for rank in _RANKS for suit in "SHDC"]
_INDICES_TO_LEARN = 18
_PENETRATION = 0.75


def _at_hand(why: str) -> Job[str | None]:
    return Job("Working out why", lambda: why)


@dataclass(frozen=True)
class HandPuzzle:
    """Two cards against the dealer's. With an `index`, the count decides between two moves."""

    hand: bj.Hand
    dealer: bj.Card
    best: str
    advice: bj.Advice
    """Off the top of the shoe."""
    true_count: int | None = None
    index: bj.Index | None = None

    @property
    def moves(self) -> list[str]:
        return sorted(choice.move for choice in self.advice)

    def mark(self, answer: str) -> Mark:
        worth: dict[str, float] = {choice.move: choice.expected_value for choice in self.advice}
        if answer not in worth:
            raise rw.IllegalMoveError(f"choose one of these moves: {', '.join(self.moves)}")
        if self.index is not None:
            return Mark(
                answer,
                self.best,
                answer == self.best,
                0.0,
                _at_hand(f"The index is: {self.index}."),
            )
        # With these very cards, another move can be a shade better than the chart's.
        loss = max(worth[self.best] - worth[answer], 0.0)
        returns = ", ".join(f"{move} {signed_percent(value, 1)}" for move, value in worth.items())
        return Mark(answer, self.best, not loss, loss, _at_hand(f"On average: {returns}."))


@dataclass(frozen=True)
class CountPuzzle:
    """Cards as they leave the shoe. With `decks_left`, the question is the true count."""

    cards: Sequence[bj.Card]
    count: bj.Count
    before: float
    decks_left: float | None = None

    @property
    def question(self) -> str:
        start = f"The running count was {tally(self.before)}."
        if self.decks_left is None:
            return f"{start} What is it after these cards?"
        left = f"{self.decks_left:g} deck{'s' * (self.decks_left != 1)}"
        return f"{start} After these cards, with {left} left, what is the true count?"

    def mark(self, answer: float) -> Mark:
        running = best = self.before + self.count.of(self.cards)
        tags = " ".join(tally(self.count.of([card])) for card in self.cards)
        why = f"In {self.count.name} these are {tags}, which makes {tally(running)}."
        if self.decks_left is not None:
            best = math.floor(running / self.decks_left)
            why += f" Divide by {self.decks_left:g}, and round down."
        return Mark(answer, best, answer == best, 0.0, _at_hand(why))


def drill(
    rules: bj.Rules,
    topics: Collection[str] = ("chart", "count"),
    count: bj.Count = bj.HI_LO,
    seed: int | None = None,
) -> Practice[HandPuzzle | CountPuzzle]:
    """Puzzles on each of these `TOPICS` in turn."""
    if not topics or not set(topics) <= set(TOPICS):
        raise rw.InvalidValueError(f"choose topics from: {', '.join(TOPICS)}")
    if math.isinf(rules.decks) and "chart" not in topics:
        raise rw.InvalidValueError("there is nothing to count in an infinite deck")
    chance, solver = random.Random(seed), bj.Solver(rules)
    kinds: dict[str, Iterator[HandPuzzle | CountPuzzle]] = {"chart": _chart(solver, chance)}
    if not math.isinf(rules.decks):
        kinds["count"] = _counting(int(rules.decks), count, chance)
        kinds["indices"] = _deviations(solver, count, chance)
    in_turn = zip(*(kinds[topic] for topic in kinds if topic in topics), strict=False)
    return Practice(itertools.chain.from_iterable(in_turn))


def _rows() -> dict[str, list[tuple[str, str]]]:
    """The ranks of the two-card hands in each row of a chart."""
    rows: dict[str, list[tuple[str, str]]] = {}
    for ranks in itertools.combinations_with_replacement(_RANKS[:10], 2):
        hand = bj.Hand(ranks)
        kind = "soft" if hand.is_soft else "hard"
        row = "-".join(ranks) if len(set(ranks)) == 1 else f"{kind} {hand.total}"
        if not hand.is_blackjack:
            rows.setdefault(row, []).append(ranks)
    return rows


def _dealt(ranks: Sequence[str], upcard: str, chance: random.Random) -> tuple[bj.Hand, bj.Card]:
    suits = chance.sample("SHDC", 3)
    tens = (chance.choice(_RANKS[9:]) if rank == "10" else rank for rank in (*ranks, upcard))
    *own, dealer = (rank + suit for rank, suit in zip(tens, suits, strict=True))
    return bj.Hand(own), bj.Card(dealer)


def _chart(solver: bj.Solver, chance: random.Random) -> Iterator[HandPuzzle]:
    """Every cell once before any comes again, apart from the rows that are one move throughout."""
    chart, rows = solver.chart(), _rows()
    cells = [
        (row, upcard)
        for row in rows
        if len({chart.best(rows[row][0], upcard) for upcard in chart.upcards}) > 1 or "-" in row
        for upcard in chart.upcards
    ]
    while True:
        for row, upcard in chance.sample(cells, len(cells)):
            hand, dealer = _dealt(chance.choice(rows[row]), upcard, chance)
            yield HandPuzzle(hand, dealer, chart.best(hand, dealer), solver.advise(hand, dealer))


def _deviations(solver: bj.Solver, count: bj.Count, chance: random.Random) -> Iterator[HandPuzzle]:
    """The most valuable indices, each at a true count on either side of it."""
    chart, rows = solver.chart(), _rows()
    indices = [index for index in solver.indices(count)[:_INDICES_TO_LEARN] if index.hand in rows]
    while indices:
        index = chance.choice(indices)
        hand, dealer = _dealt(chance.choice(rows[index.hand]), index.dealer, chance)
        true_count = index.index + chance.randint(-2, 1)
        best = index.move if (true_count < index.index) == index.below else chart.best(hand, dealer)
        yield HandPuzzle(hand, dealer, best, solver.advise(hand, dealer), true_count, index)


def _counting(decks: int, count: bj.Count, chance: random.Random) -> Iterator[CountPuzzle]:
    """Shoe after shoe, a round's worth of cards at a time."""
    while True:
        shoe, running = [bj.Card(card) for card in _DECK * decks], 0.0
        chance.shuffle(shoe)
        for number in itertools.count(1):
            cards = [shoe.pop() for _ in range(chance.randint(5, 9))]
            half_decks = max(round(2 * len(shoe) / len(_DECK)), 1)
            asks_true = count.is_balanced and number % 3 == 0
            yield CountPuzzle(cards, count, running, half_decks / 2 if asks_true else None)
            running += count.of(cards)
            if len(shoe) < (1 - _PENETRATION) * decks * len(_DECK):
                break
