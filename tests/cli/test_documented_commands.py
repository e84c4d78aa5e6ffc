"""Every command line on the terminal's page of the manual runs."""

import re
import shlex
from pathlib import Path

import pytest

import rollwise as rw
from rollwise.play import solvers

PAGE = (Path(__file__).parents[2] / "docs/terminal.md").read_text("utf-8")
SESSIONS = re.findall(r"^\$ rollwise (.+)", PAGE, flags=re.MULTILINE)
INLINE = re.findall(r"`rollwise ([^`]+)`", PAGE)
PLACEHOLDERS = {"FILE": "friday.json", "[FILE]": "friday.json", "GAME": "yacht", "COMMAND": "play"}


def test_the_page_has_examples_of_both_kinds():
    assert SESSIONS
    assert INLINE


@pytest.mark.parametrize("example", SESSIONS + INLINE)
def test_an_example_runs(run, monkeypatch, example):
    # A game of Maxi Yatzy ends at its first question, and must not leave its solve running.
    solve = solvers.whole_game
    monkeypatch.setattr(
        solvers, "whole_game", lambda rules: solve(rules if rules.dice < 6 else rw.YACHT)
    )
    run("play yatzy -p Ann -p Bo --categories ones,chance", "", "s 1", "save friday.json")
    words = [PLACEHOLDERS.get(word, word) for word in shlex.split(example, comments=True)]
    assert run(words).strip()
