"""Tables about a dice game: its rules, its news, everybody's cards and the result."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

import rollwise as rw
from rollwise.cli.screen import Screen
from rollwise.rendering import dice_sheets, scorecard, text
from rollwise.rendering.dice_words import dashed

_MOST_CARDS_IN_A_RESULT = 12
_LINES_AROUND_A_RESULT = 11
_NARROWEST = 5
WIDEST_NAME = 24


def rules(rules: rw.Rules, *, brief: bool = False) -> RenderableType:
    """In brief, one row stands for all the upper boxes, so that the rules fit on a screen."""
    table = text.table(dice_sheets.boxes(rules, brief=brief))
    for column in (table.columns[0], *table.columns[2:]):
        column.no_wrap = True
    table.columns[-1].header = ""
    return Group(Padding(Text("\n".join(rules.notes)), (0, 1), expand=False), table)


def scored(name: str, step: rw.Step) -> Text:
    """The news of a filled box."""
    points = (str(step.points), "good" if step.points else "bad")
    dice = f" with {dashed(sorted(step.dice))}" if step.dice and step.kind == "score" else ""
    box = f" in {step.category}"
    return Text.assemble((name, "bold"), " scores ", points, box, (dice, "faint"), _bonuses(step))


def corrected(game: rw.Game, step: rw.Step) -> Text:
    box, points = step.replaced or ("", 0)
    change = f"{points} in {box} is now {step.points} in {step.category}"
    if step.is_swap:
        now = game.cards[step.player][box]
        change = f"{box} and {step.category} are swapped, for {now} and {step.points}"
    total = (f" · total {game.cards[step.player].total}", "faint")
    return Text.assemble((game.players[step.player], "bold"), f"'s {change}", total)


def taken_back(step: rw.Step) -> str:
    if step.category is None:
        return f"the roll {dashed(step.dice)}"
    if step.is_swap:
        return "the swap"
    return f"the correction of {step.category}" if step.replaced else f"score {step.category}"


def _bonuses(earner: rw.Step | rw.Card) -> tuple[str, str]:
    notes = (f"  ★ {name} +{points}" for name, points in earner.bonuses.items() if points)
    return "".join(notes), "prize"


def _groups(names: Sequence[str], room: int) -> Iterator[dict[int, int]]:
    """Seats that fit side by side, with their columns' widths. Names wrap between words."""
    widths = [max(cell_len(name), _NARROWEST) for name in names]
    if sum(widths) + 2 * len(names) > room:
        widths = [min(max(_NARROWEST, *map(cell_len, name.split())), WIDEST_NAME) for name in names]
    group: dict[int, int] = {}
    for seat, width in enumerate(widths):
        if group and sum(group.values()) + 2 * len(group) + width + 2 > room:
            yield group
            group = {}
        group[seat] = width
    yield group


def cards(game: rw.Game, screen: Screen) -> Iterator[Table]:
    """Everybody's cards side by side, in as many tables as that takes."""
    rules, names, all_cards = game.rules, game.players, game.cards
    labels = max(map(cell_len, [*rules.categories, *rules.bonuses, "total"]))
    # Where the top of a table will have scrolled away, the names come again at its foot.
    lines = len(rules.categories) + len(names) + _LINES_AROUND_A_RESULT
    footer = screen.paged and game.is_over and len(names) > 1 and lines > screen.console.height
    for group in _groups(names, screen.width - labels - 2):
        table = Table(box=box.SIMPLE, show_edge=False, padding=(0, 0, 0, 1))
        table.border_style, table.show_footer = "faint", footer
        table.add_column(no_wrap=True)
        for seat, column_width in group.items():
            name = Text(names[seat], "prize" if seat in game.winners else "title")
            if seat == game.player and not game.is_over:
                name.stylize("reverse")
            table.add_column(name, name, justify="right", width=column_width, overflow="fold")
        for row in scorecard.rows([all_cards[seat] for seat in group]):
            style = {"box": "", "bonus": "prize", "total": "bold"}[row.kind]
            cells = [
                Text("·" if n is None else str(n), style if n else "faint") for n in row.points
            ]
            for place, progress in enumerate(row.progress):
                if progress and not row.points[place] and not game.is_over:
                    cells[place] = Text(f"{progress.total}/{progress.threshold}", "faint")
            table.add_row(Text(row.label, "bold" if row.kind == "total" else ""), *cells)
        yield table


def result(game: rw.Game, screen: Screen) -> RenderableType:
    """The cards, the ranking with its bonuses, and the winner or all who tie."""
    names, all_cards = game.players, game.cards
    tables = cards(game, screen) if len(names) <= _MOST_CARDS_IN_A_RESULT else ()
    name_width = min(max(map(cell_len, names)), WIDEST_NAME)
    ranking = []
    for place, seat, total in dice_sheets.ranking(game):
        padding = " " * (name_width - cell_len(names[seat]))
        line = f" {place:>{len(str(len(names)))}}. {names[seat]}{padding} {total:>4}"
        ranking.append(Text.assemble(line, _bonuses(all_cards[seat])))
    verdict = Text(f" ★ Game over: {text.text(dice_sheets.result(game)).plain}!", "prize")
    return Group(*tables, "", Text("\n").join(ranking), "", verdict, "")
