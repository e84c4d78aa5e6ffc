"""How soon the terminal answers in play: with the next prompt, or with progress that any key ends.

The limit is the 100 ms within which an answer feels immediate. There is no animation.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import pexpect

import rollwise as rw
from harness import Row, at_a_table, late_game

PROMPT = rb"\n(?:\x1b\[[?\d]*h)*[a-z]+> "
PROGRESS = b"you can type"


def row(work: str, arguments: list[str], answers: Iterable[str]) -> Row:
    game = pexpect.spawn(sys.executable, ["-m", "rollwise", "play", "--fast", *arguments])
    game.delaybeforesend, game.timeout, game.searchwindowsize, waits = None, 600, 2500, []
    game.expect(PROMPT)
    for answer in answers:
        start = time.perf_counter()
        game.sendline(answer)
        is_working = game.expect([PROMPT, b"total" if answer == "cards" else PROGRESS])
        waits.append((time.perf_counter() - start, answer or "Enter"))
        if is_working and answer.startswith("review"):
            game.sendline("help")  # One need not wait for it.
            game.expect("this list")
        if is_working:
            game.expect(PROMPT)
    game.sendeof()
    game.expect(pexpect.EOF)
    game.close()
    return at_a_table(work, waits)


def turns(rounds: int) -> Iterator[str]:
    for box in range(1, rounds + 1):
        yield from ("", "hint", "reroll all", f"score {box}")
        if box % 6 == 0 or box == rounds:
            yield from ("cards", "review", "review win")


def pad(players: int) -> Iterator[str]:
    yield from ["sixes 18", "66621 chance"] * (players // 2)
    yield from ("correct Player 1 sixes 24", "move Player 1 sixes to fours 12", "undo", "hint")
    yield from ("cards", "save", "rules")


def rows() -> Iterator[Row]:
    seats = ["--seed=1", "--coach", "-pAnn", "-pbot:champion"]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROLLWISE_HOME"] = folder
        for rules in rw.PRESETS:
            work = f"all of {rules.name} against the champion, coached"
            yield row(work, [rules.name, *seats], turns(len(rules.categories)))
        yield row("Yahtzee against 39 champions", ["yahtzee", *seats, *seats[-1:] * 38], turns(5))
        yield row("Yahtzee against 999 bots", ["yahtzee", *seats, *["-pbot"] * 998], turns(3))
        for players in (4, 40):
            arguments = ["yahtzee", f"--players={players}", "--real-dice"]
            answers = [
                f"save {folder}/pad.json" if line == "save" else line for line in pad(players)
            ]
            yield row(f"a score pad for {players}", arguments, answers)
            Path(folder, "pad.json").unlink()
        late_game(rw.YAHTZEE, 1000).save(crowd := Path(folder, "crowd.json"))
        answers = ["", "hint", "reroll all", "correct Player 7 ones 1", "undo", "cards", "review"]
        yield row("the last round of 1,000 players", [f"--resume={crowd}"], answers)
        blackjack = ["blackjack", "--coach", "--count", "--seed=1", "--chips=1000"]
        answers = ["hint", "10", "hint", "s"] * 5 + ["review", "chart"]
        yield row("Blackjack, coached", blackjack, answers)
