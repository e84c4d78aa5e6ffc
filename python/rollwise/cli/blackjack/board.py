"""The page of a round: the cards on the felt, and the chips."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.padding import Padding
from rich.text import Text

from rollwise import blackjack as bj
from rollwise.cli.screen import Screen, meter, spread

_CARD_WIDTH = 7
_CORNER_WIDTH = 4
"""What shows of a card that another one covers."""
_HAND_WIDTH = 13
_GAP = 3
_MARGIN = 3
_FELT = "color(231) on color(22)"


def amount(chips: float) -> str:
    return f"{chips:,.2f}".removesuffix(".00")


def card(shown: bj.Card | None, *, painted: bool) -> list[Text]:
    """The five lines of one card. None is a card that lies face down."""
    if painted and shown is None:
        return [Text("░" * _CARD_WIDTH, "color(217) on color(88)") for _ in range(5)]
    if shown is None:
        return _outline(["░" * 5] * 3, "accent")
    corner = shown.rank + shown.symbol
    if painted:
        ink = f"bold color({160 if shown.is_red else 16}) on color(231)"
        lines = (corner, "", f"   {shown.symbol}", "", f"{corner:>{_CARD_WIDTH}}")
        return [Text(line.ljust(_CARD_WIDTH), ink) for line in lines]
    lines = (f"{corner:<5}", f"{shown.symbol:^5}", f"{corner:>5}")
    return _outline(lines, "bad" if shown.is_red else "")


def _outline(rows: Sequence[str], ink: str) -> list[Text]:
    inside = [Text.assemble("│", (row, ink), "│") for row in rows]
    return [Text("╭─────╮"), *inside, Text("╰─────╯")]


def _fan(cards: Sequence[bj.Card | None], *, painted: bool, room: int) -> list[Text]:
    """Cards side by side, or overlapping where the room is short."""
    drawn = [card(each, painted=painted) for each in cards]
    gap = " "
    if len(cards) * (_CARD_WIDTH + 1) - 1 > room:
        gap = " " if painted else ""
        for lines in drawn[:-1]:
            for line in lines:
                line.truncate(_CORNER_WIDTH - len(gap), overflow="crop")
    return [Text(gap).join(row) for row in zip(*drawn, strict=True)]


def total(hand: bj.Hand) -> str:
    if hand.is_blackjack:
        return "blackjack"
    return f"{'soft ' if hand.is_soft else ''}{hand.total}{', bust' if hand.is_bust else ''}"


def _labels(table: bj.Table, place: int, *, settled: bool) -> list[Text]:
    hand = table.hands[place]
    mark = "▸ " if place == table.active and len(table.hands) > 1 else ""
    stake = f"{'doubled' if hand.is_doubled else 'bet'} {amount(hand.bet)}"
    if settled and hand.outcome and hand.winnings is not None:
        word = "won" if hand.winnings > 0 else "lost" if hand.winnings else "push"
        stake = f"{word} {amount(abs(hand.winnings))}" if hand.winnings else word
    return [Text(mark + total(hand), "bold reverse" if mark else "bold"), Text(stake)]


def _hands(table: bj.Table, *, painted: bool, width: int, settled: bool) -> Iterator[Text]:
    """The player's hands in a row, or in as many rows as they need."""
    hands = table.hands
    room = (width + _GAP) // len(hands) - _GAP
    row: list[list[Text]] = []
    for place, hand in enumerate(hands):
        lines = _fan(hand.cards, painted=painted, room=room) + _labels(
            table, place, settled=settled
        )
        block_width = max(_HAND_WIDTH, *(line.cell_len for line in lines))
        if row and sum(block[0].cell_len + _GAP for block in row) + block_width > width:
            yield from (Text(" " * _GAP).join(parts) for parts in zip(*row, strict=True))
            row = []
        row.append([Text.assemble(line, " " * (block_width - line.cell_len)) for line in lines])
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
    felt = Group(
        Text(f"Dealer shows {dealer[0].rank}" if hidden else f"Dealer: {total(dealer)}", "bold"),
        *_fan(cards, painted=painted, room=width),
        "",
        *_hands(table, painted=painted, width=width, settled=turned is None),
    )
    padded = Padding(felt, (1, _MARGIN), style=_FELT if painted else "none")
    return Group(
        Text.assemble((" Blackjack", "bold"), (f" · round {table.rounds}", "faint")),
        Constrain(padded, screen.width),
        _chips(table, chips, screen.width),
    )
