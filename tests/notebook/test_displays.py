import subprocess
import sys

import pytest

import rollwise as rw

from .page import AWKWARD_NAME, drawn, rows, text


def play(rules, players, *turns):
    game = rw.Game(rules, players)
    for dice, box in turns:
        game.roll(dice=dice)
        game.score(box)
    return game


def test_each_die_has_as_many_pips_as_its_face():
    dice = drawn(rw.Dice([1, 2, 3, 4, 5, 6]))("svg")
    assert [len(set(die.path["d"].split("M")[1:])) for die in dice] == [1, 2, 3, 4, 5, 6]
    assert [text(die.title) for die in dice] == list("123456")


def test_a_tuple_that_no_dice_could_show_is_drawn_as_text():
    assert text(drawn(rw.Dice([7, "<i>"]))) == "(7, '<i>')"


@pytest.mark.parametrize("rules", rw.PRESETS, ids=lambda rules: rules.name)
def test_rules_show_every_box_with_an_example_that_scores_as_stated(rules):
    page = drawn(rules)
    boxes = rows(page.tbody)
    assert tuple(box[0] for box in boxes) == rules.categories
    for name, _, example, points in boxes:
        assert rules.score(map(int, example.split()), name) == int(points) > 0
    assert all(note in text(page) for note in rules.notes)


def test_a_card_shows_progress_and_then_bonuses():
    early = rw.Position(rw.YAHTZEE, card={"sixes": 24, "ones": 0}).card
    shown = dict(rows(drawn(early)))
    assert [shown[row] for row in ("ones", "twos", "upper bonus", "total")] == [
        "0",
        "",
        "24 / 63",
        "24",
    ]
    boxes = {"fours": 20, "fives": 25, "sixes": 30, "yahtzee": 50}
    shown = dict(rows(drawn(rw.Position(rw.YAHTZEE, card=boxes, extra_bonus=100).card)))
    assert [shown[row] for row in ("upper bonus", "extra bonus", "total")] == ["+35", "+100", "260"]


def test_a_card_with_tiers_shows_the_bonus_reached_and_the_way_to_the_next():
    rules = rw.YAHTZEE.replace(upper_bonus=[(40, 35), (60, 55)])
    for fours, shown in (0, "+35 55 / 60"), (8, "+55"):
        card = rw.Position(rules, card={"fours": fours, "fives": 25, "sixes": 30}).card
        assert dict(rows(drawn(card)))["upper bonus"] == shown


def test_first_roll_rewards_are_marked_and_offered_only_after_one_roll():
    for rolls_left, offer in (2, "+35"), (1, "+30"):
        page = drawn(rw.Position(rw.GENERALA, dice=[2, 2, 3, 3, 3], rolls_left=rolls_left))
        assert ["full 1st roll +5", offer] in rows(page)
        assert "generala 1st roll wins" in text(page)


def test_a_box_that_no_roll_fits_has_no_example():
    boxes = {name: example for name, _, example, _ in rows(drawn(rw.YAHTZEE.replace(dice=4)))}
    assert boxes["full house"] == "no roll fits"


def test_a_position_offers_only_the_boxes_that_the_dice_may_go_in():
    page = drawn(rw.Position(rw.YAHTZEE, card={"yahtzee": 50}, dice=[4] * 5, rolls_left=1))
    assert [text(offer) for offer in page.select(".rw-offer")] == ["+20"]
    assert "4 4 4 4 4 1 roll left" in text(page)


def test_a_game_marks_the_kept_dice_and_whose_turn_it_is():
    game = play(rw.YACHT, ["Ann", "Bo"], ([3, 3, 3, 5, 5], "full house"))
    game.roll(dice=[1, 2, 6, 6, 3])
    game.roll(keep=[6, 6], dice=[4, 4, 6, 6, 4])
    page = drawn(game)
    assert ["full house", "19", "+24"] in rows(page)
    assert [text(die) for die in page.select(".rw-kept")] == ["6", "6"]
    assert text(page.select_one("thead [aria-current]")) == "Bo"


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ([2], "A scores 2 points"),
        ([1, 5], "B wins with 5 points"),
        ([4, 1, 4], "A and C tie at 4 points"),
        ([1, 1, 1], "A, B and C tie at 1 point"),
    ],
)
def test_a_finished_game_names_its_winners(faces, result):
    rules = rw.Rules("one die", [rw.YAHTZEE["chance"]], dice=1)
    game = play(rules, list("ABC"[: len(faces)]), *(([face], "chance") for face in faces))
    assert result in text(drawn(game))


def test_advice_lists_every_move_best_first(yahtzee_solver):
    advice = yahtzee_solver.advise(rw.Position(rw.YAHTZEE, dice=[1, 1, 6, 6, 6]))
    moves = [row for body in drawn(advice)("tbody") for row in rows(body)]
    assert len(moves) == len(advice)
    assert moves[0] == ["Keep 6 6 6", "265.11", "best"]
    assert ["Score full house", "253.91", "\N{MINUS SIGN}11.2"] in moves


def test_names_stay_text():
    name = AWKWARD_NAME + '"&amp;'
    rules = rw.Rules(name, [rw.Category(name, sum, name)], rolls=1)
    game = rw.Game(rules, [name])
    game.roll()
    for thing in rules, game, game.position, game.cards[0], rw.Solver(rules).advise(game.position):
        page = drawn(thing)
        assert text(page).count("[red]") == text(page).count(name) > 0
        assert all(name == tip["title"] for tip in page.select("[title*=amp]"))


def test_displays_need_no_extra_and_widgets_name_theirs():
    code = (
        "import sys; sys.modules.update(anywidget=None, IPython=None, matplotlib=None)\n"
        "import rollwise as rw\n"
        "assert 'rollwise.rendering.html' not in sys.modules\n"
        "assert '<table' in rw.Game(rw.YACHT)._repr_html_()\n"
        "import rollwise.widgets"
    )
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "needs anywidget, which comes with the extra rollwise[notebook]" in error


def test_advice_for_winning_shows_chances_beside_points_and_says_that_it_is_exact():
    rules = rw.YACHT.replace(categories=["choice"])
    table = [
        rw.Position(rules, dice=[3, 4, 6, 6, 6], rolls_left=1),
        rw.Position(rules, {"choice": 29}),
    ]
    page = drawn(rw.WinSolver(rules).advise(table))
    assert text(page.select_one(".rw-heading")) == "Advice for winning yacht; exact"
    assert rows(page.tbody)[0] == ["Keep 6 6 6", "5.56%", "best", "25.00"]
