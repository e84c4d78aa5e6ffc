"""The tables about counting, betting and reviews that the terminal and the notebook both show."""

from collections.abc import Iterable
from itertools import zip_longest

from rollwise import blackjack as bj
from rollwise.rendering.blackjack_words import amount, total
from rollwise.rendering.sheets import Cell, Meter, Sheet
from rollwise.rendering.words import percent, signed, signed_percent, with_error

_RARE = 0.001
_PLAN_ROWS = 20


def tags(count: bj.Count) -> Sheet:
    values = ["A", *map(str, range(2, 11))]
    cells = [f"{tag:+g}".replace("-", "\N{MINUS SIGN}") if tag else "0" for tag in count.tags]
    return Sheet([f">{value}" for value in values], [cells])


def indices(ranked: Iterable[bj.Index]) -> Sheet:
    ranked = list(ranked)
    rows: list[list[Cell]] = [
        [it.hand, it.dealer, it.move, f"{'below' if it.below else 'from'} {amount(it.index, '+')}"]
        for it in ranked
    ]
    sheet = Sheet(["hand", ">against", "move", ">true count"], rows)
    if all(index.gain is None for index in ranked):
        return sheet
    gains = (None if it.gain is None else f"{100 * it.gain:.4f}" for it in ranked)
    return sheet.with_column(">units in 100 rounds", gains)


def bets(strategy: bj.Strategy) -> Sheet:
    rows: list[list[Cell]] = []
    for low, following in zip_longest(strategy.bets, list(strategy.bets)[1:]):
        if following is None:
            span = f"{amount(low, '+')} or more" if rows else "any"
        elif not rows:
            span = f"{amount(following - 1, '+')} or less"
        else:
            span = " to ".join(dict.fromkeys(amount(end, "+") for end in (low, following - 1)))
        rows.append([span, amount(strategy.bets[low]) if strategy.bets[low] else "sit out"])
    return Sheet(["true count", ">units"], rows)


def common_counts(result: bj.Simulation) -> list[tuple[float, ...]]:
    """The rows of its table, for the true counts of at least one round in a thousand."""
    columns = result.table()
    rows = zip(*columns.values(), strict=True)
    return [row for row, share in zip(rows, columns["frequency"], strict=True) if share >= _RARE]


def true_counts(result: bj.Simulation) -> Sheet:
    commonest = max(result.table()["frequency"])
    rows: list[list[Cell]] = [
        [
            amount(true_count, "+"),
            amount(bet) if bet else "sit out",
            with_error(signed_percent(edge), stderr, ".2%"),
            percent(share),
            Meter(share / commonest, "bad" if edge < 0 else "good"),
        ]
        for true_count, _, share, edge, stderr, bet in common_counts(result)
    ]
    return Sheet([">true count", ">bet", ">edge", ">rounds", ""], rows)


def risks(result: bj.Simulation) -> Sheet:
    """The risk of ruin for some bankrolls. It needs a `std` above zero."""
    bankrolls = (100, 200, 500, 1000, 2000)
    rows: list[list[Cell]] = [
        [f"{units:,}", *(percent(result.risk_of_ruin(units, it)) for it in (10_000, float("inf")))]
        for units in bankrolls
    ]
    return Sheet([">bankroll in units", ">ruin in 10,000 rounds", ">ruin ever"], rows)


def plan(best: bj.BetPlan) -> Sheet:
    """The starting chips, and even steps up to the goal."""
    steps = (round(best.goal * step / _PLAN_ROWS) for step in range(1, _PLAN_ROWS))
    rows: list[list[Cell]] = [
        [amount(chips), f"{best.bet(chips):,}", percent(chance), Meter(chance)]
        for chips in sorted({best.chips, *steps})
        if best.bet(chips)
        for chance in [best.chance(chips)]
    ]
    return Sheet([">chips", ">best bet", ">chance of the goal", ""], rows)


def account(review: bj.Review) -> list[tuple[str, str]]:
    """Labelled amounts of chips: three parts, and their sum."""
    parts = {"the game's edge": review.expected, "mistakes": -review.cost, "luck": review.luck}
    return [(label, signed(chips)) for label, chips in (parts | {"won": review.winnings}).items()]


def mistakes(made: Iterable[bj.Mistake]) -> Sheet:
    rows: list[list[Cell]] = [
        [
            mistake.round,
            f"{' '.join(card.rank for card in hand)} ({total(hand)})",
            mistake.position.dealer.rank,
            mistake.move,
            mistake.best,
            f"{max(mistake.loss, 0.01):,.2f}",
        ]
        for mistake in made
        for hand in [mistake.position.hand]
    ]
    return Sheet([">round", "hand", ">against", "played", "best", ">chips lost"], rows)
