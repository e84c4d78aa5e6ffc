import pytest

import rollwise as rw
from rollwise import blackjack as bj
from rollwise.play import blackjack_puzzles, dice_puzzles

SHORT = rw.YAHTZEE.replace(categories=["ones", "sixes", "large straight", "yahtzee", "chance"])


def test_the_obvious_move_is_wrong_and_each_answer_is_marked_exactly():
    practice, solver, lost = dice_puzzles.traps(SHORT, seed=1), rw.Solver(SHORT), 0
    for right in (False, False, True, True):
        position = practice.posed.result().position
        move = solver.best(position) if right else rw.Bot.greedy()(position)
        mark = practice.answer(move)
        assert mark.is_right == right
        assert mark.loss == next(each.loss for each in solver.advise(position) if each.move == move)
        assert "the best move gains" in mark.why.result()
        with pytest.raises(rw.IllegalMoveError, match="no puzzle"):
            practice.answer(move)
        lost += mark.loss
        practice.next()
    assert (practice.right, practice.streak, practice.lost) == (2, 2, pytest.approx(lost))


def test_a_game_without_a_choice_has_no_puzzles():
    rules = rw.YACHT.replace(categories=["choice"], rolls=1)
    assert dice_puzzles.traps(rules).posed.result() is None


def test_past_mistakes_are_those_of_the_named_player():
    game = rw.Game(SHORT, ["Ann", "Bo"])
    for face in (6, 5):
        game.roll(dice=[face] * 5)
        game.score("ones")
    practice = dice_puzzles.past_mistakes(SHORT, [game, rw.Game("yacht")], ["bo"])
    puzzle = practice.posed.result()
    assert (puzzle.player, puzzle.position.dice) == ("Bo", (5,) * 5)
    with pytest.raises(rw.IllegalMoveError, match="cannot keep 6"):
        practice.answer(rw.Keep([6]))
    assert "Bo's move then, score ones" in practice.answer(rw.Score("Yahtzee")).why.result()
    practice.next()
    assert practice.posed.result() is None


def test_blackjack_puzzles_follow_the_chart_and_the_count():
    rules = bj.Rules(decks=1)
    chart, practice = bj.Solver(rules).chart(), blackjack_puzzles.drill(rules, seed=1)
    tags = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0)
    for _ in range(40):
        puzzle = practice.posed.result()
        if isinstance(puzzle, blackjack_puzzles.HandPuzzle):
            practice.answer(chart.best(puzzle.hand, puzzle.dealer))
        else:
            running = puzzle.before + sum(tags.get(card.rank, -1) for card in puzzle.cards)
            practice.answer(running // (puzzle.decks_left or 1))
        practice.next()
    assert (practice.right, practice.lost) == (40, 0)
