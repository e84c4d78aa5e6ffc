import functools
import itertools
import pickle
import random
from collections import Counter

import pytest

import rollwise as rw
from core.support import random_position
from sim.support import BUSY, play

OPENING = rw.Position(rw.YAHTZEE, dice=[1, 2, 2, 5, 6])


def test_greedy_takes_the_most_points_a_turn_can_expect():
    bot, rng = rw.Bot.greedy(), random.Random(1)
    for _ in range(30):
        position = random_position(BUSY, rng)

        @functools.cache
        def worth(dice, rolls_left, move=None, card=position.card):
            here = rw.Position(BUSY, card, dice, rolls_left)
            if move is None:
                return max(worth(dice, rolls_left, legal) for legal in here.legal_moves())
            if isinstance(move, rw.Score):
                extra = 100 if card["yahtzee"] and len(set(dice)) == 1 else 0
                return here.scores()[move.category] + extra
            throws = list(itertools.product(range(1, 7), repeat=3 - len(move.faces)))
            rolls = (tuple(sorted(move.faces + throw)) for throw in throws)
            return sum(worth(roll, rolls_left - 1) for roll in rolls) / len(throws)

        turn = (position.dice, position.rolls_left)
        assert worth(*turn, bot(position)) == pytest.approx(worth(*turn))


def test_random_picks_each_legal_move_equally_often():
    bot, legal = rw.Bot.random(seed=0), OPENING.legal_moves()
    counts = Counter(bot(OPENING) for _ in range(400 * len(legal)))
    assert set(counts) == set(legal)
    assert all(320 < count < 480 for count in counts.values())


def test_a_seed_fixes_the_choices_and_a_copy_continues_them(yahtzee_solver):
    for make in (rw.Bot.random, functools.partial(rw.Bot.human, yahtzee_solver, 0.0)):
        bots = [make(seed=0), make(seed=0), make(seed=1), make(), make()]
        runs = [tuple(bot(OPENING) for _ in range(50)) for bot in bots]
        assert runs[0] == runs[1]
        assert len(set(runs)) == 4
        copy = pickle.loads(pickle.dumps(bots[0]))
        assert [copy(OPENING) for _ in range(20)] == [bots[0](OPENING) for _ in range(20)]


@pytest.mark.parametrize(("skill", "mean"), [(0, 159), (0.25, 197), (0.5, 230), (0.75, 253)])
def test_human_scores_as_documented(yahtzee_solver, skill, mean):
    result = yahtzee_solver.evaluate(rw.Bot.human(yahtzee_solver, skill), games=300, seed=1)
    assert result.mean == pytest.approx(mean, abs=0.5 + 4 * result.stderr)
    turn = yahtzee_solver.expected_score / 13
    assert result.mistakes[0].loss < 1.5 * turn * (1 - skill) ** 2


def test_full_skill_is_the_solver(yacht_solver):
    bot = rw.Bot.human(yacht_solver, skill=1)
    for number in range(10):
        games = (play(rw.YACHT, policy, 1, number) for policy in (bot, yacht_solver.best))
        assert len({game.to_json() for game in games}) == 1


def test_bots_open_a_turn_and_refuse_a_full_card(yacht_solver):
    finished = play(rw.YACHT, yacht_solver.best, 1, 0).position
    for bot in (rw.Bot.greedy(), rw.Bot.random(2), rw.Bot.human(yacht_solver, 0.25, 3)):
        assert bot(rw.Position(rw.YACHT)) == rw.Keep([])
        assert repr(eval(repr(bot), {"rollwise": rw})) == repr(bot)
        with pytest.raises(rw.IllegalMoveError, match="over"):
            bot(finished)
        with pytest.raises(TypeError, match="Position"):
            bot([1, 2, 3, 4, 5])


def test_bad_arguments(yacht_solver):
    for skill in (-0.1, 1.1, float("nan"), float("inf"), 10**400):
        with pytest.raises(rw.InvalidValueError, match="skill"):
            rw.Bot.human(yacht_solver, skill)
    for skill in (True, "high", None):
        with pytest.raises(TypeError, match="skill"):
            rw.Bot.human(yacht_solver, skill)
    with pytest.raises(TypeError, match="Solver"):
        rw.Bot.human(rw.YACHT)
    with pytest.raises(rw.InvalidValueError, match="seed"):
        rw.Bot.random(-1)
    with pytest.raises(rw.InvalidValueError, match="YACHT"):
        rw.Bot.human(yacht_solver)(OPENING)
