"""The keys that are pressed while no question is being asked."""

import contextlib
import sys
from collections.abc import Callable, Iterator

if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def listening() -> Iterator[Callable[[], bool]]:
        yield msvcrt.kbhit

    def forget() -> None:
        while msvcrt.kbhit():
            msvcrt.getwch()

else:
    import select
    import termios
    import tty

    @contextlib.contextmanager
    def listening() -> Iterator[Callable[[], bool]]:
        """Gives a test of whether a key has been pressed. The next question gets that key."""
        usual = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        try:
            yield lambda: bool(select.select([sys.stdin], [], [], 0)[0])
        finally:
            with contextlib.suppress(termios.error):  # After a hang-up there is no terminal.
                termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)

    def forget() -> None:
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
