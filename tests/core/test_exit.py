"""Python exits cleanly while daemon threads are inside the extension, wherever they are."""

import pytest

from core.support import linux_only, run_python

CALLS = {
    "short solves": "bj.Solver(bj.Rules(max_hands=1))",
    "a long solve": "rw.Solver(rw.MAXI_YATZY.replace(rolls=10), 1)",
    "native games": "rw.simulate(rw.YACHT, rw.Bot.random(), 100, threads=1)",
    "a busy policy": "rw.simulate(rw.YACHT, busy)",
    "a sleeping policy": "bj.simulate(bj.Rules(), lambda _: time.sleep(0.01) or 'stand')",
    "a category's function": "rw.Rules('own', [rw.Category('slow', busy)])",
    "an argument": "rw.YACHT.scores(map(busy, [1]))",
}


@linux_only
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_exit(call):
    code = f"""
        import sys, threading, time
        from rollwise import blackjack as bj, simulate

        def busy(_):
            while True:
                pass

        def loop():
            while True:
                {call}

        class SlowToGo:
            '''Gives the thread time to ask for the GIL once Python is shutting down.'''
            def __del__(self, sleep=time.sleep):
                sleep(0.1)

        sys.modules["slow to go"] = SlowToGo()
        thread = threading.Thread(target=loop, daemon=True)
        thread.start()
        time.sleep(0.1)
        print(thread.is_alive())
    """
    assert run_python(code, cpu_seconds=5) == "True"
