"""Playing to win: all of two-player Yacht, and the estimates against it. It needs 3 GB."""

import math
import resource
import statistics
from collections.abc import Iterator

import rollwise as rw
from harness import Row, best_time, peak_megabytes, per_second

FIRST_PLAYERS_SHARE = 0.493862
JUDGED_GAMES = 500
MATCH_GAMES = 200_000


def rows() -> Iterator[Row]:
    yield from first_advice()
    yield from matches()
    yield from against_the_exact_solution()


def first_advice() -> Iterator[Row]:
    """The slowest round of a game, with a new solver for each."""
    for rules in (rw.YACHT, rw.YAHTZEE, rw.YATZY):
        solver = rw.Solver(rules)
        for players in (2, 6):
            game, times = rw.Game(rules, players, seed=1), []
            while not game.is_over:
                if game.player == 0 and game.position.dice is None:
                    game.roll()
                    seconds = best_time(lambda: rw.WinSolver(rules, threads=1).advise(game), 1)  # noqa: B023
                    times.append((seconds, game.round, game.table))
                game.play(solver.best(game.position))
            seconds, number, table = max(times, key=lambda time: time[0])
            megabytes = peak_megabytes(
                f"rollwise.WinSolver({rules!r}).advise({list(table)!r})", "import rollwise"
            )
            work = f"first advice, {rules.name}, {players} players"
            yield Row(work, seconds, note=f"at its slowest, in round {number}; {megabytes:.0f} MB")


def matches() -> Iterator[Row]:
    for rules in (rw.YACHT, rw.YAHTZEE, rw.YATZY):
        yield match(rules)


def match(rules: rw.Rules) -> Row:
    policies = [rw.WinSolver(rules, exact=False), rw.Solver(rules)]
    results = []
    seconds = best_time(lambda: results.append(rw.match(rules, policies, MATCH_GAMES, 1, 1)), 1)
    share = f"{results[0].shares[0]:.2%} ± {results[0].stderr[0]:.2%}"
    note = f"{per_second(MATCH_GAMES, seconds)}; takes {share}"
    return Row(
        f"{MATCH_GAMES:,} games of {rules.name}: the estimate against `Solver`", seconds, note=note
    )


def against_the_exact_solution() -> Iterator[Row]:
    exact, start = rw.WinSolver(rw.YACHT, exact=True, threads=1), rw.Game(rw.YACHT, 2)
    seconds = best_time(lambda: exact.value(start), 1)
    assert abs(exact.value(start) - FIRST_PLAYERS_SHARE) < 1e-6
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    note = f"the first player's share is {exact.value(start):.6f}; {gigabytes:.2f} GB"
    yield Row("solve two-player yacht", seconds, note=note)
    yield judge("by default", rw.WinSolver(rw.YACHT, threads=1), exact)
    yield judge("with `exact=False`", rw.WinSolver(rw.YACHT, exact=False, threads=1), exact)


def judge(name: str, rival: rw.WinSolver, exact: rw.WinSolver) -> Row:
    """The share that the rival's moves give away for each player, and its estimates' errors."""
    losses, errors = [], []

    def play() -> None:
        for number in range(JUDGED_GAMES):
            game, lost = rw.Game(rw.YACHT, 2, seed=1, number=number), 0.0
            while not game.is_over:
                advice, truth = rival.advise(game), exact.advise(game)
                lost += next(choice.loss for choice in truth if choice.move == advice[0].move)
                if not advice.is_exact:
                    errors.append(abs(advice[0].probability - truth[0].probability))
                game.play(advice[0].move)
            losses.append(lost / 2)

    seconds = best_time(play, 1) / JUDGED_GAMES
    stderr = statistics.stdev(losses) / math.sqrt(JUDGED_GAMES)
    note = (
        f"gives away {statistics.fmean(losses):.4%} ± {stderr:.4%}; estimated shares are off by "
        f"{statistics.fmean(errors):.2%} on average, and {max(errors):.2%} at most"
    )
    return Row(f"a judged game of yacht, {name}", seconds, note=note)
