"""Tables about a dice game: its rules, advice, everybody's cards and the result."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

import rollwise as rw
from rollwise.cli.dice import answers
from rollwise.cli.screen import Screen, listing
from rollwise.rendering.dice_words import dashed, places_of, upper_boxes

_MOST_CARDS_IN_A_RESULT = 12
_LINES_AROUND_A_RESULT = 11
WIDEST_NAME = 24


def rules(rules: rw.Rules, *, brief: bool = False) -> RenderableType:
    """In brief, one row stands for all the upper boxes, so that the rules fit on a screen."""
    rows = {name: (name, rules[name].description) for name in rules.categories}
    upper = upper_boxes(rules)
    if brief and len(upper) == 6:
        rows = {name: row for name, row in rows.items() if name not in upper[:-1]}
        rows[upper[-1]] = (f"{upper[0]} to {upper[-1]}", "sum of that face")
    table = listing("box", "scores", "example", ">")
    for name, (label, description) in rows.items():
        example = rules.example(name)
        points = Text(str(rules.score(example, name)), "good")
        table.add_row(Text(label, "bold"), description, dashed(example), points)
    for column in (table.columns[0], *table.columns[2:]):
        column.no_wrap = True
    return Group(Padding(Text("\n".join(rules.notes)), (0, 1), expand=False), table)


def move(chosen: rw.Keep | rw.Score, position: rw.Position) -> str:
    if isinstance(chosen, rw.Score):
        return f"{chosen} for {position.scores()[chosen.category]}"
    if not chosen.faces:
        return str(chosen)
    return f"keep {'faces' if len(chosen.faces) > 1 else 'face'} {dashed(chosen.faces)}"


def to_type(chosen: rw.Keep | rw.Score, position: rw.Position) -> str:
    """What makes this move at the prompt."""
    if isinstance(chosen, rw.Score):
        return f"score {chosen.category}" if position.rolls_left else chosen.category
    return answers.as_typed(places_of(chosen.faces, position.dice or ())) or "Enter"


def advice(choices: Sequence[rw.Choice], position: rw.Position, *, typed: bool) -> Table:
    worth = ">expected total" if choices[0].probability is None else ">chance"
    table = listing("move", worth, ">loss", *(["what to type"] if typed else []))
    for choice in choices:
        best = choice is choices[0]
        if choice.probability is None:
            value, loss = f"{choice.expected_score:.2f}", f"{choice.loss:.2f}"
        else:
            value, loss = f"{choice.probability:.2%}", f"{choice.loss:.2%}"
        table.add_row(
            Text(move(choice.move, position), "good" if best else ""),
            value,
            Text("best", "good") if best else loss,
            *([Text(to_type(choice.move, position), "key")] if typed else []),
        )
    return table


def scored(name: str, step: rw.Step) -> Text:
    """The news of a filled box."""
    assert isinstance(step.move, rw.Score)
    news = Text.assemble(
        (name, "bold"),
        " scores ",
        (str(step.points), "good" if step.points else "bad"),
        f" in {step.move.category} ",
        (f"with {dashed(sorted(step.dice))}", "faint"),
    )
    return news + _bonuses(step)


def _bonuses(earner: rw.Step | rw.Card) -> Text:
    earned = {"upper": earner.upper_bonus, "extra": earner.extra_bonus}
    notes = (f"  ★ {kind} bonus +{points}" for kind, points in earned.items() if points)
    return Text.assemble(("".join(notes), "prize"))


def _groups(names: Sequence[str], room: int) -> Iterator[dict[int, int]]:
    """Seats that fit side by side, with their columns' widths. Names wrap between words."""
    widths = [max(cell_len(name), 4) for name in names]
    if sum(widths) + 2 * len(names) > room:
        widths = [min(max(4, *map(cell_len, name.split())), WIDEST_NAME) for name in names]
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
    upper = upper_boxes(rules)
    labels = max(map(cell_len, [*rules.categories, "upper bonus"]))
    # Where the top of a table will have scrolled away, the names come again at its foot.
    lines = len(rules.categories) + len(names) + _LINES_AROUND_A_RESULT
    footer = screen.paged and len(names) > 1 and lines > screen.console.height
    for group in _groups(names, screen.width - labels - 2):
        table = Table(box=box.SIMPLE, show_edge=False, padding=(0, 0, 0, 1))
        table.border_style, table.show_footer = "faint", footer
        table.add_column(no_wrap=True)
        for seat, column_width in group.items():
            name = Text(names[seat], "prize" if seat in game.winners else "title")
            table.add_column(name, name, justify="right", width=column_width, overflow="fold")
        shown = [all_cards[seat] for seat in group]
        for label in rules.categories:
            table.add_row(label, *(_points(card[label]) for card in shown))
            if rules.upper_bonus and label in upper[-1:]:
                table.add_row("upper bonus", *(_prize(card.upper_bonus) for card in shown))
        if any(card.extra_bonus for card in shown):
            table.add_row("extra bonus", *(_prize(card.extra_bonus) for card in shown))
        table.add_row("total", *(str(card.total) for card in shown), style="bold")
        yield table


def _points(points: int | None) -> Text:
    return Text("·" if points is None else str(points), "" if points else "faint")


def _prize(points: int) -> Text:
    return Text(str(points), "prize" if points else "faint")


def result(game: rw.Game, screen: Screen) -> RenderableType:
    """The cards, the ranking with its bonuses, and the winner or all who tie."""
    names, all_cards = game.players, game.cards
    tables = cards(game, screen) if len(names) <= _MOST_CARDS_IN_A_RESULT else ()
    ranked = sorted(zip(names, all_cards, strict=True), key=lambda entry: -entry[1].total)
    name_width = min(max(map(cell_len, names)), WIDEST_NAME)
    places: dict[int, int] = {}
    ranking = []
    for place, (name, card) in enumerate(ranked, 1):
        shared_place = places.setdefault(card.total, place)
        padding = " " * (name_width - cell_len(name))
        line = f" {shared_place:>{len(str(len(names)))}}. {name}{padding} {card.total:>4}"
        ranking.append(Text(line) + _bonuses(card))
    winners, total = [names[seat] for seat in game.winners], ranked[0][1].total
    if len(names) == 1:
        verdict = f"Game over: {names[0]} scores {total}."
    elif len(winners) == 1:
        verdict = f"{winners[0]} wins with {total}!"
    else:
        verdict = (
            f"It's a tie! {', '.join(winners[:-1])} and {winners[-1]} share the win with {total}."
        )
    return Group(*tables, "", Text("\n").join(ranking), "", Text(f" ★ {verdict}", "prize"), "")
