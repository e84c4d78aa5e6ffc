"""Timing and memory measurement shared by the benchmarks."""

import subprocess
import sys
import time
import timeit
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import rollwise as rw

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """One line of the report: our time for some work, beside a peer's or a reasoned limit."""

    work: str
    ours: float
    """Seconds."""
    peer: str = ""
    theirs: float | None = None
    """Seconds."""
    note: str = ""

    def __str__(self) -> str:
        beside = ratio = ""
        if self.theirs is not None:
            beside = f"{self.peer}: {duration(self.theirs)}"
            times = self.theirs / self.ours
            ratio = f"{times:,.0f}x" if times >= 100 else f"{times:.3g}x"
        return f"| {self.work} | {duration(self.ours)} | {beside} | {ratio} | {self.note} |"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def best_time(work: Callable[[], object], repeats: int = 5) -> float:
    """The shortest of several runs, since noise only ever adds time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result
    return min(times)


def time_of_each(work: Callable[[], object], calls: int, repeats: int = 5) -> float:
    """The mean time of one call, for work too quick to time alone."""
    return min(timeit.repeat(work, number=calls, repeat=repeats)) / calls


def time_over(call: Callable[[T], object], inputs: Sequence[T], repeats: int = 5) -> float:
    """The mean time of one call, over inputs that differ."""
    return best_time(lambda: deque(map(call, inputs), maxlen=0), repeats) / len(inputs)


def per_second(count: float, seconds: float, unit: str = "games") -> str:
    return f"{count / seconds:,.0f} {unit}/s"


def played(game: rw.Game, policy: Callable[[rw.Position], rw.Keep | rw.Score]) -> rw.Game:
    """The game, once the policy has played it to the end."""
    while not game.is_over:
        game.play(policy(game.position))
    return game


def late_game(rules: rw.Rules, players: int) -> rw.Game:
    """A game of greedy play at the start of its last round."""
    game, greedy = rw.Game(rules, players, seed=1), rw.Bot.greedy()
    while game.round < len(rules.categories):
        game.play(greedy(game.position))
    return game


def at_a_table(work: str, waits: Iterable[tuple[float, str]]) -> Row:
    """The slowest of some answers, each given with what it answered, beside the limit of 100 ms."""
    ranked = sorted(waits)
    (slowest, what), (median, _) = ranked[-1], ranked[len(ranked) // 2]
    note = f"`{what}`, the slowest of {len(ranked)}; the median is {duration(median)}"
    return Row(work, slowest, "immediate", 0.1, note)


def peak_megabytes(statement: str, setup: str = "import rollwise as rw") -> float:
    """How far `statement` raises the peak resident memory of a fresh interpreter (Linux only)."""
    script = f"""
def peak():
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
{setup}
before = peak()
{statement}
print(peak() - before)
"""
    return int(subprocess.check_output([sys.executable, "-c", script])) * 1024 / 1e6
