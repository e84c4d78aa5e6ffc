"""Whole dice games through the real command, as a person sees them."""

import os
import re
import shlex
import shutil
import signal
import sys
import time

import pexpect
import pytest

import rollwise as rw

NAME = "<b>[red]$x$"


def faces_drawn(screen):
    """Counts the pips of each die on the screen."""
    edge = re.compile(r"[▗╭┏+#][▄─━=-]{7}[▖╮┓+#]")
    top = next(row for row, line in enumerate(screen.lines) if edge.match(line, 1))
    rows = screen.lines[top + 1 : top + 4]
    starts = [found.start() for found in edge.finditer(screen.lines[top])]
    return tuple(sum(len(re.findall("[●o]", row[x : x + 9])) for row in rows) for x in starts)


def test_bad_input_at_every_prompt_then_a_whole_game_and_a_second(terminal, home, yacht_solver):
    screen = terminal("play --seed 7 --fast")
    screen.refuses("poker", "Type a number from 1 to")
    screen.send("1")
    assert "Welcome to Yacht!" in screen.text
    assert "little straight" in screen.text
    for answer in ("", "0", "-2", "two", "1.5", "9" * 30):
        screen.refuses(answer, "not a positive whole number")
    screen.refuses("1001", "from 1 to 1000")
    screen.send("2", NAME)
    screen.refuses(NAME, f'Two players are called "{NAME}"')
    screen.refuses("bot clever", "choose from champion")
    screen.send("bot")
    screen.refuses("135", "not been rolled")
    screen.send("")

    twin = rw.Game("yacht", 2, seed=7)
    assert twin.roll() == faces_drawn(screen)
    screen.send("positions")
    screen.refuses("7", "no position 7")
    screen.refuses("0", "no position 0")
    screen.refuses("1 2 1 2 1", "Position 1 is there twice")
    screen.refuses("1-3", "not a list of positions")
    screen.refuses("hnit", "did you mean hint?")
    screen.refuses("sixes", "keep sixes, or score sixes")
    screen.refuses("undo", "cannot be taken back")
    for number, box in enumerate(rw.YACHT.categories, 1):
        screen.send("1 3")
        assert twin.roll(keep_positions=[0, 2]) == faces_drawn(screen)
        assert "[1] kept" in screen.text
        assert "[2] kept" not in screen.text
        screen.send("")
        assert twin.roll() == faces_drawn(screen)
        assert re.search(rf"{number} {box} +\+{twin.position.scores()[box]} ", screen.text)
        if number == 2:
            screen.refuses("ones", "Ones already holds")
            screen.refuses("13", "no box 13")
            screen.refuses("", "must go in a box")
            screen.refuses("zzz", "'zzz' is not a box")
            screen.refuses("back", "No rolls are left")
        screen.send(str(number) if number % 2 else box.upper())
        assert f"{NAME} scores {twin.score(box)} in {box}" in re.sub(
            r"\x1b.*?m", "", screen.transcript
        )
        while twin.player == 1 and not twin.is_over:
            twin.play(yacht_solver.best(twin.position))
        if not twin.is_over:
            screen.send("")
            twin.roll()

    mine, bots = (card.total for card in twin.cards)
    assert re.search(rf"total +{mine} +{bots}", screen.text)
    assert f"Optimal bot wins with {bots} points!" in screen.text
    screen.refuses("maybe", "yes or no")
    screen.send("y", "")
    assert "round 1 of 12" in screen.text
    assert faces_drawn(screen) == rw.Game("yacht", 2, seed=7, number=1).roll()
    screen.send("quit")
    assert screen.exit_code() == 0
    assert sorted(rw.Game.load(path).is_over for path in home.iterdir()) == [False, True]


def test_a_tie_names_all_winners_and_bonuses_are_announced(terminal):
    screen = terminal(
        f"play yahtzee --real-dice -p Ann -p {NAME} -p Cy --categories sixes,yahtzee "
        "--upper-bonus 30:35"
    )
    screen.refuses("6 6 6", "5 dice")
    screen.refuses("6 6 6 6 7", "7")
    screen.refuses("sexes", "not a list of faces, nor a box; did you mean sixes?")
    screen.send("66666 yahtzee", "6,6,6,6,6 yahtzee", "final 1-2-3-4-5", "score 2")
    screen.send("sixes 66666")
    assert "★ upper bonus +35  ★ extra bonus +100" in screen.text
    screen.send("sixes 30", "sixes 6")
    assert f"Ann and {NAME} tie at 215 points!" in screen.text
    assert re.search(r"1\. Ann +215  ★ upper bonus \+35  ★ extra bonus \+100", screen.text)
    assert re.search(r"3\. Cy +6\n", screen.text)
    screen.send("no")
    assert screen.exit_code() == 0


@pytest.mark.parametrize("rules", rw.PRESETS, ids=lambda rules: rules.name)
def test_every_game_fits_80_by_24_with_six_players(terminal, rules):
    bots = "-p bot:greedy " * 5
    screen = terminal(f"play {rules.name} -p {NAME} {bots} --seed 1 --fast")
    assert f"Welcome to {rules.name.title()}!" in screen.text
    screen.send("", "score 1", "", "score")
    assert screen.lines[0].startswith(f" {rules.name.title()} · round 2 of")
    assert len(faces_drawn(screen)) == rules.dice
    for number, box in list(enumerate(rules.categories, 1))[1:]:
        assert (box if rules.order == "fixed" else f"{number} {box} ") in screen.text
    for name in (NAME, "Greedy bot 5"):
        assert re.search(rf"{re.escape(name)} +\d+\n", screen.text)


def test_only_what_the_prompt_asks_for_is_numbered(terminal):
    screen = terminal("play yahtzee --players 1 --fast")
    for answer, unit in (("", "positions"), ("score", "box"), ("back", "positions")):
        screen.send(answer)
        assert screen.unit == unit
        assert ("[5]" in screen.text) == (unit == "positions")
        assert ("13 chance" in screen.text) == (unit == "box")


def test_animation_leaves_the_same_page_as_fast_play(terminal):
    pages = []
    for speed in ("", "--fast"):
        screen = terminal(f"play yacht -p Ann -p bot:greedy --rolls 2 --seed 3 {speed}")
        screen.send("", "score choice", "", "positions 12")
        pages.append(screen.cells.display)
    assert pages[0] == pages[1]


@pytest.mark.parametrize(("key", "code"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_end_of_input_keep_the_game(terminal, key, code):
    screen = terminal("play yacht -p Ann --fast")
    screen.send("", "positions 12")
    page = screen.text
    screen.press_control(key)
    assert screen.exit_code() == code
    assert "rollwise play --resume" in screen.text
    assert terminal("play --resume").text == page


def test_a_killed_game_is_not_lost(terminal):
    screen = terminal("play yacht -p Ann --fast")
    screen.send("", "positions 12")
    screen.process.kill(signal.SIGKILL)
    assert terminal("play --resume").text == screen.text


@pytest.mark.parametrize(
    ("option", "environment"),
    [("--ascii", {}), ("", {"LC_ALL": "C"}), ("", {"PYTHONIOENCODING": "ascii"})],
)
def test_an_ascii_terminal_gets_only_ascii(terminal, option, environment):
    screen = terminal(f"play yahtzee -p Ann -p Bo --seed 5 --fast {option}", **environment)
    screen.send("", "score 1", "cards", "help", "", "positions 13")
    twin = rw.Game("yahtzee", 2, seed=5)
    twin.roll(), twin.score("ones"), twin.roll()
    assert faces_drawn(screen) == twin.roll(keep_positions=[0, 2])
    assert screen.transcript.isascii()
    assert not re.search(r"[^a-z]\?", screen.text)


def test_no_color_still_marks_the_kept_dice(terminal):
    screen = terminal("play yacht -p Ann --fast", NO_COLOR="1")
    screen.send("", "positions 2")
    assert not re.search(r"\x1b\[(\d+;)*[349]\d[;m]", screen.transcript)
    assert " ╭───────╮ ┏━━━━━━━┓ ╭───────╮" in screen.text


def test_enter_pressed_during_a_bots_turn_does_not_roll_your_dice(terminal):
    screen = terminal("play yacht -p bot:greedy -p Ann --rolls 2 --seed 3")
    screen.send("\n\n")
    assert (screen.unit, screen.lines[0]) == ("positions", " Yacht · round 1 of 12 · roll 1 of 2")
    screen.send("quit")
    assert screen.exit_code() == 0


def test_maxi_yatzy_is_played_to_the_end_without_waiting_for_its_solver(terminal, home):
    screen = terminal("play maxi-yatzy -p Ann -p bot:greedy --seed 1 --fast")
    for box in range(1, 21):
        screen.send("", "positions 6", f"score {box}")
    (game,) = map(rw.Game.load, home.iterdir())
    assert f"Greedy bot wins with {game.cards[1].total} points!" in screen.text
    assert re.search(r"Ann +Greedy bot", screen.text)
    assert "Solving" not in screen.transcript
    screen.send("no")
    assert screen.exit_code() == 0


def test_a_long_solve_shows_its_progress_and_the_game_goes_on(terminal, home):
    screen = terminal("play maxi-yatzy -p Ann --rolls 4 --coach --fast")
    screen.send("")
    assert (screen.unit, "Solving the game" in screen.text) == ("positions", True)
    screen.send("score 1")
    screen.press_control("c")
    assert screen.exit_code() == 130
    assert len(list(home.iterdir())) == 1


def test_commands_work_while_a_bot_waits_for_a_long_solve(terminal, saved):
    screen = terminal("play maxi-yatzy -p Ann -p bot --rolls 10 --fast")
    screen.send("")
    screen.process.sendline("score chance")
    screen.process.expect("Optimal bot:.*Solving the game.*you can type")
    screen.interrupt("cards")
    assert (screen.unit, "tower" in screen.text) == ("wait", True)
    screen.refuses("1 2", "Only a command works now")
    screen.process.sendline()
    screen.process.expect("you can type")
    screen.interrupt("undo")
    assert (screen.unit, saved().cards[0]["chance"]) == ("positions", None)


def test_a_slow_hint_or_review_does_not_hold_the_prompt(terminal, saved):
    screen = terminal("play maxi-yatzy -p Ann --rolls 10 --fast")
    screen.send("", "hint")
    assert (screen.unit, "Solving the game" in screen.text) == ("positions", True)
    screen.process.sendline("review")
    screen.process.expect("you can type")
    screen.process.send("score ch")
    screen.process.expect("Play on, and ask again.*> score ch")
    screen.send("ance")
    assert saved().cards[0]["chance"] > 0


@pytest.mark.skipif(not shutil.which("dash"), reason="other shells set the modes themselves")
@pytest.mark.parametrize(("typed", "shown"), [("", "positions> "), ("review", "you can type")])
def test_ctrl_z_hands_the_terminal_to_the_shell_until_fg_or_kill(typed, shown):
    python, environment = shlex.quote(sys.executable), os.environ | {"TERM": "xterm"}
    with pexpect.spawn("dash", ["-i"], env=environment, encoding="utf-8") as shell:
        shell.sendline(f"{python} -m rollwise play maxi-yatzy -p Ann --rolls 10")
        shell.expect("roll> ")
        shell.sendline()
        shell.expect("positions> ")
        shell.sendline(typed)
        shell.expect(shown)
        time.sleep(0.3)  # As in `press_control`.
        shell.sendcontrol("z")
        shell.expect("Stopped")
        assert shell.getecho()
        shell.sendline("fg")
        assert shell.waitnoecho(10)
        time.sleep(0.3)
        shell.sendcontrol("z")
        shell.expect("Stopped")
        shell.sendline("bg; sleep 0.3; kill %1")
        shell.expect("Carry on")


def test_a_key_cuts_a_thousand_cards_short(terminal):
    screen = terminal("play yacht --players 1000 --fast")
    screen.process.sendline("cards")
    screen.process.expect("total")
    screen.process.sendline("help")
    screen.process.expect("> help")
    assert "999" not in screen.process.before


def test_commands_work_before_the_first_puzzle(terminal):
    screen = terminal("practice maxi-yatzy --rolls 10", wait=False)
    screen.process.expect("you can type")
    screen.interrupt("rules")
    assert (screen.unit, "full straight" in screen.transcript) == ("wait", True)
    screen.send("quit")
    assert screen.exit_code() == 0


def test_a_list_that_reads_both_ways_is_asked_about_once(terminal, home):
    screen = terminal("play yacht -p Ann --real-dice")
    screen.send("25513", "2 5")
    assert "positions keeps 3-5 · faces keeps 2-5" in screen.text
    screen.send("f", "1 3 4", "1 3", "quit")
    screen = terminal("play --resume")
    assert screen.unit == "keep"
    screen.send("1 3", "666")
    assert sorted(rw.Game.load(next(home.iterdir())).dice) == [1, 3, 6, 6, 6]


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_saves_the_game(terminal, home, ending):
    screen = terminal("play yacht -p Ann --fast")
    screen.send("")
    next(home.iterdir()).unlink()
    time.sleep(0.3)  # As in `press_control`.
    screen.process.kill(ending)
    screen.wait()
    assert screen.exit_code() == 128 + ending
    assert rw.Game.load(next(home.iterdir())).rolls_left == 2
