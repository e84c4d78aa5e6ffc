"""The controller that both front ends of Blackjack share."""

from rollwise import blackjack as bj
from rollwise.play.blackjack import BlackjackController

LOSING = ["10", "10", "6", "10"]


def lose(bet, seed=None):
    table = BlackjackController(bj.Table(bj.Rules(), cards=LOSING, seed=seed), seed)
    table.bet(bet)
    table.play("stand")
    return table


def test_the_default_bet_is_the_last_unless_that_takes_all_the_chips():
    assert [lose(bet).default_bet for bet in (30, 50, 60)] == [30, 10, 10]


def test_the_verdict_lasts_until_the_game_moves_on():
    table = lose(10)
    assert (table.verdict().move, table.verdict().loss > 0) == ("stand", True)
    table.table.bet(10)
    assert table.verdict() is None


def test_games_that_follow_a_seeded_one_repeat():
    one, other = lose(100, seed=3), lose(100, seed=3)
    one.play_again()
    other.play_again()
    assert one.table == other.table
    assert (one.table.chips, one.finished[0].status) == (100, "lost")
