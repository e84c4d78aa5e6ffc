"""Playing cards, hands, and the Blackjack table that they lie on."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from rollwise import blackjack as bj
from rollwise.rendering.blackjack_words import amount, chips, total_seen
from rollwise.rendering.html.markup import Content, Html, badge, figure, stats, tag
from rollwise.rendering.words import count

View: TypeAlias = Mapping[str, Any]
"""What `table.view()` gives, or one hand of that."""

# Outlines in a square of 20. Fonts would draw the suits' signs as emoji on some systems.
_SUITS = {
    "hearts": "M10 19C6 14 1 11 1 6a4.6 4.6 0 0 1 9-1a4.6 4.6 0 0 1 9 1c0 5-5 8-9 13z",
    "diamonds": "M10 0Q13 5.5 18 10Q13 14.5 10 20Q7 14.5 2 10Q7 5.5 10 0z",
    "spades": "M10 0C7 5 1 7.5 1 12a4.2 4.2 0 0 0 8 1.7Q9 18 6.5 20h7Q11 18 11 13.7"
    "A4.2 4.2 0 0 0 19 12c0-4.5-6-7-9-12z",
    "clubs": "M7.2 8.2a4.5 4.5 0 1 1 5.6 0A4.5 4.5 0 1 1 10.8 14Q11 18 13.5 20h-7"
    "Q9 18 9.2 14A4.5 4.5 0 1 1 7.2 8.2z",
}
_OUTCOMES = {
    "blackjack": ("Win", "good"),
    "win": ("Win", "good"),
    "charlie": ("Charlie", "good"),
    "push": ("Push", "warn"),
    "lose": ("Lose", "bad"),
    "bust": ("Lose", "bad"),
    "surrender": ("Surrender", "bad"),
}


def card_name(card: bj.Card | None) -> str:
    return "a face-down card" if card is None else f"{card.rank} of {card.suit}"


def _face(card: bj.Card) -> Html:
    suit = _SUITS[card.suit]
    rank = tag("text", card.rank, x=13, y=20, text_anchor="middle", aria_hidden=True)
    corner = tag("path", d=suit, transform="translate(7 24) scale(.6)")
    middle = tag("path", d=suit, transform="translate(17.5 44) scale(1.55)")
    return tag("g", rank, corner, middle, fill="#cf2b37" if card.is_red else "#1d232b")


def _back() -> Content:
    lattice = "".join(f"M{x} {y}l4 5-4 5-4-5z" for x in range(14, 47, 8) for y in range(12, 63, 10))
    return [
        tag("rect", x=4, y=4, width=52, height=76, rx=3.5, fill="#a3283a"),
        tag("rect", x=7, y=7, width=46, height=70, rx=2, fill="none", stroke="#f0b9a8"),
        tag("path", d=lattice, fill="#d9737a"),
    ]


def playing_card(card: bj.Card | None, width: int = 60) -> Html:
    """A card, or for None the back of one."""
    return tag(
        "svg.rw-card",
        tag("rect", x=0.5, y=0.5, width=59, height=83, rx=6, fill="#fffdf7", stroke="#a9aeb5"),
        _back() if card is None else _face(card),
        # Where a viewer strips SVG, as from an untrusted notebook, this remains after the rank.
        tag("desc", card_name(card).removeprefix(card.rank if card else ""), " "),
        viewBox="0 0 60 84",
        width=width,
        height=round(1.4 * width),
        role="img",
        aria_label=card_name(card),
    )


def fan(cards: Iterable[bj.Card | None], width: int = 60, deal: object = 0) -> Html:
    """Cards that overlap. Those of another `deal` count as newly dealt."""
    drawn = (
        tag("span", playing_card(card, width), data_key=f"{deal} {card}", style=f"--n:{place}")
        for place, card in enumerate(cards)
    )
    return tag("span.rw-fan", drawn)


def cards_in(hand: View) -> list[bj.Card | None]:
    return [*map(bj.Card, hand["cards"]), *[None] * hand.get("face_down", 0)]


def _spot(view: View, place: int) -> Html:
    hand, result = view["hands"][place], None
    if hand["outcome"] is not None:
        word, tone = _OUTCOMES[hand["outcome"]]
        won = f"{word} {amount(hand['winnings'], '+')}" if hand["winnings"] else word
        result = tag("span.rw-settled", badge(won, tone), data_key=view["rounds"])
    stake = tag("span.rw-stake", amount(hand["bet"]), title="bet")
    return tag(
        "div.rw-spot",
        fan(cards_in(hand), deal=view["rounds"]),
        tag("div.rw-tally", stake, " ", tag("b", total_seen(hand)), " ", result),
        aria_current=(len(view["hands"]) > 1 and place == view["active"]) or None,
    )


def _empty_spot(label: str) -> Html:
    outlines = tag("span.rw-fan", tag("i"), tag("i"))
    return tag("div.rw-spot", outlines, tag("div.rw-tally", label))


def layout(view: View, rules: bj.Rules) -> Content:
    """The dealer's cards above the player's."""
    dealer, spots = _empty_spot("Dealer"), [_empty_spot("You")]
    if view["hands"]:
        hand, deal = view["dealer"], view["rounds"]
        state = "" if hand["face_down"] else ".rw-settled"
        points = tag(f"b{state}", total_seen(hand), data_key=f"{deal}{state}")
        tally = tag("div.rw-tally", "Dealer ", points)
        dealer = tag("div.rw-spot", tally, fan(cards_in(hand), deal=deal))
        spots = [_spot(view, place) for place in range(len(view["hands"]))]
    motto = f"Blackjack pays {rules.payout_ratio}"
    if view["insurance"]:
        won = view["insurance_winnings"]
        motto = f"Insurance {amount(view['insurance']) if won is None else amount(won, '+')}"
    return [
        tag("div.rw-spots.rw-dealer", dealer),
        tag("div.rw-motto", motto),
        tag("div.rw-spots", spots),
    ]


def ending(view: View) -> tuple[str, str]:
    """The headline and the detail of a game that is over."""
    held, rounds = chips(view["chips"]), count(view["rounds"], "round")
    if view["status"] == "won":
        return "You win!", f"You reached your goal with {held} in {rounds}."
    return "The house wins", f"After {rounds}, you cannot cover the minimum bet with {held}."


def draw_table(table: bj.Table) -> Html:
    view = table.view()
    moves = "you can " + ", ".join(view["legal_moves"])
    return figure(
        tag("div.rw-felt.rw-still", layout(view, table.rules)),
        stats(
            ("chips", amount(view["chips"])),
            ("goal", "none" if view["goal"] is None else amount(view["goal"])),
            ("minimum bet", amount(view["min_bet"])),
            ("rounds dealt", f"{view['rounds']:,}"),
        ),
        title="Blackjack",
        subtitle=moves if view["status"] == "playing" else ending(view)[0],
        styles=["felt", "cards"],
    )
