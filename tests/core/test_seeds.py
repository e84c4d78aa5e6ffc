"""Seeded dice may never change. They are worked out here again as docs/formats.md defines them."""

import pytest

import rollwise as rw
from core.support import finish


def splitmix64(state, index):
    """Output number `index`, from 0, of the generator that starts in `state`."""
    z = (state + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def faces(seed, number, turn, roll):
    word = splitmix64(splitmix64(splitmix64(seed, 0), number), 10 * turn + roll)
    return [(word * 6**digit >> 64) % 6 + 1 for digit in range(1, 7)]


def test_this_is_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [splitmix64(1234567, index) for index in range(3)] == published


@pytest.mark.parametrize("number", [0, 1, 2**64 - 1])
@pytest.mark.parametrize("seed", [0, 7, 2**63, 2**64 - 1])
@pytest.mark.parametrize("rules", [rw.YAHTZEE, rw.MAXI_YATZY.replace(rolls=10)])
def test_every_roll_follows_the_definition(rules, seed, number):
    game = rw.Game(rules, 2, seed=seed, number=number)
    for turn in range(2 * len(rules.categories)):
        for roll in range(rules.rolls):
            kept = {
                at: game.dice[at] for at in range(rules.dice) if roll and (at + turn + roll) % 3
            }
            thrown = iter(faces(seed, number, turn, roll))
            expected = tuple(kept.get(at) or next(thrown) for at in range(rules.dice))
            assert game.roll(keep_positions=list(kept)) == expected
        game.play(game.legal_moves()[0])


@pytest.mark.parametrize(
    ("seed", "rolls"),
    [
        (0, [(1, 5, 6, 6, 5), (6, 5, 6, 5, 4), (2, 5, 1, 1, 1)]),
        (7, [(4, 4, 6, 4, 5), (3, 3, 5, 3, 2), (6, 6, 6, 2, 5)]),
        (2027, [(2, 3, 6, 3, 1), (1, 5, 6, 4, 1), (6, 5, 3, 5, 4)]),
    ],
)
def test_golden_dice(seed, rolls):
    game = rw.Game(rw.YAHTZEE, seed=seed)
    assert [game.roll() for _ in range(3)] == rolls


def test_real_dice_leave_later_rolls_as_they_were():
    game = rw.Game(rw.YACHT, seed=3)
    game.roll(dice=[1, 1, 1, 1, 1])
    assert list(game.roll()) == faces(3, 0, turn=0, roll=1)[:5]


def test_a_game_without_a_seed_picks_one_that_replays_it():
    game = rw.Game(rw.YACHT)
    assert game.seed != rw.Game(rw.YACHT).seed
    assert game.seed < 2**53
    assert finish(game) == finish(rw.Game(rw.YACHT, seed=game.seed))
