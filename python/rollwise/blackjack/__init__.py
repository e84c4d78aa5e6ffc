"""Blackjack: a table with chips, an exact coach and a fast simulator.

>>> from rollwise import blackjack as bj
>>> table = bj.Table(bj.Rules(), cards=["A", "9", "K", "7"])
>>> table.bet(10)
>>> table.chips
115
"""

from rollwise._core import _blackjack

Card = _blackjack.Card
Hand = _blackjack.Hand
Position = _blackjack.Position
Rules = _blackjack.Rules
Table = _blackjack.Table

__all__ = ["Card", "Hand", "Position", "Rules", "Table"]
