"""This build beside an earlier one, in fresh interpreters that take turns.

`EARLIER` names the Python of an environment that has the earlier wheel. `GAMES` lists the presets.
"""

import os
import subprocess
import sys
from collections.abc import Iterator

from harness import Row

SCRIPT = """
import sys, timeit
import rollwise as rw
def peak():
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
rules = rw.Rules.preset(sys.argv[1])
game = rw.Game(rules, 2, seed=1)
game.roll()
position = game.position
exec(sys.argv[2])
before, timer = peak(), timeit.Timer(sys.argv[3], globals=globals())
times = [timer.timeit(1)]
megabytes = (peak() - before) * 1024 / 1e6
calls = max(1, min(10_000, int(0.05 / times[0])))
while sum(times) * calls < 2.5 and len(times) < 7:
    times.append(timer.timeit(calls) / calls)
print(min(times), megabytes)
"""
SOLVED = "solver = rw.Solver(rules, 1)"
GOAL = f"{SOLVED}; goal = round(solver.expected_score * 1.18)"


def games(count: int, policy: str) -> str:
    return f"rw.simulate(rules, {policy}, games={count}, seed=1, threads=1)"


# What is timed: its name, its set-up, its statement and its vector level.
WORK = [
    ("solve", "", "rw.Solver(rules, 1)", ""),
    ("solve at AVX2", "", "rw.Solver(rules, 1)", "avx2"),
    ("`advise`", SOLVED, "solver.advise(position)", ""),
    ("distribution", SOLVED, "solver.distribution(position)", ""),
    ("`win_chances` in round 1", SOLVED, "solver.win_chances(game)", ""),
    ("`explain` in round 1", SOLVED, "solver.explain(position, rw.Score('ones'))", ""),
    ("`TargetSolver`", GOAL, "rw.TargetSolver(rules, goal, threads=1)", ""),
    ("a million optimal games", SOLVED, games(1_000_000, "solver"), ""),
    ("1,000 optimal games", SOLVED, games(1000, "solver"), ""),
    (
        "5,000 games of the target bot",
        f"{GOAL}; bot = rw.TargetSolver(rules, goal, threads=1)",
        games(5000, "bot"),
        "",
    ),
    ("5,000 games of the human bot", SOLVED, games(5000, "rw.Bot.human(solver, seed=1)"), ""),
    ("100,000 games of the random bot", "", games(100_000, "rw.Bot.random(1)"), ""),
]


def measure(python: str, level: str, *arguments: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    environment = os.environ | {"ROLLWISE_SIMD": level}
    output = subprocess.check_output([python, "-c", SCRIPT, *arguments], env=environment)
    seconds, megabytes = map(float, output.split())
    return seconds, megabytes


def rows() -> Iterator[Row]:
    pythons = sys.executable, os.environ["EARLIER"]
    for game in os.environ.get("GAMES", "yacht,yahtzee,yatzy,yacht dice").split(","):
        # The others are over the memory limit with six dice.
        for work, setup, statement, level in WORK[:1] if game == "maxi yatzy" else WORK:
            ours, theirs = (measure(python, level, game, setup, statement) for python in pythons)
            note = f"{ours[1]:.0f} MB against {theirs[1]:.0f} MB" * (theirs[1] > 20)
            yield Row(f"{game}: {work}", ours[0], "the earlier build", theirs[0], note)
