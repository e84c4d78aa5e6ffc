"""Scorecards: of one player, of a position and of a whole game."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import rollwise as rw
from rollwise.rendering import dice_sheets
from rollwise.rendering.html.dice import dice
from rollwise.rendering.html.markup import Content, Html, bar, figure, join, muted, player_name, tag
from rollwise.rendering.html.sheets import drawn
from rollwise.rendering.scorecard import Progress, Row, SeenCard, rows_seen, seen
from rollwise.rendering.words import count


@dataclass(frozen=True)
class Column:
    """One player's column. What is in `overlay` is drawn in those boxes instead of their points."""

    heading: Content
    card: SeenCard
    overlay: Mapping[str, Content] = field(default_factory=dict)
    highlighted: bool = False


def _box_label(box: rw.Category) -> Content:
    label = tag("span.rw-box", box.name, title=box.description)
    if not box.first_roll:
        return label
    reward = "wins" if box.first_roll == "win" else f"+{box.first_roll}"
    return [
        label,
        " ",
        tag("small.rw-muted", f"1st roll {reward}", title="if made by a turn's first roll"),
    ]


def _bonus(points: int | None, progress: Progress | None) -> Content:
    earned = tag("b.rw-good", f"+{points} ") if points else None
    if progress is None:
        return earned
    way = muted(f"{progress.total} / {progress.threshold}"), bar(progress.share)
    return [earned, tag("span.rw-progress", way, title=f"for a bonus of {progress.points}")]


def _cell(row: Row, place: int, column: Column) -> Content:
    points = row.points[place]
    if row.kind == "bonus":
        return _bonus(points, row.progress[place])
    if row.kind == "box" and row.label in column.overlay:
        return column.overlay[row.label]
    return muted(0) if points == 0 and row.kind == "box" else points


def scorecard(rules: rw.Rules, columns: Sequence[Column]) -> Html:
    """The boxes, bonuses and totals of several players, side by side."""

    def line(kind: str, label: Content, cells: Iterable[Content], cell: str = "td") -> Html:
        marked = (
            tag(cell, content, aria_current=column.highlighted or None)
            for column, content in zip(columns, cells, strict=True)
        )
        return tag(kind, tag("th", label, scope="row"), marked)

    def drawn_row(row: Row) -> Html:
        label = _box_label(rules[row.label]) if row.kind == "box" else tag("span.rw-box", row.label)
        cells = (_cell(row, place, column) for place, column in enumerate(columns))
        return line(f"tr.rw-{row.kind}-row", label, cells)

    head = line("tr", muted("Box"), (column.heading for column in columns), cell="th")
    cards = [column.card for column in columns]
    body = [drawn_row(row) for row in rows_seen(rules, cards)]
    if rules.saved_rolls:
        saved = (muted(card["saved_rolls"]) for card in cards)
        body.append(line("tr.rw-saved-row", muted("Saved rolls"), saved))
    sections = tag("thead", head), tag("tbody", body)
    return tag("div.rw-scroll", tag("table.rw-table.rw-scorecard", sections))


def rolls_left(left: int) -> str:
    return f"{count(left, 'roll')} left" if left else "No rolls left"


def turn(position: rw.Position, kept: Collection[int] = ()) -> Html:
    """The dice as they lie, and the rolls that are left."""
    if position.dice is None:
        return tag(
            "div.rw-turn", muted("The card is full" if position.is_over else "Before a turn")
        )
    return tag("div.rw-turn", dice(position.dice, 36, kept), muted(rolls_left(position.rolls_left)))


def highlighted_seats(view: Mapping[str, Any]) -> list[int]:
    """The player whose turn it is or, at the end, the winners."""
    return view["winners"] or [view["player"]]


def _offers(position: rw.Position) -> dict[str, Content]:
    return {
        name: tag("span.rw-offer", f"+{points}", title="if scored now", data_zero=points == 0)
        for name, points in position.scores().items()
    }


def _figure(rules: rw.Rules, subtitle: Content, above: Content, columns: list[Column]) -> Html:
    card = scorecard(rules, columns)
    return figure(above, card, title=rules.name, subtitle=subtitle, styles=["scorecard"])


def _open_boxes(card: rw.Card) -> str:
    return f"{len(card) - len(card.open)} of {len(card)} filled"


def draw_card(card: rw.Card) -> Html:
    return _figure(card.rules, _open_boxes(card), None, [Column("Points", seen(card))])


def draw_position(position: rw.Position) -> Html:
    column = Column("Points", seen(position.card), _offers(position))
    return _figure(position.rules, _open_boxes(position.card), turn(position), [column])


def draw_game(game: rw.Game) -> Html:
    view, offers = game.view(), {game.player: {} if game.is_over else _offers(game.position)}
    highlighted = highlighted_seats(view)
    columns = [
        Column(player_name(player["name"]), player, offers.get(seat, {}), seat in highlighted)
        for seat, player in enumerate(view["players"])
    ]
    if game.is_over:
        return _figure(game.rules, drawn(dice_sheets.result(game)), None, columns)
    progress = f"round {game.round} of {len(game.rules.categories)}, "
    task = " to roll" if game.dice is None else " to play"
    subtitle = join(progress, player_name(game.players[game.player]), task)
    above = None if game.dice is None else turn(game.position, game.kept)
    return _figure(game.rules, subtitle, above, columns)
