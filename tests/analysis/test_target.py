import pickle
from functools import cache

import pytest

import reference
import rollwise as rw


class BruteForce:
    """The best chance of gaining `needed` more points."""

    def __init__(self, plain):
        self.plain = plain
        self.after_keep = cache(self.after_keep)
        self.options = cache(self.options)

    def before_turn(self, state, needed):
        if needed <= 0 or self.plain.is_over(state):
            return float(needed <= 0)
        return self.after_keep(state, needed, (), self.plain.rolls)

    def after_keep(self, state, needed, keep, rolls_left):
        rolls = reference.rerolls(keep, self.plain.dice).items()
        return sum(
            p * max(self.options(state, needed, r, rolls_left - 1).values()) for r, p in rolls
        )

    def options(self, state, needed, roll, rolls_left):
        options = {
            rw.Score(name): self.before_turn(end.state, needed - end.gain)
            for name, end in self.plain.outcomes(state, roll).items()
        }
        for keep in reference.keeps(roll) if rolls_left else ():
            options[rw.Keep(keep)] = self.after_keep(state, needed, keep, rolls_left)
        return options


@pytest.mark.parametrize("target", [0, 9, 31, 60, 95, 170, 10**6])
def test_every_option_matches_brute_force(small_game, random_game, target):
    rules, plain = small_game
    brute, whole = BruteForce(plain), rw.TargetSolver(rules, target)
    assert whole.probability == pytest.approx(
        brute.before_turn(reference.State(), target), abs=2e-6
    )
    for seed in range(6):
        for position in (step.position for step in random_game(rules, seed).history):
            state, needed = plain.state(position.card), target - position.card.total
            if position.dice is None:
                expected = {rw.Keep([]): brute.before_turn(state, needed)}
            else:
                expected = brute.options(
                    state, needed, tuple(sorted(position.dice)), position.rolls_left
                )
            for solver in (whole, rw.TargetSolver(rules, target, position)):
                advice = solver.advise(position)
                assert {c.move: c.probability for c in advice} == pytest.approx(expected, abs=2e-6)
                assert [c.loss for c in advice] == sorted(
                    advice[0].probability - c.probability for c in advice
                )
                assert solver.best(position) == advice[0].move
                assert solver.value(position) == advice[0].probability


@pytest.mark.parametrize(
    ("rules", "target", "probability"),
    [
        ("yacht", 150, 0.7391374786),
        ("yacht", 200, 0.2180631495),
        ("yacht", 298, 0),
        ("yacht dice", 200, 0.4716040170),
        ("yahtzee", 250, 0.5418609348),
        ("yahtzee", 300, 0.1760187721),
        ("yatzy", 300, 0.1372500582),
    ],
)
def test_presets_have_the_reference_chances(rules, target, probability):
    assert rw.TargetSolver(rules, target).probability == pytest.approx(probability, abs=2e-6)


@pytest.mark.parametrize("target", [0, 5, 298])
def test_a_settled_target_is_played_for_points(yacht_solver, random_game, target):
    settled = rw.TargetSolver(rw.YACHT, target)
    assert settled.probability == (target < 298)
    for step in random_game(rw.YACHT, 1).history:
        assert settled.best(step.position) == yacht_solver.best(step.position)


def test_the_highest_total_is_just_possible():
    assert 0 < rw.TargetSolver(rw.YACHT, 297).probability < 1e-6


def test_a_solver_from_a_position_refuses_what_cannot_follow():
    start = rw.Position(rw.YACHT, {"ones": 3, "yacht": 50}, [1, 2, 3, 4, 6])
    solver = pickle.loads(pickle.dumps(rw.TargetSolver(rw.YACHT, 200, start)))
    assert solver.probability == solver.value(start) > 0.3
    for card in ({}, {"ones": 3}, {"ones": 2, "yacht": 50}):
        with pytest.raises(rw.Error, match="cannot follow"):
            solver.advise(rw.Position(rw.YACHT, card))


def test_maxi_yatzy_is_refused_whole_but_solved_late():
    with pytest.raises(rw.LimitError, match=r"about \d+ MB.*memory_limit"):
        rw.TargetSolver(rw.MAXI_YATZY, 400)
    card = dict.fromkeys(rw.MAXI_YATZY.categories[:-1], 0) | {"chance": 20}
    late = rw.TargetSolver(rw.MAXI_YATZY, 120, rw.Position(rw.MAXI_YATZY, card))
    assert late.probability == pytest.approx(rw.MAXI_YATZY.odds("maxi yatzy"), abs=1e-7)


@pytest.mark.parametrize(
    ("target", "error"), [(-1, rw.Error), (2**80, rw.Error), (1.5, TypeError), (True, TypeError)]
)
def test_a_bad_target_is_refused(target, error):
    with pytest.raises(error, match="target"):
        rw.TargetSolver(rw.YACHT, target)
