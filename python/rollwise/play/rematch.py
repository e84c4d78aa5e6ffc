"""What "Play again" starts, in the terminal and the notebook alike."""

import rollwise as rw
from rollwise import blackjack as bj


def next_game(game: rw.Game) -> rw.Game:
    """The next game of the same seed, with the same players and tags."""
    rematch = rw.Game(game.rules, game.players, seed=game.seed, number=game.number + 1)
    rematch.tags = dict(game.tags)
    return rematch


def next_table(table: bj.Table, seed: int | None = None) -> bj.Table:
    """A new shoe, with the same rules and stakes."""
    stakes = table.starting_chips, table.min_bet, table.goal
    return bj.Table(table.rules, *stakes, seed=seed, penetration=table.penetration)
