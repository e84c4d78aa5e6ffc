"""Blackjack: a table with chips, an exact coach and a fast simulator.

>>> from rollwise import blackjack as bj
>>> table = bj.Table(bj.Rules(), cards=["A", "9", "K", "7"])
>>> table.bet(10)
>>> table.chips
115
"""

from rollwise._core import _blackjack

Advice = _blackjack.Advice
Card = _blackjack.Card
Cell = _blackjack.Cell
Chart = _blackjack.Chart
Choice = _blackjack.Choice
GoalChance = _blackjack.GoalChance
Hand = _blackjack.Hand
Position = _blackjack.Position
Rules = _blackjack.Rules
Simulation = _blackjack.Simulation
Solver = _blackjack.Solver
Table = _blackjack.Table
goal_chance = _blackjack.goal_chance
simulate = _blackjack.simulate

__all__ = [
    "Advice",
    "Card",
    "Cell",
    "Chart",
    "Choice",
    "GoalChance",
    "Hand",
    "Position",
    "Rules",
    "Simulation",
    "Solver",
    "Table",
    "goal_chance",
    "simulate",
]
