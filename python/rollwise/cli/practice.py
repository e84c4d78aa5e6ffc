"""`rollwise practice`: choosing what to practise."""

import click

import rollwise as rw
from rollwise.cli import options, saves
from rollwise.cli.blackjack import counting
from rollwise.cli.blackjack.drill import BlackjackDrill
from rollwise.cli.dice.drill import DiceDrill
from rollwise.cli.options import Values
from rollwise.cli.screen import Screen
from rollwise.play import blackjack_puzzles, dice_puzzles


def start(name: str, values: Values) -> None:
    drill = _blackjack(values) if options.is_blackjack(name) else _dice(name, values)
    drill.run(values["puzzles"])


def _blackjack(values: Values) -> BlackjackDrill:
    rules, count = options.blackjack_rules(values), counting.count(values["count"])
    practice = blackjack_puzzles.drill(rules, values["drill"], count, values["seed"])
    return BlackjackDrill(Screen(), practice, rules)


def _dice(name: str, values: Values) -> DiceDrill:
    if name:
        rules = options.dice_rules(name, values)
    else:
        last = next(saves.dice_games(values["from"]), None)
        rules = options.with_house_rules(last.rules if last else rw.YAHTZEE, values)
    if not (values["mistakes"] or values["player"] or values["from"]):
        return DiceDrill(Screen(), dice_puzzles.traps(rules, values["seed"]), rules)
    games = [game for game in saves.dice_games(values["from"]) if game.rules == rules]
    if not games:
        raise click.ClickException(f"no saved game has these rules of {rules.name}")
    known = {player.casefold() for game in games for player in game.players}
    for player in values["player"]:
        if player.strip().casefold() not in known:
            raise rw.InvalidValueError(f"no player of {rules.name} is called {player!r}")
    practice = dice_puzzles.past_mistakes(rules, games, values["player"], values["seed"])
    return DiceDrill(Screen(), practice, rules)
