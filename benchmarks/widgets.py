"""How soon a notebook's table answers a press: the move, the coach and the whole next frame.

The limit is the 100 ms within which an answer feels immediate. The browser's share is not timed.
"""

import time
from collections.abc import Iterator

import rollwise as rw
from harness import Row, at_a_table, late_game
from rollwise import blackjack as bj
from rollwise.widgets import BlackjackTable, DicePractice, DiceTable
from rollwise.widgets.table import Table

Wait = tuple[float, str]


def press(table: Table, action: str, value: str = "", text: str = "") -> Wait:
    start = time.perf_counter()
    message = {"action": action, "value": value, "text": text, "moment": table._frame["moment"]}
    table._receive(message)
    return time.perf_counter() - start, action


def watch(table: Table, seconds: float) -> Iterator[Wait]:
    """Asks again for as long as the frames say so, as a page does, or until the time is up."""
    end = time.monotonic() + seconds
    while (pause := table._frame["pause"]) is not None and time.monotonic() < end:
        time.sleep(pause)
        yield press(table, "advance")


def play(table: DiceTable, turns: int) -> Iterator[Wait]:
    game = table.game
    while turns and not game.is_over:
        if table._controller.bot:
            yield from watch(table, 0.01)
            continue
        yield press(table, "roll")
        yield from watch(table, 0.01)
        yield press(table, "score", next(iter(game.position.scores())))
        turns -= 1
    yield from watch(table, 2)


def keep_score(table: DiceTable) -> Iterator[Wait]:
    for _ in range(20):
        seat, box = table.game.player, table.game.position.card.open[-1]
        yield press(table, "write", box, "-")
        yield press(table, "undo")
        yield from (press(table, "face", face) for face in "66621")
        yield press(table, "score", box)
        yield press(table, "correct", f"{seat} {box}", "-")


def practise(table: DicePractice) -> Iterator[Wait]:
    for _ in range(5):
        yield from watch(table, 10)
        yield press(table, "roll")
        yield press(table, "next")


def rows() -> Iterator[Row]:
    for rules in rw.PRESETS:
        game = rw.Game(rules, ["Ann", "Bo"], seed=1)
        table = DiceTable(game, bots={"Bo": "champion"}, coach=True, pace=0)
        yield at_a_table(f"all of {rules.name} against the champion, coached", play(table, 20))
    for players in (40, 1000):
        table = DiceTable(late_game(rw.YAHTZEE, players), coach=True)
        yield at_a_table(f"the last round of {players:,} players, coached", play(table, 40))
        table = DiceTable(late_game(rw.YAHTZEE, players), real_dice=True)
        yield at_a_table(f"a score pad for {players:,}", keep_score(table))
    yield at_a_table("practice at Yatzy", practise(DicePractice(rw.YATZY, seed=1)))
    cards = BlackjackTable(bj.Table(bj.Rules(), chips=10_000, goal=None, seed=1), coach=True)
    moves = (cards.table.legal_moves()[0] for _ in range(150))
    yield at_a_table("Blackjack, coached", (press(cards, move) for move in moves))
