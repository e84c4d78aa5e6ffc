"""How the terminal and the notebook put Blackjack into words."""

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


def summary(rules: bj.Rules) -> str:
    return rules.summary


def total(hand: bj.Hand) -> str:
    if hand.is_blackjack:
        return "blackjack"
    if hand.is_bust:
        return f"{hand.total}, bust"
    return f"soft {hand.total}" if hand.is_soft and hand.total < 21 else str(hand.total)
