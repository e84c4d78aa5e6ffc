"""Score, play and exactly solve Yacht, Yahtzee and their relatives, and Blackjack."""

from rollwise._core import __version__
from rollwise._errors import Error, IllegalMoveError, InvalidValueError, LimitError, SaveFileError

__all__ = [
    "Error",
    "IllegalMoveError",
    "InvalidValueError",
    "LimitError",
    "SaveFileError",
    "__version__",
]
