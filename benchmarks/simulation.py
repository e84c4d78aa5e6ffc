"""Games a second for each kind of policy, beside yatzy-solver."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import yatzy_solver

import rollwise as rw
from harness import Row, best_time, peak_megabytes, per_second

PEER = "yatzy-solver"
PEER_GAMES = 2000
"""The peer plays one game after another, so its time for more games is scaled up from these."""

VARIANTS = {
    "Yacht, which has no upper bonus": rw.YACHT,
    "Yahtzee with 2 dice": rw.YAHTZEE.replace(dice=2),
    "Yahtzee with 6 dice": rw.YAHTZEE.replace(dice=6),
    "Yahtzee with 1 roll": rw.YAHTZEE.replace(rolls=1),
    "Yahtzee with 10 rolls": rw.YAHTZEE.replace(rolls=10),
}


def optimal_time(solver: rw.Solver, games: int, threads: int = 1, repeats: int = 3) -> float:
    def play() -> None:
        result = rw.simulate(solver.rules, solver, games, seed=1, threads=threads)
        assert abs(result.mean - solver.expected_score) < 5 * result.stderr

    return best_time(play, repeats)


def decision_time(play: Callable[[Callable], object], policy: Callable) -> float:
    calls = []
    play(lambda *arguments: calls.append(None) or policy(*arguments))
    return best_time(partial(play, policy), 3) / len(calls)


def against_peer(solver: rw.Solver, peer: yatzy_solver.Solver) -> Iterator[Row]:
    name = solver.rules.name.title()
    theirs = best_time(lambda: peer.simulate(PEER_GAMES), 2) / PEER_GAMES
    megabytes = peak_megabytes(f"rw.simulate({name!r}, rw.Solver({name!r}), 10**6, threads=1)")
    ours = optimal_time(solver, 10**6)
    note = f"{per_second(10**6, ours)}; {megabytes:.0f} MB, the solver included"
    yield Row(f"a million optimal games of {name}", ours, PEER, theirs * 10**6, note)
    yield Row(f"1,000 optimal games of {name}", optimal_time(solver, 1000), PEER, theirs * 1000)


def python_policies(peer: yatzy_solver.Solver) -> Iterator[Row]:
    play = partial(rw.simulate, rw.YATZY, games=5000, seed=1)
    ours = decision_time(play, lambda position: position.legal_moves()[-1])
    theirs = decision_time(
        lambda policy: peer.simulate(5000, policy=policy), lambda situation, legal, score: legal[-1]
    )
    note = per_second(1, ours, "decisions")
    yield Row("a decision of a Python function, from the legal moves", ours, PEER, theirs, note)

    # Taking the first legal action, it uses every roll of every turn.
    batch = rw.BatchPolicy(lambda observations, masks: masks.argmax(axis=1))
    ours = best_time(lambda: play(batch, games=20_000), 3) / (20_000 * 15 * 3)
    yield Row("a decision of a batch policy", ours, PEER, theirs, per_second(1, ours, "decisions"))


def bots_and_judging(solver: rw.Solver) -> Iterator[Row]:
    human = rw.Bot.human(solver)
    for name, bot, games in [
        ("random", rw.Bot.random(), 100_000),
        ("greedy", rw.Bot.greedy(), 100_000),
        ("human", human, 5000),
        ("target", rw.TargetSolver(solver.rules, 200), 5000),
    ]:
        ours = best_time(partial(rw.simulate, solver.rules, bot, games, seed=1, threads=1), 2)
        yield Row(f"{games:,} games of the {name} bot", ours, note=per_second(games, ours))

    evaluate = partial(solver.evaluate, human, 1000, seed=1, threads=1)
    saving = (evaluate().simulation.stderr / evaluate().stderr) ** 2
    note = f"as precise as averaging {saving:,.0f} times as many"
    yield Row("evaluate 1,000 games of the human bot", best_time(evaluate, 3), note=note)

    seen = []
    recorder = rw.BatchPolicy(
        lambda rows, masks: seen.append(rows) or solver.advise_many(rows).argmax(1)
    )
    rw.simulate(solver.rules, recorder, 3000, seed=1)
    rows = np.concatenate(seen)[:100_000]
    ours = best_time(partial(solver.advise_many, rows, threads=1), 3)
    yield Row(
        f"advise_many, {len(rows):,} positions", ours, note=per_second(len(rows), ours, "rows")
    )


def matches(solver: rw.Solver) -> Iterator[Row]:
    rules, quick = solver.rules, rw.WinSolver(solver.rules, exact=False, solver=solver)
    alone = optimal_time(solver, 200_000)
    ours = best_time(partial(rw.match, rules, [solver, solver], 100_000, 1, 1), 2)
    yield Row("a match of 100,000 games between solvers", ours, "as many turns alone", alone)
    ours = best_time(partial(rw.match, rules, [quick, solver], 2000, 1, 1), 2)
    note = per_second(2000, ours)
    yield Row("a match of 2,000 games, WinSolver(exact=False) against the solver", ours, note=note)


def rows() -> Iterator[Row]:
    yahtzee = rw.Solver(rw.YAHTZEE)
    peer_yatzy = yatzy_solver.Solver.build(yatzy_solver.Variant("yatzy-scandinavian"))
    yield from against_peer(rw.Solver(rw.YATZY), peer_yatzy)
    peer_yahtzee = yatzy_solver.Solver.build(yatzy_solver.Variant("american+forced-joker"))
    yield from against_peer(yahtzee, peer_yahtzee)
    yield from python_policies(peer_yatzy)

    million = optimal_time(yahtzee, 10**6)
    ours = optimal_time(yahtzee, 10**6, threads=2)
    yield Row("a million optimal games of Yahtzee, two threads", ours, "one thread", million)
    ours = optimal_time(yahtzee, 10**7, repeats=1)
    yield Row("ten million optimal games of Yahtzee", ours, "10 x a million", 10 * million)
    for name, rules in VARIANTS.items():
        ours = optimal_time(rw.Solver(rules), 10**6, repeats=1)
        yield Row(f"a million optimal games of {name}", ours, "Yahtzee", million)
    yield from bots_and_judging(yahtzee)
    yield from matches(yahtzee)
