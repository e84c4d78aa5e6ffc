"""The commands that answer one question and end."""

import json
import re
import subprocess
import sys

import pytest

import rollwise as rw


@pytest.fixture
def answer(run):
    return lambda command: json.loads(run(f"{command} --json"))


@pytest.mark.parametrize(
    "words", ["3 3 3 5 5", "33355", "3,3,3,5,5", "3, 3, 3, 5, 5", "3-3-3-5-5", "[3,3,3,5,5]"]
)
def test_score_reads_dice_as_people_type_them(answer, words):
    assert answer(f"score Yacht {words}") == rw.YACHT.scores([3, 3, 3, 5, 5])


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("yacht 3 3 3 5 5 full house", 19),
        ("yahtzee Full-House 33355", 25),
        ("yahtzee 3 3 3 5 5 3 of a kind", 19),
        ("yatzy 2 pairs 3 3 3 5 5", 16),
        ("yacht dice 1 2 3 4 6 small straight", 15),
        ("maxi yatzy 1 1 1 1 1 1 maxi yatzy", 100),
        ("yacht 6 6 sixes --dice 2", 12),
    ],
)
def test_score_in_one_box_prints_only_the_points(run, words, points):
    assert run(f"score {words}") == f"{points}\n"


def test_score_lists_every_box(run):
    assert re.search(r"^threes +9\n.*^full house +19\n", run("score yacht 33355"), re.M | re.S)


def test_advise_gives_the_published_values(run, answer):
    command = "advise yahtzee 1 1 6 6 6 --joker free"
    moves = answer(command)["moves"]
    assert moves[0] == {
        "keep": [6, 6, 6],
        "expected_score": pytest.approx(265.12, abs=0.005),
        "loss": 0,
    }
    full_house = next(move for move in moves if move.get("score") == "full house")
    assert round(full_house["expected_score"], 2) == 253.91
    assert re.search(r"keep faces 6-6-6 +265\.12 +best", run(command))


def test_advise_reads_a_card_or_a_saved_game(answer, yahtzee_solver):
    game = rw.Game("yahtzee")
    for box in ("yahtzee", "sixes"):
        game.roll(dice=[6] * 5)
        game.score(box)
    game.roll(dice=[1] * 5)
    game.roll(dice=[1, 2, 3, 4, 4])
    game.save("game.json")
    typed = answer(
        "advise yahtzee 12344 --rolls-left 1 --card 'Yahtzee=50, 6s: 30' --card extra_bonus=100"
    )
    assert typed == answer("advise --from game.json")
    assert typed["moves"][0]["expected_score"] == yahtzee_solver.value(game.position)


def test_rules_and_solve_take_house_rules(run, answer):
    house = "yahtzee --joker none --extra-bonus 0"
    assert answer(f"solve {house}")["expected_score"] == pytest.approx(245.8707745141, abs=1e-9)
    assert "166.9550677046" in run("solve yacht")
    assert answer(f"rules {house} --upper-bonus none")["upper_bonus"] is None
    assert "20 if the upper boxes total 50" in run("rules yacht --upper-bonus 50:20")


@pytest.mark.parametrize("hand", ["10 6 vs 10", "K,6 --dealer q", "10H-6S against J"])
def test_blackjack_advice_gives_the_published_values(answer, hand):
    hit, stand, *_ = answer(f"advise blackjack {hand} --max-hands 2")["moves"]
    assert (hit["move"], round(hit["expected_value"], 10)) == ("hit", -0.5346755625)
    assert (stand["move"], round(stand["expected_value"], 10)) == ("stand", -0.5409544390)


def test_blackjack_solve_and_rules_follow_the_options(run, answer):
    solved = answer("solve blackjack --hit-soft-17 --surrender")
    assert solved["expected_value"] == pytest.approx(-0.0052719154695, abs=1e-10)
    chart = solved["chart"]
    assert chart["hard"]["16"][chart["upcards"].index("10")] == "Rh"
    assert "pays 6:5" in run("rules blackjack --payout 1.2")
    assert answer("rules blackjack --no-peek")["peek"] is False


def test_the_chart_is_in_colour_and_fits_the_screen(terminal):
    screen = terminal("solve blackjack")
    assert screen.exit_code() == 0
    assert re.match(r" +hard +2 .* A +soft +2 ", screen.lines[0])
    row = next(row for row, line in enumerate(screen.lines) if line.startswith("    12 "))
    assert "".join(screen.lines[row].split()[1:11]) == "HHSSSHHHHH"
    hit, stand = (screen.cells.buffer[row][screen.lines[row].index(code)] for code in "HS")
    assert len({hit.bg, stand.bg, "default"}) == 3


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("score", "name a game first"),
        ("score 3 3 3 5 5", "yahtzee"),
        ("score yacht", "5 dice"),
        ("score yacht 3 3 3 5", "5 dice"),
        ("score yacht 3 3 3 5 7", "7"),
        ("score yacht 11 2 3 4", "11"),
        ("score yacht 3 3 3 5 5.5", "not a list of faces"),
        ("score yacht 33355 ful house", 'did you mean "full house"'),
        ("score blackjack 10 6", "for the dice games"),
        ("advise yacht 33355 --rolls-left 3", "from 0 to 2"),
        ("advise yacht 33355 --card ones", "BOX=POINTS"),
        ("advise yacht 33355 --card ones=1,aces=2", "ones twice"),
        ("advise yacht 33355 --card ones=7", "ones"),
        ("advise yacht 33355 --dealer 10", "--dealer is for blackjack"),
        ("advise yacht --categories ones --card ones=1", "card is full"),
        ("advise blackjack 10 6", "the dealer's one"),
        ("advise blackjack 10 X vs 5", "not a card"),
        ("solve yacht --categories 'sixes, chanse'", '"chanse"'),
    ],
)
def test_bad_values_exit_with_2_and_say_why(run, command, reason):
    assert reason in run(f"{command} --json", code=2)


def test_errors_stay_out_of_standard_output():
    command = [sys.executable, "-m", "rollwise", "score", "yacht", "1", "--json"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: ")


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import rollwise", {"click", "rich", "numpy"}),
        ("from rollwise.cli import main; main(['score', 'yacht', '33355'])", {"rich", "numpy"}),
    ],
)
def test_heavy_libraries_load_only_on_use(code, unwanted):
    result = subprocess.run([sys.executable, "-v", "-c", code], capture_output=True, text=True)
    loaded = set(re.findall(r"^import '(\w+)'", result.stderr, re.M))
    assert "rollwise" in loaded
    assert not unwanted & loaded


@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        ("rules poker", 2, "maxi yatzy, blackjack, or a rule file"),
        ("solve blakjack", 2, "unknown game 'blakjack'; did you mean blackjack?"),
        ("play yatzzy --resume", 2, "did you mean yatzy?"),
        ("rules blackjack --max-hands 9", 2, "--max-hands must be from 1 to 8, not 9"),
        ("rules yacht --extra-bonus -1", 2, "--extra-bonus cannot be negative"),
        ("odds yacht --at-least -1", 2, "--at-least cannot be negative"),
        ("advise yacht 12345 --rolls-left 3", 2, "--rolls-left must be from 0 to 2, not 3"),
        ("play blackjack --goal 50", 2, "raise it, or use --goal none"),
        (
            "advise maxi yatzy 123456 --target 400",
            1,
            "MB; there is advice once more of the card is filled",
        ),
        ("solve scandinavian maxi yatzy", 1, "MB; it can be raised only from Python"),
        ("advise --from nothing.json", 1, "nothing.json: No such file or directory"),
        ("play yacht -p max_hands -p max_hands", 2, 'two players are called "max_hands"'),
    ],
)
def test_an_error_is_in_the_words_of_the_command_line(run, command, code, message):
    assert run(command, code=code).splitlines()[-1].endswith(message)
