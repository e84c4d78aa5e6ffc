"""How a bot in a seat chooses. Its move depends on the game alone, so resuming keeps it."""

import zlib

import rollwise as rw
from rollwise.play.coach import Coach


def needs_solver(level: str | None) -> bool:
    return level not in (None, "greedy", "random")


def _seed(game: rw.Game) -> int:
    moment = (game.seed, game.number, game.round, game.player, game.rolls_left)
    return zlib.crc32(repr(moment).encode())


def choose(game: rw.Game, level: str, coach: Coach) -> rw.Keep | rw.Score | None:
    """The move of a bot in the current seat, or None while it waits for `coach.waiting`."""
    position = game.position
    if position.dice is None:
        return rw.Keep([])
    if level == "random":
        return rw.Bot.random(seed=_seed(game))(position)
    if level == "greedy" or (solving := coach.solver(position)).too_large:
        return rw.Bot.greedy()(position)
    if (solver := coach.ready(solving, position)) is None:
        return None
    if level == "casual":
        return rw.Bot.human(solver, seed=_seed(game))(position)
    if level == "champion" and len(game.players) > 1 and not (racing := coach.race(game)).too_large:
        race = coach.ready(racing, position)
        return race.advice[0].move if race else None
    return solver.best(position)
