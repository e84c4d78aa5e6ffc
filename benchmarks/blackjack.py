"""Blackjack's solver, simulator and table, on one thread unless a row says otherwise."""

import json
import math
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from harness import Row, best_time, peak_megabytes, per_second, time_of_each
from rollwise import blackjack as bj
from rollwise.envs import BlackjackEnv, BlackjackVectorEnv

RULES = bj.Rules()
ROUNDS = 20_000_000
PENETRATION = 0.8  # freebj's own.
BETS = {1: 1, 2: 2, 3: 4, 4: 8, 5: 12}
FREEBJ = shutil.which("freebj", path=Path(sys.prefix, "bin")) or shutil.which("freebj")
CASINO_RULES = {
    "early surrender": bj.Rules(surrender="early"),
    "split aces hit and doubled": bj.Rules(hit_split_aces=True, double_split_aces=True),
    "doubling on any cards": bj.Rules(double_any_cards=True),
    "a six-card Charlie": bj.Rules(charlie=6),
    "an infinite deck": bj.Rules(decks=math.inf),
}
SOLVES: dict[str, tuple[bj.Rules, list[int] | None, float | None]] = {
    "the default rules": (RULES, None, -0.0040287023612),
    "`max_hands=2`": (bj.Rules(max_hands=2), None, -0.0045688629729),
    "one deck": (bj.Rules(decks=1), None, 0.0018193430615),
    "eight decks, hit on soft 17": (bj.Rules(decks=8, hit_soft_17=True), None, None),
    "`max_hands=8`, aces too": (bj.Rules(max_hands=8, resplit_aces=True), None, None),
    "a shoe rich in low cards": (RULES, [60, 60, 60, 60, 9, 9, 9, 9, 9, 9], None),
    "a shoe of sevens and eights": (
        bj.Rules(max_hands=2),
        [0, 0, 0, 0, 0, 0, 10, 10, 0, 0],
        1.1609907120743,
    ),
}


def solver_rows() -> Iterator[Row]:
    for name, (rules, shoe, expected) in SOLVES.items():
        solve = partial(bj.Solver, rules, shoe, threads=1)
        assert expected is None or abs(solve().expected_value - expected) < 1e-10
        yield Row(f"solve {name}", best_time(solve, 10))

    one, two = (best_time(partial(bj.Solver, RULES, threads=n), 10) for n in (1, 2))
    for name, rules in CASINO_RULES.items():
        ours = best_time(partial(bj.Solver, rules, threads=1), 10)
        yield Row(f"solve with {name}", ours, "the default rules", one)
    megabytes = peak_megabytes("bj.Solver(bj.Rules())", "from rollwise import blackjack as bj")
    yield Row("solve on two threads", two, "one thread", one, f"{megabytes:.0f} MB")

    coach = bj.Solver(RULES)
    yield Row("make the chart", best_time(coach.chart))
    yield Row("advise on given cards", time_of_each(lambda: coach.advise(["8", "8"], "10"), 10_000))
    for hand, cards in {"10-6 against 10": "10 10 6 7", "2-2 against an ace": "2 A 2 7"}.items():
        table = bj.Table(RULES, cards=cards.split())
        table.bet(10)
        yield Row(f"advise at a table: {hand}", time_of_each(partial(coach.advise, table), 50))


def freebj_time(decks: int, rounds: int, *flags: str) -> float | None:
    if not FREEBJ:
        return None

    def work() -> None:
        command = [FREEBJ, "-n", str(rounds), "-j", "1", "--das", f"-d{decks}", *flags]
        output = subprocess.check_output(command, stderr=subprocess.DEVNULL)
        assert json.loads(output)["rounds"] == rounds

    return best_time(work, 2)


def simulation_time(rules: bj.Rules, rounds: int, threads: int, penetration: float) -> float:
    """Solving the game and making its chart are counted too."""
    exact = bj.Solver(rules).chart().expected_value

    def work() -> None:
        chart = bj.Solver(rules, threads=threads).chart()
        result = bj.simulate(
            rules, chart, rounds=rounds, seed=1, threads=threads, penetration=penetration
        )
        # A cut card costs the player up to about 0.1%.
        assert abs(result.mean - exact) < 4 * result.stderr + (0.0015 if penetration else 0)

    return best_time(work, 2 if rounds <= ROUNDS else 1)


def simulator_rows() -> Iterator[Row]:
    times = []
    for shoe, decks, rounds in [
        ("six decks", 6, ROUNDS),
        ("one deck", 1, ROUNDS // 4),
        ("eight decks", 8, ROUNDS // 4),
    ]:
        ours = simulation_time(bj.Rules(decks=decks), rounds, 1, PENETRATION)
        times.append(ours)
        theirs = freebj_time(decks, rounds)
        note = per_second(rounds, ours, "rounds") + ("" if theirs else "; freebj is not installed")
        yield Row(f"{rounds:,} rounds to a cut card, {shoe}", ours, "freebj", theirs, note)
    two = simulation_time(RULES, ROUNDS, 2, PENETRATION)
    yield Row(f"{ROUNDS:,} rounds to a cut card, two threads", two, "one thread", times[0])

    for shoe, rounds, penetration in [
        ("to a cut card", 10 * ROUNDS, PENETRATION),
        ("from fresh shoes", ROUNDS, 0.0),
    ]:
        ours = simulation_time(RULES, rounds, 1, penetration)
        yield Row(f"{rounds:,} rounds {shoe}", ours, note=per_second(rounds, ours, "rounds"))

    def like_the_dealer(position: bj.Position) -> str:
        return "hit" if position.hand.total < 17 else "stand"

    ours = best_time(lambda: bj.simulate(RULES, like_the_dealer, rounds=200_000, seed=1), 3)
    yield Row("200,000 rounds of a Python policy", ours, note=per_second(200_000, ours, "rounds"))

    games = partial(bj.goal_chance, RULES, games=100_000, seed=1, threads=1)
    ours = best_time(games, 3)
    yield Row(
        "100,000 games to the goal",
        ours,
        note=per_second(100_000 * games().mean_rounds, ours, "rounds"),
    )


def counting_rows() -> Iterator[Row]:
    coach = bj.Solver(RULES, threads=1)
    yield Row("the effects of removal", best_time(coach.removal_effects, 2))
    indices = coach.indices(bj.HI_LO)
    ours = best_time(lambda: coach.indices(bj.HI_LO), 2)
    yield Row("all of Hi-Lo's indices", ours, note=f"{len(indices)} indices")

    theirs = freebj_time(6, ROUNDS, "--hilo", "--deviations")
    for name, used in [("the best 18 indices", indices[:18]), ("all indices", indices)]:
        strategy = bj.Strategy(coach.chart(), bj.HI_LO, used, BETS)
        run = partial(
            bj.simulate, RULES, strategy, rounds=ROUNDS, seed=1, threads=1, penetration=PENETRATION
        )
        ours = best_time(run, 3)
        note = per_second(ROUNDS, ours, "rounds")
        work = f"{ROUNDS:,} rounds of Hi-Lo with {name}"
        yield Row(work, ours, "`freebj --hilo --deviations`", theirs, note)

    plan = bj.best_bets(RULES)
    played = bj.goal_chance(RULES, bet=plan, games=2_000_000, seed=1)
    note = f"{plan.probability:.2%}; played, {played.probability:.2%} ± {played.stderr:.2%}"
    yield Row(
        "the best bets from 100 chips to 200", best_time(lambda: bj.best_bets(RULES)), note=note
    )


def environment_rows() -> Iterator[Row]:
    def episode(env: gymnasium.Env[Any, Any]) -> None:
        env.reset()
        while not env.step(0)[2]:
            pass

    rules = bj.Rules(insurance=False)
    ours, theirs = (
        time_of_each(partial(episode, env), 5000)
        for env in (BlackjackEnv(rules), gymnasium.make("Blackjack-v1").unwrapped)
    )
    yield Row("an episode of the environment", ours, "Gymnasium's Blackjack-v1", theirs)
    envs, stand = BlackjackVectorEnv(rules, 1024), np.zeros(1024, np.int64)
    envs.reset(seed=1)
    ours = time_of_each(lambda: envs.step(stand), 200)
    yield Row("a step of 1,024 environments", ours, note=per_second(1024, ours, "steps"))


def table_rows() -> Iterator[Row]:
    table = bj.Table(bj.Rules(insurance=False), chips=10**9, goal=None, seed=1)

    def move() -> None:
        table.bet(10) if table.active is None else table.stand()

    yield Row("a bet or a move at a table", time_of_each(move, 100_000), note="shuffles included")
    yield Row(
        "copy a table through JSON", time_of_each(lambda: bj.Table.from_json(table.to_json()), 1000)
    )


def rows() -> Iterator[Row]:
    yield from solver_rows()
    yield from simulator_rows()
    yield from counting_rows()
    yield from environment_rows()
    yield from table_rows()
