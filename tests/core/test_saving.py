import json
import pickle
import re
import signal
from pathlib import Path

import pytest

import rollwise as rw
from core.support import finish, linux_only, run_python

# Written by release 0.1.0. Every later release must open these files, so never write them again.
DATA = Path(__file__).parent.parent / "data"
TEXT = (DATA / "game-v1.json").read_text(encoding="utf-8")


@pytest.fixture
def game():
    return rw.Game.from_json(TEXT)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_the_frozen_game_opens_and_goes_on():
    game = rw.Game.load(DATA / "game-v1.json")
    assert (game.players, game.seed, game.number) == (("Åsa", "Bo"), 2027, 3)
    assert game.tags == {"table": "kitchen"}
    assert game.cards[0].total == 50 + (24 + 10 + 100) + (30 + 100)
    assert (game.round, game.player, game.dice) == (3, 1, (6, 6, 6, 6))
    assert game.roll() == (6, 3, 5, 3)


def test_the_frozen_rules_open(game):
    odd = rw.Category("odd", lambda dice: sum(d for d in dice if d % 2), "sum of the odd dice")
    categories = [
        *(rw.YAHTZEE[name] for name in ["sixes", "yahtzee", "small straight"]),
        rw.YACHT["little straight"],
        rw.YATZY["two pairs"],
        rw.YACHT_DICE["full house"],
        rw.YAHTZEE["chance"],
        odd,
    ]
    options = {"dice": 4, "rolls": 2, "upper_bonus": (12, 10)}
    rules = rw.YAHTZEE.replace(name="Åsa's game", categories=categories, **options)
    assert pickle.loads((DATA / "rules-v1.pickle").read_bytes()) == game.rules == rules


@pytest.mark.parametrize("rules", rw.PRESETS, ids=lambda rules: rules.name)
def test_a_finished_game_comes_back_with_its_preset(rules, path):
    game = finish(rw.Game(rules, ['<b>"Å"\\', "🎲"], seed=2**64 - 1))
    game.tags = {"": "\0\n"}
    game.save(str(path))
    assert path.read_text(encoding="utf-8") == game.to_json()
    assert rw.Game.load(path) == game
    assert rw.Game.load(path).rules is rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("style", [{"indent": "\t"}, {"sort_keys": True, "ensure_ascii": False}])
def test_a_file_that_an_editor_saved_again_is_the_same_game(game, path, encoding, newline, style):
    path.write_text(json.dumps(json.loads(TEXT), **style) + "\n\n", encoding, newline=newline)
    assert rw.Game.load(path) == game


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_another_encoding_is_refused_by_name(path, encoding):
    path.write_text(TEXT, encoding)
    with pytest.raises(rw.SaveFileError, match="must be UTF-8"):
        rw.Game.load(path)


def test_a_file_cut_short_anywhere_is_refused():
    for length in range(len(TEXT.rstrip())):
        with pytest.raises(rw.SaveFileError, match="cut short"):
            rw.Game.from_json(TEXT[:length])


def edited(place, value):
    """The frozen game with one value changed. A place is written like `game.players.0`."""
    whole = parent = json.loads(TEXT)
    *keys, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in keys:
        parent = parent[key]
    parent[last] = value
    return json.dumps(whole)


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("format", "chess", 'expected the format "rollwise-game", but this is "chess"'),
        ("version", 3, "version 3, but this release of rollwise reads version 2; a newer"),
        ("game.seed", 1, "event 4 of the saved game cannot be replayed: it shows"),
        ("game.number", 4, "but the seed gives"),
        ("game.players", [], "from 1 to 1000, not 0"),
        ("game.players.1", "Åsa", "two players are called"),
        ("game.winner", 0, "unknown field `winner`"),
        ("game.history.0.real_roll.dice", [6, 6, 6, 7], "a die shows 1 to 6, not 7"),
        ("game.history.0.real_roll.dice", [6, 6, 6], "these rules use 4 dice, not 3"),
        ("game.history.1.real_roll.keep", [4], "position 4 is out of range"),
        ("game.history.1.real_roll.keep", [1], "do not include the kept 1"),
        ("game.history.2.score.points", 51, "it gives 51 points, but the dice score 50"),
        ("game.history.2.score.category", "yahzee", 'did you mean "yahtzee"'),
        ("game.history.7.score.category", "chance", "must go in sixes: forced joker"),
        ("game.rules.rolls", 1, "no rolls are left"),
        ("game.rules.dice", 0, "the number of dice must be from 1 to 6, not 0"),
        ("game.rules.dice", 5, "is a table for 4 dice"),
        ("game.rules.joker", "wild", "unknown variant `wild`"),
        ("game.rules.categories.1.scoring", {"upper": 6}, "count the same face"),
        ("game.rules.categories.1.scoring.lower.reward", {"fixed": 65586}, "from 0 to 10000"),
        ("game.rules.categories.2.scoring.lower.pattern", {"run": 0}, "malformed"),
        ("game.rules.categories.3.scoring.lower.pattern", {"straight": [5, 1]}, "malformed"),
        ("game.rules.categories.4.scoring.lower.pattern", {"groups": [255, 255]}, "malformed"),
        ("game.rules.categories.7.scoring.table.points", [1], "malformed"),
    ],
)
def test_an_edited_file_is_refused_with_the_cause(place, value, cause):
    with pytest.raises(rw.SaveFileError, match=re.escape(cause)):
        rw.Game.from_json(edited(place, value))


def test_a_newer_version_is_named_even_if_its_content_is_strange():
    with pytest.raises(rw.SaveFileError, match="a newer release may open it"):
        rw.Game.from_json('{"chapters": [], "version": 3, "format": "rollwise-game"}')


@pytest.mark.parametrize("place", ["format", "version", "game.rules.joker"])
def test_an_error_quotes_little_of_the_file(place):
    with pytest.raises(rw.SaveFileError) as caught:
        rw.Game.from_json(edited(place, "å" * 100_000))
    assert len(str(caught.value)) < 400


def test_deep_nesting_is_refused():
    with pytest.raises(rw.SaveFileError, match="invalid type: sequence"):
        rw.Game.from_json(TEXT.replace('"kitchen"', "[" * 10**6 + "]" * 10**6))


def test_a_missing_file_or_folder_is_named(game, path):
    with pytest.raises(FileNotFoundError, match=path.name):
        rw.Game.load(path)
    with pytest.raises(FileNotFoundError, match="inner"):
        game.save(path / "inner")


def test_a_folder_or_a_read_only_file_is_not_replaced(game, path):
    path.write_text("precious")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        game.save(path)
    with pytest.raises(OSError, match="not a regular file"):
        game.save(path.parent)
    assert path.read_text() == "precious"


@linux_only
def test_saving_again_keeps_a_link_and_the_permissions(game, path):
    path.touch(0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    game.save(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert rw.Game.load(path) == game


@linux_only
def test_saving_follows_links_to_a_file_that_is_not_there_yet(game, path):
    near, far = path.with_name("near"), path.with_name("far")
    near.symlink_to("far")
    far.symlink_to("near")
    with pytest.raises(OSError, match="symbolic links"):
        game.save(near)
    far.unlink()
    far.symlink_to(path)
    game.save(near)
    assert near.is_symlink()
    assert rw.Game.load(path) == game


@linux_only
def test_a_file_that_only_others_may_write_is_not_replaced():
    code = """
        import os, pathlib, tempfile
        with tempfile.TemporaryDirectory() as folder:
            os.chmod(folder, 0o777)
            path = pathlib.Path(folder, "theirs.json")
            path.write_text("precious")
            path.chmod(0o464 if os.getuid() else 0o644)
            os.seteuid(os.getuid() or 65534)
            try:
                rw.Game(rw.YACHT).save(path)
            except PermissionError:
                print(path.read_text())
            os.seteuid(os.getuid())
    """
    assert run_python(code) == "precious"


def save_to_a_full_disk(path, on_signal, status):
    code = f"""
        import signal
        signal.signal(signal.SIGXFSZ, signal.{on_signal})
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
        try:
            rw.Game(rw.YAHTZEE).save({str(path)!r})
        except OSError as error:
            print(error)
    """
    return run_python(code, status=status)


@linux_only
def test_a_failed_save_leaves_the_old_file_and_no_other(game, path):
    game.save(path)
    assert "File too large" in save_to_a_full_disk(path, "SIG_IGN", status=0)
    assert (rw.Game.load(path), list(path.parent.iterdir())) == (game, [path])


@linux_only
def test_a_process_killed_while_saving_leaves_the_old_file(game, path):
    game.save(path)
    save_to_a_full_disk(path, "SIG_DFL", status=-signal.SIGXFSZ)
    assert rw.Game.load(path) == game


def test_a_file_error_has_its_number_and_its_path(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        rw.Game.load(tmp_path / "absent.json")
    assert (caught.value.errno, caught.value.filename) == (2, str(tmp_path / "absent.json"))
