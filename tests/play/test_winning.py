"""The coach, the champion and the review, where points and winning part ways."""

import pytest
from matplotlib.figure import Figure

import rollwise as rw
from rollwise.play.dice import DiceController

RULES = rw.YACHT.replace(categories=["choice"], rolls=2)


def last_roll(opponent):
    """With 6-6-6-6-4 showing, standing is best for points, and only rolling the 4 can beat 29."""
    game = rw.Game(RULES, ["Ann", "Bo"], cards=[{"choice": opponent}, {}], seed=1)
    game.roll(dice=[6, 6, 6, 6, 4])
    return DiceController(game)


def finished_hint(table):
    while (hint := table.hint()) is None or table.waiting:
        table.waiting.done(within=60)
    return hint


def test_the_coach_says_when_and_why_to_gamble_and_does_not_blame_it():
    table = last_roll(29)
    hint = finished_hint(table)
    assert (hint.options[0].move, hint.options[0].chance) == (rw.Score("choice"), 0)
    assert (hint.best.move, hint.best.chance) == (rw.Keep([6] * 4), pytest.approx(1 / 6 + 1 / 12))
    assert "1 point behind, so keep faces 6-6-6-6: 0.50 points less" in hint.disagreement
    table.roll([0, 1, 2, 3])
    assert table.verdict().loss == 0
    assert finished_hint(last_roll(20)).disagreement is None


@pytest.mark.parametrize(("level", "move"), [("champion", rw.Keep), ("optimal", rw.Score)])
def test_only_the_champion_gambles(level, move):
    table = last_roll(29)
    table.seat(1, level)
    while not table.advance():
        table.waiting.done(within=60)
    assert isinstance(table.game.last_step.move, move)


def test_a_review_by_win_chance_finds_the_move_that_threw_the_game_away():
    table = last_roll(29)
    table.score("choice")
    review = table.win_review().result()
    assert review.chances[1:] == [pytest.approx((0.75, 0.25)), (1, 0)]
    assert review.lost == [0, pytest.approx(0.25)]
    assert review.turning_points[0].best == rw.Keep([6] * 4)
    assert review.start[1] + review.swings[0].luck == pytest.approx(0.25)
    assert review.table()["chance of Ann"][-1] == 1
    assert [line.get_ydata()[-1] for line in review.plot(Figure().subplots()).lines] == [1, 0]
