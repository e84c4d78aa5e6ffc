"""How the terminal and the notebook put Blackjack into words."""

from collections.abc import Mapping
from typing import Any

from rollwise import blackjack as bj
from rollwise.rendering.words import MINUS

LEGEND = {
    "H": "hit",
    "S": "stand",
    "Dh": "double, else hit",
    "Ds": "double, else stand",
    "P": "split",
    "Rh": "surrender, else hit",
    "Rs": "surrender, else stand",
    "Rp": "surrender, else split",
}
"""What each code of a strategy chart means."""


def amount(chips: float, sign: str = "-") -> str:
    """A number of chips, such as 7.5. A `sign` of "+" shows gains as such."""
    if round(chips, 2) == 0:
        return "0"
    return f"{chips:{sign},.2f}".replace("-", MINUS).rstrip("0").rstrip(".")


def chips(number: float, sign: str = "-") -> str:
    """Such as "1 chip" or "+7.5 chips"."""
    return f"{amount(number, sign)} chip{'' if abs(round(number, 2)) == 1 else 's'}"


def total(hand: bj.Hand) -> str:
    facts = ("total", "is_soft", "is_bust", "is_blackjack")
    return total_seen({fact: getattr(hand, fact) for fact in facts})


def total_seen(hand: Mapping[str, Any]) -> str:
    """`total`, of a hand in a table's view."""
    points = hand["total"]
    if hand["is_blackjack"]:
        return "blackjack"
    if hand["is_bust"]:
        return f"{points}, bust"
    return f"soft {points}" if hand["is_soft"] and points < 21 else str(points)
