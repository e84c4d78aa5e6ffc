import pytest

import rollwise as rw
from rollwise.play import seats as _seats


def test_seats_survive_a_save_beside_other_tags():
    game = rw.Game("yacht", 3)
    game.tags = {"event": "final"}
    assert _seats.levels(game) == [None, None, None]
    _seats.set_levels(game, [None, "optimal", "random"])
    loaded = rw.Game.from_json(game.to_json())
    assert _seats.levels(loaded) == [None, "optimal", "random"]
    assert loaded.tags["event"] == "final"


@pytest.mark.parametrize(("seats", "reason"), [([None], "2 seats"), ([None, "sly"], "unknown bot")])
def test_bad_seats_are_refused(seats, reason):
    with pytest.raises(rw.InvalidValueError, match=reason):
        _seats.set_levels(rw.Game("yacht", 2), seats)


def test_equal_rules_share_one_solver():
    first, second = (_seats.shared_solver(rw.YACHT.replace(rolls=1)) for _ in range(2))
    assert first.get() is second.get()
    assert second.ready()


def test_a_failed_solve_reaches_whoever_waits():
    with pytest.raises(rw.InvalidValueError, match="poker"):
        _seats.LazySolver("poker").get()
