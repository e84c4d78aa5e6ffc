"""Score, play and exactly solve Yacht, Yahtzee and their relatives, and Blackjack.

>>> import rollwise as rw
>>> rw.YACHT.score([3, 3, 3, 5, 5], "full house")
19
>>> rw.Solver(rw.YAHTZEE).best(rw.Position(rw.YAHTZEE, dice=[1, 1, 6, 6, 6]))
Keep([6, 6, 6])
"""

from rollwise._core import (
    PRESETS,
    Advice,
    Bot,
    Card,
    Category,
    Choice,
    Game,
    Keep,
    Position,
    Rules,
    Score,
    Solver,
    Step,
    __version__,
)
from rollwise._dice import Dice
from rollwise._errors import Error, IllegalMoveError, InvalidValueError, LimitError, SaveFileError

YACHT = Rules.preset("yacht")
YAHTZEE = Rules.preset("yahtzee")
YATZY = Rules.preset("yatzy")
YACHT_DICE = Rules.preset("yacht dice")
MAXI_YATZY = Rules.preset("maxi yatzy")

__all__ = [
    "MAXI_YATZY",
    "PRESETS",
    "YACHT",
    "YACHT_DICE",
    "YAHTZEE",
    "YATZY",
    "Advice",
    "Bot",
    "Card",
    "Category",
    "Choice",
    "Dice",
    "Error",
    "Game",
    "IllegalMoveError",
    "InvalidValueError",
    "Keep",
    "LimitError",
    "Position",
    "Rules",
    "SaveFileError",
    "Score",
    "Solver",
    "Step",
    "__version__",
]
