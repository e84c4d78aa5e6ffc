"""Blackjack's solver, simulator and table, on one thread unless a row says otherwise."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial

from harness import Row, best_time, peak_megabytes, per_second, time_of_each
from rollwise import blackjack as bj

RULES = bj.Rules()
ROUNDS = 20_000_000
PENETRATION = 0.8  # freebj's own.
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
    megabytes = peak_megabytes("bj.Solver(bj.Rules())", "from rollwise import blackjack as bj")
    yield Row("solve on two threads", two, "one thread", one, f"{megabytes:.0f} MB")

    coach = bj.Solver(RULES)
    yield Row("make the chart", best_time(coach.chart))
    yield Row("advise on given cards", time_of_each(lambda: coach.advise(["8", "8"], "10"), 10_000))
    for hand, cards in {"10-6 against 10": "10 10 6 7", "2-2 against an ace": "2 A 2 7"}.items():
        table = bj.Table(RULES, cards=cards.split())
        table.bet(10)
        yield Row(f"advise at a table: {hand}", time_of_each(partial(coach.advise, table), 50))


def freebj_time(decks: int, rounds: int) -> float | None:
    if not shutil.which("freebj"):
        return None

    def work() -> None:
        command = ["freebj", "-n", str(rounds), "-j", "1", "--das", f"-d{decks}"]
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
        note = per_second(rounds, ours, "rounds") + ("" if theirs else "; freebj is not on PATH")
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
    yield from table_rows()
