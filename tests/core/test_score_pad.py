"""Keeping score at a real table: written turns, final dice, paper cards and corrections."""

import contextlib
import itertools
import json
import pickle
import random

import pytest

import rollwise as rw

SAVING = rw.YATZY.replace(saved_rolls=True)
EVERYTHING = rw.YAHTZEE.replace(
    categories=["fives", "sixes", "full house", "yahtzee", "chance"],
    dice=5,
    saved_rolls=True,
    upper_bonus=[(20, 10), (30, 25)],
).replace_category("full house", first_roll=5)


def pad(*turns, rules=rw.YAHTZEE):
    game = rw.Game(rules, ["Ann"])
    for turn in turns:
        game.write(*turn)
    return game


@contextlib.contextmanager
def refused(game, error, words):
    before = game.copy()
    with pytest.raises(error, match=words):
        yield
    assert game == before


@pytest.mark.parametrize("rules", [rw.YAHTZEE, rw.KNIFFEL, rw.GENERALA, rw.CRAG])
def test_exactly_the_points_that_some_roll_gives_can_be_written(rules):
    rolls = list(itertools.combinations_with_replacement(range(1, 7), rules.dice))
    alike = max(rules.categories, key=lambda name: rules.score([1] * rules.dice, name) == 50)
    for card in ({}, {"twos": 4, alike: 50 if rules != rw.CRAG else 0}):
        given = {
            entry
            for roll in rolls
            for left in range(rules.rolls)
            for entry in rw.Position(rules, card, roll, left).scores().items()
        }
        written = set()
        for entry in itertools.product(rules.categories, range(101)):
            with contextlib.suppress(rw.Error):
                assert rw.Game(rules, cards=[card]).write(*entry) == entry[1]
                written.add(entry)
        assert written == given


def test_a_fixed_price_needs_no_points():
    game = rw.Game(rw.GENERALA, 2)
    assert (game.write("full"), game.write("full", first_roll=True)) == (30, 35)
    with refused(game, rw.InvalidValueError, "give the points for .*: it can hold 0 to 5"):
        game.write("ones")
    with refused(game, rw.InvalidValueError, "no roll scores 100 in double generala"):
        game.write("double generala", 100)
    with refused(game, rw.IllegalMoveError, "already holds 30"):
        game.write("full")


def test_an_extra_bonus_is_given_if_proved_and_otherwise_asked_about():
    game = pad(("yahtzee",), ("fours", 20))
    assert game.last_step.bonuses == {"upper bonus": 0, "extra bonus": 100}
    ways = game.position.ways_to_write("full house")
    assert [(way["points"], way["bonuses"]["extra bonus"]) for way in ways] == [(25, 0), (25, 100)]
    with refused(game, rw.InvalidValueError, "10 in twos can have an extra bonus of 100, not 0"):
        game.write("twos", 10, extra_bonus=False)
    with refused(game, rw.InvalidValueError, "extra bonus of 0, not 100"):
        game.write("chance", 25, extra_bonus=True)
    game.write("full house")
    game.write("large straight", extra_bonus=True)
    assert game.cards[0].total == 50 + 120 + 25 + 140


def test_a_turn_may_be_typed_in_part():
    game = rw.Game(rw.YAHTZEE)
    game.roll(dice=[6, 6, 1, 2, 3])
    assert game.write("sixes", 24) == 24
    game.roll(dice=[5, 5, 1, 2, 3])
    game.roll(dice=[5, 5, 5, 2, 1], final=True)
    assert (game.rolls_left, game.kept) == (0, ())
    with refused(game, rw.IllegalMoveError, "no rolls are left"):
        game.roll(dice=[5, 5, 5, 5, 1], final=True)
    with refused(game, rw.InvalidValueError, "it can hold 15"):
        game.write("fives", 20)
    assert game.write("fives") == 15
    assert [step.kind for step in game.history] == ["roll", "write", "roll", "final dice", "score"]
    for bad in ({}, {"dice": [1] * 5, "keep": [1]}, {"dice": [1] * 4}):
        with refused(game, rw.InvalidValueError, "dice"):
            game.roll(**bad, final=True)


def test_final_dice_are_no_first_roll_and_leave_saved_rolls_alone():
    game = rw.Game(rw.GENERALA, 2)
    game.roll(dice=[4] * 5, final=True)
    assert (game.score("generala"), game.is_over) == (50, False)
    game = rw.Game(SAVING)
    game.write("ones", 3, saved_rolls=2)
    game.roll(dice=[2, 2, 2, 1, 1], final=True)
    game.score("twos")
    game.write("threes", 9)
    assert game.rolls_left == 5
    with refused(game, rw.InvalidValueError, "at most 4 rolls"):
        game.write("fours", 4, saved_rolls=5)


def test_a_game_goes_on_from_paper_cards_with_the_seeds_dice():
    played = rw.Game(rw.YAHTZEE, 3, seed=4)
    for _ in range(7):
        played.roll()
        played.play(played.legal_moves()[0])
    resumed = rw.Game(rw.YAHTZEE, cards=played.cards, seed=4)
    assert (resumed.player, resumed.round, resumed.history) == (1, 3, [])
    assert resumed.roll() == played.roll()
    assert resumed.table == played.table
    with pytest.raises(rw.InvalidValueError, match="a card for each player: 2, not 1"):
        rw.Game(rw.YAHTZEE, 2, cards=[{}])
    with pytest.raises(rw.InvalidValueError, match="no roll scores 3 in twos"):
        rw.Game(rw.YAHTZEE, cards=[{"twos": 3}])


def test_full_cards_are_passed_over():
    rules = rw.YACHT.replace(categories=["ones", "twos"])
    game = rw.Game(rules, cards=[{"ones": 1, "twos": 2}, None, {"ones": 5}])
    for name in ("ones", "twos", "twos"):
        game.write(name, 2)
    assert ([step.player for step in game.history], game.winners) == ([1, 2, 1], [2])
    assert rw.Game(rules, cards=game.cards).winners == [2]


def test_bonuses_and_winners_follow_a_correction():
    rules = rw.YAHTZEE.replace(categories=["fives", "sixes"], upper_bonus=(33, 35))
    game = rw.Game(rules, ["Ann", "Bo"], cards=[{"fives": 10}, {}])
    for turn in [("fives", 25), ("sixes", 18), ("sixes", 6)]:
        game.write(*turn)
    before = game.copy()
    step = game.correct("ann", "fives", 15)
    assert (step.kind, step.replaced, step.points, step.move) == (
        "correction",
        ("fives", 10),
        15,
        None,
    )
    assert (game.cards[0].total, game.winners, before.winners) == (68, [0], [1])
    assert game.history == [*before.history, step]
    assert game.starting_cards == before.starting_cards
    assert game.undo() == step
    assert game == before


def test_a_box_moves_with_its_dice_or_its_points():
    game = pad(("chance", 25), ("small straight",), ("ones", 0))
    game.roll(dice=[3, 3, 3, 6, 6])
    game.score("threes")
    showing = game.roll()
    moves = {"chance": "full house", "small straight": "large straight", "ones": "yahtzee"}
    moves["threes"] = "sixes"
    assert [game.correct(0, old, to=new).points for old, new in moves.items()] == [25, 40, 0, 12]
    assert (game.dice, game.round, game.cards[0]["chance"]) == (showing, 5, None)
    with refused(game, rw.IllegalMoveError, "sixes already holds 12"):
        game.correct(0, "yahtzee", to="sixes")
    with refused(game, rw.IllegalMoveError, "ones is still open"):
        game.correct(0, "ones", 1)
    with refused(game, rw.InvalidValueError, "no roll scores 7"):
        game.correct(0, "sixes", 7)
    for nobody in (1, "Cy"):
        with refused(game, rw.InvalidValueError, "player"):
            game.correct(nobody, "sixes", 6)


def test_two_boxes_are_swapped_with_their_dice_or_their_points():
    game = rw.Game(rw.YAHTZEE, ["Ann"], cards=[{"fours": 12, "small straight": 30, "ones": 1}])
    for dice, box in ([6, 6, 6, 5, 5], "chance"), ([6, 6, 4, 2, 1], "full house"):
        game.roll(dice=dice)
        game.score(box)
    game.write("sixes", 0), game.write("yahtzee", 0)
    before = game.copy()
    step = game.swap("Ann", "chance", "full house")
    assert (step.is_swap, step.replaced, step.points) == (True, ("chance", 28), 25)
    game.swap(0, "sixes", "fours")
    game.swap(0, "small straight", "yahtzee")
    swapped = {"chance": 19, "full house": 25, "sixes": 12, "fours": 0, "small straight": 0}
    assert game.cards[0] == dict(before.cards[0]) | swapped | {"yahtzee": 50}
    assert rw.Solver(rw.YAHTZEE).review(game)[0].decisions == []
    with refused(game, rw.InvalidValueError, "not known what they score in sixes"):
        game.swap(0, "ones", "sixes")
    with refused(game, rw.IllegalMoveError, "twos is still open"):
        game.swap(0, "ones", "twos")
    with refused(game, rw.InvalidValueError, "with itself"):
        game.swap(0, "ones", "aces")
    with pytest.raises(rw.SaveFileError, match="gives 0 points, but the dice score 25"):
        rw.Game.from_json(game.to_json().replace('house","points":25', 'house","points":0'))
    game.undo(), game.undo(), game.undo()
    assert game == before


def test_a_correction_may_add_a_later_bonus_but_takes_none_away():
    game = pad(("yahtzee", 0), ("fours", 8))
    game.roll(dice=[4] * 5)
    game.score("large straight")
    with refused(game, rw.IllegalMoveError, "later 40 in large straight impossible"):
        game.correct(0, "fours", to="twos")
    game.correct(0, "yahtzee", 50)
    assert game.cards[0].extra_bonus == 100
    game.write("sixes", 30)
    with refused(game, rw.IllegalMoveError, "30 in sixes, with its extra bonus of 100, imposs"):
        game.correct(0, "yahtzee", 0)
    game.correct(0, "sixes", 24)
    game.correct(0, "yahtzee", 0)
    assert game.cards[0].total == 72


def test_a_correction_keeps_a_claimed_bonus_and_invents_no_points():
    game = pad(("yahtzee",), ("fours", 8), ("ones", 3))
    game.write("full house", extra_bonus=True)
    game.correct(0, "full house", 25)
    game.correct(0, "full house", to="large straight")
    assert game.cards[0].total == 61 + 140
    with refused(game, rw.IllegalMoveError, "cannot keep this turn's extra bonus of 100"):
        game.correct(0, "large straight", 0)
    with refused(game, rw.InvalidValueError, "give the points for small straight"):
        game.correct(0, "ones", to="small straight")
    game.correct(0, "large straight", 0, extra_bonus=False)
    assert rw.Game.from_json(game.to_json()).cards[0].total == 61


def test_a_mistaken_outright_win_can_be_corrected_but_none_made_afterwards():
    game = rw.Game(rw.GENERALA, 2)
    game.roll(dice=[6] * 5)
    game.score("sixes")
    with refused(game, rw.IllegalMoveError, "would have won"):
        game.correct(0, "sixes", to="generala")
    game.write("generala", first_roll=True)
    game.correct(0, "sixes", 24)
    assert game.winners == [1]
    game.correct(1, "generala", 0)
    assert (game.is_over, game.player) == (False, 0)
    game.undo()
    assert (game.winners, game.player) == ([1], 1)


def test_a_first_roll_wins_even_where_a_joker_gives_the_same_points():
    rules = rw.YAHTZEE.replace_category("full house", first_roll="win")
    for first_roll in (False, True):
        game = rw.Game(rules, cards=[{"yahtzee": 0, "ones": 3}] * 2)
        game.write("full house", first_roll=first_roll)
        assert rw.Game.from_json(game.to_json()).won_outright == first_roll


def act(game, chance):
    rules, dice = game.rules, [chance.choice([5, 6, chance.randint(1, 6)]) for _ in range(5)]
    name, other = chance.choices(rules.categories, k=2)
    points = chance.choice([None, 0, rules.score(dice, name), rules.score([6] * 5, name)])
    bonus = chance.choice([None, None, True, False])
    chance.choice(
        [
            lambda: game.play(chance.choice(game.legal_moves() or [rw.Keep([])])),
            lambda: game.roll(dice=[dice[0]] * 5),
            lambda: game.roll(dice=dice, final=True, saved_rolls=chance.choice([None, 1])),
            lambda: game.score(name),
            lambda: game.write(name, points, extra_bonus=bonus, first_roll=chance.random() < 0.1),
            lambda: game.correct(chance.randrange(2), name, points, extra_bonus=bonus),
            lambda: game.swap(chance.randrange(2), name, other),
            lambda: game.correct(
                chance.randrange(2), other, chance.choice([None, points]), to=name
            ),
        ]
    )()


@pytest.mark.parametrize(
    "rules", [rw.YAHTZEE, rw.KNIFFEL, rw.GENERALA, rw.FORCED_YATZY, EVERYTHING]
)
def test_any_mix_of_steps_keeps_valid_cards_and_saves_and_is_undone(rules):
    for seed in range(15):
        chance = random.Random(seed)
        game = rw.Game(rules, cards=[{rules.categories[0]: 0}, {}], seed=seed)
        past = [game.copy()]
        for _ in range(200):
            try:
                act(game, chance)
            except rw.Error:
                assert game == past[-1]
                continue
            past.append(game.copy())
            for position in game.table:
                assert (
                    rw.Position(rules, position.card, position.dice, position.rolls_left)
                    == position
                )
        assert rw.Game.from_json(game.to_json()) == game
        assert pickle.loads(pickle.dumps(game.history)) == game.history
        for earlier in reversed(past[:-1]):
            game.undo()
            assert game == earlier


def test_the_view_shows_the_table_and_nothing_of_the_dice_to_come():
    games = [rw.Game(rw.YAHTZEE, ["Ann", "Bo"], seed=seed, number=seed) for seed in (1, 2)]
    for game in games:
        game.tags = {"seed": str(game.seed)}
        game.write("yahtzee")
        game.write("ones", 3)
        game.roll(dice=[2, 2, 1, 3, 4])
        game.roll([2, 2], dice=[2] * 5)
    view = game.view()
    assert json.loads(json.dumps(view)) == view == games[0].view()
    assert [
        (seat["name"], list(seat["card"].items()), seat["total"]) for seat in view["players"]
    ] == [
        (name, list(card.items()), card.total)
        for name, card in zip(game.players, game.cards, strict=True)
    ]
    assert (view["dice"], view["kept"], view["rolls_left"]) == ([2] * 5, [0, 1], 1)
    assert view["legal_moves"][:3] == [{"score": "twos"}, {"keep": []}, {"keep": [2]}]
    bonuses = {"upper bonus": 0, "extra bonus": 100}
    assert view["scores"] == {"twos": {"points": 10, "bonuses": bonuses, "wins": False}}
