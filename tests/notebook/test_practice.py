import pytest

import rollwise as rw
from rollwise.widgets import DicePractice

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
    page.click("[data-action=next]")
    page.settle()
    assert page.text(".rw-tray") != first
    assert (page.widget.score, page.find("[aria-pressed=true]")) == ((0, 0), [])


@pytest.mark.parametrize(
    ("options", "error"), [({"games": ["a.json"]}, TypeError), ({"players": "Ann"}, ValueError)]
)
def test_bad_options_are_refused(options, error):
    with pytest.raises(error, match="games"):
        DicePractice(rw.YACHT, **options)
