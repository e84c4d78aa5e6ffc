import pickle
import re

import pytest

import rollwise as rw
from core.support import finish, turn


def test_players_take_turns():
    game = rw.Game(rw.YACHT, [" Ann ", "Bo"])
    assert (game.players, game.player, game.round, game.dice) == (("Ann", "Bo"), 0, 1, None)
    assert game.legal_moves() == [rw.Keep([])]
    assert turn(game, [3, 3, 3, 5, 5], "full house") == 19
    assert (game.player, game.round, game.dice, game.rolls_left) == (1, 1, None, 3)
    assert turn(game, [3, 3, 3, 5, 5], "yacht") == 0
    assert (game.player, game.round, game.winners) == (0, 2, [])
    assert [(card["full house"], card["yacht"]) for card in game.cards] == [(19, None), (None, 0)]


def test_players_are_numbered_unless_named():
    assert rw.Game(rw.YACHT).players == ("Player 1",)
    assert rw.Game(rw.YACHT, 2).players == ("Player 1", "Player 2")


def test_kept_dice_stay_where_they_lie():
    game = rw.Game(rw.YACHT, seed=1)
    game.roll(dice=[6, 2, 6, 3, 6])
    by_face, by_position = game.copy(), game.copy()
    assert by_face.roll(keep=[3, 6])[0:4:3] == (6, 3)
    assert by_position.roll(keep_positions=[4, 3])[3:] == (3, 6)
    assert (by_face.kept, by_position.kept) == ((0, 3), (3, 4))
    assert sorted(by_face.dice) == sorted(by_position.dice)


def test_real_dice_may_be_typed_in_any_order():
    game = rw.Game(rw.YACHT)
    game.roll(dice=[6, 6, 1, 2, 3])
    assert game.roll(keep=[6, 6], dice=[4, 5, 6, 1, 6]) == (4, 5, 6, 1, 6)
    assert game.kept == (2, 4)


def test_all_who_tie_win():
    game = rw.Game(rw.YACHT.replace(categories=["choice"]), 3)
    for dice in [[6, 6, 6, 6, 5], [1, 1, 1, 1, 2], [5, 6, 6, 6, 6]]:
        turn(game, dice, "choice")
    assert (game.is_over, game.winners, game.legal_moves()) == (True, [0, 2], [])


@pytest.mark.parametrize(("ones", "total", "bonus"), [(2, 62, 0), (3, 63, 35), (4, 64, 35)])
def test_the_upper_bonus_starts_at_exactly_63(ones, total, bonus):
    game = rw.Game(rw.YAHTZEE)
    for face in range(2, 7):
        turn(game, [face] * 3 + [1, 1], f"{face}s")
    turn(game, [1] * ones + [2] * (5 - ones), "ones")
    card = game.cards[0]
    assert (card.upper_total, card.upper_bonus, card.total) == (total, bonus, total + bonus)
    assert game.last_step.upper_bonus == bonus


@pytest.mark.parametrize(
    ("rules", "total"), [("yacht", 297), ("yacht dice", 325), ("yatzy", 374), ("yahtzee", 1575)]
)
def test_the_highest_total(rules, total):
    game = rw.Game(rules)
    if game.rules is rw.YAHTZEE:
        turn(game, [6] * 5, "yahtzee")
    rolls = [[6] * 5, [6, 6, 6, 5, 5], [1, 2, 3, 4, 5], [2, 3, 4, 5, 6]]
    for name in game.cards[0].open:
        options = [[face] * 5 for face in range(1, 6)] + rolls
        card = game.cards[0]
        worth = [rw.Position(rules, card, dice).scores().get(name, 0) for dice in options]
        turn(game, options[worth.index(max(worth))], name)
    assert game.cards[0].total == total


def test_history_tells_each_step():
    game = rw.Game(rw.YACHT, 2, seed=4)
    turn(game, [1, 1, 2, 3, 4], "ones")
    first = game.roll()
    second = game.roll(keep=first[:2])
    assert [
        (s.player, s.round, s.move, s.dice, s.points, s.is_real_roll) for s in game.history
    ] == [
        (0, 1, rw.Keep([]), (1, 1, 2, 3, 4), None, True),
        (0, 1, rw.Score("ones"), (1, 1, 2, 3, 4), 2, False),
        (1, 1, rw.Keep([]), first, None, False),
        (1, 1, rw.Keep(first[:2]), second, None, False),
    ]
    assert game.last_step.position == rw.Position(rw.YACHT, dice=first)


def test_undo_goes_all_the_way_back_and_the_dice_come_again():
    game = finish(rw.Game(rw.YAHTZEE, 2, seed=9))
    history = game.history
    assert [game.undo() for _ in history] == history[::-1]
    assert game == rw.Game(rw.YAHTZEE, 2, seed=9)
    with pytest.raises(rw.IllegalMoveError, match="no move to undo"):
        game.undo()
    assert finish(game).history == history


def fresh():
    return rw.Game(rw.YAHTZEE, seed=1)


def rolled(rolls=1):
    game = fresh()
    turn(game, [4, 4, 4, 1, 2], "fours")
    for _ in range(rolls):
        game.roll(dice=[1, 2, 3, 6, 6])
    return game


def joker():
    game = fresh()
    turn(game, [4] * 5, "yahtzee")
    game.roll(dice=[4] * 5)
    return game


ILLEGAL = [
    (fresh, lambda g: g.score("ones"), "the dice have not been rolled yet"),
    (fresh, lambda g: g.roll(keep=[6]), "the dice have not been rolled yet"),
    (fresh, lambda g: g.roll(keep_positions=[0]), "the dice have not been rolled yet"),
    (rolled, lambda g: g.score("fours"), "fours already holds 12"),
    (rolled, lambda g: g.roll(keep=[6, 6, 6]), "cannot keep 6-6-6 from 1-2-3-6-6"),
    (rolled, lambda g: g.roll(keep=g.dice), "keeping every die is not a move"),
    (rolled, lambda g: g.roll(keep_positions=range(5)), "keeping every die is not a move"),
    (rolled, lambda g: g.roll([6, 6], dice=[6, 1, 1, 1, 1]), "do not include the kept 6-6"),
    (lambda: rolled(3), lambda g: g.roll(), "no rolls are left"),
    (joker, lambda g: g.score("chance"), "this roll must go in fours: forced joker"),
    (lambda: finish(fresh()), lambda g: g.roll(), "the game is over"),
    (lambda: finish(fresh()), lambda g: g.score("ones"), "the game is over"),
]
INVALID = [
    (fresh, lambda g: g.roll(dice=[1, 2, 3, 4]), "these rules use 5 dice, not 4"),
    (fresh, lambda g: g.roll(dice=[1, 2, 3, 4, 7]), "a die shows 1 to 6, not 7"),
    (fresh, lambda g: g.roll(dice=[0, 2, 3, 4, 5]), "a die shows 1 to 6, not 0"),
    (rolled, lambda g: g.roll([6, 6], dice=[1, 2, 3]), "the kept 6-6 as well as 1-2-3"),
    (rolled, lambda g: g.roll(keep_positions=[5]), "the dice are at positions 0 to 4"),
    (rolled, lambda g: g.roll(keep_positions=[1, 1]), "position 1 is given twice"),
    (rolled, lambda g: g.roll([6], keep_positions=[4]), "keep or keep_positions, not both"),
    (rolled, lambda g: g.play(rw.Score("fivs")), 'did you mean "fives"'),
]
REFUSALS = [(rw.IllegalMoveError, *case) for case in ILLEGAL]
REFUSALS += [(rw.InvalidValueError, *case) for case in INVALID]


@pytest.mark.parametrize(("error", "start", "move", "reason"), REFUSALS)
def test_a_refused_move_says_why_and_changes_nothing(error, start, move, reason):
    game = start()
    with pytest.raises(error, match=re.escape(reason)):
        move(game)
    assert game == start()


@pytest.mark.parametrize(
    ("players", "error", "reason"),
    [
        (0, rw.InvalidValueError, "from 1 to 1000, not 0"),
        ([], rw.InvalidValueError, "from 1 to 1000, not 0"),
        (-1, rw.InvalidValueError, "cannot be negative"),
        (2.5, TypeError, "a whole number, not float"),
        (True, TypeError, "a whole number, not bool"),
        ("Ann", TypeError, "a list, not str"),
        ({"Ann", "Bo"}, TypeError, "must be in order"),
        (["Ann", "Ann "], rw.InvalidValueError, 'two players are called "Ann"'),
        ([" "], rw.InvalidValueError, "blank"),
        (["\x1b[2J"], rw.InvalidValueError, "control characters"),
    ],
)
def test_bad_players(players, error, reason):
    with pytest.raises(error, match=reason):
        rw.Game(rw.YACHT, players)


def test_tags_are_replaced_whole_and_never_shared():
    game, other = fresh(), fresh()
    game.tags = {"table": "7"}
    other.tags = game.tags
    with pytest.raises(TypeError, match="the value of a tag must be a string"):
        other.tags = {"round": 1}
    game.tags = {**game.tags, "host": "Åsa"}
    assert (game.tags, other.tags) == ({"table": "7", "host": "Åsa"}, {"table": "7"})


def test_moves_are_values():
    moves = [rw.Keep([6, 1]), rw.Score("Full-House")]
    assert {*moves, rw.Keep((1, 6)), rw.Score("full house")} == set(moves)
    assert pickle.loads(pickle.dumps(moves)) == eval(repr(moves), vars(rw).copy()) == moves
    match moves:
        case [rw.Keep((1, 6)), rw.Score(name)]:
            assert name == "Full-House"
        case _:
            pytest.fail("the moves did not match")
