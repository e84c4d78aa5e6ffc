"""The keys that are no part of an answer: those pressed between questions, and Ctrl-Z."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def borrowed(on_suspend: Callable[[], None] = lambda: None) -> Iterator[None]:
        yield

    @contextlib.contextmanager
    def listening() -> Iterator[Callable[[], bool]]:
        yield msvcrt.kbhit

    def forget() -> None:
        while msvcrt.kbhit():
            msvcrt.getwch()

else:
    import os
    import select
    import signal
    import termios
    import time
    import tty

    @contextlib.contextmanager
    def borrowed(on_suspend: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Puts the terminal's modes back afterwards, and for as long as Ctrl-Z suspends us."""
        usual = termios.tcgetattr(sys.stdin)

        def suspend(*_: object) -> None:
            on_suspend()
            ours = termios.tcgetattr(sys.stdin)
            _set_modes(usual)
            signal.signal(signal.SIGTSTP, outer)
            try:
                signal.raise_signal(signal.SIGTSTP)
                _wait_for_foreground()
            except SystemExit:
                # Killed while suspended: tidying up from the background must not stop us again.
                signal.signal(signal.SIGTTOU, signal.SIG_IGN)
                raise
            signal.signal(signal.SIGTSTP, suspend)
            _set_modes(ours)

        outer = signal.signal(signal.SIGTSTP, suspend)
        try:
            yield
        finally:
            signal.signal(signal.SIGTSTP, outer)
            _set_modes(usual)

    def _wait_for_foreground() -> None:
        """Touching the terminal sooner would stop us again, and deaf to a `kill` that woke us."""
        with contextlib.suppress(OSError):
            while os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp():
                time.sleep(0.05)

    def _set_modes(modes: list[Any]) -> None:
        with contextlib.suppress(termios.error):  # After a hang-up there is no terminal.
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)

    @contextlib.contextmanager
    def listening() -> Iterator[Callable[[], bool]]:
        """Gives a test of whether a key has been pressed. The next question gets that key."""
        with borrowed():
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            yield lambda: bool(select.select([sys.stdin], [], [], 0)[0])

    def forget() -> None:
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
