"""Practice at Blackjack."""

from collections.abc import Iterable

from rollwise import blackjack as bj
from rollwise.play.blackjack import tally, typed_count
from rollwise.play.blackjack_puzzles import CountPuzzle, HandPuzzle, drill
from rollwise.play.practice import Mark
from rollwise.rendering.blackjack_words import total
from rollwise.rendering.html import cards
from rollwise.rendering.html.markup import Content, Html, muted, tag
from rollwise.rendering.html.sheets import loss_badge
from rollwise.rendering.sheets import Loss
from rollwise.widgets import controls
from rollwise.widgets.blackjack import felt
from rollwise.widgets.blackjack.table import checked_count
from rollwise.widgets.practice import PracticeTable
from rollwise.widgets.table import Press, styles


class BlackjackPractice(PracticeTable[HandPuzzle | CountPuzzle]):
    """A drill, with a score. Its `topics` take turns: "chart", "count" and "indices".

    >>> BlackjackPractice(bj.Rules(), topics=["chart"], seed=1)
    <BlackjackPractice: Blackjack, 0 of 0 right>
    """

    _css = styles("blackjack.css", shared=("cards",))

    def __init__(
        self,
        rules: bj.Rules,
        *,
        topics: Iterable[str] | str = ("chart", "count"),
        count: bj.Count | str = bj.HI_LO,
        seed: int | None = None,
    ) -> None:
        chosen = [topics] if isinstance(topics, str) else list(topics)
        super().__init__("Blackjack", drill(rules, chosen, checked_count(count), seed))

    def _answer(self, puzzle: HandPuzzle | CountPuzzle, press: Press) -> None:
        is_move = isinstance(puzzle, HandPuzzle)
        self._session.answer(press.action if is_move else typed_count(press.text))

    def _pose(self, puzzle: HandPuzzle | CountPuzzle, mark: Mark | None) -> Content:
        shown, question, answers = _hand(puzzle) if isinstance(puzzle, HandPuzzle) else _run(puzzle)
        buttons = tag("div.rw-actions", self._next_button()) if mark else answers
        table = tag("div.rw-felt.rw-casino.rw-drill", shown, self._prompt(question), buttons)
        return [table, self._marking(mark) if mark else None]

    def _marking(self, mark: Mark) -> Html:
        def said(who: str, answer: str | float) -> Html:
            words = felt.MOVES[answer][0] if isinstance(answer, str) else tally(answer)
            return tag("span", muted(who), tag("b", words))

        cost = loss_badge(Loss(mark.loss, "bet")) if mark.loss else None
        right = None if mark.is_right else controls.row(said("Right: ", mark.best))
        yours = controls.row(said("You: ", mark.answer), cost)
        return controls.panel("Answer", yours, right, self._reason(mark))


def _hand(puzzle: HandPuzzle) -> tuple[Content, str, Html]:
    dealer = tag("div.rw-spot", tag("div.rw-tally", "Dealer"), cards.fan([puzzle.dealer, None]))
    own = tag(
        "div.rw-spot", cards.fan(puzzle.hand), tag("div.rw-tally", tag("b", total(puzzle.hand)))
    )
    question = "What do you do?"
    if puzzle.true_count is not None:
        question = f"The true count is {tally(puzzle.true_count)}. {question}"
    moves = [move for move in felt.MOVES if move in puzzle.moves]
    return [dealer, own], question, felt.move_buttons(moves, moves, None)


def _run(puzzle: CountPuzzle) -> tuple[Content, str, Html]:
    field = controls.field("count", "", "The count", inputmode="text", data_default=True)
    return (
        tag("div.rw-spot", cards.fan(puzzle.cards)),
        puzzle.question,
        tag("div.rw-actions", field),
    )
