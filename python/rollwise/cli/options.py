"""The options that several commands share, in sections that each suit one kind of game."""

import contextlib
import math
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import click

import rollwise as rw
from rollwise import blackjack as bj
from rollwise._core import PRESET_NAMES
from rollwise.play import parse

Values: TypeAlias = Mapping[str, Any]

BLACKJACK = "blackjack"
GAMES = (*PRESET_NAMES, BLACKJACK)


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


class Switch(click.Option):
    """A flag that one of a few words may follow. Alone, it means the first of them."""

    def __init__(self, name: str, text: str, *words: str) -> None:
        super().__init__([name], help=text, type=click.Choice(words, case_sensitive=False))
        self._words = words

    def completed(self, args: list[str]) -> list[str]:
        """Click's own optional values would swallow any word, such as the game's name."""
        following = (re.sub("[ _]", "-", word.casefold()) for word in [*args[1:], ""])
        done, taken = [], False
        for arg, after in zip(args, following, strict=False):
            if not taken and arg in self.opts:
                taken = after in self._words
                done.append(f"{arg}={after if taken else self._words[0]}")
            elif taken:
                taken = False
            else:
                done.append(arg)
        return done


class SectionedCommand(click.Command):
    def __init__(self, *args: Any, sections: tuple[Section, ...], **settings: Any) -> None:
        super().__init__(*args, **settings)
        self._sections = sections
        self.params.extend(option for section in sections for option in section.options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for parameter in self.params:
            args = parameter.completed(args) if isinstance(parameter, Switch) else args
        return super().parse_args(ctx, args)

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


_IN_PYTHON = {"late": True, "always": True, "early-vs-ten": "early vs ten"}
_BOX_OPTIONS = {
    "points": "points",
    "first_roll": "first_roll",
    "requires": "requires",
    "rename": "name",
}
"""The flags that change one box, in the order applied, and their names in `replace_category`."""

HOUSE_RULES = Section(
    "House rules for dice",
    option(
        "--joker",
        "When five alike fit any lower box.",
        type=click.Choice(["forced", "free", "highest", "none"], case_sensitive=False),
    ),
    option(
        "--upper-bonus",
        "Such as 63:35; tiers, as 63:35,71:55; or none.",
        multiple=True,
        metavar="TOTAL:POINTS",
    ),
    option("--extra-bonus", "Points for each further five alike.", type=int, metavar="POINTS"),
    option("--rolls", "Rolls in a turn.", type=int, metavar="N"),
    option("--dice", "How many dice are rolled.", type=int, metavar="N"),
    option("--categories", "Only these boxes, with commas between them.", metavar="NAMES"),
    option(
        "--order",
        "Fill the boxes in any order, or from the top.",
        type=click.Choice(["free", "fixed"], case_sensitive=False),
    ),
    option("--saved-rolls/--no-saved-rolls", "Rolls that a turn leaves are saved for later."),
    option("--points", "A box's price: yahtzee=60.", multiple=True, metavar="BOX=POINTS"),
    option(
        "--first-roll",
        "What a box adds if the first roll makes it: poker=5, or generala=win.",
        multiple=True,
        metavar="BOX=POINTS",
    ),
    option(
        "--requires",
        "A box that scores only once another holds points; or BOX=none.",
        multiple=True,
        metavar="BOX=BOX",
    ),
    option("--rename", "Another name for a box: ones=Einser.", multiple=True, metavar="BOX=NAME"),
)
SEED = Section(
    "Options",
    option("--seed", "The same seed gives the same dice or cards.", type=int, metavar="N"),
)
NEW_DICE_GAME = Section(
    "Dice games",
    option(
        "-p --player",
        "Seat a person, or a bot: bot:champion, optimal, casual, greedy or random. Repeat it.",
        multiple=True,
        metavar="NAME",
    ),
    option("--players", "This many players, without asking for names.", type=int, metavar="N"),
    option("--real-dice", "Type in your own rolls, to keep score at a table.", is_flag=True),
    option("--paper", "Go on from paper cards, which are asked for.", is_flag=True),
    option("--card", 'One of them: "Ann: ones=3, chance=22".', multiple=True, metavar="BOXES"),
)
BLACKJACK_RULES = Section(
    "Blackjack rules",
    option("--decks", "Decks in the shoe, or infinite: 6 by default.", metavar="N"),
    option("--hit-soft-17", "The dealer hits soft 17.", is_flag=True),
    option("--double-after-split/--no-double-after-split", "Allowed by default."),
    option(
        "--double-on",
        "Totals that may double.",
        type=click.Choice(["any", "9-11", "10-11", "none"]),
    ),
    option("--double-any-cards", "Three or more cards may double too.", is_flag=True),
    option("--max-hands", "Split to this many hands: 4 by default.", type=int, metavar="N"),
    option("--resplit-aces", "Split aces may be split again.", is_flag=True),
    option("--hit-split-aces", "Split aces may take more cards.", is_flag=True),
    option("--double-split-aces", "Split aces may double.", is_flag=True),
    Switch("--surrender", "Allow surrender: late by default.", "late", "early", "early-vs-ten"),
    option("--charlie", "So many cards without a bust win.", type=int, metavar="N"),
    option("--insurance/--no-insurance", "Offered by default."),
    Switch("--peek", "When the dealer checks for blackjack: always by default.", "always", "ace"),
    option("--no-peek", "The dealer never does.", is_flag=True),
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
DICE_AIM = Section(
    "Dice position",
    option("--target", "Play for the best chance of this total or more.", type=int, metavar="N"),
    option(
        "--opponent",
        "Play to win against this card, written as --card is. Repeat it in the order of play.",
        multiple=True,
        metavar="BOXES",
    ),
    option("--win", "With --from: play to win against the game's other cards.", is_flag=True),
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
_COUNTS = "hi-lo, ko, hi-opt-ii, omega-ii, zen, or ten tags from ace to ten"
SHOWN_COUNT = Section(
    "Blackjack table",
    option(
        "--count",
        f"Show the running and true count: {_COUNTS}.",
        is_flag=False,
        flag_value="hi-lo",
        metavar="[SYSTEM]",
    ),
)
_count = option("--count", f"One of {_COUNTS}.", default="hi-lo", metavar="SYSTEM")
COUNTING = Section(
    "Options",
    _count,
    option("--penetration", "The share of a shoe to deal.", default=0.75, metavar="SHARE"),
)
BLACKJACK_PRACTICE = Section(
    "Blackjack",
    option(
        "--drill",
        "What to practise: the chart and the count by default. Repeat it.",
        type=click.Choice(["chart", "count", "indices"], case_sensitive=False),
        multiple=True,
        default=["chart", "count"],
    ),
    _count,
)
NEW_GAME = (SEED, NEW_DICE_GAME, HOUSE_RULES, NEW_TABLE, BLACKJACK_RULES)


def is_blackjack(name: str) -> bool:
    return re.sub(r"[\s_-]", "", name).casefold() == BLACKJACK


def game_named(name: str) -> rw.Rules | None:
    """The rules that a preset's name or a rule file's path stands for; None is Blackjack."""
    if is_blackjack(name):
        return None
    with contextlib.suppress(rw.InvalidValueError):
        return rw.Rules.preset(name)
    path = parse.path(name)
    if path.suffix.casefold() == ".toml" or os.path.isfile(path):  # noqa: PTH113 (never raises)
        return rw.Rules.load(path)
    way_out = parse.guess(name, GAMES) or f"; choose from: {', '.join(GAMES)}, or a rule file"
    raise rw.InvalidValueError(f"unknown game {parse.quoted(name)}{way_out}")


def dice_rules(name: str, values: Values) -> rw.Rules:
    """A preset or a rule file, with the house rules of the command line."""
    if not name:
        raise click.UsageError(f"name a game first: {', '.join(GAMES)}, or a rule file")
    if (rules := game_named(name)) is None:
        raise click.UsageError("this command is for the dice games, not blackjack")
    return with_house_rules(rules, values)


def with_house_rules(rules: rw.Rules, values: Values) -> rw.Rules:
    for section in (BLACKJACK_RULES, NEW_TABLE, BLACKJACK_HAND, BLACKJACK_PRACTICE):
        section.refuse(values, f"is for blackjack, not {rules.name}")
    changes = HOUSE_RULES.given(values)
    if "upper_bonus" in changes:
        changes["upper_bonus"] = _upper_bonus(",".join(changes["upper_bonus"]))
    if "categories" in changes:
        changes["categories"] = [*filter(None, map(str.strip, changes["categories"].split(",")))]
    by_box = {flag: changes.pop(flag, ()) for flag in _BOX_OPTIONS}
    rules = rules.replace(**changes)
    for flag, settings in by_box.items():
        for setting in settings:
            box, value = _box_setting(flag, setting)
            rules = rules.replace_category(box, **{_BOX_OPTIONS[flag]: value})
    return rules


def _box_setting(flag: str, setting: str) -> tuple[str, Any]:
    box, _, value = (part.strip() for part in setting.rpartition("="))
    if not (box and value):
        raise click.UsageError(
            f"--{flag.replace('_', '-')} takes BOX=VALUE, not {parse.quoted(setting)}"
        )
    if flag == "rename":
        return box, value
    if value.casefold() == "none" and flag != "points":
        return box, None
    number = parse.whole(value)
    return box, value.casefold() if number is None or flag == "requires" else number


def _upper_bonus(text: str) -> list[tuple[int, int]] | None:
    if text.strip().casefold() == "none":
        return None
    parts = re.split(r"\s*[:,;\s]\s*", text.strip())
    numbers = [number for part in parts if (number := parse.whole(part)) is not None]
    if len(numbers) != len(parts) or len(numbers) % 2:
        raise click.UsageError(
            f"--upper-bonus takes TOTAL:POINTS, such as 63:35, or none; not {parse.quoted(text)}"
        )
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _decks(text: str) -> float:
    if (number := parse.whole(text)) is None and not text.casefold().startswith("inf"):
        raise click.UsageError(f"--decks takes a number, or infinite; not {parse.quoted(text)}")
    return math.inf if number is None else number


def blackjack_rules(values: Values) -> bj.Rules:
    for section in (HOUSE_RULES, NEW_DICE_GAME, DICE_PRACTICE, DICE_POSITION, DICE_AIM):
        section.refuse(values, "is for the dice games, not blackjack")
    changes = BLACKJACK_RULES.given(values)
    for name, typed in changes.items():
        changes[name] = _IN_PYTHON.get(typed, typed) if name in ("surrender", "peek") else typed
    if changes.pop("no_peek", False):
        changes["peek"] = False
    if "decks" in changes:
        changes["decks"] = _decks(changes["decks"])
    if "payout" in changes:
        won, colon, staked = changes["payout"].partition(":")
        try:
            changes["payout"] = float(won) / float(staked if colon else 1)
        except (ValueError, ZeroDivisionError):
            raise click.UsageError("--payout takes odds such as 3:2 or 6:5") from None
    return bj.Rules(**changes)


def game_and_rest(words: tuple[str, ...]) -> tuple[str, str]:
    """Splits arguments after the game's name, which may be several words: `maxi yatzy 1 2 3`."""
    names = (*GAMES, "black jack")
    length = next((n for n in (3, 2) if " ".join(words[:n]).casefold() in names), 1)
    return " ".join(words[:length]), " ".join(words[length:])
