"""Blackjack: a table with chips, an exact coach, card counting and a fast simulator.

>>> from rollwise import blackjack as bj
>>> table = bj.Table(bj.Rules(), cards=["A", "9", "K", "7"])
>>> table.bet(10)
>>> table.chips
115
"""

from rollwise.blackjack._native import (
    COUNTS,
    Advice,
    BetPlan,
    Card,
    Cell,
    Chart,
    Choice,
    Count,
    Hand,
    Position,
    Rules,
    Table,
    best_bets,
)
from rollwise.blackjack._solver import Solver

HI_LO, KO, HI_OPT_II, OMEGA_II, ZEN = COUNTS

# Loaded on first use, to keep the import instant.
_LAZY = {
    "GoalChance": "_goal",
    "Index": "_counting",
    "Indices": "_counting",
    "Mistake": "_review",
    "Review": "_review",
    "Simulation": "_simulation",
    "Strategy": "_counting",
    "goal_chance": "_goal",
    "review": "_review",
    "simulate": "_simulation",
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from rollwise.blackjack._counting import Index, Indices, Strategy
    from rollwise.blackjack._goal import GoalChance, goal_chance
    from rollwise.blackjack._review import Mistake, Review, review
    from rollwise.blackjack._simulation import Simulation, simulate
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        module = import_module(f"{__name__}.{_LAZY[name]}")
        return globals().setdefault(name, getattr(module, name))

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "COUNTS",
    "HI_LO",
    "HI_OPT_II",
    "KO",
    "OMEGA_II",
    "ZEN",
    "Advice",
    "BetPlan",
    "Card",
    "Cell",
    "Chart",
    "Choice",
    "Count",
    "GoalChance",
    "Hand",
    "Index",
    "Indices",
    "Mistake",
    "Position",
    "Review",
    "Rules",
    "Simulation",
    "Solver",
    "Strategy",
    "Table",
    "best_bets",
    "goal_chance",
    "review",
    "simulate",
]
