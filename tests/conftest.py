"""Solved presets, shared by the whole run so that each is solved once."""

import functools

import pytest
from hypothesis import HealthCheck, settings

import rollwise as rw

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def solved():
    """`solved(rules)` is the one solver of these rules, or of the preset with this name."""
    solve = functools.cache(rw.Solver)
    return lambda rules: solve(rw.Rules.preset(rules) if isinstance(rules, str) else rules)


@pytest.fixture(scope="session")
def yacht_solver(solved):
    return solved(rw.YACHT)


@pytest.fixture(scope="session")
def yahtzee_solver(solved):
    return solved(rw.YAHTZEE)


@pytest.fixture(scope="session")
def yatzy_solver(solved):
    return solved(rw.YATZY)


@pytest.fixture(scope="session")
def yacht_dice_solver(solved):
    return solved(rw.YACHT_DICE)


@pytest.fixture(scope="session")
def mini():
    """Two boxes, four dice and a bonus: small enough for brute force."""
    odd = rw.Category("odd", lambda dice: sum(die for die in dice if die % 2))
    return rw.Rules("mini", [rw.YAHTZEE["sixes"], odd], dice=4, rolls=2, upper_bonus=(12, 10))
