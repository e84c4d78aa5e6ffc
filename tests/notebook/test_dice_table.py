import math
from concurrent.futures import Future

import pytest

import rollwise as rw
from rollwise.play import seats, solvers
from rollwise.play.jobs import Job
from rollwise.widgets import DiceTable

from .page import AWKWARD_NAME, Page, drawn, text


@pytest.fixture
def solving(monkeypatch):
    """A solve that ends only when the test says so."""
    future = Future()
    job = Job("Solving the game", future.result)
    monkeypatch.setattr(solvers, "whole_game", lambda _: job)
    yield future
    future.cancel()


def rolled(dice, rules=rw.YACHT, players=1, **options):
    game = rw.Game(rules, players, seed=1)
    game.roll(dice=dice)
    return game, Page(DiceTable(game, **options))


def play_out(page):
    game = page.widget.game
    while not game.is_over:
        if seats.levels(game)[game.player]:
            page.send("advance")
        else:
            page.send("roll")
            page.click(".rw-pick:not([aria-disabled])")


@pytest.mark.parametrize("rules", rw.PRESETS, ids=lambda rules: rules.name)
def test_every_preset_is_played_to_the_end_without_waiting_for_its_solver(rules, solving):
    game = rw.Game(rules, [AWKWARD_NAME, "Bo"], seed=3)
    page = Page(DiceTable(game, bots={"Bo": "greedy"}, coach=True))
    assert len(page.find(".rw-hold")) == rules.dice
    play_out(page)
    ours, bots = (card.total for card in game.cards)
    assert page.text(".rw-headline") == f"Bo wins with {bots} points"
    assert page.text(".rw-standing") == f"{AWKWARD_NAME} {ours}"


def test_kept_dice_stay_in_their_places_and_only_the_others_tumble():
    game, page = rolled([6, 2, 6, 3, 5])
    page.press("1355R")
    assert (game.kept, game.dice[0], game.dice[2]) == ((0, 2), 6, 6)
    assert [die["data-value"] for die in page.find("[aria-pressed=true]")] == ["0", "2"]
    assert len(page.find("[data-thrown=true]")) == 3


def test_a_refused_press_says_why_and_changes_nothing():
    game, page = rolled([1, 2, 3, 4, 6])
    before = game.copy()
    page.press("12345R")
    assert page.text(".rw-refusal") == "keeping every die is not a move: score instead"
    assert game == before
    page.press("5")
    assert not page.find(".rw-refusal")


def test_a_forced_joker_offers_one_box_and_explains_the_others():
    game, page = rolled([4] * 5, rw.YAHTZEE)
    game.score("yahtzee")
    game.roll(dice=[4] * 5)
    page.widget.refresh()
    assert [box["data-value"] for box in page.find(".rw-pick:not([aria-disabled])")] == ["fours"]
    page.click("[data-value=chance]")
    assert "must go in fours" in page.text(".rw-refusal")


def test_a_press_on_an_outdated_picture_is_dropped():
    game, page = rolled([1, 2, 3, 4, 6])
    game.roll()
    page.press("R")
    assert game.rolls_left == 1
    assert "1 roll left" in page.text(".rw-rolls")


def test_nobody_moves_for_a_bot_and_no_bot_moves_for_a_person():
    game, page = rolled([1, 2, 3, 4, 6], players=["Ann", "Bo"], bots={"Bo": "greedy"})
    page.send("advance")
    assert (len(game.history), page.frame["pause"]) == (1, None)
    page.click(".rw-pick")
    page.press("R")
    assert (game.player, game.dice) == (1, None)
    page.settle()
    assert (game.player, game.round) == (0, 2)


def test_undo_takes_back_a_score_and_the_bots_answer_but_never_a_roll():
    game, page = rolled(None, players=["Ann", "Bo"], bots={"Bo": "random"})
    before = game.copy()
    page.click(".rw-pick")
    page.settle()
    page.press("UU")
    assert game == before


def test_any_seat_can_be_handed_to_a_bot_and_saves_keep_it():
    game = rw.Game(rw.YACHT, 2, seed=1)
    page = Page(DiceTable(game, pace=0))
    page.send("seat", "0", "optimal")
    page.settle()
    assert game.player == 1
    resumed = Page(DiceTable(rw.Game.from_json(game.to_json())))
    assert resumed.text("[selected]") == "optimal bot person"


def test_the_coach_arrives_with_its_solver_and_prices_every_option(solving, yahtzee_solver):
    game, page = rolled([6, 1, 6, 1, 6], rw.YAHTZEE)
    page.press("C")
    assert "Solving" in page.text("[aria-label=Coach]")
    solving.set_result(yahtzee_solver)
    page.settle()
    assert len(page.find(".rw-pick .rw-badge")) == 13
    full_house = page.find("[data-value='full house'].rw-pick")[0]
    assert full_house["aria-label"] == "Score full house: 25 points, loses 11.20"
    page.click("button.rw-row")
    assert page.text("[data-action=roll] .rw-badge") == "best"
    page.press("R")
    assert game.kept == (0, 2, 4)
    assert "Player 1's last move: Keep 6 6 6 best" in page.text("[aria-label=Coach]")
    page.widget.coach = False
    assert not page.find(".rw-badge")


def test_a_long_solve_shows_how_far_it_has_come(solving, monkeypatch):
    _, page = rolled([1, 2, 3, 4, 6], bots={"Player 1": "optimal"}, coach=True)
    for done, percent in ((0.257, "25"), (0.5, "50")):
        monkeypatch.setattr(Job, "fraction", done)
        page.send("advance")
        assert [bar["aria-valuenow"] for bar in page.find("[role=progressbar]")] == [percent] * 2
    assert page.text("[aria-label=Coach]").endswith("50%")


def test_rules_too_big_to_solve_can_still_be_played(solving):
    game, page = rolled([1, 2, 3, 4, 6], bots={"Player 1": "optimal"}, pace=0)
    page.send("advance")
    assert page.text(".rw-status").endswith("is thinking…")
    solving.set_exception(rw.LimitError("too big"))
    page.send("advance")
    page.settle()
    assert game.is_over
    assert "too large" in page.text("[aria-label=Review]")


def test_the_coach_of_a_game_too_large_says_when_it_will_start_and_then_does():
    rules = rw.SCANDINAVIAN_MAXI_YATZY
    early = Page(DiceTable(rules, coach=True))
    early.settle()
    assert "once the rest of the game fits in memory" in early.text("[aria-label=Coach]")
    game = rw.Game(rules, cards=[dict.fromkeys(rules.categories[:18], 0)], seed=1)
    late = Page(DiceTable(game, coach=True))
    late.press("R")
    late.settle()
    assert "best" in late.text("[aria-label=Coach] .rw-badge")


def test_undo_and_a_change_of_seat_count_though_a_bot_has_just_moved():
    game, page = rolled([1, 2, 3, 4, 6], players=["Ann", "Bo"], bots={"Bo": "random"})
    for action, value in ("undo", ""), ("seat", "1"):
        page.click(".rw-pick")
        seen = page.frame["moment"]
        page.send("advance")
        page.send(action, value, moment=seen)
        assert game.player == (action == "seat")
    assert seats.levels(game) == [None, None]


def test_a_mistake_is_shown_under_the_name_of_who_made_it(solving, yacht_solver):
    solving.set_result(yacht_solver)
    _, page = rolled([6, 6, 6, 6, 6], players=["Ann", "Bo"], coach=True)
    page.settle()
    page.click("[data-value=ones].rw-pick")
    assert "Bo can expect" in page.text("[aria-label=Coach]")
    assert "Ann's last move: Score ones" in page.text("[aria-label=Coach]")


def test_two_tables_on_one_game_agree_on_seats_and_moves():
    game, first = rolled([1, 2, 3, 4, 6], players=["Ann", "Bo"])
    first.press("1")
    second = Page(DiceTable(game, bots={"Bo": "greedy"}))
    assert first.text("[selected]") == "person greedy bot"
    second.send("seat", "1", "random")
    assert first.text("[selected]") == "person random bot"
    first.press("R")
    assert game.kept == (0,)
    assert "1 roll left" in second.text(".rw-rolls")


def test_the_review_follows_the_game_with_a_page_for_each_player(yacht_solver):
    game = rw.Game(rw.YACHT, ["Bo", AWKWARD_NAME], seed=2)
    page = Page(DiceTable(game, bots={"Bo": "optimal"}))
    solvers.whole_game(rw.YACHT).result()
    play_out(page)
    page.settle()
    ours = yacht_solver.review(game)[1]
    assert page.text(".rw-tabs [aria-current=true]") == AWKWARD_NAME
    assert f"{ours.lost:.1f} decisions" in page.text(".rw-stats")
    assert f"{ours.percentile:.0f} percentile" in page.text(".rw-stats")
    assert ours.mistakes[0].explanation in page.text("[aria-label=Review]")
    page.click(".rw-tabs button")
    assert "No mistakes" in page.text("[aria-label=Review]")


def test_with_six_dice_the_review_comes_without_a_percentile(solving):
    rules = rw.MAXI_YATZY.replace(categories=["sixes", "tower"])
    page = Page(DiceTable(rules))
    play_out(page)
    assert "Solving" in page.text("[aria-label=Review]")
    solving.set_result(rw.Solver(rules))
    page.settle()
    assert "luck" in page.text(".rw-stats")
    assert "percentile" not in page.text(".rw-stats")


def last_turn_behind(**options):
    """Ann needs 29 to tie, which the best move for points cannot bring."""
    rules = rw.YACHT.replace(categories=["choice"])
    game = rw.Game(rules, ["Bo", "Ann"], seed=1)
    game.write("choice", 29)
    game.roll(dice=[1, 1, 1, 1, 2])
    game.roll(dice=[3, 4, 6, 6, 6])
    page = Page(DiceTable(game, pace=0, **options))
    page.settle()
    return game, page


def test_the_coach_shows_chances_and_says_when_to_give_up_points():
    _, page = last_turn_behind(coach=True)
    assert "Keep 6 6 6 5.6% to win" in page.text("button.rw-row")
    assert "behind" in page.text(".rw-aside")
    page.press("345")
    assert page.text("[data-action=roll] .rw-badge") == "best"
    page.press("2")
    assert not page.find("[data-action=roll] .rw-badge")


def test_a_champion_gambles_and_the_review_charts_the_chances():
    game, page = last_turn_behind(bots={"Ann": "champion"})
    assert game.history[3].move == rw.Keep([6, 6, 6])
    page.click(".rw-tabs button:last-child")
    page.settle()
    assert len(page.find("[aria-label=Review] path[stroke-width='2']")) == 2
    assert "Ann gave away" in page.text("[aria-label=Review]")
    assert "Ann gave away" in text(drawn(rw.WinSolver(game.rules).review(game)))


def test_of_a_crowd_the_card_shows_those_around_the_current_player():
    game = rw.Game(rw.YACHT, 100)
    for _ in range(50):
        game.write("choice", 20)
    page = Page(DiceTable(game))
    assert (len(page.find("select")), page.text("thead [aria-current] bdi")) == (24, "Player 51")


def test_playing_again_keeps_the_seats_and_the_finished_game(mini):
    game = rw.Game(mini, ["Ann", "Bo"], seed=5)
    page = Page(DiceTable(game, bots={"Bo": "random"}))
    play_out(page)
    page.press("N")
    again = page.widget.game
    assert (game.is_over, again.history, again.number) == (True, [], 1)
    assert (again.players, seats.levels(again)) == (("Ann", "Bo"), [None, "random"])
    assert "use the widget's .game" in page.text(".rw-footnote")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"bots": {"Cy": "optimal"}}, rw.InvalidValueError, "no player is called 'Cy'"),
        ({"bots": {"Bo": "clever"}}, rw.InvalidValueError, "unknown bot 'clever'"),
        ({"bots": ["Bo"]}, TypeError, "bots must be a dict"),
        ({"bots": {"Bo": "greedy"}, "coach": "yes"}, TypeError, "coach must be True or False"),
        ({"pace": True}, TypeError, "pace must be a number"),
        ({"pace": math.nan}, rw.InvalidValueError, "pace must be from 0 to 60"),
        ({"pace": -1}, rw.InvalidValueError, "pace must be from 0 to 60"),
    ],
)
def test_bad_options_are_refused_and_leave_the_game_alone(options, error, message):
    game = rw.Game(rw.YACHT, ["Ann", "Bo"])
    with pytest.raises(error, match=message):
        DiceTable(game, **options)
    assert not game.tags
