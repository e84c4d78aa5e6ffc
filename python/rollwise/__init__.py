"""Score, play and exactly solve Yacht, Yahtzee and their relatives, and Blackjack.

>>> import rollwise as rw
>>> rw.YACHT.score([3, 3, 3, 5, 5], "full house")
19
>>> rw.Solver(rw.YAHTZEE).best(rw.Position(rw.YAHTZEE, dice=[1, 1, 6, 6, 6]))
Keep([6, 6, 6])
"""

from rollwise import _core
from rollwise._core import (
    Advice,
    BatchPolicy,
    Bot,
    Card,
    Category,
    Choice,
    Dice,
    Encoding,
    Game,
    Keep,
    Position,
    Rules,
    Score,
    Step,
    TablePolicy,
    __version__,
)
from rollwise._errors import (
    Error,
    IllegalMoveError,
    InvalidValueError,
    LimitError,
    SaveFileError,
    UnknownNameError,
)
from rollwise.results.chances import Odds, WinChance
from rollwise.results.solvers import Solver, TargetSolver, WinSolver

Move = Keep | Score

# Loaded on first use, to keep the import instant. So is `typing`, hence our own flag.
_LAZY = {
    "Comparison": "simulation",
    "Decision": "review",
    "Distribution": "distribution",
    "Evaluation": "evaluation",
    "Match": "matches",
    "League": "league",
    "Mistake": "evaluation",
    "Review": "review",
    "Reviews": "review",
    "Roll": "review",
    "Simulation": "simulation",
    "match": "matches",
    "Standing": "standings",
    "Swing": "win_review",
    "WeakSpot": "standings",
    "WinReview": "win_review",
    "league": "league",
    "simulate": "simulation",
}
_PRESETS = {name.upper().replace(" ", "_"): name for name in _core.PRESET_NAMES}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from rollwise import blackjack
    from rollwise.results.distribution import Distribution
    from rollwise.results.evaluation import Evaluation, Mistake
    from rollwise.results.league import League, league
    from rollwise.results.matches import Match, match
    from rollwise.results.review import Decision, Review, Reviews, Roll
    from rollwise.results.simulation import Comparison, Simulation, simulate
    from rollwise.results.standings import Standing, WeakSpot
    from rollwise.results.win_review import Swing, WinReview

    PRESETS: tuple[Rules, ...]
    YACHT: Rules
    YAHTZEE: Rules
    YATZY: Rules
    YACHT_DICE: Rules
    MAXI_YATZY: Rules
    KNIFFEL: Rules
    GENERALA: Rules
    FORCED_YATZY: Rules
    CRAG: Rules
    SCANDINAVIAN_MAXI_YATZY: Rules
else:

    def _import(module: str) -> object:
        from importlib import import_module

        return import_module(f"{__name__}.{module}")

    def __getattr__(name: str) -> object:
        if name in _PRESETS:
            value = Rules.preset(_PRESETS[name])
        elif name == "PRESETS":
            value = tuple(map(Rules.preset, _core.PRESET_NAMES))
        elif name == "blackjack":
            value = _import(name)
        elif name in _LAZY:
            value = getattr(_import(f"results.{_LAZY[name]}"), name)
        else:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, value)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "CRAG",
    "FORCED_YATZY",
    "GENERALA",
    "KNIFFEL",
    "MAXI_YATZY",
    "PRESETS",
    "SCANDINAVIAN_MAXI_YATZY",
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
    "League",
    "LimitError",
    "Match",
    "Mistake",
    "Move",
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
    "Standing",
    "Step",
    "Swing",
    "TablePolicy",
    "TargetSolver",
    "UnknownNameError",
    "WeakSpot",
    "WinChance",
    "WinReview",
    "WinSolver",
    "__version__",
    "blackjack",
    "league",
    "match",
    "simulate",
]
