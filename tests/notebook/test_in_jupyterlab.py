"""What only a real browser can show. All tests share one notebook, each in cells of its own."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

import rollwise as rw

from .lab import jupyterlab
from .page import AWKWARD_NAME

CONTRAST = """element => {
    const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const luminance = colour => {
        pen.fillStyle = colour;
        pen.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(part => (part / 255) ** 2.2);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const paper = luminance(getComputedStyle(element.closest(".jp-Notebook")).backgroundColor);
    const ink = luminance(getComputedStyle(element).color);
    return Math.max(paper / ink, ink / paper);
}"""
HIDDEN_PIXELS = """region => Math.max(
    ...[region, ...region.querySelectorAll(".rw-scroll")].map(e => e.scrollWidth - e.clientWidth)
)"""
LINES_OF_FIRST_WORD = """name => {
    const word = new Range();
    word.setStart(name.firstChild, 0);
    word.setEnd(name.firstChild, name.textContent.indexOf(" "));
    return word.getClientRects().length;
}"""


@pytest.fixture(scope="module")
def running_lab(tmp_path_factory):
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")
    with jupyterlab(tmp_path_factory.mktemp("lab"), chromium, reduced_motion="reduce") as lab:
        lab.open()
        lab.run(
            "import rollwise as rw\n"
            "from rollwise import blackjack as bj\n"
            "from rollwise.widgets import *\n"
            "short = rw.YACHT.replace(categories=['fives', 'sixes', 'choice'])\n"
            f"name = {AWKWARD_NAME!r}"
        )
        yield lab


@pytest.fixture
def lab(running_lab):
    yield running_lab
    assert running_lab.errors == []


def button(table, name):
    return table.get_by_role("button", name=re.compile(f"^{name}"))


def test_a_dice_game_is_played_to_the_end_with_the_mouse(lab):
    table = lab.run(
        "game = rw.Game(short, [name, 'Bo'], seed=7)\n"
        "DiceTable(game, bots={'Bo': 'optimal'}, pace=0)"
    )
    status = table.get_by_role("status")
    for round in range(3):
        expect(status).to_contain_text(f"{AWKWARD_NAME}, roll the dice")
        button(table, "Roll 5 dice").click()
        if round == 0:
            button(table, "Die 2").click()
            button(table, "Roll 4 dice").dblclick(delay=100)
            expect(status).to_contain_text("1 roll left")
            expect(button(table, "Die 2")).to_have_attribute("aria-pressed", "true")
        button(table, "Score").first.click()
        expect(button(table, "Score")).to_have_count(0)
    expect(button(table, "Play again")).to_be_visible()
    printed = lab.run("print(*(card.total for card in game.cards), game.history[2].points)")
    expect(printed).to_have_text(re.compile(r"\d+ \d+ \w+"))
    ours, bots, third_step = printed.inner_text().split()
    assert third_step != "None", "a double click spent two rolls"
    expect(table.locator(".rw-headline")).to_have_text(f"Bo wins with {bots} points")
    expect(table.locator(".rw-standing")).to_have_text(f"{AWKWARD_NAME} {ours}")
    expect(table.get_by_role("region", name="Review")).to_contain_text("percentile")
    button(table, "Play again").click()
    expect(table).to_contain_text("Round 1 of 3")


def test_the_keyboard_plays_and_leaves_jupyter_only_its_chords(lab):
    table = lab.run("game = rw.Game(rw.YACHT, seed=7)\nDiceTable(game)")
    keys, status = lab.page.keyboard, table.get_by_role("status")
    table.get_by_role("group", name="Game table").focus()
    keys.press("r")
    expect(status).to_contain_text("2 rolls left")
    keys.type("13r")
    expect(status).to_contain_text("1 roll left")
    keys.press("c")
    expect(table.get_by_role("region", name="Coach")).to_contain_text("best")
    for key in "ArrowDown", "ArrowDown", "Enter":
        keys.press(key)
    expect(button(table, "Roll 5 dice")).to_be_focused()
    keys.press("Control+Shift+C")
    expect(lab.page.locator(".jp-ModalCommandPalette")).to_be_visible()
    keys.press("Escape")
    played = lab.run("print(len(game.history[1].move.faces), game.last_step.move)")
    expect(played).to_have_text("2 score twos")
    expect(lab.page.locator(".jp-Cell:not(.jp-CodeCell)")).to_have_count(0)


def test_a_score_pad_takes_clicks_typing_and_corrections_in_one_breath(lab):
    table = lab.run("game = rw.Game(rw.YAHTZEE, ['Ann', 'Bo'])\nDiceTable(game, real_dice=True)")
    keys = lab.page.keyboard
    button(table, "Enter a 6").click(click_count=3)
    keys.type("21")
    button(table, "Score sixes").click()
    table.get_by_label("Points in threes").click()
    keys.type("7\n")
    expect(table.locator(".rw-refusal")).to_be_visible()
    keys.type("9\n12345")
    button(table, "Score large straight").click()
    table.get_by_label("Ann's sixes", exact=True).click()
    keys.type("24\n")
    expect(table).to_contain_text("was 18")
    table.get_by_label("Points in chance").fill("17")
    table.get_by_text("Round 2 of 13").click()
    expect(table.locator(".rw-total-row td")).to_have_text(["64", "26"])


def test_paper_cards_are_typed_down_their_columns(lab):
    table = lab.run("game = rw.Game(rw.YACHT, ['Ann', 'Bo'])\nDiceTable(game, real_dice=True)")
    button(table, "Go on from paper cards").click()
    table.get_by_label("Ann's ones", exact=True).click()
    lab.page.keyboard.type("3\n\n7\n12" + "\n" * 9 + "4\n")
    expect(table.locator(".rw-total-row td")).to_have_text(["15", "4"])
    expect(table.locator(".rw-refusal")).to_contain_text("7 in threes")


def test_the_table_follows_moves_made_in_the_next_cell(lab):
    table = lab.run("game = rw.Game(rw.MAXI_YATZY)\nDiceTable(game)")
    lab.run("game.roll(dice=[1, 2, 3, 4, 5, 6])")
    expect(button(table, "Score full straight: 21 points")).to_be_visible()


def test_mathjax_leaves_names_alone(lab):
    output = lab.run(
        "from IPython.display import HTML\n"
        "display(rw.Game(rw.YACHT, [name, r'\\(y\\) $$z$$']), HTML('<p>$x$</p>'))"
    )
    expect(output.locator("p mjx-container")).to_be_visible()
    expect(output.locator("thead th")).to_have_text(["Box", AWKWARD_NAME, r"\(y\) $$z$$"])
    expect(output.locator(".rollwise mjx-container")).to_have_count(0)


def test_displays_are_readable_in_both_themes(lab):
    output = lab.run(
        "game = rw.Game(rw.YACHT)\n"
        "game.roll(dice=[1, 1, 6, 6, 6])\n"
        "display(game, rw.Solver(rw.YACHT).advise(game.position), DiceTable(game))"
    )
    for theme in "dark", "light":
        lab.use_theme(theme)
        for part in ".rw-box", ".rw-muted", ".rw-offer", ".rw-good", ".rw-bad", ".rw-pick":
            assert output.locator(part).last.evaluate(CONTRAST) >= 4.5, (theme, part)


def test_a_long_call_shows_a_bar_and_clears_it_without_widgets(lab):
    output = lab.start(
        "import os, sys, time, unittest.mock\n"
        "def slow(position):\n"
        "    time.sleep(0 if os.path.exists('seen') else 0.01)\n"
        "    return 'stand'\n"
        "with unittest.mock.patch.dict(sys.modules, ipywidgets=None):\n"
        "    bj.simulate(bj.Rules(), slow, rounds=5000, seed=1)"
    )
    expect(output.get_by_role("progressbar")).to_be_visible()
    (lab.folder / "seen").touch()
    lab.finish()
    expect(output).to_have_text("")


def test_blackjack_is_won_with_the_mouse_and_hides_the_hole_card(lab):
    table = lab.run(
        "cards = '8h 6s 8c Qd 3d 10s Kh 9c As 9s Ks 7s'.split()\n"
        "BlackjackTable(bj.Table(bj.Rules(), goal=150, cards=cards), coach=True)"
    )
    button(table, "Add 5 ").click()
    button(table, "Bet 15").click()
    expect(table.get_by_role("img", name="a face-down card").last).to_be_visible()
    expect(button(table, "Split")).to_contain_text("best")
    assert "Q of diamonds" not in table.inner_html()
    for move, then in ("Split", "Hand 1 of 2"), ("Double", "Hand 2 of 2"), ("Stand", "You win 45"):
        button(table, move).click()
        expect(table.get_by_role("status")).to_contain_text(then)
    expect(table.get_by_role("img", name="Q of diamonds")).to_be_visible()
    button(table, "Bet 15").click()
    expect(table.locator(".rw-banner")).to_contain_text("goal with 167.5 chips in 2 rounds")


def test_blackjack_is_lost_with_the_keyboard_and_played_again(lab):
    table = lab.run("BlackjackTable(bj.Table(bj.Rules(), cards='10 10 6 10 K'.split()))")
    table.get_by_role("group", name="Game table").focus()
    for keys, then in ("ab", "Your move"), ("h", "The house wins"), ("n", "Place your bet"):
        lab.page.keyboard.type(keys)
        expect(table.get_by_role("status")).to_contain_text(then)
    expect(table.locator(".rw-bankroll")).to_contain_text("100 chips")


def test_a_drill_is_answered_from_the_keyboard_and_a_second_enter_leaves_the_answer(lab):
    table = lab.run("BlackjackPractice(bj.Rules(), seed=1)")
    expect(button(table, "Stand")).to_be_visible()
    table.get_by_role("group", name="Game table").focus()
    lab.page.keyboard.type("sn")
    expect(table.get_by_role("textbox")).to_be_focused()
    lab.page.keyboard.type("-1\n\n")
    expect(table).to_contain_text("of 2 right")
    expect(button(table, "Next")).to_be_focused()


def test_keys_that_a_table_has_no_use_for_do_nothing(lab):
    table = lab.run("BlackjackTable(bj.Table(bj.Rules(), cards='10 10 6 10'.split()))")
    cells = lab.cells()
    button(table, "Bet").click()
    button(table, "Stand").focus()
    lab.page.keyboard.type("xmb00yzaa")
    button(table, "Stand").click()
    expect(button(table, "Bet")).to_be_focused()
    lab.page.keyboard.type("xddmrii00")
    expect(button(table, "Bet")).to_be_focused()
    assert lab.cells() == cells
    expect(lab.page.get_by_role("dialog")).to_have_count(0)


def test_a_double_click_that_ends_a_round_leaves_the_next_bet_alone(lab):
    table = lab.run("BlackjackTable(bj.Table(bj.Rules(), goal=None, cards=['10'] * 20))")
    mouse = lab.page.mouse
    for move in "Stand", "Hit", "Double":
        button(table, "Bet 10").click()
        button(table, move).click()
        expect(button(table, "Bet 10")).to_be_visible()
        mouse.down(click_count=2)
        mouse.up(click_count=2)
    button(table, "Add 1 ").dblclick()
    expect(button(table, "Bet")).to_have_accessible_name("Bet 12")


def test_quick_presses_all_count_but_a_second_n_leaves_the_result(lab):
    table = lab.run(
        "cards = '2 10 3 7 4 5 6 10 A 9 K'.split()\n"
        "BlackjackTable(bj.Table(bj.Rules(), chips=15, cards=cards))"
    )
    table.get_by_role("group", name="Game table").focus()
    lab.page.keyboard.type("bhhhs12bnnc")
    expect(table.get_by_role("switch", name="Coach")).to_be_checked()
    expect(table.locator(".rw-banner")).to_contain_text("The house winsAfter 2 rounds")


def test_the_chips_wait_for_the_dealers_cards(lab):
    lab.page.emulate_media(reduced_motion="no-preference")
    table = lab.run("BlackjackTable(bj.Table(bj.Rules(), cards='10 2 10 2 2 2 2 2 2 3'.split()))")
    table.get_by_role("group", name="Game table").focus()
    lab.page.keyboard.type("bs")
    chips = table.locator(".rw-recount b")
    expect(chips).to_have_text("110")
    for seconds, shown in (1, False), (3, True):
        chips.evaluate(
            "(b, t) => (window.wait ??= b.getAnimations()[0]).currentTime = t", 1000 * seconds
        )
        expect(chips).to_be_visible(visible=shown)
    lab.page.emulate_media(reduced_motion="reduce")


def test_a_narrow_table_shows_everything_and_breaks_no_name(lab):
    table = lab.run(
        "game = rw.Game(rw.YACHT, ['Wolfeschlegelsteinhausen Sr', 'Bo'], seed=1)\n"
        "while not game.is_over: game.roll(); game.score(game.position.card.open[0])\n"
        "DiceTable(game)"
    )
    table.locator(".rw-game").evaluate("table => table.style.width = '360px'")
    button(table, "Rules").click()
    expect(table.get_by_role("region", name="Rules")).to_be_visible()
    expect(table.get_by_role("region", name="Review")).to_contain_text("On average")
    for region in table.get_by_role("region").all():
        assert region.evaluate(HIDDEN_PIXELS) == 0, region.get_attribute("aria-label")
    assert table.locator("thead .rw-name").first.evaluate(LINES_OF_FIRST_WORD) == 1


def test_an_untrusted_notebook_shows_no_loose_labels(lab):
    shown = lab.show(rw.simulate(rw.YACHT, rw.Bot.greedy(), games=100, seed=1)._repr_html_())
    expect(shown.get_by_text("Trust this notebook")).to_be_visible()
    assert "final total" not in shown.inner_text()


def test_bots_play_on_after_a_lost_message(lab):
    table = lab.run(
        "lossy = DiceTable(short, bots={'Player 1': 'greedy'}, pace=0)\n"
        "receive, messages = lossy._receive, iter(range(1000))\n"
        "lossy._receive = lambda message: next(messages) == 5 or receive(message)\n"
        "lossy"
    )
    expect(button(table, "Play again")).to_be_visible()
    expect(table.get_by_role("alert")).to_be_hidden()


def test_a_table_says_when_its_kernel_has_been_restarted(lab):
    """The last test, since it takes the notebook's names with it."""
    table = lab.run("DiceTable(rw.YACHT)")
    expect(button(table, "Roll")).to_be_visible()
    lab.page.evaluate("void jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(table.get_by_role("alert")).to_contain_text("run this cell again")
