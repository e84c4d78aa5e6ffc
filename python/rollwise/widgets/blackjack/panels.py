"""The panels below a Blackjack table."""

from rollwise import blackjack as bj
from rollwise.play.blackjack import BlackjackController
from rollwise.play.jobs import Job
from rollwise.rendering.blackjack_words import amount, chips
from rollwise.rendering.html.counting import review_summary
from rollwise.rendering.html.markup import Content, Html, muted, tag
from rollwise.rendering.html.sheets import loss_badge
from rollwise.rendering.sheets import Loss
from rollwise.rendering.words import percent
from rollwise.widgets import controls
from rollwise.widgets.blackjack.felt import MOVES, settled
from rollwise.widgets.controls import row


def _outlook(controller: BlackjackController, advice: bj.Advice | None) -> Content:
    table, bet = controller.table, controller.best_bet()
    if advice is not None:
        words = tag("b", MOVES[advice[0].move][0]), muted(" is best, and in the long run worth")
        worth = chips(advice[0].expected_value * (table.last_bet or 0), "+")
        return row(tag("span", words), tag("b", worth))
    if bet is not None:
        words = tag("b", f"Bet {amount(bet.chips)}"), muted(" for the best chance of the goal ")
        offer = tag("span", words), tag("b", percent(bet.chance))
        return settled(table.view(), controls.button("rw-row", "stake", offer, value=bet.chips))
    usual = muted("Once cards are dealt, each move shows the share of the bet it loses.")
    return controls.waiting(controller.waiting) or row(usual)


def coach(controller: BlackjackController, advice: bj.Advice | None) -> Html:
    verdict = None
    if (last := controller.verdict()) is not None:
        played = tag("span", muted("Last move: "), MOVES[last.move][0])
        verdict = row(played, loss_badge(Loss(last.loss, "bet")))
    return controls.panel("Coach", _outlook(controller, advice), verdict)


def review(job: Job[bj.Review]) -> Html:
    reviewed = job.value
    return controls.panel("Review", review_summary(reviewed) if reviewed else controls.waiting(job))
