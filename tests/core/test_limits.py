"""Each limit in docs/formats.md: reached, passed, and tried under a cap on memory and time."""

import re

import pytest

import rollwise as rw
from core.support import linux_only, run_python

ONES = rw.YACHT.replace(categories=["ones"])


def tagged(tags):
    rw.Game(ONES).tags = tags


def with_box(*arguments):
    return rw.Rules("mine", [rw.Category(*arguments)])


LIMITS = {
    "dice": (6, lambda n: ONES.replace(dice=n)),
    "rolls": (10, lambda n: ONES.replace(rolls=n)),
    "categories": (20, lambda n: rw.Rules("mine", [rw.Category(str(i), sum) for i in range(n)])),
    "points": (10_000, lambda n: with_box("mine", lambda dice: n)),
    "threshold": (10_000, lambda n: ONES.replace(upper_bonus=(n, 1))),
    "upper bonus": (10_000, lambda n: ONES.replace(upper_bonus=(1, n))),
    "extra bonus": (10_000, lambda n: ONES.replace(extra_bonus=n)),
    "name of rules": (100, lambda n: ONES.replace(name="å" * n)),
    "name of a category": (100, lambda n: with_box("å" * n, sum)),
    "name of a player": (100, lambda n: rw.Game(ONES, ["å" * n])),
    "description": (1000, lambda n: with_box("mine", sum, "å" * n)),
    "players": (1000, lambda n: rw.Game(ONES, n)),
    "named players": (1000, lambda n: rw.Game(ONES, map(str, range(n)))),
    "tags": (10_000, lambda n: tagged(dict.fromkeys(map(str, range(n)), ""))),
    "bytes of tags": (1_000_000, lambda n: tagged({"": "x" * n})),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_can_be_reached_and_is_named_when_passed(name):
    limit, make = LIMITS[name]
    make(limit)
    with pytest.raises(rw.InvalidValueError, match=rf"\b{limit}\b"):
        make(limit + 1)


@linux_only
def test_the_largest_game_is_played_saved_and_loaded(tmp_path):
    code = f"""
        boxes = [rw.Category(chr(65 + i) + "🎲" * 99, lambda dice: 10_000) for i in range(20)]
        rules = rw.Rules("largest", boxes, dice=6, rolls=10)
        game = rw.Game(rules, [f"{{i:4}}" + "🎲" * 96 for i in range(1000)], seed=0)
        game.tags = {{"": chr(1) * 1_000_000}}
        for box in rules.categories:
            for _ in game.players:
                game.roll()
                for _ in range(9):
                    game.roll(keep_positions=(0, 1, 2, 3, 4))
                game.score(box)
        game.save({str(tmp_path / "game.json")!r})
        loaded = rw.Game.load({str(tmp_path / "game.json")!r})
        print(loaded == game, len(game.history), len(game.winners), game.cards[-1].total)
    """
    assert run_python(code, megabytes=400, cpu_seconds=10) == "True 220000 1000 200000"


@linux_only
def test_a_huge_file_is_refused_without_being_read_whole(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(10**11)
    code = f"""
        try:
            rw.Game.load({str(tmp_path / "huge")!r})
        except rw.SaveFileError as error:
            print(error)
    """
    assert run_python(code, megabytes=300, cpu_seconds=5) == "a saved game can have at most 64 MB"


@linux_only
@pytest.mark.parametrize(
    ("opening", "item"), [('"players":[', '"",'), ('"keep":[', "0,"), ('"tags":{', '"#":"",')]
)
def test_a_file_swollen_to_the_size_limit_is_refused_in_little_memory(opening, item):
    code = f"""
        game = rw.Game(rw.YACHT)
        game.tags = {{"a": "b"}}
        game.roll(), game.roll(keep_positions=[0])
        block = "".join({item!r}.replace("#", f"@.{{i}}") for i in range(1000))
        swelling = "".join(block.replace("@", str(i)) for i in range(40_000_000 // len(block)))
        text = ({opening!r} + swelling).join(game.to_json().rsplit({opening!r}, 1))
        try:
            rw.Game.from_json(text)
        except rw.SaveFileError as error:
            print(error)
    """
    assert re.search("at most|no more than", run_python(code, megabytes=300, cpu_seconds=5))


@linux_only
def test_the_largest_rules_are_refused_before_they_are_allocated():
    code = """
        own = [rw.Category(str(i), max) for i in range(20 - 7)]
        boxes = [*rw.YAHTZEE.categories[:6], "yahtzee", *own]
        rules = rw.YAHTZEE.replace(categories=boxes, dice=6, rolls=10, upper_bonus=(63, 35))
        for limit in [10_000_000, None]:
            try:
                rw.Solver(rules, 1, memory_limit=limit)
            except (rw.LimitError, MemoryError) as error:
                print(type(error).__name__, error)
    """
    over_the_limit, over_the_cap = run_python(code, megabytes=100, cpu_seconds=5).splitlines()
    assert over_the_limit.startswith("LimitError this needs about")
    assert "the limit is 10 MB" in over_the_limit
    assert over_the_cap.startswith("MemoryError could not allocate")


def test_the_most_threads():
    assert rw.Solver(ONES, 1024).expected_score == rw.Solver(ONES, 1).expected_score
    for threads in [0, 1025]:
        with pytest.raises(rw.InvalidValueError, match=f"from 1 to 1024, not {threads}"):
            rw.Solver(ONES, threads)


@linux_only
def test_more_threads_than_the_system_allows():
    code = """
        try:
            rw.Solver(rw.YACHT, 1024)
        except OSError as error:
            print(error, round(rw.Solver(rw.YACHT, 1).expected_score))
    """
    assert run_python(code, megabytes=300) == "could not start 1024 threads 167"
