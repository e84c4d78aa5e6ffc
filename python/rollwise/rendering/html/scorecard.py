"""Scorecards: of one player, of a position and of a whole game."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import rollwise as rw
from rollwise.rendering.dice_words import upper_boxes
from rollwise.rendering.html.dice import dice
from rollwise.rendering.html.markup import (
    Content,
    Html,
    bar,
    count,
    figure,
    join,
    muted,
    player_name,
    tag,
)


@dataclass(frozen=True)
class Column:
    """One player's column. What is in `overlay` is drawn in those boxes instead of their points."""

    heading: Content
    card: rw.Card
    overlay: Mapping[str, Content] = field(default_factory=dict)
    highlighted: bool = False

    def box(self, name: str) -> Content:
        if name in self.overlay:
            return self.overlay[name]
        return muted(0) if self.card[name] == 0 else self.card[name]


def _upper_bonus(card: rw.Card, threshold: int) -> Content:
    if card.upper_bonus:
        return tag("b.rw-good", f"+{card.upper_bonus}")
    progress = card.upper_total / max(threshold, 1)
    return tag("span.rw-progress", muted(f"{card.upper_total} / {threshold}"), bar(progress))


def scorecard(rules: rw.Rules, columns: Sequence[Column]) -> Html:
    """The boxes, bonuses and totals of several players, side by side."""

    def row(kind: str, label: Content, cells: Iterable[Content], cell: str = "td") -> Html:
        drawn = (
            tag(cell, content, aria_current=column.highlighted or None)
            for column, content in zip(columns, cells, strict=True)
        )
        return tag(kind, tag("th", label, scope="row"), drawn)

    cards = [column.card for column in columns]
    upper = upper_boxes(rules)
    rows = []
    for name in rules.categories:
        label = tag("span.rw-box", name, title=rules[name].description)
        rows.append(row("tr", label, (column.box(name) for column in columns)))
        if rules.upper_bonus and upper[-1:] == [name]:
            threshold, points = rules.upper_bonus
            bonuses = (_upper_bonus(card, threshold) for card in cards)
            rows.append(row("tr.rw-bonus", ["Bonus ", muted(f"+{points}")], bonuses))
    if any(card.extra_bonus for card in cards):
        extras = (tag("b.rw-good", f"+{c.extra_bonus}") if c.extra_bonus else None for c in cards)
        rows.append(row("tr.rw-bonus", "Extra bonus", extras))
    head = row("tr", muted("Box"), (column.heading for column in columns), cell="th")
    total = row("tr.rw-total", "Total", (card.total for card in cards))
    sections = tag("thead", head), tag("tbody", rows, total)
    return tag("div.rw-scroll", tag("table.rw-table.rw-scorecard", sections))


def rolls_left(position: rw.Position) -> str:
    return f"{count(position.rolls_left, 'roll')} left" if position.rolls_left else "No rolls left"


def turn(position: rw.Position, kept: Collection[int] = ()) -> Html:
    """The dice as they lie, and the rolls that are left."""
    if position.dice is None:
        return tag(
            "div.rw-turn", muted("The card is full" if position.is_over else "Before a turn")
        )
    return tag("div.rw-turn", dice(position.dice, 36, kept), muted(rolls_left(position)))


def result(game: rw.Game) -> Html:
    """Who won a finished game, and with how many points."""
    *others, last = (player_name(game.players[seat]) for seat in game.winners)
    points = count(game.cards[game.winners[0]].total, "point")
    if not others:
        return join(last, " wins with " if len(game.players) > 1 else " scores ", points)
    return join(others[0], ([", ", name] for name in others[1:]), " and ", last, " tie at ", points)


def highlighted_seats(game: rw.Game) -> list[int]:
    """The player whose turn it is or, at the end, the winners."""
    return game.winners or [game.player]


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
    return _figure(card.rules, _open_boxes(card), None, [Column("Points", card)])


def draw_position(position: rw.Position) -> Html:
    column = Column("Points", position.card, _offers(position))
    return _figure(position.rules, _open_boxes(position.card), turn(position), [column])


def draw_game(game: rw.Game) -> Html:
    highlighted, offers = highlighted_seats(game), {game.player: _offers(game.position)}
    columns = [
        Column(player_name(name), card, offers.get(seat, {}), seat in highlighted)
        for seat, (name, card) in enumerate(zip(game.players, game.cards, strict=True))
    ]
    if game.is_over:
        return _figure(game.rules, result(game), None, columns)
    progress = f"round {game.round} of {len(game.rules.categories)}, "
    task = " to roll" if game.dice is None else " to play"
    subtitle = join(progress, player_name(game.players[game.player]), task)
    above = None if game.dice is None else turn(game.position, game.kept)
    return _figure(game.rules, subtitle, above, columns)
