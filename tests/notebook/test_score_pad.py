import pytest

import rollwise as rw
from rollwise.widgets import DiceTable

from .page import Page, rows


def pad(rules=rw.YAHTZEE, cards=None, **options):
    game = rw.Game(rules, ["Ann", "Bo"], cards=cards, seed=1)
    return game, Page(DiceTable(game, real_dice=True, **options))


def kinds(game):
    return [step.kind for step in game.history]


def test_dice_as_they_ended_are_never_taken_for_a_first_roll():
    game, page = pad()
    page.press(["6", "6", "5", "Backspace", "6", "2"])
    assert (page.text(".rw-tray title"), game.history) == ("6 6 6 2 blank", [])
    page.press("13")
    assert "pick a box" in page.text(".rw-refusal")
    page.click("[data-value=sixes]")
    assert (kinds(game), game.cards[0]["sixes"]) == (["final dice", "score"], 18)


def test_undoing_the_wrong_box_keeps_the_dice_and_erasing_takes_them_back():
    game, page = pad()
    page.press("66621")
    page.click("[data-value=ones]")
    page.press("U")
    assert game.dice == (6, 6, 6, 2, 1)
    page.press(["Backspace", "5"])
    assert (game.history, page.text(".rw-tray title")) == ([], "5 blank blank blank blank")


def test_roll_by_roll_only_the_dice_that_were_thrown_are_entered():
    game, page = pad()
    page.click("[data-action=final][data-value=False]")
    page.press("61626QET34")
    assert (game.dice, game.kept, game.rolls_left) == ((6, 3, 6, 4, 6), (0, 2, 4), 1)
    page.press("WR1")
    assert "every die is kept" in page.text(".rw-refusal")


@pytest.mark.parametrize(
    ("typed", "points"),
    [("", 25), (" 25 ", 25), ("-", 0), ("X", 0), ("2 2 3 3 3", 25), ("12233", 0)],
)
def test_a_cell_takes_points_dice_a_stroke_or_nothing_for_its_price(typed, points):
    game, page = pad()
    page.type("Points in full house", typed)
    assert (game.cards[0]["full house"], game.player) == (points, 1)


@pytest.mark.parametrize(("typed", "reason"), [("7", "fours"), ("lots", "not a number"), ("", "")])
def test_points_that_no_roll_gives_are_refused(typed, reason):
    game, page = pad()
    page.type("Points in fours", typed)
    assert reason in page.text(".rw-refusal") != ""
    assert game.history == []


def test_points_that_may_hide_an_extra_bonus_are_asked_about():
    game, page = pad(cards=[{"yahtzee": 50, "fives": 15}, {"ones": 1, "twos": 2}])
    page.type("Points in chance", "25")
    assert (game.history, len(page.find("[data-action=way]"))) == ([], 2)
    page.press("2")
    assert game.cards[0].extra_bonus == 100
    page.type("Ann's chance", "25 without bonus")
    assert game.cards[0].extra_bonus == 0
    page.type("Points in chance", "25 with bonus")
    assert page.text(".rw-refusal") == "that cannot bring an extra bonus"


def test_any_earlier_box_is_typed_over_or_moved_and_the_turn_goes_on():
    game, page = pad(cards=[{"ones": 3}, {"twos": 4}])
    page.press("123")
    page.type("Bo's twos", "6")
    page.click('[aria-label="Move Bo\'s twos"]')
    page.click("[aria-label='Move to fours']")
    assert page.text(".rw-refusal")
    page.type("Move to fours", "8")
    assert [game.cards[1][box] for box in ("twos", "fours")] == [None, 8]
    assert "was 6 in twos" in page.text("[aria-label='Last turns']")
    assert page.text(".rw-tray title") == "1 2 3 blank blank"
    page.press("UU")
    assert game.cards[1]["twos"] == 4


def test_a_correction_after_the_end_changes_the_winner(mini):
    game, page = pad(mini, cards=[{"odd": 5}, {"odd": 6}])
    for _ in game.players:
        page.type("Points in sixes", "6")
    page.type("Ann's odd", "7")
    assert page.text(".rw-headline") == "Ann wins with 13 points"


def test_saved_rolls_are_asked_for_and_shown():
    game, page = pad(rw.YATZY.replace(saved_rolls=True))
    page.type("Rolls saved after this turn", "2")
    page.type("Points in chance", "20")
    assert game.cards[0].saved_rolls == 2
    assert ["Saved rolls", "2", "0"] in rows(page.find("tbody")[0])


def test_a_served_generala_is_marked_and_wins_outright():
    _, page = pad(rw.GENERALA, coach=True)
    page.press("44444")
    assert page.find("[data-value=generala]")[0]["title"] == "wins the game"
    page.click("[data-value=generala]")
    assert page.text(".rw-headline") == "Ann wins outright"
    page.settle()


def test_the_switch_is_saved_with_the_game():
    game = rw.Game(rw.YACHT)
    Page(DiceTable(game)).press("P")
    assert Page(DiceTable(rw.Game.from_json(game.to_json()))).find(".rw-palette")


def test_two_filled_boxes_are_swapped():
    game, page = pad(cards=[{"fours": 12, "sixes": 0}, {"ones": 1}])
    page.click("[data-action=move][data-value='0 fours']")
    assert [button["data-value"] for button in page.find("[data-action=swap]")] == ["0 sixes"]
    page.click("[data-action=swap]")
    assert (game.cards[0]["sixes"], "swapped with fours" in page.text(".rw-side")) == (12, True)


def test_the_game_goes_on_from_paper_cards_and_bots_wait_for_them():
    rules = rw.YAHTZEE.replace(saved_rolls=True)
    game, page = pad(rules, bots={"Bo": "greedy"}, pace=0)
    page.click("[data-action=paper]")
    typed = {"yahtzee": "50", "fours": "20", "ones": "1", "extra bonus": "100", "saved rolls": "3"}
    for what, text in typed.items():
        page.type(f"Ann's {what}", text)
    page.type("Bo's twos", "7")
    page.type("Ann's ones", "")
    assert "Bo's twos: no roll scores 7" in page.text(".rw-refusal")
    page.type("Bo's twos", "-")
    assert not page.find(".rw-refusal")
    page.send("advance")
    ann = rw.Position(rules, {"yahtzee": 50, "fours": 20}, extra_bonus=100, saved_rolls=3)
    assert game.table == [rw.Position(rules, {"twos": 0}), ann]
    page.press("G")
    page.settle()
    assert (game.player, page.find("[data-action=paper]")) == (0, [])
    assert rw.Game.from_json(game.to_json()).starting_cards[0] == ann.card


def test_playing_on_drops_no_refused_figure_without_a_warning():
    game, page = pad()
    page.click("[data-action=paper]")
    for box in ("fives", "sixes"):
        page.type(f"Ann's {box}", "l2")
        page.press("G")
        assert f"Ann's {box}: 'l2' is not a number" in page.text(".rw-felt")
        assert "without what was refused" in page.text("[data-action=paper]")
    page.press("G")
    assert (bool(page.find(".rw-palette")), game.cards[0].total) == (True, 0)


def test_a_paper_card_that_was_full_for_a_moment_plays_on():
    game = rw.Game(rw.YACHT.replace(categories=["ones", "twos"]), ["Ann"])
    page = Page(DiceTable(game, real_dice=True))
    page.click("[data-action=paper]")
    for box, text in [("ones", "3"), ("twos", "4"), ("twos", "")]:
        page.type(f"Ann's {box}", text)
    page.press("G")
    assert (bool(page.find(".rw-palette")), page.find("[data-action=review]")) == (True, [])
