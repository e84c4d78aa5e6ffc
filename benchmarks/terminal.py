"""How soon the `rollwise` command answers, from a cold interpreter to its last byte.

Each command is compared with a script that only imports the same libraries and does the same
computation, so the ratio shows what the terminal's own code costs. 1x is the limit.
"""

import compileall
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import rollwise as rw
from harness import Row, best_time, played

PLAIN = "import click, rollwise as rw; from rollwise import blackjack as bj"
DRAWN = f"{PLAIN}; import rich.console, rich.table"
SOLVE = "solver = rw.Solver('yahtzee')"
TARGET = "rw.TargetSolver('yacht', 200, rw.Position('yacht', dice=[1, 1, 6, 6, 6]))"

# A command, part of its answer, and the least that Python must do for it.
COMMANDS = [
    ("score yacht 3 3 3 5 5", "full house", PLAIN),
    ("odds yahtzee", "4.60%", PLAIN),
    ("rules yahtzee", "large straight", DRAWN),
    ("solve yahtzee", "254.5877287345", f"{PLAIN}; {SOLVE}"),
    ("advise yahtzee 1 1 6 6 6", "keep faces 6-6-6", f"{DRAWN}; {SOLVE}"),
    ("advise yacht 1 1 6 6 6 --target 200", "best", f"{DRAWN}; {TARGET}"),
    ("rules blackjack", "pays 3:2", PLAIN),
    ("solve blackjack", "-0.0040287024", f"{DRAWN}; bj.Solver(bj.Rules()).chart()"),
    ("advise blackjack 10 6 vs 10", "hit", f"{DRAWN}; bj.Solver(bj.Rules()).best([10, 6], 10)"),
]
FIRST_PROMPTS = {"yahtzee": "players>", "maxi yatzy": "players>", "blackjack": "chips>"}


def python_time(arguments: list[str], expected: str = "", repeats: int = 3) -> float:
    def work() -> None:
        command = [sys.executable, *arguments]
        output = subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)
        assert expected in output, output

    return best_time(work, repeats)


def row(work: str, words: str, expected: str, script: str, repeats: int = 3) -> Row:
    ours = python_time(["-m", "rollwise", *words.split()], expected, repeats)
    return Row(work, ours, "a bare script", python_time(["-c", script], repeats=repeats))


def saved_game_rows(players: int, path: Path) -> Iterator[Row]:
    """On a game of greedy play in which only the last player's last box is open."""
    game = played(rw.Game(rw.YAHTZEE, players, seed=1), rw.Bot.greedy())
    game.undo()
    game.save(path)
    who = f"{players:,} player{'s' * (players > 1)}"
    load = f"{DRAWN}; game = rw.Game.load({str(path)!r})"
    review = "reviews = solver.review(game); first = reviews[0]; first.percentile"
    if players == 1:
        review += "; [mistake.explanation for mistake in first.mistakes[:3]]"
    yield row(f"first prompt, {who}", f"play yahtzee --players {players}", "roll>", DRAWN)
    yield row(f"resume, {who}", f"play --resume {path}", "round 13", load)
    yield row(f"advise on a save, {who}", f"advise --from {path}", "best", f"{load}; {SOLVE}")
    yield row(f"review, {who}", f"review {path}", "luck", f"{load}; {SOLVE}; {review}", repeats=2)


def rows() -> Iterator[Row]:
    compileall.compile_dir(Path(rw.__file__).parent, quiet=1)  # As installing it does.
    bare = python_time(["-c", "pass"], repeats=20)
    imported = python_time(["-c", "import rollwise"], repeats=20)
    yield Row("`import rollwise`", imported, "a bare interpreter", bare)
    for words, expected, script in COMMANDS:
        yield row(f"`rollwise {words}`", words, expected, script)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROLLWISE_HOME"] = folder
        for game, prompt in FIRST_PROMPTS.items():
            yield row(f"first prompt of {game}", f"play {game}", prompt, DRAWN)
        for players in (1, 1000):
            yield from saved_game_rows(players, Path(folder, "game.json"))
        loop = "game = rw.Game('yahtzee', 1000)\nwhile not game.is_over:"
        script = f"{DRAWN}; {SOLVE}; {loop} game.play(solver.best(game.position))"
        bots = "play yahtzee" + " -p bot" * 1000
        yield row("a whole game of 1,000 bots", bots, "again>", script, repeats=1)
