"""How soon the `rollwise` command answers, from a cold interpreter to its last byte."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import rollwise as rw
from harness import Row, best_time

QUESTIONS = {
    "score yacht 3 3 3 5 5": "full house",
    "rules yahtzee": "large straight",
    "solve yahtzee": "254.5877287345",
    "advise yahtzee 1 1 6 6 6": "keep faces 6-6-6",
    "advise yahtzee 1 1 6 6 6 --json": "[6, 6, 6]",
    "advise yacht 1 1 6 6 6 --target 200": "best",
    "odds yahtzee": "4.60%",
    "rules blackjack": "pays 3:2",
    "solve blackjack": "-0.0040287024",
    "advise blackjack 10 6 vs 10": "hit",
}


def python_time(arguments: list[str], expected: str = "", repeats: int = 5) -> float:
    def work() -> None:
        command = [sys.executable, *arguments]
        output = subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)
        assert expected in output, output

    return best_time(work, repeats)


def command_time(words: str, expected: str, repeats: int = 3) -> float:
    return python_time(["-m", "rollwise", *words.split()], expected, repeats)


def save_last_turn(players: int, path: Path) -> None:
    """A game of greedy play in which only the last player's last box is open."""
    game, bot = rw.Game(rw.YAHTZEE, players, seed=1), rw.Bot.greedy()
    while not game.is_over:
        game.play(bot(game.position))
    game.undo()
    game.save(path)


def rows() -> Iterator[Row]:
    bare = python_time(["-c", "pass"], repeats=20)
    imported = python_time(["-c", "import rollwise"], repeats=20)
    yield Row("`import rollwise`", imported, "a bare interpreter", bare, "goal: 0.5x or more")

    floors = {
        "click": python_time(["-c", "import click"]),
        "click and rich": python_time(["-c", "import click, rich.console, rich.table"]),
    }

    def row(work: str, seconds: float, floor: str = "click and rich") -> Row:
        return Row(work, seconds, f"only importing {floor}", floors[floor])

    for words, expected in QUESTIONS.items():
        plain = (
            words.startswith(("score", "odds", "solve yahtzee", "rules black")) or "--json" in words
        )
        seconds = command_time(words, expected)
        yield row(f"`rollwise {words}`", seconds, "click" if plain else "click and rich")

    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROLLWISE_HOME"] = folder
        for game, prompt in {
            "yahtzee": "players>",
            "maxi yatzy": "players>",
            "blackjack": "chips>",
        }.items():
            yield row(f"first prompt of {game}", command_time(f"play {game}", prompt))
        for players in (1, 1000):
            path = Path(folder, "game.json")
            save_last_turn(players, path)
            work = {
                "seat": (f"play yahtzee --players {players}", "roll>"),
                "resume the last turn of": (f"play --resume {path}", "round 13"),
                "advise on the save of": (f"advise --from {path}", "best"),
                "review the save of": (f"review {path}", "luck"),
            }
            for verb, (words, expected) in work.items():
                who = f"{players:,} player{'s' * (players > 1)}"
                yield row(f"{verb} {who}", command_time(words, expected))
        bots = "play yahtzee " + "-p bot:optimal " * 1000
        yield row("a whole game of 1,000 optimal bots", command_time(bots, "again>", repeats=1))
