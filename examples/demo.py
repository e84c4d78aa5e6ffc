"""Solves Yahtzee, then lets the solver play both seats of a seeded game."""

import time

import rollwise as rw

start = time.perf_counter()
solver = rw.Solver(rw.YAHTZEE)
milliseconds = 1000 * (time.perf_counter() - start)
print(f"Solved Yahtzee in {milliseconds:.0f} ms: expected score {solver.expected_score:.10f}\n")

game = rw.Game(rw.YAHTZEE, ["Ann", "Bo"], seed=7)
while not game.is_over:
    game.play(solver.best(game.position))


def show(label: str, cells: list[object]) -> None:
    print(f"{label:16}" + "".join(f"{cell:>6}" for cell in cells))


show("", list(game.players))
for category in game.rules.categories:
    show(category, [card[category] for card in game.cards])
show("upper bonus", [card.upper_bonus for card in game.cards])
show("extra bonus", [card.extra_bonus for card in game.cards])
show("total", [card.total for card in game.cards])
print("\nWinner:", " and ".join(game.players[seat] for seat in game.winners))
