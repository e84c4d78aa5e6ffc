import io
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

import rollwise as rw

NAME = "_<b>[red]$x$"


def shown_text(thing):
    page = ElementTree.fromstring(f"<p>{thing._repr_html_().replace('&', '&amp;')}</p>")
    return "".join(page.itertext())


def test_rule_sets_share_one_plot_and_names_stay_text(yacht_solver, yacht_dice_solver):
    ax = Figure().subplots()
    assert yacht_solver.distribution().plot(ax) is ax
    yacht_dice_solver.distribution().plot(ax, label=NAME + r"$\bad{$")
    labels = [text.get_text() for text in ax.get_legend().get_texts()]
    assert labels == ["yacht", NAME + r"$\bad{$"]
    totals, chances = ax.lines[0].get_data()
    assert list(chances) == list(yacht_solver.distribution().pmf[list(totals)])
    ax.figure.savefig(io.BytesIO())


def test_a_review_plots_its_timeline_and_draws_its_worst_mistake(yacht_solver, random_game):
    reviews = yacht_solver.review(random_game("yacht", 1, players=[NAME, "Bo"]))
    ax = reviews[0].plot(Figure().subplots())
    rounds, totals = ax.lines[-1].get_data()
    assert list(totals) == reviews[0].timeline
    assert list(rounds) == sorted(set(rounds))
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [NAME]
    assert "<b>[red]" not in reviews._repr_html_()
    assert reviews[0].mistakes[0].explanation in shown_text(reviews)


def test_a_review_draws_without_the_figures_that_pass_a_limit(
    yacht_solver, random_game, monkeypatch
):
    def refuse(_):
        raise rw.LimitError("too large")

    monkeypatch.setattr(rw.Decision, "explanation", property(refuse))
    monkeypatch.setattr(rw.Review, "percentile", property(refuse))
    text = shown_text(yacht_solver.review(random_game("yacht", 1)))
    assert "Played" in text
    assert "percentile" not in text


def test_a_six_dice_review_draws_without_waiting_for_a_percentile(random_game):
    rules = rw.MAXI_YATZY.replace(categories=["sixes", "tower"])
    text = shown_text(rw.Solver(rules).review(random_game(rules, 1)))
    assert "luck" in text
    assert "percentile" not in text


def test_everything_draws_at_the_start_and_at_the_end(yacht_solver, random_game):
    for game in (rw.Game(rw.YACHT), random_game("yacht", 1), random_game("yacht", 1, players=9)):
        totals = yacht_solver.distribution(game.position)
        assert f"{totals.mean:.2f}" in shown_text(totals)
        assert "Player 1" in shown_text(yacht_solver.review(game))
    assert "Odds of yacht this turn4.60%" in shown_text(rw.YACHT.odds("YACHT"))
    assert "fours this turn, with 12 or more" in shown_text(rw.YACHT.odds("fours", at_least=12))
    advice = rw.TargetSolver(rw.YACHT, 200).advise(rw.Position(rw.YACHT))
    assert "21.81%" in shown_text(advice)


@pytest.mark.parametrize("games", [1, 200])
def test_a_match_draws_and_plots_each_share(games):
    def policy(position):
        return position.legal_moves()[0]

    policy.__name__ = r"$\bad{$ <i>x"
    result = rw.match(rw.YACHT, [rw.Bot.greedy(), policy], games=games, seed=1)
    assert f"greedy{result.shares[0]:.2%}" in shown_text(result)
    assert "nan" not in shown_text(result)
    ax = result.plot(Figure().subplots())
    assert list(ax.containers[0][0].get_xdata()) == list(result.shares)
    ax.figure.savefig(io.BytesIO())


def test_plotting_on_something_else_is_a_type_error(yacht_solver):
    with pytest.raises(TypeError, match="axes"):
        yacht_solver.distribution().plot("left")


def test_house_rules_are_told_from_their_preset_in_a_legend():
    ax = Figure().subplots()
    for rules in (rw.YACHT, rw.YACHT.replace(rolls=1), rw.YACHT.replace(categories=["sixes"])):
        rw.Solver(rules).distribution().plot(ax)
    labels = [text.get_text() for text in ax.get_legend().get_texts()]
    assert labels == ["yacht", "yacht, house rules", "yacht, house rules (2)"]
