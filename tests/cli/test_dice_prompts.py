"""What each answer and command does to a dice game, with piped input."""

import re

import pytest

import rollwise as rw
from rollwise.play import seats

SOLO = "play yahtzee -p Ann --seed 7"


@pytest.mark.parametrize(
    "answer", ["1 3 5", "1,3,5", "135", " 5, 3 ,1 \r", "reroll 2 4", "[1,3,5]"]
)
def test_ways_to_type_the_same_positions(run, saved, answer):
    run(SOLO, "", answer)
    assert saved().kept == (0, 2, 4)


@pytest.mark.parametrize(
    ("answer", "kept"), [("", ()), ("none", ()), ("+", (0, 1)), ("+ 4", (0, 1, 3)), ("4", (3,))]
)
def test_kept_dice_stay_kept_only_on_request(run, saved, answer, kept):
    run(SOLO, "", "12", answer)
    assert (saved().kept, saved().rolls_left) == (kept, 0)


@pytest.mark.parametrize(
    "answers",
    [["score", "9"], ["12345", "Full-House"], ["all", "full"], ["s 9"], ["full house"]],
    ids=" then ".join,
)
def test_ways_to_stop_and_score(run, saved, answers):
    run(SOLO, "", *answers)
    assert [step.move for step in saved().history] == [rw.Keep([]), rw.Score("full house")]


def test_faces_typed_as_positions_get_the_right_positions(run):
    output = run("play yahtzee -p Ann --real-dice", "16626", "6 6 6", "s", "fou")
    assert "There is no position 6. For dice with those faces, type 2 3 5." in output
    assert "'fou' could be fours or four of a kind." in output


def test_hint_gives_the_best_move_and_how_to_type_it(run):
    output = run("play yahtzee -p Ann --real-dice --joker free --coach", "hint", "61616", "hint")
    assert "Ann can expect a total of 254.6" in output
    assert "Coach: keep faces 6-6-6 · type 1 3 5" in output
    assert re.search(r"keep faces 6-6-6 +265\.12 +best +1 3 5", output)


def test_a_forced_joker_is_explained(run):
    output = run("play yahtzee -p Ann --real-dice", "22222", "yahtzee", "22222", "chance")
    assert "Forced joker: only the boxes" in output
    assert "This roll must go in twos" in output


def test_undo_takes_back_a_score_but_never_the_programs_roll(run, saved):
    output = run(SOLO, "", "score ones", "undo", "undo", "score twos", "", "undo")
    assert output.count("a roll cannot be taken back") == 2
    assert (saved().cards[0]["ones"], len(saved().history)) == (None, 3)


def test_undo_takes_back_what_bots_have_played_since(run, saved):
    output = run(f"{SOLO} -p bot:greedy", "", "s 1", "undo", "s 2", "", "undo")
    assert output.index("Greedy bot scores") < output.index("Taken back: score ones")
    assert "cannot be taken back" in output
    assert (saved().round, saved().cards[0]["ones"]) == (2, None)


@pytest.mark.parametrize("name", ["save me", "box cars", "score it", "keep 2", "help", "back", "s"])
@pytest.mark.parametrize("before", [[], ["all"]], ids=["positions", "box"])
def test_a_box_is_never_taken_for_a_command(run, saved, name, before):
    boxes = [rw.Category(each, sum) for each in ("cars", "it", name)]
    rw.Game(rw.Rules("odd", boxes), seed=1).save("odd.json")
    assert "this list" in run("play --resume odd.json", "", *before, "/help", name)
    assert saved().last_step.move == rw.Score(name)


def test_undo_reopens_a_finished_game(run, saved):
    run(f"{SOLO} --categories chance", "", "chance", "undo")
    assert not saved().is_over


def test_undo_goes_back_through_the_seating(run, saved):
    run("play yacht", "undo", "3", "Ann", "undo", "undo", "2", '"Quit"', "")
    assert saved().players == ("Quit", "Player 2")


def test_real_dice_take_the_new_faces_or_all_and_can_be_undone(run, saved):
    run("play yacht -p Ann --real-dice", "11111", "undo", "6 1 6 2 3", "13", "4 5", "4 5 6")
    assert saved().dice == (6, 4, 6, 5, 6)
    run("play --resume", "1", "undo", "135", "12366", "66621")
    assert (saved().dice, saved().rolls_left) == ((6, 6, 6, 2, 1), 0)


@pytest.mark.parametrize("answers", range(6))
def test_every_command_works_at_every_prompt(run, answers):
    before = ["1", "Ann", "", "score", "1"][:answers]
    output = run("play yacht --categories choice", *before, "HELP", "rules", "hint", "save", "Quit")
    assert "how the game is played" in output
    assert output.count("The highest total wins") == 2
    assert len(set(re.findall(r"^(\w+)> (?:HELP|rules|hint|save|Quit)$", output, re.M))) == 1
    assert output.count("?  ", output.index("> Quit")) == 0


@pytest.mark.parametrize(
    "junk",
    ["\x1b[2J", "\0", "9" * 100_000, "²", "'", "save \0", "[/red]"],
    ids=lambda text: text[-2:].encode().hex(),
)
def test_junk_changes_nothing(run, saved, junk):
    output = run(SOLO, junk, "", junk, "s", junk)
    assert len(saved().history) == 1
    assert "\x1b" not in output


def test_every_bot_level_finishes_a_game_and_a_seed_repeats_it(run):
    command = "play yacht --seed 0 " + " ".join(f"-p bot:{level}" for level in seats.LEVELS)
    output = run(command, "no")
    assert output == run(command, "no")
    assert output.count(" bot scores ") == 60
    assert "5. Random bot" in output


def test_many_players_are_all_ranked(run):
    output = run(["play", "yacht", "--categories", "choice", *["-p", "bot:greedy"] * 40], "n")
    assert len(re.findall(r"^ +\d+\. Greedy bot", output, re.M)) == 40


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("play yatzee", "did you mean"),
        ("play yacht --seed -1", "seed"),
        ("play yacht --players 0", "from 1 to 1000"),
        ("play yacht --players 1 -p A -p B", "--players is 1, but 2 are named"),
        ("play yacht --upper-bonus 63", "TOTAL:POINTS"),
        ("play yacht --rolls 0", "rolls"),
        ("play --resume --seed 1", "--seed is for a new game"),
    ],
)
def test_bad_arguments_are_refused_before_the_welcome(run, command, reason):
    output = run(command, code=2)
    assert reason in output
    assert "Welcome" not in output


def test_a_mistyped_game_gets_a_suggestion(run):
    assert "did you mean yahtzee?" in run("play", "yatzee")


def test_the_coach_says_to_press_enter_and_not_to_type_it(run):
    command = "play yacht -p Ann --real-dice --coach --categories sixes"
    assert "roll all dice · press Enter" in run(command, "hint", "12345")
