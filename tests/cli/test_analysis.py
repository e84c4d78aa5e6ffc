"""`review`, `odds` and `advise --target`."""

import json
import re

import pytest

import rollwise as rw
from rollwise.results import affordable

NAME = "<b>[red]$x$"


def play_badly(game, turns):
    """Each turn's first roll goes in the first box that takes it."""
    for _ in range(turns):
        game.roll()
        game.play(game.legal_moves()[0])
    game.save("game.json")
    return game


def test_a_review_adds_up_and_explains_the_worst_mistakes(run, yacht_solver):
    game = play_badly(rw.Game("yacht", [NAME, "Bo"], seed=1), 24)
    first, second = json.loads(run("review game.json --json --mistakes 2 -p bo"))["players"]
    for player, card in zip((first, second), game.cards, strict=True):
        assert player["expected_score"] + player["luck"] - player["lost"] == pytest.approx(
            card.total
        )
    assert "mistakes" not in first
    worst = sorted((decision["loss"] for decision in second["decisions"]), reverse=True)
    assert [mistake["loss"] for mistake in second["mistakes"]] == worst[:2]

    text, own = run("review game.json"), yacht_solver.review(game)[0]
    figures = f"167.0 {own.luck:+.1f} {-own.lost:.1f} {own.total} {own.percentile:.0f}"
    assert f"{NAME} {figures}" in " ".join(text.split())
    assert own.mistakes[0].explanation in " ".join(text.split())


def test_an_unfinished_game_shows_win_chances(run, yacht_solver):
    game = play_badly(rw.Game("yacht", 2, seed=1), 17)
    assert f"{yacht_solver.win_chances(game)[0].share:.1%}" in run("review game.json")


def test_a_game_before_its_first_roll_can_be_reviewed(run):
    play_badly(rw.Game("yacht", seed=1), 0)
    assert re.search(r"Player 1 +167\.0 +\+0\.0 +\+0\.0 +167\.0", run("review game.json"))


def test_a_review_is_offered_after_a_game_and_works_later_too(terminal):
    screen = terminal(f"play yacht -p {NAME} --real-dice --categories sixes,yacht")
    screen.send("66666", "score sixes", "first", "12345", "yacht", "first")
    assert "review tells luck from skill" in screen.text
    screen.send("review")
    assert screen.unit == "again"
    assert "score yacht for 50, not score sixes for 30" in screen.text
    assert f"{NAME} found the best move 0 times in 2" in screen.text
    later = terminal("review", LC_ALL="C")
    assert later.exit_code() == 0
    assert "not score sixes" in later.text
    assert "?" not in later.text


def test_large_games_go_without_the_slow_figures(run, monkeypatch):
    monkeypatch.setattr(affordable, "_MOST_BOXES_TO_FOLLOW", 6)
    play_badly(rw.Game("yacht", seed=1), 12)
    (player,) = json.loads(run("review game.json --json --mistakes 12"))["players"]
    assert player["percentile"] is None
    explained = {each["round"]: bool(each["explanation"]) for each in player["mistakes"]}
    assert explained == {round: round > 6 for round in explained}
    assert "percentile" not in run("review game.json")


def test_review_says_what_it_cannot_review(run):
    assert "no dice game has been played" in run("review", code=1)
    run("play blackjack", "10", "save table.json")
    assert "for the dice games" in run("review table.json --win", code=2)
    play_badly(rw.Game("yacht"), 1)
    assert "no player is called 'Cy'" in run("review game.json -p Cy", code=2)


def test_odds_match_known_values(run):
    whole_turn = json.loads(run("odds yahtzee --json"))
    assert whole_turn["yahtzee"]["probability"] == pytest.approx(0.0460286425, abs=1e-10)
    assert whole_turn["large straight"]["probability"] == pytest.approx(319695199 / 1224440064)
    line = run("odds yahtzee large straight 2 3 4 4 5 --rolls-left 1")
    assert line.split() == ["large", "straight", "33.33%", "1", "in", "3.0", "keep", "2-3-4-5"]
    assert "16.67%" in run("odds yacht 44441 fours --at-least 20 --rolls-left 1")


def test_advice_for_a_target_gives_chances(run):
    (start,) = json.loads(run("advise yacht --target 200 --json"))["moves"]
    assert start["probability"] == pytest.approx(0.2180631495, abs=1e-5)
    last_turn = "advise yacht 66665 --categories choice --rolls-left 1"
    assert "score choice" in run(last_turn).splitlines()[1]
    assert re.search(r"keep faces 6-6-6-6 +16\.67% +best", run(f"{last_turn} --target 30"))


def test_the_last_game_to_review_is_not_a_rematch_that_never_began(run):
    played = run("play yacht -p Ann --real-dice --categories choice", "66666", "s 1", "yes")
    assert "A new game of Yacht!" in played
    assert "Ann found the best move 1 time in 1." in run("review")


def test_a_review_before_any_decision_says_so(run):
    assert "Ann has made no decision yet." in run("play yacht -p Ann --categories choice", "review")


def test_advice_against_opponents_is_by_the_chance_to_win(run):
    command = "advise yacht 66664 --categories choice --rolls-left 1 --opponent choice=29"
    answer = json.loads(run(f"{command} --json"))
    assert answer["moves"][0]["keep"] == [6] * 4
    assert (answer["moves"][0]["probability"], answer["is_exact"]) == (pytest.approx(0.25), True)
    assert "likely to end 1 point behind" in run(command)
    assert "not both" in run(f"{command} --target 30", code=2)


def test_coach_hint_and_review_show_the_chance_to_win(run):
    command = "play yacht -p Ann -p Bo --categories choice --rolls 2 --real-dice --coach"
    output = run(command, "choice 29", "66664", "hint", "save game.json", "choice", "review win")
    assert "Coach: keep faces 6-6-6-6 · 27.5, 25.0% to win" in output
    assert re.search(r"score choice for 28 +28\.00 +best +0\.0%", output)
    assert output.count("likely to end 1 point behind") == 2
    assert "Bo has 0.0% of the win, and gave away 25.0%." in output
    assert "25.00%" in run("advise --from game.json --win")
    assert json.loads(run("review --win --json"))["lost"] == [0, pytest.approx(0.25)]
