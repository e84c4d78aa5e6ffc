"""Playing cards, hands, and the Blackjack table that they lie on."""

from rollwise import blackjack as bj
from rollwise.rendering.blackjack_words import amount, chips, total
from rollwise.rendering.html.markup import Content, Html, badge, figure, stats, tag
from rollwise.rendering.words import count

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


def fan(hand: bj.Hand, width: int = 60, deal: int = 0) -> Html:
    """The cards of a hand, overlapping. Those of another `deal` count as newly dealt."""
    cards = [*hand.cards, *[None] * hand.face_down]
    drawn = (
        tag("span", playing_card(card, width), data_key=f"{deal} {card}", style=f"--n:{place}")
        for place, card in enumerate(cards)
    )
    return tag("span.rw-fan", drawn)


def _spot(table: bj.Table, place: int) -> Html:
    hand = table.hands[place]
    result = None
    if hand.outcome is not None:
        word, tone = _OUTCOMES[hand.outcome]
        won = f"{word} {amount(hand.winnings, '+')}" if hand.winnings else word
        result = tag("span.rw-settled", badge(won, tone), data_key=table.rounds)
    stake = tag("span.rw-stake", amount(hand.bet), title="bet")
    return tag(
        "div.rw-spot",
        fan(hand, deal=table.rounds),
        tag("div.rw-tally", stake, " ", tag("b", total(hand)), " ", result),
        aria_current=(len(table.hands) > 1 and place == table.active) or None,
    )


def _empty_spot(label: str) -> Html:
    outlines = tag("span.rw-fan", tag("i"), tag("i"))
    return tag("div.rw-spot", outlines, tag("div.rw-tally", label))


def layout(table: bj.Table) -> Content:
    """The dealer's cards above the player's. It reads nothing that a player could not see."""
    dealer, spots = _empty_spot("Dealer"), [_empty_spot("You")]
    if table.hands:
        state = "" if table.dealer.face_down else ".rw-settled"
        points = tag(f"b{state}", total(table.dealer), data_key=f"{table.rounds}{state}")
        cards = fan(table.dealer, deal=table.rounds)
        dealer = tag("div.rw-spot", tag("div.rw-tally", "Dealer ", points), cards)
        spots = [_spot(table, place) for place in range(len(table.hands))]
    insurance = None
    if table.insurance:
        won = table.insurance_winnings
        insurance = f"Insurance {amount(table.insurance) if won is None else amount(won, '+')}"
    return [
        tag("div.rw-spots.rw-dealer", dealer),
        tag("div.rw-motto", insurance or f"Blackjack pays {table.rules.payout_ratio}"),
        tag("div.rw-spots", spots),
    ]


def ending(table: bj.Table) -> tuple[str, str]:
    """The headline and the detail of a game that is over."""
    held, rounds = chips(table.chips), count(table.rounds, "round")
    if table.status == "won":
        return "You win!", f"You reached your goal with {held} in {rounds}."
    return "The house wins", f"After {rounds}, you cannot cover the minimum bet with {held}."


def draw_table(table: bj.Table) -> Html:
    goal = "none" if table.goal is None else amount(table.goal)
    moves = "you can " + ", ".join(table.legal_moves())
    return figure(
        tag("div.rw-felt.rw-still", layout(table)),
        stats(
            ("chips", amount(table.chips)),
            ("goal", goal),
            ("minimum bet", amount(table.min_bet)),
            ("rounds dealt", f"{table.rounds:,}"),
        ),
        title="Blackjack",
        subtitle=moves if table.status == "playing" else ending(table)[0],
        styles=["felt", "cards"],
    )
