"""Blackjack through the real command, with stacked shoes: player, up-card, player, hole card."""

import re

import pytest

from rollwise import blackjack as bj


def test_bad_input_at_every_prompt_a_win_and_a_second_game(terminal, home):
    screen = terminal(
        "play blackjack --fast --seed 1 --cards 10H,AS,9D,8C,8S,6D,8H,KC,3S,10S,QS,9H"
    )
    assert "Welcome to Blackjack!" in screen.text
    for answer in ("ten", "-10", "12.5", "9" * 30):
        screen.refuses(answer, "whole number of chips, from 10 to 100")
    screen.refuses("9", "minimum bet is 10")
    screen.refuses("101", "only 100 chips")
    screen.send("")
    assert (screen.unit, "Dealer shows A" in screen.text) == ("insure", True)
    assert "░" in screen.text
    screen.refuses("hit", "yes or no")
    screen.send("no")
    screen.refuses("", "one of these moves: hit, stand, double")
    screen.refuses("p", "differ in value")
    screen.refuses("r", "do not allow it")
    screen.refuses("undo", "cannot be taken back")
    assert "8♣" not in screen.transcript
    screen.send("s")
    assert "8♣" in screen.text
    assert "░" not in screen.text
    assert "push" in screen.text

    screen.send("33", "split")
    assert "Hand 1?" in screen.text
    screen.send("D")
    assert "Hand 2?" in screen.text
    screen.send("stay")
    assert screen.lines[0] == " Blackjack · round 2"
    assert "Dealer: 25, bust" in screen.text
    assert re.search(r"won 66 +won 33", screen.text)
    assert "Chips 199" in screen.text
    assert screen.unit == "chips"
    screen.send("quit")
    assert screen.exit_code() == 0

    screen = terminal("play blackjack --fast --seed 1 --cards A,9,K,7")
    screen.send("67")
    assert "You have won the game: 200.5 chips in 1 round!" in screen.text
    screen.refuses("again", "yes or no")
    screen.send("yes", "10", "quit")
    assert sorted(bj.Table.load(path).rounds for path in home.iterdir()) == [1, 1, 2]


def test_ten_chips_play_on_and_fewer_lose(terminal):
    screen = terminal("play blackjack --chips 20 --surrender --cards 10,10,6,9,10,10,6,9")
    screen.send("10", "stand")
    assert (screen.unit, "Chips 10" in screen.text) == ("chips", True)
    screen.send("", "surrender")
    assert "Chips 5" in screen.text
    assert "You have lost the game" in screen.text
    screen.send("no")
    assert screen.exit_code() == 0


@pytest.mark.parametrize(("key", "code"), [("c", 130), ("d", 0)])
def test_leaving_in_mid_round_keeps_the_round(terminal, key, code):
    screen = terminal("play blackjack --fast --cards 2,9,3,7,4")
    screen.send("15", "h")
    page = screen.text
    screen.press_control(key)
    assert screen.exit_code() == code
    assert terminal("play --resume").text == page


def test_four_hands_fit_an_ascii_screen_without_colour(terminal):
    screen = terminal(
        "play blackjack --fast --ascii --cards 8S,6H,8H,10,8D,8C,2,3,2,3,2,3,2,3", NO_COLOR="1"
    )
    screen.send("10", "p", "p", "p", "h", "s", "h", "s", "h", "s", "h")
    assert screen.lines[0] == " Blackjack - round 1"
    assert re.search(r"\|8S.*\|8[HDC].*\|8[HDC].*\|8[HDC]", screen.text)
    assert "#####" in screen.text
    assert screen.transcript.isascii()
    assert not re.search(r"\x1b\[(\d+;)*[349]\d[;m]", screen.transcript)


def test_hints_come_from_the_exact_coach(run):
    command = "play blackjack --max-hands 2 --coach --cards 10,10,6,9"
    output = run(command, "hint", "10", "hint", "chart")
    assert "the house has an edge of 0.46%" in output
    assert "Coach: hit" in output
    assert re.search(r"hit +.53\.47% +best\s+stand +.54\.10%", output)
    assert "double, else hit" in output


def test_insurance_is_paid_and_reported(run):
    output = run("play blackjack --cards 10,A,9,K", "15", "hint", "y")
    assert re.search(r"decline .* best", output)
    assert "Dealer: blackjack" in output
    assert "Insurance pays 15." in output
    assert "Chips 100" in output


def test_enter_never_stakes_the_last_chips_above_the_minimum(run):
    assert "Enter bets 10" in run("play blackjack --cards 10,10,6,9", "50", "s").splitlines()[-4]


def test_a_named_save_resumes_and_an_unplayed_table_is_not_saved(run, home):
    run("play blackjack", "rules", "help", "undo")
    assert not home.exists()
    run("play blackjack --cards 10,10,10,9", "20", "save table.json")
    assert "You win 20" in run("play --resume table.json", "s")
    assert "not yacht" in run("play yacht --resume table.json", code=2)
    assert "stand" in run("advise --from table.json").splitlines()[1]


def test_the_menu_leads_to_blackjack_with_its_options(run):
    output = run("play --chips 500 --payout 6:5 --cards A,9,K,7", "Black Jack", "10")
    assert "Reach 1,000 to win" in output
    assert "Chips 512" in output


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("play blackjack --joker free", "--joker is for the dice games"),
        ("play blackjack -p Ann", "is for the dice games"),
        ("play yacht --no-peek", "is for blackjack, not yacht"),
        ("play blackjack --decks 0", "decks must be"),
        ("play blackjack --payout 3:0", "--payout takes"),
        ("play blackjack --goal lots", "--goal takes"),
        ("play blackjack --chips nan", "chips"),
        ("play blackjack --chips 5", "minimum bet"),
        ("play blackjack --cards A,Z", "not a card"),
    ],
)
def test_bad_arguments_are_refused(run, command, reason):
    assert reason in run(command, code=2)


@pytest.mark.parametrize(("hands", "words"), [(1, "only one hand"), (2, "at most 2 hands")])
def test_the_limit_on_splits_is_given_in_words(run, hands, words):
    command = f"play blackjack --max-hands {hands} --cards 8,6,8,10,8,8"
    assert f"Cannot split: these rules allow {words}." in run(command, "10", "split", "split")
