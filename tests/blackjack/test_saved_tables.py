import contextlib
import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

import rollwise as rw
from rollwise import blackjack as bj

FROZEN = Path(__file__).with_name("table-v1.json")
TEXT = FROZEN.read_text(encoding="utf-8")


def edited(path, value):
    document = json.loads(TEXT)
    reduce(getitem, path[:-1], document)[path[-1]] = value
    return json.dumps(document)


def paths(node, path=()):
    children = node.items() if isinstance(node, dict) else ()
    for key, child in enumerate(node) if isinstance(node, list) else children:
        yield (*path, key)
        yield from paths(child, (*path, key))


def play_on(table, rounds):
    while table.legal_moves() and rounds:
        table.play(table.legal_moves()[-1])
        rounds -= table.active is None
    return table


def test_a_file_of_the_first_format_opens_and_goes_on_with_the_same_cards():
    table = bj.Table.load(FROZEN)
    assert repr(table) == ("<Table playing, 418.6 chips: 7♥ Q♦ (17), 7♠ (7) against 3♦ ?? (3)>")
    assert repr(play_on(table, 30)) == (
        "<Table playing, 280.6 chips: 10♣ 3♥ (13, surrender) against 8♠ J♦ (18)>"
    )


def test_a_file_is_written_as_it_was_read(tmp_path):
    bj.Table.load(str(FROZEN)).save(tmp_path / "table.json")
    assert (tmp_path / "table.json").read_text() == bj.Table.load(tmp_path / "table.json").to_json()
    assert json.loads((tmp_path / "table.json").read_text())["version"] == 2


def test_a_file_that_an_editor_saved_again_is_the_same_game(tmp_path):
    text = json.dumps(json.loads(TEXT), indent=2, sort_keys=True)
    (tmp_path / "table.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert bj.Table.load(tmp_path / "table.json").to_json() == bj.Table.load(FROZEN).to_json()


def test_a_file_stays_small_however_long_the_game():
    table = play_on(bj.Table(bj.Rules(), chips=10**6, goal=None, seed=1), 5000)
    assert table.rounds == 5000
    assert len(table.to_json()) < 3000


def test_the_largest_table_loads_even_when_indented_and_a_far_larger_text_does_not():
    rules, naturals = bj.Rules(decks=100), ["AS", "9S", "KS", "9S"] * 2500
    table = play_on(bj.Table(rules, 10**6, goal=None, seed=1, cards=naturals, penetration=1), 2800)
    assert bj.Table.from_json(json.dumps(json.loads(table.to_json()), indent=8)) == table
    with pytest.raises(rw.SaveFileError, match="at most 4 MB"):
        bj.Table.from_json(TEXT + " " * 4_000_000)


def test_every_truncation_is_refused():
    for length in range(len(TEXT.rstrip())):
        with pytest.raises(rw.SaveFileError, match="not a valid saved game"):
            bj.Table.from_json(TEXT[:length])


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["version"], 3, "version 3.*newer release"),
        (["format"], "rollwise-game", "expected the format"),
        (["game", "setup", "seed"], 1, "not a valid saved game"),
        (["game", "setup", "rules", "decks"], 0, "decks must be from 1 to 100"),
        (["game", "setup", "rules", "jokers"], True, "unknown field `jokers`"),
        (["game", "setup", "stakes", "min_bet"], 10**6, "do not cover the minimum bet"),
        (["game", "since_shuffle", "chips"], 0.001, "steps of 0.01"),
        (["game", "since_shuffle", "stack"], ["Z"], '"Z" is not a card'),
        (["game", "since_shuffle", "rounds", 0, "bet"], 1, "round 1 .* minimum bet"),
        (["game", "since_shuffle", "rounds", 0, "moves"], ["split"] * 9, "round 1 .* cannot"),
        (["game", "shown", "chips"], 5000, "do not lead to the chips"),
    ],
)
def test_an_edited_file_is_refused_with_the_cause(path, value, cause):
    with pytest.raises(rw.SaveFileError, match=cause):
        bj.Table.from_json(edited(path, value))


def test_no_value_in_any_field_gets_past_a_clear_error_or_a_playable_game():
    nonsense = [None, True, -1, 0, 1, 100, 0.5, 1e13, 1e308, 2**64 - 1, 2**64, "", "A", [], {}]
    loaded = 0
    for path in paths(json.loads(TEXT)):
        for value in nonsense:
            with contextlib.suppress(rw.SaveFileError):
                play_on(bj.Table.from_json(edited(path, value)), 20)
                loaded += 1
    assert loaded > 0


def test_files_that_cannot_be_read_or_written_raise_os_errors(tmp_path):
    with pytest.raises(FileNotFoundError):
        bj.Table.load(tmp_path / "absent.json")
    with pytest.raises(FileNotFoundError):
        bj.Table(bj.Rules()).save(tmp_path / "absent" / "table.json")


@pytest.mark.parametrize("counter", ["shuffles", "earlier_rounds"])
def test_no_counter_leads_to_a_save_that_cannot_be_loaded(counter):
    document = json.loads(bj.Table(bj.Rules(), 1000, goal=None, seed=1, penetration=0).to_json())
    log = document["game"]["since_shuffle"]
    log |= {"shuffles": 1, counter: 2**64 - 2}
    with pytest.raises(rw.SaveFileError, match="more shuffles or rounds"):
        bj.Table.from_json(json.dumps(document))
    log[counter] = 2**53
    table = bj.Table.from_json(json.dumps(document))
    for _ in range(20):
        table.play(table.legal_moves()[0])
        assert bj.Table.from_json(table.to_json()) == table


def test_chips_won_beyond_the_most_that_can_be_brought_are_saved():
    table = bj.Table(bj.Rules(), 10**13, goal=None, cards=["A", "9", "K", "9"])
    table.bet(10**9 - 1)
    assert bj.Table.from_json(table.to_json()).chips == 10**13 + 1.5 * (10**9 - 1)
    for stakes in {"chips": 10**13 + 1, "goal": None}, {"goal": 10**13 + 1}:
        with pytest.raises(rw.InvalidValueError, match="counted from 0 to 10000000000000"):
            bj.Table(bj.Rules(), **stakes)


def test_a_game_with_no_goal_ends_before_its_chips_outgrow_a_save():
    table = bj.Table(bj.Rules(payout=3), 10**13, goal=None, seed=1)
    coach = bj.Solver(table.rules).chart()
    while table.status == "playing":
        table.bet(10**9) if table.phase == "betting" else table.play(coach.best(table))
    assert (table.status, table.chips // 10**12) == ("won", 20)
    assert bj.Table.from_json(table.to_json()) == table


def test_a_table_can_be_played_while_a_path_is_being_read(tmp_path):
    table = bj.Table(bj.Rules(), seed=1)

    class SlowPath:
        def __fspath__(self):
            table.bet(10)
            return str(tmp_path / "table.json")

    table.save(SlowPath())
    assert bj.Table.load(tmp_path / "table.json") == table
