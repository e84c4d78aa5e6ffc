"""`rollwise play`: choosing a game, setting it up or finding its save, and playing on."""

import contextlib
from pathlib import Path

import click
from rich.text import Text

import rollwise as rw
from rollwise import blackjack as bj
from rollwise.cli import options, saves
from rollwise.cli.blackjack import counting
from rollwise.cli.blackjack.play import BlackjackSession
from rollwise.cli.blackjack.queries import cards
from rollwise.cli.blackjack.views import rules_view
from rollwise.cli.dice import seating, views
from rollwise.cli.dice.pad import PadSession
from rollwise.cli.dice.play import DiceSession
from rollwise.cli.options import NEW_GAME, NEW_TABLE, Values
from rollwise.cli.screen import Screen, keyed, listing
from rollwise.cli.session import Prompts, Question, Quit, Session
from rollwise.play import parse
from rollwise.play.blackjack import BlackjackController
from rollwise.play.dice import DiceController

_COMMANDS = " At any prompt: `hint` · `rules` · `undo` · `save` · `help` · `quit`"


def play(name: str, resume: str | None, values: Values) -> None:
    screen = Screen(fast=values["fast"])
    with contextlib.suppress(Quit, EOFError):
        session: Session | None
        if resume is None:
            name = name or _Menu(screen).ask_game()
            blackjack = options.is_blackjack(name)
            session = (
                _new_table(screen, values) if blackjack else _new_dice_game(screen, name, values)
            )
        else:
            session = _resume(screen, name, resume, values)
        while session:
            session = session.run()


class _Menu(Prompts):
    def ask_game(self) -> str:
        table = listing(">", "", "")
        for number, rules in enumerate(rw.PRESETS, 1):
            traits = {
                f"{rules.dice} dice, {len(rules.categories)} boxes": True,
                "in order": rules.order == "fixed",
                "upper bonus": rules.upper_bonus,
                "jokers": rules.joker != "none",
                "saved rolls": rules.saved_rolls,
            }
            summary = ", ".join(trait for trait, has in traits.items() if has)
            table.add_row(Text(str(number), "key"), rules.name.title(), Text(summary, "faint"))
        cards = Text("cards and chips, against the dealer", "faint")
        table.add_row(Text(str(len(options.GAMES)), "key"), "Blackjack", cards)
        self.screen.show("", Text(" Welcome to rollwise!", "title"), "", table, "")
        return self.ask(
            Question("Which game?", "its number, its name, or a rule file", "game"), self._accept
        )

    def _accept(self, answer: str) -> str:
        number = parse.whole(answer)
        if number and number <= len(options.GAMES):
            return options.GAMES[number - 1]
        try:
            options.game_named(answer)
        except rw.InvalidValueError:
            how = f"type a number from 1 to {len(options.GAMES)}, a game's name, or a rule file"
            raise rw.InvalidValueError(how + parse.guess(answer, options.GAMES)) from None
        return answer

    def do_rules(self) -> None:
        raise rw.IllegalMoveError("choose a game, and its rules come first")


def _new_dice_game(screen: Screen, name: str, values: Values) -> Session:
    rules = options.dice_rules(name, values)
    seed = rw.Game(rules, seed=values["seed"]).seed  # A bad seed is refused before any question.
    if values["paper"] and values["card"]:
        raise click.UsageError("give --card, or --paper to be asked, not both")
    game = None
    if values["player"] or values["players"] is not None:
        seats = seating.given_seats(rules, values["player"], values["players"])
        game = seating.new_game(rules, seats, seed)
        seating.given_cards(game, values["card"])  # As is a bad card.
    welcome = Text(f" Welcome to {rules.name.title()}!", "title")
    screen.show("", welcome, views.rules(rules, brief=True), keyed(_COMMANDS))
    game = game or seating.new_game(rules, seating.Seating(screen, rules).ask_seats(), seed)
    papers = seating.given_cards(game, values["card"])
    if values["paper"]:
        papers = seating.PaperCards(screen, game).ask_cards()
    table = DiceController(game)
    table.take_paper_cards(papers)
    table.real_dice = values["real_dice"]
    return _dice_session(screen, table, None, values)


def _dice_session(
    screen: Screen, table: DiceController, source: Path | None, values: Values
) -> Session:
    kind = PadSession if table.real_dice else DiceSession
    return kind(screen, table, source, coach=values["coach"])


def _new_table(screen: Screen, values: Values) -> Session:
    rules, stakes = options.blackjack_rules(values), NEW_TABLE.given(values)
    stakes["goal"] = _goal(values["goal"], values["chips"])
    stakes["cards"] = cards(values["cards"] or "")
    table = bj.Table(rules, **stakes, seed=values["seed"])
    controller = BlackjackController(table, values["seed"], _shown_count(values))
    screen.show("", Text(" Welcome to Blackjack!", "title"), rules_view(table), keyed(_COMMANDS))
    return BlackjackSession(screen, controller, coach=values["coach"])


def _shown_count(values: Values) -> bj.Count | None:
    return counting.count(values["count"]) if values["count"] else None


def _goal(text: str | None, chips: float) -> float | None:
    if text is None:
        return 2 * chips
    try:
        return None if text.strip().casefold() == "none" else float(text)
    except ValueError:
        raise click.UsageError("--goal takes a number of chips, or none") from None


def _resume(screen: Screen, name: str, file: str, values: Values) -> Session:
    for section in NEW_GAME:
        section.refuse(values, "is for a new game; a resumed one keeps its own settings")
    if name:
        name = rules.name if (rules := options.game_named(name)) else options.BLACKJACK
    path, game = (Path(file), saves.load(Path(file))) if file else _last_unfinished(name)
    if name not in ("", saves.name_of(game)):
        raise click.UsageError(f"{path} holds a game of {saves.name_of(game)}, not {name}")
    screen.line(Text(f"Welcome back! Carrying on from {path}"))
    screen.show(keyed(_COMMANDS))
    if isinstance(game, bj.Table):
        return BlackjackSession(
            screen,
            BlackjackController(game, count=_shown_count(values)),
            path,
            coach=values["coach"],
        )
    return _dice_session(screen, DiceController(game), path, values)


def _last_unfinished(name: str) -> tuple[Path, saves.Saveable]:
    for path, game in saves.automatic():
        if not saves.is_over(game) and name in ("", saves.name_of(game)):
            return path, game
    raise click.ClickException(f"there is no unfinished {name + ' ' if name else ''}game to resume")
