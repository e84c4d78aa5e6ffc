"""`rollwise indices` and `rollwise simulate`."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from rollwise import blackjack as bj
from rollwise.cli.options import Values
from rollwise.cli.report import Report
from rollwise.play import parse
from rollwise.rendering import counting_sheets
from rollwise.rendering.sheets import Sheet
from rollwise.rendering.words import count as counted
from rollwise.rendering.words import percent, signed, with_error

if TYPE_CHECKING:
    from rich.console import RenderableType

    from rollwise.cli.screen import Screen


def count(text: str) -> bj.Count:
    """A count's name, or its ten tags."""
    if re.search(r"[^\W\d]", text):
        return bj.Count(text)
    try:
        return bj.Count([float(tag) for tag in re.findall(r"[^\s,]+", text)])
    except ValueError as error:
        raise click.UsageError(
            f"--count takes a name, or ten tags from ace to ten: {error}"
        ) from None


def _bets(text: str) -> dict[int, float]:
    try:
        steps = (re.split("[:=]", step) for step in text.split(","))
        return {int(true_count): float(units) for true_count, units in steps}
    except ValueError:
        raise click.UsageError(
            f"--bets takes TRUE COUNT:UNITS, such as 1:1,2:2,3:4; not {parse.quoted(text)}"
        ) from None


def _records(columns: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def indices(rules: bj.Rules, values: Values) -> Report:
    solver, tags = bj.Solver(rules), count(values["count"])
    found = solver.indices(tags, penetration=values["penetration"])[: values["top"]]
    correlations = tags.betting_correlation(solver), tags.insurance_correlation
    data = {
        "rules": rules.to_dict(),
        "count": {"name": tags.name, "tags": tags.tags},
        "betting_correlation": correlations[0],
        "insurance_correlation": correlations[1],
        "indices": _records(found.table()),
    }

    def view(screen: "Screen") -> "RenderableType":
        heading = (
            f" {tags.name}; {rules.summary}.\n Betting correlation {correlations[0]:.2f}, "
            f"insurance correlation {correlations[1]:.2f}."
        )
        return _drawn(heading, counting_sheets.indices(found))

    return Report(data, view)


def _drawn(heading: str, *sheets: Sheet) -> "RenderableType":
    from rich.console import Group

    from rollwise.rendering.text import table

    return Group(heading, *(part for sheet in sheets for part in ("", table(sheet))))


def simulate(rules: bj.Rules, values: Values) -> Report:
    solver, tags, penetration = bj.Solver(rules), count(values["count"]), values["penetration"]
    bets, plays = _bets(values["bets"]), None
    if values["indices"]:
        plays = solver.indices(tags, penetration=penetration, bets=bets)[: values["indices"]]
    strategy = bj.Strategy(solver.chart(), count=tags, indices=plays, bets=bets)
    result = bj.simulate(
        rules, strategy, rounds=values["rounds"], seed=values["seed"], penetration=penetration
    )
    bankroll, by_count = values["bankroll"], _records(result.table())
    ruin = result.risk_of_ruin(bankroll)
    figures = ("rounds", "seed", "mean", "std", "stderr", "mean_bet", "n0")
    data: dict[str, object] = {"rules": rules.to_dict(), "count": tags.name, "bets": bets}
    data |= {figure: getattr(result, figure) for figure in figures}
    data |= {"bankroll": bankroll, "risk_of_ruin": ruin, "true_counts": by_count}

    def view(screen: "Screen") -> "RenderableType":
        n0 = f"{result.n0:,.0f}" if result.mean > 0 and math.isfinite(result.n0) else "never"
        summary = [
            ["units won in 100 rounds", with_error(signed(100 * result.mean), 100 * result.stderr)],
            ["standard deviation of a round", f"{result.std:.2f}"],
            ["mean bet", f"{result.mean_bet:.2f}"],
            ["rounds to overcome the variance", n0],
            [f"risk of ruin with {bankroll:,g} units", percent(ruin)],
        ]
        heading = f" {tags.name}, {counted(result.rounds, 'round')}; {rules.summary}."
        return _drawn(heading, Sheet(["", ">"], summary), counting_sheets.true_counts(result))

    return Report(data, view)
