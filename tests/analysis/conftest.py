"""Small games in both forms: as rollwise's rules, and as the plain-Python reference's."""

import dataclasses

import pytest

import reference
import rollwise as rw

SMALL_GAMES = {
    "forced joker": (("twos", "sixes", "large straight", "yahtzee"), 2, 2, (14, 9), "forced", 30),
    "free joker": (("ones", "full house", "yahtzee"), 3, 3, None, "free", 100),
    "one roll": (("fives", "sixes", "chance"), 3, 1, (16, 20), "none", 0),
    "one die": (("threes", "chance", "yahtzee"), 1, 4, (3, 5), "forced", 7),
}


@pytest.fixture(params=SMALL_GAMES)
def small_game(request):
    boxes, dice, rolls, upper_bonus, joker, extra_bonus = SMALL_GAMES[request.param]
    options = {
        "dice": dice,
        "rolls": rolls,
        "upper_bonus": upper_bonus,
        "joker": joker,
        "extra_bonus": extra_bonus,
    }
    functions = {name: reference.YAHTZEE.boxes[name] for name in boxes}
    return (
        rw.YAHTZEE.replace(categories=boxes, **options),
        dataclasses.replace(reference.YAHTZEE, boxes=functions, **options),
    )


@pytest.fixture
def random_game():
    """`random_game(rules, seed)` is a finished game of random moves."""

    def play(rules, seed, players=1):
        game, bot = rw.Game(rules, players, seed=seed), rw.Bot.random(seed)
        while not game.is_over:
            game.play(bot(game.position))
        return game

    return play
