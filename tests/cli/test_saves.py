"""No game is lost, and none is written over another."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import rollwise as rw
from rollwise.cli import saves
from rollwise.cli.saves import Saves
from rollwise.cli.wording import resume_command

SOLO = "play yacht -p Ann --seed 7"


def players(folder):
    return sorted(rw.Game.load(path).players for path in folder.glob("*.json"))


def test_a_new_game_leaves_the_last_one_alone_and_resume_takes_the_newest(run, home):
    run(SOLO, "", "12")
    run("play yatzy -p Bo", "")
    os.utime(next(home.glob("yatzy*")), (0, 0))  # As a copy may leave it.
    assert players(home) == [("Ann",), ("Bo",)]
    assert "Yatzy · round 1" in run("play --resume")
    assert "Yacht · round 1 of 12 · roll 2" in run("play yacht --resume")
    assert len(json.loads(run("games --json"))) == 2
    assert "yacht, round 1: Ann" in run("games")


def test_an_interrupted_game_ends_as_an_unbroken_one_does(run, home):
    command = f"{SOLO} -p bot:casual -p bot:random --categories ones,twos,choice"
    answers = ["", "12", "s 1", "", "s 2", "", "s 3", ""]
    run(command, *answers[:2])
    run("play --resume", *answers[2:])
    run(command, *answers)
    first, second = map(rw.Game.load, home.iterdir())
    assert first.is_over
    assert first == second


def test_resume_with_nothing_unfinished_says_so(run):
    run(f"{SOLO} --categories choice", "", "s 1")
    assert "no unfinished game" in run("play --resume", code=1)
    assert "gone.json" in run("play --resume gone.json", code=1)


def test_a_damaged_save_is_named_and_left_alone(run, home):
    run(SOLO, "")
    os.utime(next(home.iterdir()), (0, 0))
    (home / "torn.json").write_text("{")
    assert "Skipped" in run("play --resume")
    assert "torn.json" in run(["play", "--resume", str(home / "torn.json")], code=1)
    assert (home / "torn.json").read_text() == "{"


def test_the_format_field_says_which_kind_of_game_is_damaged(run):
    for game in (rw.Game(rw.YACHT), rw.blackjack.Table(rw.blackjack.Rules())):
        saved = json.loads(game.to_json()) | {"game": "blackjack"}
        Path("damaged.json").write_text(json.dumps(saved))
        assert "not a valid saved game" in run("play --resume damaged.json", code=1)


def test_save_without_a_name_takes_a_free_one_and_then_keeps_to_it(run):
    Path("yacht.json").write_text("mine")
    run(SOLO, "", "save", "12", "save")
    assert Path("yacht.json").read_text() == "mine"
    assert sorted(path.name for path in Path().glob("*.json")) == ["yacht-2.json", "yacht.json"]
    assert rw.Game.load("yacht-2.json").rolls_left == 1


def test_save_asks_before_replacing_another_game(run):
    run("play yacht -p Bo", "save My Game.json")
    for refusal in (["no"], [""], ["12"], ["quit"], []):
        assert "already exists" in run(SOLO, "", "save My Game.json", *refusal)
        assert players(Path()) == [("Bo",)]
    output = run(SOLO, "", 'save "~/My Game.json"', "yes", "12", "save My Game.json")
    assert output.count("Replace") == 1
    assert players(Path()) == [("Ann",)]


def test_a_named_save_changes_only_on_save(run):
    run(SOLO, "", "save a.json")
    before = Path("a.json").read_bytes()
    run("play --resume a.json", "12")
    assert Path("a.json").read_bytes() == before
    run("play --resume a.json", "12", "save")
    assert rw.Game.load("a.json").rolls_left == 1


def test_a_failed_save_says_why_and_play_goes_on(run):
    output = run(SOLO, "", "save nowhere/a.json", "save .", "12")
    assert "No such file" in output
    assert "folder" in output
    assert "roll 2 of 3" in output


def test_two_terminals_on_one_save_each_keep_their_game(home):
    path = Saves(rw.Game("yacht", seed=1)).autosave()
    games = [rw.Game.load(path), rw.Game.load(path)]
    files = [Saves(game, path) for game in games]
    for game, face in zip(games, (1, 2), strict=True):
        game.roll(dice=[face] * 5)
    assert [rw.Game.load(each.autosave()) for each in files] == games
    assert len(list(home.iterdir())) == 2


def test_without_a_usable_home_the_game_goes_to_the_current_folder(run, home):
    home.parent.write_text("not a folder")
    output = run(SOLO, "", "12")
    assert output.count("cannot be saved automatically") == 1
    assert f"rollwise play --resume {Path.cwd() / 'yacht.json'}" in output
    assert rw.Game.load("yacht.json").rolls_left == 1


def test_a_game_saved_from_python_can_be_played_on(run):
    odd = rw.Category("[bold]odd", lambda dice: sum(face for face in dice if face % 2))
    rw.Game(rw.Rules("../mini", [odd], dice=2), ["Ann"], seed=1).save("mini.json")
    output = run("play --resume mini.json", "", "rules", "hint", "s 1", "no")
    assert " in [bold]odd " in output
    assert "Game over: Ann scores" in output


def test_the_hint_on_leaving_opens_that_game_whatever_is_played_later(run):
    hint = run(SOLO, "").rpartition("Carry on: rollwise ")[2]
    run("play yatzy -p Bo", "")
    assert "Yacht · round 1" in run(shlex.split(hint))


def test_the_hint_is_quoted_for_windows_there(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert resume_command(Path("/Ann's & Bo's.json")).endswith("--resume \"/Ann's & Bo's.json\"")


def test_the_automatic_saves_of_the_first_release_are_found(run, home):
    shutil.copytree(Path(__file__).parents[1] / "data/v1/automatic", home)
    (home / "yacht-2027-01-05.json").touch()
    assert len(json.loads(run("games --json"))) == 4
    assert "Carrying on from" in run("play yahtzee --resume")


def test_a_first_save_that_is_cut_short_leaves_no_save(home, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(list(home.glob("*.json"))))
    Saves(rw.Game("yacht")).autosave()
    assert seen == [[]]


def test_a_failed_automatic_save_never_falls_back_on_the_players_snapshot(run, home):
    home.parent.write_text("not a folder")
    run(SOLO, "", "save mine.json", "12", "quit")
    assert [rw.Game.load(name).rolls_left for name in ("mine.json", "yacht.json")] == [2, 1]


def test_a_game_that_no_folder_takes_is_not_dropped_on_quit(run, home, monkeypatch):
    home.parent.write_text("not a folder")
    monkeypatch.setattr(saves, "_SPARE_FOLDERS", ())
    output = run(SOLO, "", "quit", "12", "quit")
    assert "This game is not saved" in output
    assert rw.Game.from_json(output.splitlines()[-1]).rolls_left == 1
    assert "your game:" not in run(SOLO, "", "save mine.json", "quit")
