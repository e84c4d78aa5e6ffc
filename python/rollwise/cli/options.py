"""The options that several commands share, in sections that each suit one kind of game."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import click

import rollwise as rw
from rollwise import blackjack as bj
from rollwise.play import parse

Values: TypeAlias = Mapping[str, Any]

BLACKJACK = "blackjack"
GAMES = (*(rules.name for rules in rw.PRESETS), BLACKJACK)


class Section:
    """Options that are listed together in the help, and that apply or don't apply together."""

    def __init__(self, title: str, *options: click.Option) -> None:
        self.title = title
        self.options = options

    def given(self, values: Values) -> dict[str, Any]:
        """The values that the command line sets, by name."""
        context = click.get_current_context()
        names = (option.name for option in self.options if option.name)
        typed = click.core.ParameterSource.COMMANDLINE
        return {name: values[name] for name in names if context.get_parameter_source(name) is typed}

    def refuse(self, values: Values, why: str) -> None:
        """An option that would be ignored is an error."""
        for option in self.options:
            if option.name in self.given(values):
                raise click.UsageError(f"{'/'.join(option.opts + option.secondary_opts)} {why}")


class SectionedCommand(click.Command):
    def __init__(self, *args: Any, sections: tuple[Section, ...], **settings: Any) -> None:
        super().__init__(*args, **settings)
        self._sections = sections
        self.params.extend(option for section in sections for option in section.options)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        titles = {option: each.title for each in self._sections for option in each.options}
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections.setdefault(titles.get(parameter, "Options"), []).append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)


def option(names: str, text: str, **settings: Any) -> click.Option:
    return click.Option(names.split(), help=text, **settings)


HOUSE_RULES = Section(
    "House rules for dice",
    option(
        "--joker",
        "When five alike fit any lower box.",
        type=click.Choice(["forced", "free", "none"], case_sensitive=False),
    ),
    option("--upper-bonus", "Such as 63:35, or none.", metavar="TOTAL:POINTS"),
    option("--extra-bonus", "Points for each further five alike.", type=int, metavar="POINTS"),
    option("--rolls", "Rolls in a turn.", type=int, metavar="N"),
    option("--dice", "How many dice are rolled.", type=int, metavar="N"),
    option("--categories", "Only these boxes, with commas between them.", metavar="NAMES"),
)
SEED = Section(
    "Options",
    option("--seed", "The same seed gives the same dice or cards.", type=int, metavar="N"),
)
NEW_DICE_GAME = Section(
    "Dice games",
    option(
        "-p --player",
        "Seat a person, or a bot: bot:optimal, bot:casual, bot:greedy or bot:random. Repeat it.",
        multiple=True,
        metavar="NAME",
    ),
    option("--players", "This many players, without asking for names.", type=int, metavar="N"),
    option("--real-dice", "Type in your own rolls, to keep score at a table.", is_flag=True),
)
BLACKJACK_RULES = Section(
    "Blackjack rules",
    option("--decks", "Decks in the shoe: 6 by default.", type=int, metavar="N"),
    option("--hit-soft-17", "The dealer hits soft 17.", is_flag=True),
    option("--double-after-split/--no-double-after-split", "Allowed by default."),
    option("--double-on", "Totals that may double.", type=click.Choice(["any", "9-11", "10-11"])),
    option("--max-hands", "Split to this many hands: 4 by default.", type=int, metavar="N"),
    option("--resplit-aces", "Split aces may be split again.", is_flag=True),
    option("--surrender", "Allow late surrender.", is_flag=True),
    option("--insurance/--no-insurance", "Offered by default."),
    option("--peek/--no-peek", "By default the dealer checks for blackjack first."),
    option("--payout", "What a blackjack pays: 3:2 by default.", metavar="N:M"),
)
BLACKJACK_HAND = Section(
    "Blackjack hand", option("--dealer", "The dealer's up-card.", metavar="CARD")
)
DICE_POSITION = Section(
    "Dice position",
    option("--rolls-left", "By default the dice are the turn's first roll.", type=int, metavar="N"),
    option("--card", 'The filled boxes: "ones=3, full house=25".', multiple=True, metavar="BOXES"),
)
DICE_TARGET = Section(
    "Dice position",
    option("--target", "Play for the best chance of this total or more.", type=int, metavar="N"),
)
NEW_TABLE = Section(
    "Blackjack table",
    option("--chips", "Chips to start with: 100 by default.", type=float, default=100, metavar="N"),
    option("--min-bet", "The smallest bet: 10 by default.", type=int, metavar="N"),
    option("--goal", "Chips that win, or none: twice the start by default.", metavar="N"),
    option("--penetration", "The share of a shoe to deal.", type=float, metavar="SHARE"),
    option("--cards", "Stack the shoe: you, up-card, you, hole card, and on.", metavar="A,9,K,7"),
)
DICE_PRACTICE = Section(
    "Dice games",
    option("--mistakes", "Pose the mistakes of your saved games.", is_flag=True),
    option("-p --player", "Only this player's mistakes.", multiple=True, metavar="NAME"),
    option(
        "--from",
        "Take them from this save or folder, not from the automatic saves.",
        multiple=True,
        type=click.Path(exists=True, path_type=Path),
    ),
)
NEW_GAME = (SEED, NEW_DICE_GAME, HOUSE_RULES, NEW_TABLE, BLACKJACK_RULES)


def is_blackjack(name: str) -> bool:
    return re.sub(r"[\s_-]", "", name).casefold() == BLACKJACK


def game_named(name: str) -> str:
    """The entry of `GAMES` that a typed name stands for."""
    if is_blackjack(name):
        return BLACKJACK
    try:
        return rw.Rules.preset(name).name
    except rw.InvalidValueError:
        way_out = parse.guess(name, GAMES) or f"; choose from: {', '.join(GAMES)}"
        raise rw.InvalidValueError(f"unknown game {parse.quoted(name)}{way_out}") from None


def preset(name: str) -> rw.Rules:
    if not name:
        raise click.UsageError(f"name a game first: {', '.join(GAMES)}")
    if is_blackjack(name):
        raise click.UsageError("this command is for the dice games, not blackjack")
    return rw.Rules.preset(game_named(name))


def dice_rules(name: str, values: Values) -> rw.Rules:
    return with_house_rules(preset(name), values)


def with_house_rules(rules: rw.Rules, values: Values) -> rw.Rules:
    for section in (BLACKJACK_RULES, NEW_TABLE, BLACKJACK_HAND):
        section.refuse(values, f"is for blackjack, not {rules.name}")
    changes = HOUSE_RULES.given(values)
    if "upper_bonus" in changes:
        changes["upper_bonus"] = _upper_bonus(changes["upper_bonus"])
    if "categories" in changes:
        changes["categories"] = [*filter(None, map(str.strip, changes["categories"].split(",")))]
    return rules.replace(**changes)


def _upper_bonus(text: str) -> tuple[int, int] | None:
    if text.strip().casefold() == "none":
        return None
    match [parse.whole(part) for part in re.split("[:,]", text)]:
        case [int(threshold), int(points)]:
            return threshold, points
    raise click.UsageError(
        f"--upper-bonus takes TOTAL:POINTS, such as 63:35, or none; not {parse.quoted(text)}"
    )


def blackjack_rules(values: Values) -> bj.Rules:
    for section in (HOUSE_RULES, NEW_DICE_GAME, DICE_POSITION, DICE_TARGET):
        section.refuse(values, "is for the dice games, not blackjack")
    changes = BLACKJACK_RULES.given(values)
    if "payout" in changes:
        won, colon, staked = changes["payout"].partition(":")
        try:
            changes["payout"] = float(won) / float(staked if colon else 1)
        except (ValueError, ZeroDivisionError):
            raise click.UsageError("--payout takes odds such as 3:2 or 6:5") from None
    return bj.Rules(**changes)


def game_and_rest(words: tuple[str, ...]) -> tuple[str, str]:
    """Splits arguments after the game's name, which may be two words: `maxi yatzy 1 2 3`."""
    length = 2 if " ".join(words[:2]).casefold() in (*GAMES, "black jack") else 1
    return " ".join(words[:length]), " ".join(words[length:])
