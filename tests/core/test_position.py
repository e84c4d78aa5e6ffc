import collections
import pickle
import re
from random import Random

import pytest

import reference
import rollwise as rw
from core.support import JOKERS, random_dice, random_position, turn, twins

FOURS = [4] * 5
LOWER = {name: rw.YAHTZEE.score([1, 2, 2, 5, 6], name) for name in rw.YAHTZEE.categories[6:]}


def joker_scores(joker, card):
    return rw.Position(rw.YAHTZEE.replace(joker=joker), card, FOURS).scores()


@pytest.mark.parametrize("yahtzee", [0, 50])
def test_the_forced_joker_takes_its_upper_box_then_a_lower_one_then_any(yahtzee):
    assert joker_scores("forced", {"yahtzee": yahtzee}) == {"fours": 20}
    assert joker_scores("forced", {"yahtzee": yahtzee, "fours": 8}) == {
        "three of a kind": 20,
        "four of a kind": 20,
        "full house": 25,
        "small straight": 30,
        "large straight": 40,
        "chance": 20,
    }
    others = dict.fromkeys(["ones", "twos", "threes", "fives", "sixes"], 0)
    assert joker_scores("forced", LOWER | {"yahtzee": yahtzee, "fours": 8}) == others


@pytest.mark.parametrize(
    ("joker", "card", "points"),
    [
        ("forced", {"fours": 8}, 0),
        ("free", {"yahtzee": 50}, 0),
        ("free", {"yahtzee": 0, "fours": 8}, 40),
        ("none", {"yahtzee": 50, "fours": 8}, 0),
    ],
)
def test_five_alike_as_a_large_straight_while_any_box_is_allowed(joker, card, points):
    scores = joker_scores(joker, card)
    assert (scores["large straight"], len(scores)) == (points, 13 - len(card))


@pytest.mark.parametrize("joker", JOKERS)
def test_games_full_of_jokers_score_as_the_reference_does(joker):
    (rules, model), random = twins("yahtzee", joker=joker), Random(0)
    for _ in range(100):
        game, state = rw.Game(rules), reference.State()
        while not game.is_over:
            outcomes = model.outcomes(
                state, tuple(sorted(game.roll(dice=random_dice(rules, random))))
            )
            assert game.position.scores() == {name: end.points for name, end in outcomes.items()}
            name = random.choice(list(outcomes))
            game.score(name)
            step, state = game.last_step, outcomes[name].state
            assert (step.points, step.upper_bonus, step.extra_bonus) == outcomes[name][:3]


def test_a_joker_in_another_game_earns_what_each_box_pays():
    card = {"yatzy": 50, "fours": 8}
    scores = rw.Position(rw.YATZY.replace(joker="forced"), card, FOURS).scores()
    assert list(scores.values()) == [8, 16, 12, 16, 15, 20, 20, 20]


@pytest.mark.parametrize("joker", JOKERS)
@pytest.mark.parametrize(("first", "extra"), [([6] * 5, 100), ([1, 2, 3, 4, 5], 0)])
def test_the_extra_bonus_needs_50_in_the_box_and_is_not_upper(joker, first, extra):
    game = rw.Game(rw.YAHTZEE.replace(joker=joker))
    box = turn(game, first, "yahtzee")
    assert turn(game, FOURS, "fours") == 20
    card = game.cards[0]
    assert (card.extra_bonus, card.upper_total, card.total) == (extra, 20, box + 20 + extra)


@pytest.mark.parametrize("preset", ["yacht", "yahtzee", "yatzy", "maxi yatzy", "kniffel", "crag"])
def test_a_box_accepts_exactly_the_points_that_a_roll_can_score(preset):
    def accepts(name, points):
        try:
            return rw.Position(preset, {name: points}).card.total == points
        except rw.InvalidValueError:
            return False

    model = reference.PRESETS[preset]
    for name, box in model.boxes.items():
        possible = set(map(box, reference.rolls(model.dice)))
        assert {points for points in range(110) if accepts(name, points)} == possible


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"card": {"twos": 3}}, "no roll scores 3 in twos; it can hold 0, 2, 4, 6, 8 or 10"),
        ({"card": {"four of a kind": 3}}, "it can hold 0 or 5 to 30"),
        ({"card": {"ones": -1}}, "the points in ones cannot be negative"),
        ({"card": {"ones": 1, "aces": 2}}, "the card gives ones twice"),
        ({"card": {"yahtzee": 0, "ones": 5}, "extra_bonus": 100}, "extra bonus of 0, not 100"),
        ({"card": {"yahtzee": 50, "ones": 5}, "extra_bonus": 200}, "of 0 or 100, not 200"),
        ({"card": {"yahtzee": 50, "ones": 3}, "extra_bonus": 100}, "extra bonus of 0, not 100"),
        ({"card": rw.Position(rw.YACHT).card}, "this card is for rollwise.YACHT"),
        ({"dice": FOURS, "rolls_left": 3}, "from 0 to 2, not 3"),
        ({"rolls_left": 1}, "give the dice that show"),
        ({"card": rw.YAHTZEE.scores(FOURS), "dice": FOURS}, "the card is full"),
        ({"card": rw.YAHTZEE.scores(FOURS), "rolls_left": 3}, "the card is full"),
    ],
)
def test_impossible_positions_are_refused(arguments, reason):
    with pytest.raises(rw.InvalidValueError, match=re.escape(reason)):
        rw.Position(rw.YAHTZEE, **arguments)


def test_a_card_is_a_mapping():
    rules, _ = twins("yacht", ["ones", "choice"])
    card = rw.Position(rules, {"Aces": 3, "choice": None}).card
    assert card == dict(card) == {"ones": 3, "choice": None}
    assert card != {"ones": 3}
    assert (card.open, len(card), list(card.values())) == (("choice",), 2, [3, None])
    assert ("aces" in card, "yacht" in card, card.get("yacht", -1)) == (True, False, -1)


@pytest.mark.parametrize("rules", [*rw.PRESETS, rw.YATZY.replace(joker="free", extra_bonus=7)])
def test_positions_and_cards_survive_pickle_and_repr(rules):
    random = Random(0)
    for _ in range(50):
        position = random_position(rules, random)
        rebuilt = pickle.loads(pickle.dumps(position)), eval(repr(position), {"rollwise": rw})
        assert {position, *rebuilt} == {position}
        assert {position.card, pickle.loads(pickle.dumps(position.card))} == {position.card}


def test_a_card_misses_like_any_mapping():
    card = rw.Position(rw.YACHT, {"ones": 3}).card
    assert collections.ChainMap(card, {"other": 1})["other"] == 1
    with pytest.raises(KeyError, match=r'^unknown category "sixez"; did you mean "sixes"'):
        card["sixez"]
