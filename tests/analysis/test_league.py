import csv
import json
import pickle
import statistics
from collections import Counter

import pandas as pd
import polars as pl
import pytest
from bs4 import BeautifulSoup
from matplotlib.figure import Figure

import rollwise as rw

SHORT = rw.YAHTZEE.replace(categories=["fives", "sixes", "yahtzee", "chance"], upper_bonus=(16, 9))


@pytest.fixture
def games(random_game):
    return [random_game(SHORT, seed, ["Ann", "Bo"][:: seed % 2 or -1]) for seed in range(40)]


def test_standings_are_the_sums_of_reviews(games, monkeypatch):
    monkeypatch.setattr("rollwise.results.league._CARDS_AT_ONCE", 7)
    solver, league = rw.Solver(SHORT), rw.league(games)
    assert [each.wins for each in league] == sorted((each.wins for each in league), reverse=True)
    for standing in league:
        seats = [(game, game.players.index(standing.name)) for game in games]
        cards = [game.cards[seat] for game, seat in seats]
        reviews = [solver.review(game)[seat] for game, seat in seats]
        assert standing.totals == [card.total for card in cards]
        assert (standing.games, standing.best) == (40, max(standing.totals))
        assert standing.wins == sum(seat in game.winners for game, seat in seats)
        assert standing.bonus_rate == statistics.fmean(card.upper_bonus > 0 for card in cards)
        assert standing.lost == pytest.approx(statistics.fmean(each.lost for each in reviews))
        assert standing.mean == pytest.approx(solver.expected_score + standing.luck - standing.lost)
        mistakes = [mistake for review in reviews for mistake in review.mistakes]
        assert standing.decisions == sum(len(review.decisions) for review in reviews)
        assert standing.accuracy == 1 - len(mistakes) / standing.decisions
        spots = standing.weak_spots
        assert {spot.kind: spot.count for spot in spots} == Counter(each.kind for each in mistakes)
        assert sum(spot.lost for spot in spots) == pytest.approx(standing.lost)
        assert max(spot.worst.loss for spot in spots) == max(each.loss for each in mistakes)


@pytest.mark.parametrize(
    ("dice", "move", "kind"),
    [
        ([1, 1, 6, 6, 6], rw.Score("sixes"), "stopping too early"),
        ([2, 3, 4, 5, 6], rw.Keep([6]), "rolling on instead of scoring"),
        ([2, 3, 4, 5, 6], rw.Score("chance"), "scoring in the wrong box"),
        ([2, 3, 4, 5, 6], rw.Score("ones"), "crossing out a box instead of scoring"),
        ([1, 1, 6, 6, 6], rw.Keep([1, 6, 6, 6]), "keeping too many dice"),
        ([1, 1, 6, 6, 6], rw.Keep([6]), "keeping too few dice"),
        ([1, 1, 6, 6, 6], rw.Keep([1, 1]), "keeping the wrong dice"),
        ([4, 5, 6, 6, 6], rw.Keep([4, 5, 6]), "going for a run instead of matching dice"),
        ([2, 3, 4, 5, 5], rw.Keep([5, 5]), "matching dice instead of going for a run"),
        ([1, 1, 6, 6, 6], rw.Keep([6, 6, 6]), None),
    ],
)
def test_kinds_of_mistake(yahtzee_solver, dice, move, kind):
    game = rw.Game(rw.YAHTZEE)
    game.roll(dice=dice)
    game.play(move)
    assert yahtzee_solver.review(game)[0].decisions[0].kind == kind


def test_rules_are_kept_apart_and_names_are_not(random_game):
    other = SHORT.replace(rolls=2)
    played = [(other, "Ann"), (SHORT, "Ann"), (SHORT, "ANN"), (SHORT, "Bo")]
    league = rw.league(random_game(rules, 1, [name]) for rules, name in played)
    assert list(league.by_rules) == ["yahtzee, house rules", "yahtzee, house rules (2)"]
    assert [(each.name, each.games, each.wins) for each in league] == [
        ("Ann", 2, 0),
        ("Bo", 1, 0),
        ("Ann", 1, 0),
    ]
    assert league["bo"].rules == SHORT
    with pytest.raises(rw.InvalidValueError, match="by_rules"):
        league["Ann"]
    with pytest.raises(KeyError):
        league["Cy"]


def test_an_outright_win_counts_but_its_totals_do_not():
    game = rw.Game(rw.GENERALA, ["Ann", "Bo"])
    game.write("sixes", 24)
    game.roll(dice=[1] * 5)
    game.score("generala")
    league = rw.league([game])
    assert [(each.name, each.wins, each.mean) for each in league] == [
        ("Bo", 1, None),
        ("Ann", 0, None),
    ]
    assert "Bo" in league._repr_html_()


def test_a_paper_card_is_unseen():
    game = rw.Game(SHORT, ["Ann"], cards=[{"fives": 5, "sixes": 12, "yahtzee": 0}])
    game.write("chance", 20)
    league = rw.league(game)
    assert league["Ann"].unseen == pytest.approx(46 - rw.Solver(SHORT).expected_score)
    assert ("ann" in league, "Bo" in league) == (True, False)
    assert "Decisions" not in league._repr_html_()


def test_damaged_and_unfinished_files_are_left_out(games, tmp_path):
    for number, game in enumerate(games[:12]):
        game.save(tmp_path / f"game-{number}.json")
    rw.Game(SHORT).save(tmp_path / "begun.json")
    (tmp_path / "cut.json").write_text(games[0].to_json()[:200])
    league = rw.league([tmp_path, tmp_path / "gone.json"])
    assert league.table() == rw.league(games[:12]).table()
    assert league["Ann"].totals == rw.league(games[:12])["Ann"].totals
    assert (league.games, league.unfinished) == (12, 1)
    assert [file for file, _ in league.skipped] == [
        str(tmp_path / name) for name in ("cut.json", "gone.json")
    ]
    assert "cut.json" in repr(league)
    with pytest.raises(FileNotFoundError):
        rw.league(tmp_path / "gone")
    with pytest.raises(TypeError, match="not int"):
        rw.league([1])


@pytest.mark.parametrize("options", [{"judge": False}, {"memory_limit": 1}])
def test_without_a_solver_only_luck_and_skill_are_missing(games, options):
    standing, judged = rw.league(games, **options)["Ann"], rw.league(games)["Ann"]
    assert (standing.mean, standing.luck, standing.weak_spots) == (judged.mean, None, [])


@pytest.mark.parametrize("count", [0, 1, 3])
def test_every_output_keeps_names_as_text(random_game, count):
    names = ['=HYPERLINK("x")', "<b>$x$</b>", "_a;-1"]
    league = rw.league(random_game(SHORT, seed, names) for seed in range(count))
    ranked = [each.name for each in league]
    assert sorted(ranked) == sorted(names if count else [])
    assert pd.DataFrame(league.table())["player"].tolist() == ranked
    assert len(pl.DataFrame(league.history())) == 3 * count
    assert [row["player"] for row in json.loads(league.to_json())["standings"]] == ranked
    written = [row["player"] for row in csv.DictReader(league.to_csv().splitlines())]
    assert written == [f"'{name}" if name[0] == "=" else name for name in ranked]
    page = BeautifulSoup(league._repr_html_(), "html.parser")
    assert {name.text for name in page.find_all("bdi")} == set(ranked)
    ax = league.plot(Figure().subplots(), of="lost")
    assert [line.get_label() for line in ax.lines] == ranked
    assert pickle.loads(pickle.dumps(league)).to_dict() == league.to_dict()
