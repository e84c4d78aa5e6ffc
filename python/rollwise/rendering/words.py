"""Numbers in words, alike in every picture."""

import math

MINUS = "\N{MINUS SIGN}"


def signed(number: float, places: int = 2) -> str:
    """A number with its sign, the minus as wide as the plus."""
    return f"{number:+z,.{places}f}".replace("-", MINUS)


def percent(chance: float, places: int = 1) -> str:
    return f"{chance:z.{places}%}"


def signed_percent(share: float, places: int = 2) -> str:
    return f"{signed(100 * share, places)}%"


def with_error(estimate: str, stderr: float, form: str = ".2f") -> str:
    """An estimate and its standard error, which a single trial does not have."""
    return estimate if math.isnan(stderr) else f"{estimate} ± {stderr:{form}}"


def count(number: int, noun: str) -> str:
    """Such as "1 roll" or "2,000 rolls"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
