"""Distributions, target play and reviews, as multiples of the solve that they rest on."""

import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import rollwise as rw
from harness import Row, best_time, peak_megabytes, played


def after_rounds(rules: rw.Rules, players: int, rounds: int) -> rw.Game:
    game = played(rw.Game(rules, players, seed=1), rw.Bot.greedy())
    while game.last_step and game.last_step.round > rounds:
        game.undo()
    return game


def beside_a_solve(work: str, rules: rw.Rules, seconds: float, note: str = "") -> Row:
    solve = best_time(partial(rw.Solver, rules, 1))
    solves = (
        f"{seconds / solve:.3g} solves"
        if seconds > solve / 10
        else f"1/{solve / seconds:,.0f} of a solve"
    )
    return Row(work, seconds, note=", ".join(filter(None, [solves, note])))


def whole_games() -> Iterator[Row]:
    for rules in (rw.YACHT, rw.YATZY, rw.YAHTZEE):
        times = []
        for _ in range(3):
            # A solver keeps its distribution, so each run needs a new one.
            solver = rw.Solver(rules, threads=1)
            times.append(best_time(solver.distribution, 1))
        assert abs(solver.distribution().mean - solver.expected_score) < 1e-9
        megabytes = peak_megabytes(f"rw.Solver({rules.name!r}, threads=1).distribution()")
        yield beside_a_solve(
            f"distribution of {rules.name}", rules, min(times), f"{megabytes:.0f} MB"
        )
    two = min(best_time(rw.Solver(rw.YAHTZEE, threads=2).distribution, 1) for _ in range(3))
    yield Row("distribution of yahtzee, two threads", two, "one thread", min(times))
    for rules, target in [(rw.YACHT, 200), (rw.YAHTZEE, 300)]:
        one = best_time(partial(rw.TargetSolver, rules, target, threads=1), 2)
        megabytes = peak_megabytes(f"rw.TargetSolver({rules.name!r}, {target}, threads=1)")
        yield beside_a_solve(f"{rules.name}, target {target}", rules, one, f"{megabytes:.0f} MB")
    two = best_time(partial(rw.TargetSolver, rw.YAHTZEE, 300, threads=2), 2)
    yield Row("yahtzee, target 300, two threads", two, "one thread", one)


def positions() -> Iterator[Row]:
    rules = rw.YAHTZEE
    solver = rw.Solver(rules, threads=1)
    halfway, first = after_rounds(rules, 2, 6), rw.Position(rules, dice=[1, 1, 6, 6, 6])
    target = rw.TargetSolver(rules, 250, halfway.position)
    late = rw.Position(rules, halfway.position.card, [1, 2, 3, 4, 4])
    calls: dict[str, Callable[[], object]] = {
        "review of one game": partial(solver.review, after_rounds(rules, 1, 13)),
        "review of 1,000 players": partial(solver.review, after_rounds(rules, 1000, 13)),
        "`explain`, round 1": partial(solver.explain, first, rw.Score("full house")),
        "`explain`, round 7": partial(solver.explain, late, rw.Keep([])),
        "distribution from round 7": partial(solver.distribution, late),
        "target 250 from round 7": partial(rw.TargetSolver, rules, 250, late, threads=1),
        "`TargetSolver.advise`": partial(target.advise, late),
        "`win_chances`, 2 playing, round 7": partial(solver.win_chances, halfway),
        "`win_chances`, 1,000 playing, round 7": partial(
            solver.win_chances, after_rounds(rules, 1000, 6)
        ),
        "`odds`": partial(rules.odds, "large straight", [2, 3, 4, 4, 6]),
    }
    for work, call in calls.items():
        repeats = 2 if best_time(call, 1) > 0.1 else 20
        yield beside_a_solve(f"yahtzee: {work}", rules, best_time(call, repeats))


def league() -> Iterator[Row]:
    solver = rw.Solver(rw.YAHTZEE)
    bot = rw.Bot.human(solver, seed=1)
    games = [played(rw.Game(rw.YAHTZEE, 2, seed=seed), bot) for seed in range(10_000)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.json") for number in range(len(games))]
        for path, game in zip(paths, games, strict=True):
            path.write_text(game.to_json(), "utf-8")
        ours = best_time(lambda: rw.league(folder, threads=1).table(), 2)
        parsing = best_time(lambda: [len(json.loads(path.read_bytes())) for path in paths], 2)
    yield Row("league of 10,000 saved games of yahtzee for two", ours, "`json.loads`", parsing)


def rows() -> Iterator[Row]:
    yield from whole_games()
    yield from positions()
    yield from league()
