"""The commands and their arguments. Each loads the code that does its work only when it runs."""

import errno
from pathlib import Path
from typing import Any

import click

import rollwise as rw
from rollwise.cli import glyphs, options
from rollwise.cli.options import HOUSE_RULES, NEW_DICE_GAME, SEED, SectionedCommand

_GAMES = f"GAME is one of: {', '.join(options.GAMES)}."
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

_words = click.argument("words", nargs=-1, metavar="GAME")
_json = click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
_rolls_left = click.option(
    "--rolls-left", type=int, metavar="N", help="By default, the dice are the turn's first roll."
)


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


@main.command(cls=SectionedCommand, sections=(SEED, NEW_DICE_GAME, HOUSE_RULES), epilog=_GAMES)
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


@main.command(cls=SectionedCommand, sections=(HOUSE_RULES,), epilog=_GAMES)
@_words
@_json
def rules(words: tuple[str, ...], as_json: bool, **values: Any) -> None:
    """Explain a game's rules."""
    from rollwise.cli.dice import queries

    queries.rules(options.dice_rules(" ".join(words), values)).send(as_json)


@main.command(cls=SectionedCommand, sections=(HOUSE_RULES,), epilog=_GAMES)
@_words
@_json
def solve(words: tuple[str, ...], as_json: bool, **values: Any) -> None:
    """Work out what a game is worth with perfect play."""
    from rollwise.cli.dice import queries

    queries.solve(options.dice_rules(" ".join(words), values)).send(as_json)
