"""`rollwise stats`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

import rollwise as rw
from rollwise.cli import saves
from rollwise.cli.dice import charts
from rollwise.cli.report import Report
from rollwise.cli.screen import listing
from rollwise.rendering import league_sheets, text
from rollwise.rendering.words import count

_MOST_IN_DETAIL = 12
_CHART_WIDTH = 48


def league(places: Sequence[Path], *, judge: bool) -> rw.League:
    files = [path for path in saves.files(places) if not saves.holds_a_table(path)]
    found = rw.league(sorted(files, key=saves.played), judge=judge)
    for path, why in found.skipped:
        click.echo(f"Skipped {path}: {why}", err=True)
    return found


def _section(label: str, standings: Sequence[rw.Standing]) -> Iterator[RenderableType]:
    yield from ("", Text(f" {label[:1].upper()}{label[1:]}", "title"))
    yield text.table(league_sheets.standings(standings))
    detailed = standings[:_MOST_IN_DETAIL]
    if regulars := [each for each in detailed if len(each.totals) > 1]:
        totals = [total for each in regulars for total in each.totals]
        low, high, mean = min(totals), max(totals), sum(totals) / len(totals)
        table = listing("over time", f"totals from {low} to {high}")
        for each in regulars:
            table.add_row(
                Text(each.name), *charts.bars(each.totals, low, high, mean, 1, _CHART_WIDTH)
            )
        yield from ("", table)
    if (weak_spots := league_sheets.weak_spots(detailed)).rows:
        yield from ("", text.table(weak_spots))


def report(found: rw.League) -> Report:
    parts = [part for label, ranked in found.by_rules.items() for part in _section(label, ranked)]
    if any(each.luck is not None for each in found.standings):
        parts += ["", Padding(Text(league_sheets.LEGEND, "faint"), (0, 1), expand=False)]
    if not parts:
        parts.append("No dice game has been finished yet.")
    if found.unfinished:
        parts.append(
            Text(f"\n Not counted: {count(found.unfinished, 'unfinished game')}.", "faint")
        )
    return Report(found.to_dict(), lambda screen: Group(*parts))


def draw(found: rw.League, path: Path) -> None:
    try:
        found.plot().figure.figure.savefig(path)
    except (ImportError, ValueError) as error:  # No matplotlib, or a kind of file that it lacks.
        raise click.ClickException(str(error)) from None
