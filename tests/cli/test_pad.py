"""Keeping score beside real dice."""

import re

import pytest

PAD = "play yahtzee -p Ann -p Bo --real-dice"


def kinds(game):
    return [step.kind for step in game.history]


def test_points_final_dice_and_every_roll_mix_in_one_game(run, saved):
    turns = [
        "full house",
        "⚅⚅⚅⚁⚀ sixes",
        "12346",
        "keep 1 2 3 4",
        "5",
        "large",
        "chance",
        "lots",
        "22",
    ]
    run(PAD, *turns, "final 11234", "1", "11123", "three of a kind 9")
    ann, bo = ({box: n for box, n in card.items() if n is not None} for card in saved().cards)
    assert ann == {"full house": 25, "large straight": 40, "ones": 2}
    assert bo == {"sixes": 18, "chance": 22, "three of a kind": 9}
    assert kinds(saved())[:7] == ["write", "final dice", "score", "roll", "roll", "score", "write"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("sixes 17", "17 in sixes"),
        ("ful hose 25", "did you mean full house?"),
        ("6662 sixes", "sixes"),
        ("66627 sixes", "7"),
        ("11111 chance", "Chance already holds"),
        ("chance", "Chance already holds"),
        ("Bo sixes 18", "it is Ann's turn"),
        ("correct Bo chance 31", "31"),
        ("correct chance 21", "Whose chance?"),
        ("", "Type a box, or the dice"),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(run, saved, line, reason):
    output = run(PAD, "chance 20", "chance 20", line)
    assert reason in output.splitlines()[-5]
    assert kinds(saved()) == ["write", "write"]


@pytest.mark.parametrize(("answer", "total"), [("yes", 202), ("", 102), ("undo", 62)])
def test_an_extra_bonus_that_the_points_leave_open_is_asked_about(run, saved, answer, total):
    output = run("play yahtzee -p Ann --real-dice", "yahtzee", "fours 12", "large straight", answer)
    assert "with the extra bonus of 100?" in output
    assert saved().cards[0].total == total


def test_saved_rolls_and_a_served_box_are_asked_about(run, home):
    assert "5 rolls left" in run("play yatzy -p Ann --real-dice --saved-rolls", "yatzy", "3", "2")
    assert "scores 25 in straight" in run("play generala -p A --real-dice", "12345 straight", "y")


def test_an_earlier_box_is_corrected_moved_and_put_back(run, saved):
    turns = ["ones 3", "66655 sixes", "chance 20", "twos 4"]
    output = run(
        PAD, *turns, "correct Ann ones 4", "move sixes to full house", "fix twos 6", "undo"
    )
    assert "Ann's 3 in ones is now 4 in ones · total 24" in output
    assert [card.total for card in saved().cards] == [24, 29]


def test_undo_takes_back_a_whole_line(run, saved):
    run(PAD, "66621 sixes", "undo")
    assert kinds(saved()) == []


@pytest.mark.parametrize(
    ("option", "lines"),
    [
        ("--card 'Ann: ones=3, yahtzee 50' --card 'bo twos=4'", []),
        ("--paper", ["ones 9", "ones 1", "undo", "ones 3, yahtzee 50", "twos 4"]),
    ],
)
def test_a_game_goes_on_from_paper_cards(run, saved, option, lines):
    run(f"{PAD} {option}", *lines, "chance 20")
    assert [card.total for card in saved().cards] == [53, 24]


def test_one_roll_and_a_box_is_never_guessed_at(terminal, saved):
    screen = terminal(PAD)
    screen.send("12346", "small straight")
    assert screen.unit == "which"
    screen.send("final", "23456", "large straight", "first")
    assert screen.unit == "final"
    assert re.search(r"upper bonus +0/63 +0/63.*total +30 +40", screen.text, re.S)
    screen.send("66621", "6", "66621", "sixes", "keep")
    assert "the faces of 2 dice" in screen.text
    assert kinds(saved()) == ["final dice", "score", "roll", "score", "final dice", "score", "roll"]


def test_a_review_says_how_much_it_has_seen(run):
    output = run("play yacht -p Ann --real-dice", "66666 yacht", "choice 20", "review")
    assert "found the best move 1 time in 1" in output
    assert "Judged 1 decision. In 2 turns" in output
    par, luck, decisions, unseen, total = map(
        float, re.findall(r"Ann +([-+.\d ]+)\n", output)[-1].split()
    )
    assert par + luck + decisions + unseen == pytest.approx(total, abs=0.2)


def test_a_paper_card_of_somebody_who_is_not_playing_is_refused_by_name(run):
    shown = run("play yahtzee -p Ann --card 'Zed: fives=10'", code=2)
    assert "'Zed', who is not playing" in shown


@pytest.mark.parametrize(
    "boxes",
    [
        "Ann's chance and full house",
        "chance, ful",
        "chance,ful",
        "chance to ful",
        "chance full house",
    ],
)
def test_two_boxes_are_swapped(run, saved, boxes):
    turns = "66655 chance", "ones 1", "66421 full house"
    output = run(PAD, *turns, "swap chance", "swap ones and twos", f"swap {boxes}")
    assert "Name two boxes" in output
    assert "Nobody has filled ones and twos" in output
    assert "Ann's chance and full house are swapped, for 19 and 25" in output
    assert saved().cards[0].total == 44
