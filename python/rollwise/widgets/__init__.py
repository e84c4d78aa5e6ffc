"""Tables to play at in Jupyter. They need the `notebook` extra.

>>> from rollwise.widgets import DiceTable
>>> DiceTable(rw.Game(rw.YAHTZEE, ["Ann", "Bo"]), bots={"Bo": "optimal"})
<DiceTable: Game of yahtzee, round 1 of 13: Ann 0, Bo 0; Ann to roll>
"""

from rollwise.widgets.blackjack.practice import BlackjackPractice
from rollwise.widgets.blackjack.table import BlackjackTable
from rollwise.widgets.dice.practice import DicePractice
from rollwise.widgets.dice.table import DiceTable

__all__ = ["BlackjackPractice", "BlackjackTable", "DicePractice", "DiceTable"]
