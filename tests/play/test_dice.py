"""The controller that both front ends of the dice games share."""

import threading

import pytest

import rollwise as rw
from rollwise.play import solvers
from rollwise.play.dice import DiceController

SHORT = rw.YACHT.replace(categories=["ones", "sixes", "choice"])


def seated(rules=SHORT, **bots):
    table = DiceController(rw.Game(rules, ["Ann", "Bo"], seed=7))
    table.seat_bots(bots)
    return table


def play_bots(table):
    while table.bot:
        if not table.advance() and table.waiting:
            table.waiting.done(within=60)


def test_two_tables_and_a_save_agree_about_seats():
    one = seated()
    one.game.tags = {"event": "final"}
    other = DiceController(one.game)
    before = other.snapshot()
    one.seat(1, "random")
    assert other.snapshot() != before
    loaded = DiceController(rw.Game.from_json(one.game.to_json()))
    assert other.levels == loaded.levels == [None, "random"]
    assert loaded.game.tags["event"] == "final"


@pytest.mark.parametrize(("bots", "reason"), [({"Cy": "random"}, "Cy"), ({"Bo": "sly"}, "sly")])
def test_bad_seats_are_refused(bots, reason):
    with pytest.raises(rw.InvalidValueError, match=reason):
        seated(**bots)


@pytest.mark.parametrize("moves", [0, 1, 2, 9])
def test_undo_crosses_any_number_of_a_bots_moves(moves):
    table = seated(Bo="greedy")
    table.roll()
    before = table.game.copy()
    table.score("ones")
    for _ in range(moves):
        table.advance()
    assert table.undo().move == rw.Score("ones")
    assert table.game == before
    assert not table.can_undo
    with pytest.raises(rw.IllegalMoveError, match="cannot be taken back"):
        table.undo()


def test_a_person_cannot_move_for_a_bot():
    with pytest.raises(rw.IllegalMoveError, match="turn of Ann"):
        seated(Ann="greedy").roll()


def test_the_verdict_names_the_player_who_chose():
    table = seated()
    table.solver().result()
    table.roll(dice=[6, 6, 6, 6, 6])
    table.score("ones")
    table.roll()
    verdict = table.verdict()
    assert (verdict.name, verdict.move, verdict.best) == (
        "Ann",
        rw.Score("ones"),
        rw.Score("sixes"),
    )
    assert verdict.loss > 0


def test_playing_again_keeps_the_seats_and_the_finished_game():
    table = seated(Ann="optimal", Bo="casual")
    first = table.game
    with pytest.raises(rw.IllegalMoveError, match="not over"):
        table.play_again()
    play_bots(table)
    table.play_again()
    assert table.finished == [first]
    assert (table.game.number, table.levels) == (1, ["optimal", "casual"])


def test_a_solve_neither_blocks_a_table_nor_runs_twice(monkeypatch):
    rules, solve = SHORT.replace(name="slow"), rw.Solver
    may_finish, solved = threading.Event(), []

    def slow(asked):
        solved.append(asked)
        may_finish.wait()
        return solve(asked)

    monkeypatch.setattr(rw, "Solver", slow)
    table = seated(rules, Ann="optimal", Bo="optimal")
    assert [table.advance(), table.advance(), table.hint()] == [True, False, None]
    assert table.waiting.label == "Solving the game"
    may_finish.set()
    for number in range(8):
        solvers.whole_game(SHORT.replace(name=f"other {number}")).result()
    play_bots(table)
    seated(rules).solver().result()
    assert solved.count(rules) == 1


def test_a_game_too_large_to_solve_is_played_and_coached_as_soon_as_its_rest_fits(monkeypatch):
    rules, solve, solved = rw.YATZY.replace(name="huge", saved_rolls=True), rw.Solver, []

    def small_memory(asked, position=None, memory_limit=None):
        solver = solve(asked, position=position, memory_limit=20_000)
        solved.append(position)
        return solver

    monkeypatch.setattr(rw, "Solver", small_memory)
    table, excuses = seated(rules, Ann="optimal", Bo="casual"), []
    while table.bot:
        if not table.advance():
            table.waiting.done(within=60)
        elif table.game.dice is None:
            excuses.append(table.excuse_for_bots())
    assert "fits in memory" in excuses[2]
    assert excuses[-2] is None
    assert 1 <= len(solved) <= 2
