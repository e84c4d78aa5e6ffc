"""The felt of a Blackjack table: the chips, the cards and the buttons."""

from rollwise import blackjack as bj
from rollwise.rendering.blackjack_words import amount, total
from rollwise.rendering.html import cards
from rollwise.rendering.html.markup import Content, Html, bar, tag
from rollwise.rendering.html.sheets import loss_badge
from rollwise.rendering.sheets import Loss
from rollwise.rendering.words import count
from rollwise.widgets import controls

MOVES = {
    "hit": ("Hit", "H"),
    "stand": ("Stand", "S"),
    "double": ("Double", "D"),
    "split": ("Split", "P"),
    "surrender": ("Surrender", "R"),
    "insure": ("Insure", "I"),
    "decline": ("No insurance", "N"),
}
"""Each move's label and key."""

_CHIPS = (1, 5, 10, 25, 100)


def draw(table: bj.Table, stake: int, advice: bj.Advice | None, refusal: str | None) -> Html:
    """`stake` is the bet that is being put together."""
    if table.phase == "over":
        buttons = controls.ending(*cards.ending(table), won=table.status == "won")
    else:
        buttons = _betting(table, stake) if table.phase == "betting" else _moves(table, advice)
    shoe = "shuffle next" if table.shuffle_due else count(table.cards_left, "card")
    return tag(
        "div.rw-felt.rw-casino",
        _bankroll(table),
        tag("div.rw-shoe", cards.playing_card(None, width=34), shoe),
        cards.layout(table),
        tag("div.rw-controls", buttons, data_key=table.phase, data_phase=table.phase),
        controls.status(_prompt(table), refusal, _in_words(table)),
    )


def _bankroll(table: bj.Table) -> Html:
    """Until the dealer's cards have been turned, it shows the chips as they were."""
    held = tag("b", amount(table.chips))
    if table.winnings is not None:
        staked = sum(hand.bet for hand in table.hands) + table.insurance
        before = amount(table.chips - table.winnings - staked)
        held = tag("span.rw-recount", held, data_before=before, data_key=table.rounds)
    goal = None
    if table.goal is not None:
        goal = [bar(table.chips / table.goal), tag("div", f"goal {amount(table.goal)}")]
    return tag("div.rw-bankroll", tag("div", held, " chip" if table.chips == 1 else " chips"), goal)


def _prompt(table: bj.Table) -> Content:
    if table.phase == "insurance":
        return "The dealer shows an ace. Insure for half your bet?"
    if table.active is not None:
        several = len(table.hands) > 1
        return f"Hand {table.active + 1} of {len(table.hands)}" if several else "Your move"
    if table.phase == "over":
        return None
    if table.winnings is None:
        return "Place your bet"
    verb = "win" if table.winnings > 0 else "lose"
    result = f"You {verb} {amount(abs(table.winnings))}" if table.winnings else "You break even"
    return tag("span.rw-settled", f"{result}. Place your bet", data_key=table.rounds)


def _in_words(table: bj.Table) -> str:
    def held(hand: bj.Hand) -> str:
        return f"{', '.join(map(cards.card_name, hand))}: {total(hand)}."

    said = [f"You have {held(hand)}" for hand in table.hands]
    if table.hands:
        said.append(f"The dealer has {held(table.dealer)}")
    said.extend(cards.ending(table) if table.phase == "over" else ())
    return " ".join(said)


def _betting(table: bj.Table, stake: int) -> Html:
    scale = 10 ** max(len(str(table.min_bet)) - 2, 0)
    chips = (
        controls.button(
            "rw-chip",
            "raise",
            amount(chip * scale),
            value=chip * scale,
            key=str(place),
            enabled=stake < table.max_bet,
            aria_label=f"Add {chip * scale} to the bet",
            data_repeats=True,
            data_chip=chip,
        )
        for place, chip in enumerate(_CHIPS, start=1)
    )
    return tag(
        "div.rw-actions",
        controls.tool("stake", "Min", value=table.min_bet, key="0"),
        chips,
        controls.tool("stake", "All in", value=table.max_bet, key="A"),
        controls.big_button("bet", f"Bet {amount(stake)}", "B", data_default=True, data_wary=True),
    )


def _moves(table: bj.Table, advice: bj.Advice | None) -> Html:
    legal = table.legal_moves()
    losses: dict[str, Html] = {
        choice.move: loss_badge(Loss(choice.loss, "bet")) for choice in advice or ()
    }

    def button(move: str) -> Html:
        label, key = MOVES[move]
        content = [label, " ", losses.get(move)]
        return controls.big_button(move, content, key, enabled=move in legal)

    offered = ["hit", "stand", "double", "split", *["surrender"] * bool(table.rules.surrender)]
    return tag("div.rw-actions", map(button, legal if table.phase == "insurance" else offered))
