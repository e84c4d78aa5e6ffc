import pytest

import rollwise as rw
from rollwise import blackjack as bj
from rollwise.widgets import BlackjackPractice, DicePractice

from .page import AWKWARD_NAME, Page


def settled(widget):
    page = Page(widget)
    page.settle()
    return page


def test_a_past_mistake_is_posed_marked_and_explained(yacht_solver):
    game = rw.Game(rw.YACHT, [AWKWARD_NAME])
    game.roll(dice=[6, 1, 6, 6, 6])
    game.score("ones")
    (mistake,) = yacht_solver.review(game)[0].mistakes
    wrong = settled(DicePractice("yacht", games=[game]))
    assert not wrong.find(".rw-badge")
    assert AWKWARD_NAME in wrong.text("thead")
    wrong.click("[data-value=ones]")
    wrong.settle()
    assert f"{mistake.loss:.1f}" in wrong.text("[aria-label=Answer] .rw-badge")
    assert mistake.explanation in wrong.text("[aria-label=Answer]")
    assert len(wrong.find("[aria-pressed=true]")) == 4
    wrong.click("[data-value=sixes]")
    assert wrong.widget.score == (0, 1)

    right = settled(DicePractice("yacht", games=game, players=AWKWARD_NAME))
    right.press("1345R")
    assert (right.text(".rw-status"), right.widget.score) == ("Right!", (1, 1))
    right.press("N")
    right.settle()
    assert "no more puzzles" in right.text(".rw-panel")


def test_a_skipped_trap_does_not_count_and_leaves_no_die_kept():
    page = settled(DicePractice(rw.YACHT, seed=1))
    first = page.text(".rw-tray")
    page.press("1")
    page.click("[data-action=skip]")
    page.settle()
    assert page.text(".rw-tray") != first
    assert (page.widget.score, page.find("[aria-pressed=true]")) == ((0, 0), [])


def cards_on(page):
    names = (card["aria-label"].split()[0] for card in page.find(".rw-felt svg"))
    return [name for name in names if name != "a"]


def test_the_blackjack_drill_takes_a_move_and_then_a_count():
    page = settled(BlackjackPractice(bj.Rules(), seed=2))
    dealer, *hand = cards_on(page)
    page.click(f"[data-action={bj.Solver(bj.Rules()).chart().best(hand, dealer)}]")
    page.press("N")
    page.settle()
    page.type("The count", "lots")
    assert "a count is a number" in page.text(".rw-refusal")
    page.type("The count", f" {bj.HI_LO.of(cards_on(page)):+} ")
    assert page.widget.score == (2, 2)


@pytest.mark.parametrize(
    ("options", "error"), [({"games": ["a.json"]}, TypeError), ({"players": "Ann"}, ValueError)]
)
def test_bad_options_are_refused(options, error):
    with pytest.raises(error, match="games"):
        DicePractice(rw.YACHT, **options)
