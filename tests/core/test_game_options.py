"""What saved rolls, a fixed order and the outright win do to a game."""

import copy

import pytest

import rollwise as rw

SAVING = rw.YATZY.replace(saved_rolls=True)


def test_saved_rolls_make_long_turns_whose_dice_are_all_new():
    game, plain = rw.Game(rw.SCANDINAVIAN_MAXI_YATZY, seed=1), rw.Game(rw.MAXI_YATZY, seed=1)
    for name in game.rules.categories[:12]:
        assert game.roll() == plain.roll()
        game.score(name)
        plain.score(name)
    assert (game.rolls_left, game.cards[0].saved_rolls) == (27, 24)
    rolls = [game.roll() for _ in range(27)]
    game.score("chance")
    assert game.rolls_left == 3
    assert len({*rolls, *(game.roll() for _ in range(3))}) == 30
    assert rw.Game.from_json(game.to_json()) == game
    for _ in range(4 + 27):
        game.undo()
    assert [game.roll() for _ in range(27)] == rolls


def test_a_position_takes_saved_rolls():
    card, dice = {"ones": 3, "twos": 6}, [1, 2, 3, 4, 6]
    assert rw.Position(SAVING, card, rolls_left=7) == rw.Position(SAVING, card, saved_rolls=4)
    assert rw.Position(SAVING, card, dice, 5).card.saved_rolls == 3
    assert rw.Position(SAVING, card, dice, saved_rolls=4).rolls_left == 6
    position = rw.Position(SAVING, card, dice, 1, saved_rolls=4)
    assert copy.deepcopy(position) == eval(repr(position), {"rollwise": rw}) == position
    assert copy.deepcopy(position.card) == position.card
    for words, arguments in {
        "3 to 7 rolls are left, not 8": {"rolls_left": 8},
        "from 0 to 6, not 7": {"dice": dice, "rolls_left": 7},
        "at most 4 rolls": {"saved_rolls": 2**40},
        "does not go with": {"dice": dice, "rolls_left": 5, "saved_rolls": 1},
    }.items():
        with pytest.raises(rw.InvalidValueError, match=words):
            rw.Position(SAVING, card, **arguments)


def test_a_fixed_order_binds_dice_written_turns_and_corrections():
    game = rw.Game(rw.FORCED_YATZY)
    game.write("ones", 2)
    game.roll()
    for attempt in (
        lambda: game.score("threes"),
        lambda: game.write("threes", 3),
        lambda: game.correct(0, "ones", 0, to="threes"),
    ):
        with pytest.raises(rw.IllegalMoveError, match="in order"):
            attempt()


@pytest.mark.parametrize("players", [1, 3])
def test_a_served_generala_wins_a_game_of_several(players):
    game = rw.Game(rw.GENERALA, players)
    game.write("poker", 45)
    game.roll(dice=[1] * 5)
    assert game.view()["scores"]["generala"]["wins"] == (players > 1)
    game.score("generala")
    assert game.is_over == game.won_outright == (players > 1)
    assert rw.Game.from_json(game.to_json()) == game
    if players > 1:
        assert (game.winners, game.player, game.round) == ([1], 1, 1)
        assert (game.legal_moves(), game.rolls_left) == ([], 0)
        for attempt in (game.roll, lambda: game.write("ones", 1)):
            with pytest.raises(rw.IllegalMoveError, match="over"):
                attempt()
        game.undo()
        assert (game.score("ones"), game.player) == (5, 2)
