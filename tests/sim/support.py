"""Policies that worker processes can import, and a game played the slow way."""

import rollwise as rw
from rollwise.results import solved as _solved

# Jokers, extra bonuses and the upper bonus are all common with three dice.
BUSY = rw.YAHTZEE.replace(
    categories=["ones", "fives", "sixes", "small straight", "yahtzee", "chance"],
    dice=3,
    upper_bonus=(20, 35),
)

# Every other option. One first roll in 36 wins outright.
WILD = (
    BUSY.replace(saved_rolls=True, rolls=4, upper_bonus=[(15, 10), (20, 35)])
    .replace_category("yahtzee", first_roll="win")
    .replace_category("fives", first_roll=3)
    .replace_category("chance", requires="sixes")
)

# Small enough to play exactly for the win.
SHORT = BUSY.replace(categories=["sixes", "yahtzee", "chance"], upper_bonus=(12, 5), extra_bonus=10)


def keeps_leftmost(position):
    """Depends on the order of the dice, as well as their faces."""
    if position.rolls_left:
        return rw.Keep(position.dice[:1])
    scores = position.scores()
    return rw.Score(max(scores, key=scores.get))


def first_legal(observations, masks):
    return masks.argmax(axis=1)


def fails_on_all_alike(position):
    if len(set(position.dice)) == 1:
        raise ZeroDivisionError("all alike")
    return position.legal_moves()[0]


def solves():
    """How many solvers this process has made for those that reached it by pickle."""
    return _solved._solve.cache_info().misses


def play(rules, choose, seed, number, players=1):
    game = rw.Game(rules, players, seed=seed, number=number)
    while not game.is_over:
        game.play(choose(game.position) if game.dice else rw.Keep([]))
    return game


def cards(result):
    """Each game of a simulation as its boxes, bonuses and total."""
    columns = [*result.boxes.values(), result.upper_bonus, result.extra_bonus, result.scores]
    return list(zip(*(column.tolist() for column in columns), strict=True))


def card_of(game):
    card = game.cards[0]
    return (*card.values(), card.upper_bonus, card.extra_bonus, card.total)
