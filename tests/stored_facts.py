"""All that a stored object means, as plain data, to compare across releases."""

import itertools
import json
import zlib

import rollwise as rw
from rollwise import blackjack as bj

BLACKJACK_OPTIONS = (
    "decks hit_soft_17 double_after_split double_on max_hands resplit_aces surrender insurance "
    "peek payout"
)
TABLE = (
    "status phase rounds chips starting_chips goal min_bet last_bet active winnings insurance "
    "insurance_winnings unseen cards_left penetration"
)


def attributes(thing, names):
    return {name: getattr(thing, name) for name in names.split()}


def digest(value):
    return zlib.crc32(json.dumps(value).encode())


def dice_rules(rules):
    rolls = itertools.combinations_with_replacement(range(1, 7), rules.dice)
    return attributes(rules, "name categories dice rolls upper_bonus joker extra_bonus") | {
        "upper": [name for name in rules.categories if rules[name].is_upper],
        "scores": digest([rules.scores(roll) for roll in rolls]),
        "expected": rw.Solver(rules).expected_score if len(rules.categories) <= 15 else None,
    }


def game(played):
    steps = [
        [repr(step.move), attributes(step, "dice is_real_roll points upper_bonus extra_bonus")]
        for step in played.history
    ]
    going_on = played.copy()
    while not going_on.is_over:
        going_on.play(going_on.legal_moves()[-1])
    return attributes(played, "players player round dice rolls_left winners seed number") | {
        "tags": dict(played.tags),
        "rules": dice_rules(played.rules),
        "cards": [
            [list(card.values()), card.upper_bonus, card.extra_bonus] for card in played.cards
        ],
        "history": digest(steps),
        "played on": [card.total for card in going_on.cards],
    }


def shown(table):
    hands = [[[str(card) for card in hand], hand.bet, hand.outcome] for hand in table.hands]
    return attributes(table, TABLE) | {"hands": hands, "dealer": list(map(str, table.dealer))}


def table(seated):
    going_on = seated.copy()
    while going_on.phase in ("insurance", "playing"):
        going_on.play(going_on.legal_moves()[0])
    return shown(seated) | {
        "rules": attributes(seated.rules, BLACKJACK_OPTIONS),
        "round played out": shown(going_on),
    }


def facts(thing):
    read = {
        rw.Rules: dice_rules,
        rw.Game: game,
        bj.Rules: lambda rules: attributes(rules, BLACKJACK_OPTIONS),
        bj.Table: table,
    }
    return json.loads(json.dumps(read[type(thing)](thing)))
