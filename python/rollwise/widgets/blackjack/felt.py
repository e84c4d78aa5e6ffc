"""The felt of a Blackjack table: the chips, the cards and the buttons."""

from collections.abc import Collection

from rollwise import blackjack as bj
from rollwise.play.blackjack import BlackjackController, tally
from rollwise.rendering.blackjack_words import amount, total_seen
from rollwise.rendering.html import cards
from rollwise.rendering.html.cards import View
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


def draw(
    controller: BlackjackController, stake: int, advice: bj.Advice | None, refusal: str | None
) -> Html:
    """`stake` is the bet that is being put together."""
    view, rules = controller.table.view(), controller.table.rules
    phase = view["phase"]
    if phase == "over":
        buttons = controls.ending(*cards.ending(view), won=view["status"] == "won")
    else:
        buttons = _betting(view, stake) if phase == "betting" else _moves(view, rules, advice)
    return tag(
        "div.rw-felt.rw-casino",
        _bankroll(view),
        _shoe(view, controller.counts()),
        cards.layout(view, rules),
        tag("div.rw-controls", buttons, data_key=phase, data_phase=phase),
        controls.status(_prompt(view), refusal, _in_words(view)),
    )


def settled(view: View, *content: Content) -> Html:
    """What tells of the dealer's cards shows only once they have been turned."""
    if view["winnings"] is None:
        return tag("div", content)
    return tag("div.rw-settled", content, data_key=view["rounds"])


def _bankroll(view: View) -> Html:
    """Until the dealer's cards have been turned, it shows the chips as they were."""
    chips, goal = view["chips"], view["goal"]
    held = tag("b", amount(chips))
    if view["winnings"] is not None:
        staked = sum(hand["bet"] for hand in view["hands"]) + view["insurance"]
        before = amount(chips - view["winnings"] - staked)
        held = tag("span.rw-recount", held, data_before=before, data_key=view["rounds"])
    way = None if goal is None else [bar(chips / goal), tag("div", f"goal {amount(goal)}")]
    return tag("div.rw-bankroll", tag("div", held, " chip" if chips == 1 else " chips"), way)


def _shoe(view: View, counts: tuple[float, int] | None) -> Html:
    left = "endless shoe" if view["cards_left"] is None else count(view["cards_left"], "card")
    lines = [
        tag("div.rw-count", f"{kind} ", tag("b", tally(number)))
        for kind, number in zip(("running", "true"), counts or (), strict=False)
    ]
    shoe = "shuffle next" if view["shuffle_due"] else left
    return tag("div.rw-shoe", cards.playing_card(None, width=34), shoe, settled(view, lines))


def _prompt(view: View) -> Content:
    active, hands, won = view["active"], len(view["hands"]), view["winnings"]
    if view["phase"] == "insurance":
        return "The dealer shows an ace. Insure for half your bet?"
    if active is not None:
        return f"Hand {active + 1} of {hands}" if hands > 1 else "Your move"
    if view["phase"] == "over":
        return None
    if won is None:
        return "Place your bet"
    result = f"You {'win' if won > 0 else 'lose'} {amount(abs(won))}" if won else "You break even"
    return settled(view, f"{result}. Place your bet")


def _in_words(view: View) -> str:
    def held(hand: View) -> str:
        return f"{', '.join(map(cards.card_name, cards.cards_in(hand)))}: {total_seen(hand)}."

    said = [f"You have {held(hand)}" for hand in view["hands"]]
    if said:
        said.append(f"The dealer has {held(view['dealer'])}")
    said.extend(cards.ending(view) if view["phase"] == "over" else ())
    return " ".join(said)


def _betting(view: View, stake: int) -> Html:
    scale = 10 ** max(len(str(view["min_bet"])) - 2, 0)
    chips = (
        controls.button(
            "rw-chip",
            "raise",
            amount(chip * scale),
            value=chip * scale,
            key=str(place),
            enabled=stake < view["max_bet"],
            aria_label=f"Add {chip * scale} to the bet",
            data_repeats=True,
            data_chip=chip,
        )
        for place, chip in enumerate(_CHIPS, start=1)
    )
    return tag(
        "div.rw-actions",
        controls.tool("stake", "Min", value=view["min_bet"], key="0"),
        chips,
        controls.tool("stake", "All in", value=view["max_bet"], key="A"),
        controls.big_button("bet", f"Bet {amount(stake)}", "B", data_default=True, data_wary=True),
    )


def _moves(view: View, rules: bj.Rules, advice: bj.Advice | None) -> Html:
    """The moves that the rules have keep their places, whether or not they can be made now."""
    lacking = {
        "double": rules.double_on == "none",
        "split": rules.max_hands == 1,
        "surrender": not rules.surrender,
        "insure": True,
        "decline": True,
    }
    legal = view["legal_moves"]
    usual = () if view["phase"] == "insurance" else [m for m in MOVES if not lacking.get(m)]
    return move_buttons([move for move in MOVES if move in (*legal, *usual)], legal, advice)


def move_buttons(shown: list[str], legal: Collection[str], advice: bj.Advice | None) -> Html:
    losses: dict[str, float] = {choice.move: choice.loss for choice in advice or ()}

    def button(move: str) -> Html:
        label, key = MOVES[move]
        mark = loss_badge(Loss(losses[move], "bet")) if move in losses else None
        return controls.big_button(move, [label, " ", mark], key, enabled=move in legal)

    return tag("div.rw-actions", map(button, shown))
