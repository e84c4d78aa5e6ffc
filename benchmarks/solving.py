"""Solving whole games, and advice for single positions."""

import os
import platform
import random
import subprocess
from collections.abc import Iterator
from functools import partial
from math import comb
from unittest import mock

import yatzy_solver

import rollwise as rw
from harness import Row, best_time, peak_megabytes, played, time_over

PEER_VARIANTS = {"yahtzee": "american+forced-joker", "yatzy": "yatzy-scandinavian"}


def solve_time(rules: rw.Rules | str, threads: int = 1, repeats: int = 7) -> float:
    return best_time(partial(rw.Solver, rules, threads), repeats)


def lattice_operations(rules: rw.Rules) -> int:
    """Arithmetic for one state: an operation per edge and pass, and an addition per first roll."""
    edges, rolls = 6 * comb(rules.dice + 5, 6), comb(rules.dice + 5, 5)
    return 2 * edges * (rules.rolls - 1) + rolls


def presets(peers: dict[str, yatzy_solver.Solver]) -> Iterator[Row]:
    for name, variant in PEER_VARIANTS.items():

        def build(name: str = name, variant: str = variant) -> None:
            peers[name] = yatzy_solver.Solver.build(yatzy_solver.Variant(variant))

        theirs = best_time(build, 2)
        value = peers[name].state_value("upper 0 | filled -")
        assert abs(rw.Solver(name).expected_score - value) < 1e-9
        ours = solve_time(name)
        megabytes = peak_megabytes(f"rw.Solver({name!r}, threads=1)")
        yield Row(f"solve {name}", ours, "yatzy-solver", theirs, f"{megabytes:.1f} MB")
        yield Row(f"solve {name}, two threads", solve_time(name, 2, 15), "one thread", ours)
        for level in ["avx2"] * (platform.machine() == "x86_64") + ["baseline"]:
            with mock.patch.dict(os.environ, ROLLWISE_SIMD=level):
                yield Row(
                    f"solve {name}, {level}", solve_time(name, repeats=3), "yatzy-solver", theirs
                )


def kernel() -> Iterator[Row]:
    """The whole solve, per eight states, beside its lattice arithmetic alone at the core's peak."""
    output = subprocess.check_output(["cargo", "run", "--quiet", "--release", "--example", "peak"])
    operations = lattice_operations(rw.YAHTZEE)
    ours = 8 * solve_time(rw.YAHTZEE) / rw.Solver(rw.YAHTZEE).states
    for source, seconds in zip(("registers", "cache"), map(float, output.split()), strict=True):
        limit = f"limit: additions from {source}"
        yield Row(
            "yahtzee, 8 states", ours, limit, operations * seconds, f"{operations:,} operations"
        )


def other_rules() -> Iterator[Row]:
    """Beside each is the time that its arithmetic would take at Yahtzee's rate."""
    rate = solve_time(rw.YAHTZEE) / (rw.Solver(rw.YAHTZEE).states * lattice_operations(rw.YAHTZEE))
    for work, rules in {
        "yacht": rw.YACHT,
        "yacht dice": rw.YACHT_DICE,
        "yatzy, no upper bonus": rw.YATZY.replace(upper_bonus=None),
        "yahtzee, 2 dice": rw.YAHTZEE.replace(dice=2, upper_bonus=(25, 35)),
        "yahtzee, 6 dice": rw.YAHTZEE.replace(dice=6),
        "yahtzee, 1 roll": rw.YAHTZEE.replace(rolls=1),
        "yahtzee, 10 rolls": rw.YAHTZEE.replace(rolls=10),
        "two boxes": rw.YAHTZEE.replace(categories=["sixes", "chance"], upper_bonus=(12, 10)),
    }.items():
        states = rw.Solver(rules).states
        scaled = rate * states * lattice_operations(rules)
        yield Row(
            f"solve {work}",
            solve_time(rules, repeats=3),
            "yahtzee, scaled",
            scaled,
            f"{states:,} states",
        )


def situation(position: rw.Position) -> str:
    """A Yahtzee position in the peer's notation."""
    card = position.card
    filled = [name.replace(" ", "_") for name in card if card[name] is not None]
    text = f"upper {min(card.upper_total, 63)} | filled {','.join(filled) or '-'}"
    if card["yahtzee"] is not None:
        text += f" | yahtzee {card['yahtzee']}"
    dice = " ".join(map(str, sorted(position.dice or ())))
    return f"dice {dice} | rolls {position.rolls_left} | {text}".replace(
        "yahtzee", "five_of_a_kind"
    )


def advice(peer: yatzy_solver.Solver) -> Iterator[Row]:
    solver, bot = rw.Solver(rw.YAHTZEE), rw.Bot.random(1)
    positions = []
    for seed in range(600):
        game = played(rw.Game(rw.YAHTZEE, seed=seed), bot)
        positions += [step.position for step in game.history if step.position.dice]
    random.Random(1).shuffle(positions)
    jokers = [
        rw.Position(rw.YAHTZEE, position.card, [position.dice[0]] * 5, position.rolls_left)
        for position in positions
        if position.dice and position.card["yahtzee"] is not None
    ]
    advise, options = solver.advise, peer.option_values
    for work, ours, theirs, sample in [
        ("`advise`", advise, options, positions),
        ("`advise`, as a list", lambda position: list(advise(position)), options, positions),
        ("`advise`, two rolls left", advise, options, [p for p in positions if p.rolls_left == 2]),
        (
            "`advise`, last two rounds",
            advise,
            options,
            [p for p in positions if len(p.card.open) < 3],
        ),
        ("`advise`, jokers", advise, options, jokers),
        ("`best`", solver.best, peer.best_action, positions),
    ]:
        situations = [situation(position) for position in sample]
        best = max(value for _, value in options(situations[0])) + sample[0].card.total
        assert abs(solver.value(sample[0]) - best) < 1e-9
        yield Row(work, time_over(ours, sample), "yatzy-solver", time_over(theirs, situations))


def rows() -> Iterator[Row]:
    peers: dict[str, yatzy_solver.Solver] = {}
    yield from presets(peers)
    yield from advice(peers["yahtzee"])
    yield from kernel()
    yield from other_rules()
