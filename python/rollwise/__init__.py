"""Score, play and exactly solve Yacht, Yahtzee and their relatives, and Blackjack.

>>> import rollwise as rw
>>> rw.YACHT.score([3, 3, 3, 5, 5], "full house")
19
>>> rw.Solver(rw.YAHTZEE).best(rw.Position(rw.YAHTZEE, dice=[1, 1, 6, 6, 6]))
Keep([6, 6, 6])
"""

from rollwise import blackjack
from rollwise._core import (
    PRESETS,
    Advice,
    BatchPolicy,
    Bot,
    Card,
    Category,
    Choice,
    Distribution,
    Encoding,
    Game,
    Keep,
    Position,
    Rules,
    Score,
    Solver,
    Step,
    TargetSolver,
    __version__,
    simulate,
)
from rollwise._errors import (
    Error,
    IllegalMoveError,
    InvalidValueError,
    LimitError,
    SaveFileError,
    UnknownNameError,
)
from rollwise.results.dice import Dice

# Loaded on first use, to keep the import instant. So is `typing`, hence our own flag.
_LAZY = {
    "Comparison": "simulation",
    "Decision": "review",
    "Evaluation": "evaluation",
    "Mistake": "evaluation",
    "Odds": "chances",
    "Review": "review",
    "Reviews": "review",
    "Roll": "review",
    "Simulation": "simulation",
    "WinChance": "chances",
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from rollwise.results.chances import Odds, WinChance
    from rollwise.results.evaluation import Evaluation, Mistake
    from rollwise.results.review import Decision, Review, Reviews, Roll
    from rollwise.results.simulation import Comparison, Simulation

    YACHT: Rules
    YAHTZEE: Rules
    YATZY: Rules
    YACHT_DICE: Rules
    MAXI_YATZY: Rules
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"{__name__}.results.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


globals().update({rules.name.upper().replace(" ", "_"): rules for rules in PRESETS})

__all__ = [
    "MAXI_YATZY",
    "PRESETS",
    "YACHT",
    "YACHT_DICE",
    "YAHTZEE",
    "YATZY",
    "Advice",
    "BatchPolicy",
    "Bot",
    "Card",
    "Category",
    "Choice",
    "Comparison",
    "Decision",
    "Dice",
    "Distribution",
    "Encoding",
    "Error",
    "Evaluation",
    "Game",
    "IllegalMoveError",
    "InvalidValueError",
    "Keep",
    "LimitError",
    "Mistake",
    "Odds",
    "Position",
    "Review",
    "Reviews",
    "Roll",
    "Rules",
    "SaveFileError",
    "Score",
    "Simulation",
    "Solver",
    "Step",
    "TargetSolver",
    "UnknownNameError",
    "WinChance",
    "__version__",
    "blackjack",
    "simulate",
]
