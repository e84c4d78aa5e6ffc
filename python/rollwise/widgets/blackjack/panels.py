"""The panels below a Blackjack table."""

from rollwise import blackjack as bj
from rollwise.play.blackjack import BlackjackController
from rollwise.rendering.blackjack_words import chips
from rollwise.rendering.html.markup import Content, Html, muted, tag
from rollwise.rendering.html.sheets import loss_badge
from rollwise.rendering.sheets import Loss
from rollwise.widgets import controls
from rollwise.widgets.blackjack.felt import MOVES
from rollwise.widgets.controls import row


def coach(controller: BlackjackController, advice: bj.Advice | None) -> Html:
    outlook: Content = muted("Once cards are dealt, each move shows the share of the bet it loses.")
    if advice is not None:
        best = advice[0]
        words = tag("b", MOVES[best.move][0]), muted(" is best, and in the long run worth")
        worth = chips(best.expected_value * (controller.table.last_bet or 0), "+")
        outlook = [tag("span", words), tag("b", worth)]
    verdict = None
    if (last := controller.verdict()) is not None:
        played = tag("span", muted("Last move: "), MOVES[last.move][0])
        verdict = row(played, loss_badge(Loss(last.loss, "bet")))
    return controls.panel("Coach", row(outlook), verdict)
