"""The page of a round: the cards on the felt, and the chips."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.padding import Padding
from rich.text import Text

from rollwise import blackjack as bj
from rollwise.cli.screen import Screen, spread
from rollwise.rendering.blackjack_words import amount, total
from rollwise.rendering.text import meter

_CARD_WIDTH = 7
_CORNER_WIDTH = 4
"""What shows of a card that another one covers."""
_HAND_WIDTH = 14
_GAP = 3
_MARGIN = 3
_FELT = "color(231) on color(22)"


def card(shown: bj.Card | None, *, painted: bool) -> list[Text]:
    """The five lines of one card. None is a card that lies face down."""
    rows = ["░" * 5] * 5
    if shown:
        corner = shown.rank + shown.symbol
        rows = [f"{corner:<5}", " " * 5, f"{shown.symbol:^5}", " " * 5, f"{corner:>5}"]
    if painted:
        paper = "color(231)" if shown else "color(124)"
        ink = f"bold color({224 if not shown else 160 if shown.is_red else 16}) on {paper}"
        return [Text.assemble(("▐", paper), (row, ink), ("▌", paper)) for row in rows]
    ink = "accent" if not shown else "bad" if shown.is_red else ""
    inside = [Text.assemble("│", (row, ink), "│") for row in rows[::2]]
    return [Text("╭─────╮"), *inside, Text("╰─────╯")]


def _fan(cards: Sequence[bj.Card | None], *, painted: bool, room: int) -> list[Text]:
    """Cards side by side, or overlapping where the room is short."""
    drawn = [card(each, painted=painted) for each in cards]
    if len(cards) * _CARD_WIDTH > room:
        for lines in drawn[:-1]:
            for line in lines:
                line.truncate(_CORNER_WIDTH, overflow="crop")
    return [Text().join(row) for row in zip(*drawn, strict=True)]


def _centred(line: Text, width: int) -> Text:
    spare = max(width - line.cell_len, 0)
    return Text.assemble(" " * (spare // 2), line, " " * (spare - spare // 2))


def _labels(table: bj.Table, place: int, *, painted: bool, settled: bool) -> list[Text]:
    hand = table.hands[place]
    mark = "▸ " if place == table.active and len(table.hands) > 1 else ""
    stake = f"{'doubled' if hand.is_doubled else 'bet'} {amount(hand.bet)}"
    if settled and hand.outcome and hand.winnings is not None:
        word = "won" if hand.winnings > 0 else "lost" if hand.winnings else "push"
        stake = f"{word} {amount(abs(hand.winnings))}" if hand.winnings else word
    return [
        Text(mark + total(hand), "bold color(220)" if mark and painted else "bold"),
        Text(stake),
    ]


def _hands(table: bj.Table, *, painted: bool, width: int, settled: bool) -> Iterator[Text]:
    """The player's hands in a row, or in as many rows as they need."""
    hands = table.hands
    room = (width + _GAP) // len(hands) - _GAP
    row: list[list[Text]] = []
    for place, hand in enumerate(hands):
        lines = _fan(hand.cards, painted=painted, room=room)
        lines += _labels(table, place, painted=painted, settled=settled)
        block_width = max(_HAND_WIDTH, *(line.cell_len for line in lines))
        if row and sum(block[0].cell_len + _GAP for block in row) + block_width > width:
            yield from (Text(" " * _GAP).join(parts) for parts in zip(*row, strict=True))
            row = []
        row.append([_centred(line, block_width) for line in lines])
    yield from (Text(" " * _GAP).join(parts) for parts in zip(*row, strict=True))


def _chips(table: bj.Table, chips: float, width: int) -> Text:
    count = Text.assemble(" Chips ", (amount(chips), "prize"), "  ")
    if table.goal is None:
        return count
    goal = Text(f"goal {amount(table.goal)} ", "faint")
    bar = meter(chips / table.goal, width - count.cell_len - goal.cell_len - 2, "prize")
    return spread(count + bar, goal, width)


def page(
    screen: Screen, table: bj.Table, chips: float, turned: int | None = None
) -> RenderableType:
    """With `turned`, the moment when the dealer shows that many cards, and nothing is settled."""
    painted, width = screen.painted, screen.width - 2 * _MARGIN
    dealer = table.dealer if turned is None else bj.Hand(table.dealer[:turned])
    hidden = table.dealer.face_down or turned == 1
    cards = [*dealer.cards, *([None] if hidden else [])]
    felt = (
        Text(f"Dealer shows {dealer[0].rank}" if hidden else f"Dealer: {total(dealer)}", "bold"),
        *_fan(cards, painted=painted, room=width),
        Text(),
        *_hands(table, painted=painted, width=width, settled=turned is None),
    )
    return Group(
        Text.assemble((" Blackjack", "bold"), (f" · round {table.rounds}", "faint")),
        _on_felt(screen, felt),
        _chips(table, chips, screen.width),
    )


def laid_out(
    screen: Screen, heading: Text, rows: Mapping[str, Sequence[bj.Card]]
) -> RenderableType:
    """Rows of cards on the felt, each below its label."""
    felt: list[Text] = []
    for label, cards in rows.items():
        fan = _fan(cards, painted=screen.painted, room=screen.width - 2 * _MARGIN)
        felt += [Text(), Text(label, "bold"), *fan]
    return Group(heading, _on_felt(screen, felt[1:]))


def _on_felt(screen: Screen, lines: Iterable[Text]) -> RenderableType:
    centred = Group(*(_centred(line, screen.width - 2 * _MARGIN) for line in lines))
    padded = Padding(centred, (1, _MARGIN), style=_FELT if screen.painted else "none")
    return Constrain(padded, screen.width)
