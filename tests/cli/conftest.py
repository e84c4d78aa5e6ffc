"""The real command on a pseudo-terminal, and the same command in this process with piped input."""

import os
import re
import sys
import time
import warnings

import pexpect
import pyte
import pytest
from click.testing import CliRunner

import rollwise as rw
from rollwise.cli import main

PROMPT = re.compile(r"\n(?:\x1b\[[?\d]*h)*([a-z]+)> $")
COLOUR_SETTINGS = ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "TTY_COMPATIBLE", "COLUMNS", "LINES")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Runs each test in an empty folder, and returns where its automatic saves go."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("ROLLWISE_HOME", str(tmp_path / "home"))
    for name in (*COLOUR_SETTINGS, "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home" / "games"


@pytest.fixture
def run():
    """Runs a command line with these lines as its input. A traceback fails the test."""

    def run(command, *lines, code=0):
        text = "".join(f"{line}\n" for line in lines)
        sizes = {"COLUMNS": "80", "LINES": "24"}
        result = CliRunner(env=sizes).invoke(main, command, input=text, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


@pytest.fixture
def saved(home):
    def only_game():
        (path,) = home.iterdir()
        return rw.Game.load(path)

    return only_game


class Terminal:
    """`python -m rollwise` on a screen of 80 by 24."""

    def __init__(self, arguments, environment):
        self.cells = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self.cells)
        self.transcript = ""
        environment = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment
        with warnings.catch_warnings():
            # The child calls exec at once, so other tests' threads cannot block it.
            warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
            self.process = pexpect.spawn(
                sys.executable, ["-m", "rollwise", *arguments], env=environment, encoding="utf-8"
            )
        self.process.delaybeforesend = None

    def wait(self):
        """Reads up to the next prompt, whose word becomes `unit`, or to the end: `unit` is None."""
        ended = self.process.expect([PROMPT, pexpect.EOF], timeout=120)
        self.unit = None if ended else self.process.match[1]
        reply = self.process.before + ("" if ended else self.process.after)
        assert "Traceback" not in reply, reply
        self.transcript += reply
        self._stream.feed(reply)
        self.lines = [line.rstrip() for line in self.cells.display[: self.cells.cursor.y + 1]]
        self.text = "\n".join(self.lines)

    def send(self, *lines):
        for line in lines:
            self.process.sendline(line)
            self.wait()

    def interrupt(self, line):
        """Types a line while progress is showing, so that its prompt comes after it."""
        self.process.sendline(line)
        self.process.expect(f"> {line}")
        self.wait()

    def press_control(self, letter):
        # readline sees no signal between printing its prompt and starting to wait for a key.
        time.sleep(0.3)
        self.process.sendcontrol(letter)
        self.wait()

    def refuses(self, line, reason):
        """The answer gets a reason of one line, and then the same question."""
        question, unit = self.lines[-2], self.unit
        self.send(line)
        assert self.unit == unit
        assert self.lines[-2] == question
        assert reason in self.lines[-3]
        assert self.lines[-4].startswith(f"{unit}>")

    def exit_code(self):
        assert self.unit is None, self.text
        self.process.close()
        return self.process.exitstatus


@pytest.fixture
def terminal():
    started = []

    def start(command, wait=True, **environment):
        started.append(Terminal(command.split(), environment))
        if wait:
            started[-1].wait()
        return started[-1]

    yield start
    for each in started:
        each.process.close(force=True)
