"""The commands and their arguments. Each loads the code that does its work only when it runs."""

import errno
from pathlib import Path
from typing import Any

import click

import rollwise as rw
from rollwise.cli import glyphs, options
from rollwise.cli.options import (
    BLACKJACK_HAND,
    BLACKJACK_RULES,
    DICE_POSITION,
    HOUSE_RULES,
    SectionedCommand,
)

_GAMES = f"GAME is one of: {', '.join(options.GAMES)}."
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

_words = click.argument("words", nargs=-1, metavar="GAME")
_json = click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")


class BadValue(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Turns every failure that a user can cause into one line and an exit code."""

    def main(self, *args: Any, **settings: Any) -> Any:
        glyphs.prepare_streams()
        return super().main(*args, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(130)
        except (OSError, MemoryError, rw.SaveFileError, rw.LimitError) as error:
            if isinstance(error, OSError) and error.errno == errno.EPIPE:
                raise  # Click ends quietly when a reader such as `head` has gone.
            raise click.ClickException(str(error)) from None
        except rw.Error as error:
            raise BadValue(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(rw.__version__, prog_name="rollwise")
def main() -> None:
    """Play, score and exactly solve Yacht, Yahtzee and their relatives, and Blackjack.

    \b
    rollwise play
    rollwise score yacht 3 3 3 5 5
    rollwise advise yahtzee 1 1 6 6 6
    """


@main.command(cls=SectionedCommand, sections=options.NEW_GAME, epilog=_GAMES)
@click.argument("words", nargs=-1, metavar="[GAME]")
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Carry on with the last unfinished game, or with a saved one.",
)
@click.option("--coach", is_flag=True, help="Always show the best move.")
@click.option("--fast", is_flag=True, help="No animation, and no pauses to watch.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only.")
def play(words: tuple[str, ...], resume: str | None, ascii_only: bool, **values: Any) -> None:
    """Play a game, with friends, with bots or alone.

    At any prompt, type hint, rules, undo, save, help or quit. The game is saved as you go.
    """
    glyphs.prepare_streams(ascii_only=ascii_only)
    from rollwise.cli import launch

    launch.play(" ".join(words), resume, values)


@main.command()
@_json
def games(as_json: bool) -> None:
    """List the games that were saved automatically."""
    from rollwise.cli import saves
    from rollwise.cli.report import saved_games

    saved_games(saves.automatic()).send(as_json)


@main.command(cls=SectionedCommand, sections=(HOUSE_RULES,))
@click.argument("words", nargs=-1, metavar="GAME FACES... [BOX]")
@_json
def score(words: tuple[str, ...], as_json: bool, **values: Any) -> None:
    """Score dice in every box, or in one.

    \b
    rollwise score yacht 3 3 3 5 5
    rollwise score yahtzee 33355 full house
    """
    from rollwise.cli.dice import queries

    name, rest = options.game_and_rest(words)
    queries.score(options.dice_rules(name, values), rest).send(as_json)


@main.command(
    cls=SectionedCommand,
    sections=(DICE_POSITION, HOUSE_RULES, BLACKJACK_HAND, BLACKJACK_RULES),
    epilog=_GAMES,
)
@click.argument("words", nargs=-1, metavar="GAME [FACES|CARDS]...")
@click.option("--from", "file", type=_FILE, help="Advise on a saved game, as it stands.")
@_json
def advise(words: tuple[str, ...], file: Path | None, as_json: bool, **values: Any) -> None:
    """Rank the moves of a position, best first.

    \b
    rollwise advise yahtzee 1 1 6 6 6 --rolls-left 1 --card "ones=3, chance=22"
    rollwise advise blackjack 10 6 vs A
    """
    from rollwise.cli import saves
    from rollwise.cli.blackjack import queries as blackjack
    from rollwise.cli.dice import advice

    name, rest = options.game_and_rest(words)
    if file:
        if words:
            raise click.UsageError("give a game and a position, or --from, not both")
        for section in (DICE_POSITION, HOUSE_RULES, BLACKJACK_HAND, BLACKJACK_RULES):
            section.refuse(values, "does not go with --from: the file has the whole position")
        game = saves.load(file)
        report = (
            advice.advise(game.position)
            if isinstance(game, rw.Game)
            else blackjack.advise_table(game)
        )
    elif options.is_blackjack(name):
        report = blackjack.advise_hand(options.blackjack_rules(values), rest, values["dealer"])
    else:
        report = advice.advise(advice.position(options.dice_rules(name, values), rest, values))
    report.send(as_json)


@main.command(cls=SectionedCommand, sections=(HOUSE_RULES, BLACKJACK_RULES), epilog=_GAMES)
@_words
@_json
def rules(words: tuple[str, ...], as_json: bool, **values: Any) -> None:
    """Explain a game's rules."""
    from rollwise.cli.blackjack import queries as blackjack
    from rollwise.cli.dice import queries

    if options.is_blackjack(name := " ".join(words)):
        blackjack.rules(options.blackjack_rules(values)).send(as_json)
    else:
        queries.rules(options.dice_rules(name, values)).send(as_json)


@main.command(cls=SectionedCommand, sections=(HOUSE_RULES, BLACKJACK_RULES), epilog=_GAMES)
@_words
@_json
def solve(words: tuple[str, ...], as_json: bool, **values: Any) -> None:
    """Work out what a game is worth with perfect play; for Blackjack, its strategy chart too."""
    from rollwise.cli.blackjack import queries as blackjack
    from rollwise.cli.dice import queries

    if options.is_blackjack(name := " ".join(words)):
        blackjack.solve(options.blackjack_rules(values)).send(as_json)
    else:
        queries.solve(options.dice_rules(name, values)).send(as_json)
