"""The Blackjack table: how it looks."""

from dataclasses import dataclass

from rollwise import blackjack as bj
from rollwise.rendering.blackjack_words import amount, summary, total
from rollwise.rendering.html import cards
from rollwise.rendering.html.markup import Content, Html, bar, muted, notes, tag
from rollwise.rendering.html.sheets import loss_badge
from rollwise.rendering.sheets import Loss
from rollwise.widgets import _controls as controls
from rollwise.widgets._controls import button

_CHIPS = (1, 5, 10, 25, 100)
_MOVES = {
    "hit": ("Hit", "H"),
    "stand": ("Stand", "S"),
    "double": ("Double", "D"),
    "split": ("Split", "P"),
    "surrender": ("Surrender", "R"),
    "insure": ("Insure", "I"),
    "decline": ("No insurance", "N"),
}


@dataclass
class BlackjackView:
    """One frame. `stake` is the bet that is being put together."""

    table: bj.Table
    stake: int
    coach: bool
    advice: bj.Advice | None
    last_choice: bj.Choice | None
    shows_rules: bool
    refusal: str | None

    def draw(self) -> Content:
        table = self.table
        felt = tag(
            "div.rw-felt.rw-casino",
            self._bankroll(),
            cards.layout(table),
            tag("div.rw-controls", self._controls(), data_key=table.phase, data_phase=table.phase),
            controls.status(self._prompt(), self.refusal, self._in_words()),
            style=f"--dealt:{len(table.dealer)}",
        )
        subtitle = summary(table.rules)
        return [
            controls.toolbar("Blackjack", subtitle, coach=self.coach, rules=self.shows_rules),
            felt,
            self._coach_panel(),
            controls.panel("Rules", notes(table.rules.notes)) if self.shows_rules else None,
        ]

    def _bankroll(self) -> Content:
        table = self.table
        goal = None
        if table.goal is not None:
            goal = [bar(table.chips / table.goal), tag("div", f"goal {amount(table.goal)}")]
        shoe = "shuffle next" if table.shuffle_due else f"{table.cards_left:,} cards"
        return [
            tag("div.rw-bankroll", tag("div", tag("b", amount(table.chips)), " chips"), goal),
            tag("div.rw-shoe", cards.playing_card(None, width=34), shoe),
        ]

    def _prompt(self) -> Content:
        table = self.table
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

    def _in_words(self) -> str:
        def held(hand: bj.Hand) -> str:
            return f"{', '.join(map(cards.card_name, hand))}: {total(hand)}."

        table = self.table
        said = [f"You have {held(hand)}" for hand in table.hands]
        if table.hands:
            said.append(f"The dealer has {held(table.dealer)}")
        said.extend(cards.ending(table) if table.phase == "over" else ())
        return " ".join(said)

    def _controls(self) -> Content:
        table = self.table
        if table.phase == "over":
            again = tag("div.rw-actions", controls.big_button("again", "Play again", "N"))
            return [controls.banner(*cards.ending(table), won=table.status == "won"), again]
        if table.phase == "betting":
            return self._betting()
        offered = ["hit", "stand", "double", "split", "surrender"][: 4 + table.rules.surrender]
        moves = ["insure", "decline"] if table.phase == "insurance" else offered
        return tag("div.rw-actions", map(self._move, moves))

    def _betting(self) -> Html:
        table = self.table
        scale = 10 ** max(len(str(table.min_bet)) - 2, 0)
        chips = (
            button(
                "rw-chip",
                "raise",
                amount(chip * scale),
                value=chip * scale,
                key=str(place),
                enabled=self.stake < table.max_bet,
                aria_label=f"Add {chip * scale} to the bet",
                data_repeats=True,
                data_chip=chip,
            )
            for place, chip in enumerate(_CHIPS, start=1)
        )
        return tag(
            "div.rw-actions",
            button("rw-tool", "stake", "Min", value=table.min_bet, key="0"),
            chips,
            button("rw-tool", "stake", "All in", value=table.max_bet, key="A"),
            controls.big_button("bet", f"Bet {amount(self.stake)}", "B", default=True),
        )

    def _move(self, move: str) -> Html:
        label, key = _MOVES[move]
        loss = [
            loss_badge(Loss(choice.loss, "bet"))
            for choice in self.advice or ()
            if choice.move == move
        ]
        legal = move in self.table.legal_moves()
        return controls.big_button(move, [label, " ", loss], key, enabled=legal)

    def _coach_panel(self) -> Html | None:
        if not self.coach or self.table.phase == "over":
            return None
        outlook: Content = muted(
            "Once cards are dealt, each move shows the share of the bet it loses."
        )
        if self.advice is not None:
            best = self.advice[0]
            chips = amount(round(best.expected_value * (self.table.last_bet or 0), 2), "+")
            words = tag(
                "span", tag("b", _MOVES[best.move][0]), muted(" is best, and in the long run worth")
            )
            outlook = [words, tag("b", f"{chips} chips")]
        verdict = None
        if (last := self.last_choice) is not None:
            played = tag("span", muted("Last move: "), _MOVES[last.move][0])
            verdict = tag("div.rw-row", played, loss_badge(Loss(last.loss, "bet")))
        return controls.panel("Coach", tag("div.rw-row", outlook), verdict)
