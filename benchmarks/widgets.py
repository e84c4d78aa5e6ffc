"""How soon a notebook's table answers a press: the move, the coach and the whole next frame.

The limit is the 100 ms within which an answer feels immediate. The browser's share is not timed.
"""

import time
from collections.abc import Iterator

import rollwise as rw
from harness import Row
from rollwise import blackjack as bj
from rollwise.widgets import BlackjackTable, DiceTable
from rollwise.widgets.table import Table

IMMEDIATE = 0.1


def press(table: Table, action: str, value: str = "") -> float:
    start = time.perf_counter()
    table._receive({"action": action, "value": value, "moment": table._frame["moment"]})
    return time.perf_counter() - start


def row(work: str, times: list[float]) -> Row:
    note = (
        f"the slowest of {len(times)}; the median is {1000 * sorted(times)[len(times) // 2]:.1f} ms"
    )
    return Row(work, max(times), "immediate", IMMEDIATE, note)


def dice_row(rules: rw.Rules, players: int) -> Row:
    game = rw.Game(rules, players, seed=1)
    table, times = DiceTable(game, coach=True), []
    while not game.is_over and len(times) < 150:
        times.append(press(table, "roll"))
        time.sleep(0.05)  # The coach's background work comes in, as it would at a table.
        times.append(press(table, "advance"))
        times.append(press(table, "score", next(iter(game.position.scores()))))
    return row(f"a press in {rules.name} for {players:,}, with the coach", times)


def rows() -> Iterator[Row]:
    for rules, players in (rw.YAHTZEE, 2), (rw.YATZY, 6), (rw.YAHTZEE, 1000):
        yield dice_row(rules, players)
    table = BlackjackTable(bj.Table(bj.Rules(), chips=10_000, goal=None, seed=1), coach=True)
    moves = (table.table.legal_moves()[0] for _ in range(150))
    yield row("a press in Blackjack, with the coach", [press(table, move) for move in moves])
