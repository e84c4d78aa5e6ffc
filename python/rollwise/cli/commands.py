"""The commands and their arguments. Each loads the code that does its work only when it runs."""

import errno
from pathlib import Path
from typing import Any

import click

import rollwise as rw
from rollwise.cli import glyphs, options, saves
from rollwise.cli.options import (
    BLACKJACK_HAND,
    BLACKJACK_RULES,
    DICE_AIM,
    DICE_POSITION,
    DICE_PRACTICE,
    HOUSE_RULES,
    SectionedCommand,
)
from rollwise.cli.report import Report
from rollwise.cli.wording import reason

_GAMES = f"GAME is one of: {', '.join(options.GAMES)}; or the path of a rule file."
_FILE = click.Path(path_type=Path)

_words = click.argument("words", nargs=-1, metavar="GAME")
_json = click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
_ascii = click.option("--ascii", "ascii_only", is_flag=True, help="Draw in ASCII only.")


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
            raise click.ClickException(reason(error)) from None
        except rw.Error as error:
            raise BadValue(reason(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(rw.__version__, prog_name="rollwise")
def main() -> None:
    """Play, score and exactly solve Yacht, Yahtzee and their relatives, and Blackjack.

    \b
    rollwise play
    rollwise score yacht 3 3 3 5 5
    rollwise advise yahtzee 1 1 6 6 6
    """


@main.command(
    cls=SectionedCommand, sections=(*options.NEW_GAME, options.SHOWN_COUNT), epilog=_GAMES
)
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
@_ascii
def play(words: tuple[str, ...], resume: str | None, ascii_only: bool, **values: Any) -> None:
    """Play a game, with friends, with bots or alone.

    At any prompt, type hint, rules, undo, save, help or quit. The game is saved as you go.
    """
    glyphs.prepare_streams(ascii_only=ascii_only)
    from rollwise.cli import launch

    launch.play(" ".join(words), resume, values)


@main.command(
    cls=SectionedCommand,
    sections=(
        options.SEED,
        DICE_PRACTICE,
        HOUSE_RULES,
        options.BLACKJACK_PRACTICE,
        BLACKJACK_RULES,
    ),
    epilog=_GAMES,
)
@click.argument("words", nargs=-1, metavar="[GAME]")
@click.option("-n", "--puzzles", type=click.IntRange(min=1), metavar="N", help="Stop after N.")
@_ascii
def practice(words: tuple[str, ...], ascii_only: bool, **values: Any) -> None:
    """Practise the decisions that are easy to get wrong.

    Without GAME, it is the dice game that was played last.

    \b
    rollwise practice yahtzee
    rollwise practice --mistakes -p Ann
    rollwise practice blackjack --drill chart
    """
    glyphs.prepare_streams(ascii_only=ascii_only)
    from rollwise.cli import practice

    practice.start(" ".join(words), values)


@main.command()
@click.argument("places", nargs=-1, metavar="[FILE|FOLDER]...", type=_FILE)
@click.option("--quick", is_flag=True, help="Solve nothing, and leave out luck and skill.")
@click.option("--plot", type=_FILE, metavar="FILE", help="Draw the totals over time in a picture.")
@click.option("--csv", "as_csv", is_flag=True, help="Answer in CSV.")
@_json
def stats(
    places: tuple[Path, ...], quick: bool, plot: Path | None, as_csv: bool, as_json: bool
) -> None:
    """Rank the players of saved dice games, and name their weak spots.

    By default, the games are those that were saved automatically.
    """
    from rollwise.cli.dice import stats

    if as_csv and as_json:
        raise click.UsageError("choose --csv or --json, not both")
    league = stats.league(places, judge=not quick)
    if plot:
        stats.draw(league, plot)
    if as_csv:
        click.echo(league.to_csv().encode(), nl=False)
    else:
        stats.report(league).send(as_json)


@main.command()
@_json
def games(as_json: bool) -> None:
    """List the games that were saved automatically."""
    saves.saved_games().send(as_json)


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
    sections=(DICE_POSITION, DICE_AIM, HOUSE_RULES, BLACKJACK_HAND, BLACKJACK_RULES),
    epilog=_GAMES,
)
@click.argument("words", nargs=-1, metavar="GAME [FACES|CARDS]...")
@click.option("--from", "file", type=_FILE, help="Advise on a saved game, as it stands.")
@_json
def advise(words: tuple[str, ...], file: Path | None, as_json: bool, **values: Any) -> None:
    """Rank the moves of a position, best first.

    \b
    rollwise advise yahtzee 1 1 6 6 6 --rolls-left 1 --card "ones=3, chance=22"
    rollwise advise yacht 1 1 6 6 6 --target 200
    rollwise advise yacht 1 1 6 6 6 --card "choice=18" --opponent "yacht=50"
    rollwise advise blackjack 10 6 vs A
    """
    from rollwise.cli.blackjack import queries as blackjack
    from rollwise.cli.dice import advice

    name, rest = options.game_and_rest(words)
    if file and words:
        raise click.UsageError("give a game and a position, or --from, not both")
    if file:
        report = _advise_on_save(file, values)
    elif options.is_blackjack(name):
        report = blackjack.advise_hand(options.blackjack_rules(values), rest, values["dealer"])
    else:
        position = advice.position(options.dice_rules(name, values), rest, values)
        report = advice.advise(position, values)
    report.send(as_json)


def _advise_on_save(file: Path, values: options.Values) -> Report:
    from rollwise.cli.blackjack import queries as blackjack
    from rollwise.cli.dice import advice

    for section in (DICE_POSITION, HOUSE_RULES, BLACKJACK_HAND, BLACKJACK_RULES):
        section.refuse(values, "does not go with --from: the file has the whole position")
    game = saves.load(file)
    if isinstance(game, rw.Game):
        return advice.advise(game.position, values, game.table[1:])
    DICE_AIM.refuse(values, "is for the dice games, not blackjack")
    return blackjack.advise_table(game)


@main.command(cls=SectionedCommand, sections=(HOUSE_RULES,))
@click.argument("words", nargs=-1, metavar="GAME [BOX] [FACES]...")
@click.option("--rolls-left", type=int, metavar="N", help="By default the dice are the first roll.")
@click.option("--at-least", default=1, metavar="POINTS", help="What counts as making the box.")
@_json
def odds(
    words: tuple[str, ...], rolls_left: int | None, at_least: int, as_json: bool, **values: Any
) -> None:
    """Give the chance of making a box, and what to keep for it.

    \b
    rollwise odds yahtzee large straight 2 3 4 4 6
    rollwise odds yatzy
    """
    from rollwise.cli.dice import queries

    name, rest = options.game_and_rest(words)
    queries.odds(options.dice_rules(name, values), rest, rolls_left, at_least).send(as_json)


@main.command()
@click.argument("file", type=_FILE, required=False)
@click.option("-p", "--player", multiple=True, metavar="NAME", help="Look closely at this player.")
@click.option(
    "--mistakes", type=click.IntRange(min=0), default=3, metavar="N", help="Explain the N worst."
)
@click.option("--win", is_flag=True, help="Judge by the chance to win, not by points.")
@_json
def review(
    file: Path | None, player: tuple[str, ...], mistakes: int, win: bool, as_json: bool
) -> None:
    """Tell luck from skill in a saved game, or in the last dice game."""
    game = saves.load(file) if file else next(saves.dice_games(), None)
    if game is None:
        raise click.ClickException("no dice game has been played yet")
    if isinstance(game, rw.Game) and win:
        from rollwise.cli.dice import win_review

        win_review.report(game, mistakes).send(as_json)
    elif isinstance(game, rw.Game):
        from rollwise.cli.dice.review_report import report

        report(game, player, mistakes).send(as_json)
    elif win or player:
        raise click.UsageError("--win and --player are for the dice games, not blackjack")
    else:
        from rollwise.cli.blackjack import queries as blackjack

        blackjack.review(game, mistakes).send(as_json)


@main.command(cls=SectionedCommand, sections=(HOUSE_RULES, BLACKJACK_RULES), epilog=_GAMES)
@_words
@_json
@click.option("--toml", is_flag=True, help="Answer with a rule file, to edit and play.")
def rules(words: tuple[str, ...], toml: bool, as_json: bool, **values: Any) -> None:
    """Explain a game's rules."""
    from rollwise.cli.blackjack import queries as blackjack
    from rollwise.cli.dice import queries

    name = " ".join(words)
    if toml:
        click.echo(options.dice_rules(name, values).to_toml().encode(), nl=False)
    elif options.is_blackjack(name):
        blackjack.rules(options.blackjack_rules(values)).send(as_json)
    else:
        queries.rules(options.dice_rules(name, values)).send(as_json)


@main.command(cls=SectionedCommand, sections=(HOUSE_RULES, BLACKJACK_RULES), epilog=_GAMES)
@_words
@_json
def solve(words: tuple[str, ...], as_json: bool, **values: Any) -> None:
    """Work out what perfect play is worth, and Blackjack's chart."""
    from rollwise.cli.blackjack import queries as blackjack
    from rollwise.cli.dice import queries

    if options.is_blackjack(name := " ".join(words)):
        blackjack.solve(options.blackjack_rules(values)).send(as_json)
    else:
        queries.solve(options.dice_rules(name, values)).send(as_json)


_blackjack = click.argument(
    "game",
    type=click.Choice([options.BLACKJACK], case_sensitive=False),
    required=False,
    expose_value=False,
)


@main.command(cls=SectionedCommand, sections=(options.COUNTING, BLACKJACK_RULES))
@_blackjack
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="Only the N most valuable.")
@_json
def indices(as_json: bool, **values: Any) -> None:
    """Work out the true counts at which Blackjack's chart changes.

    \b
    rollwise indices blackjack --top 18
    rollwise indices blackjack --count zen --decks 2
    """
    from rollwise.cli.blackjack import counting

    counting.indices(options.blackjack_rules(values), values).send(as_json)


@main.command(cls=SectionedCommand, sections=(options.COUNTING, options.SEED, BLACKJACK_RULES))
@_blackjack
@click.option("--rounds", default=10_000_000, metavar="N", show_default=True, help="How many.")
@click.option(
    "--bets",
    default="1:1,2:2,3:4,4:8,5:12",
    show_default=True,
    help="Units to bet from each true count up; 0 sits out.",
)
@click.option(
    "--indices",
    type=click.IntRange(min=0),
    default=18,
    metavar="N",
    help="Play the N most valuable: 18 by default.",
)
@click.option("--bankroll", default=1000.0, metavar="UNITS", help="For the risk of ruin.")
@_json
def simulate(as_json: bool, **values: Any) -> None:
    """Measure what counting cards earns and risks at Blackjack.

    \b
    rollwise simulate blackjack --bets 0:0,1:1,3:8 --penetration 0.8
    """
    from rollwise.cli.blackjack import counting

    counting.simulate(options.blackjack_rules(values), values).send(as_json)
