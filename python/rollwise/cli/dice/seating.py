"""Who plays a new dice game."""

import contextlib
import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

import rollwise as rw
from rollwise.cli.dice import views
from rollwise.cli.screen import Screen, keyed
from rollwise.cli.session import Overtaken, Prompts, Question
from rollwise.play import answers, parse, solvers
from rollwise.play.seats import LEVELS, set_levels


class Seat(NamedTuple):
    name: str
    level: str | None = None


def seat(answer: str, taken: Sequence[Seat]) -> Seat:
    """A person's name, "bot" or "bot LEVEL". In quotation marks, anything is a name."""
    names = {other.name for other in taken}
    match re.split(r"[\s:=]+", answer.strip().casefold()):
        case [""]:
            return Seat(_unused(f"Player {len(taken) + 1}", names))
        case ["bot"]:
            level = "optimal"
        case ["bot", level] | [level, "bot"] if level in LEVELS:
            pass
        case ["bot", level]:
            raise rw.InvalidValueError(
                f"there is no {parse.quoted(level)} bot; choose from {', '.join(LEVELS)}"
            )
        case _:
            return Seat(parse.unquoted(answer.strip()).strip())
    return Seat(_unused(f"{level.capitalize()} bot", names), level)


def _unused(name: str, names: set[str]) -> str:
    numbered = (f"{name} {number}" for number in itertools.count(2))
    return next(free for free in itertools.chain([name], numbered) if free not in names)


def given_seats(rules: rw.Rules, named: Sequence[str], count: int | None) -> list[Seat]:
    """The seats of the command line: those named, and numbered players up to `count`."""
    count = len(rw.Game(rules, len(named) if count is None else count).players)
    if len(named) > count:
        raise rw.InvalidValueError(f"--players is {count}, but {len(named)} are named")
    seats: list[Seat] = []
    for answer in [*named, *[""] * (count - len(named))]:
        seats.append(seat(answer, seats))
    return seats


def new_game(rules: rw.Rules, seats: Sequence[Seat], seed: int | None) -> rw.Game:
    game = rw.Game(rules, [seat.name for seat in seats], seed=seed)
    set_levels(game, [seat.level for seat in seats])
    return game


def given_cards(game: rw.Game, texts: Sequence[str]) -> dict[int, rw.Position]:
    """The cards of the command line, each after its player's name."""
    boxes: dict[int, list[str]] = {}
    for text in texts:
        seat, rest = answers.player_and_rest(text.strip(), game)
        stranger = re.match(r"([^:=,]+):\s*\D", text)
        if seat is None and stranger:
            raise rw.InvalidValueError(
                f"--card names {parse.quoted(stranger[1].strip())}, who is not playing"
            )
        if seat is None and len(game.players) > 1:
            raise rw.InvalidValueError(
                f'--card starts with a player\'s name, as in "{game.players[0]}: ones=3"'
            )
        boxes.setdefault(seat or 0, []).append(rest)
    return {seat: answers.paper_card(",".join(boxes[seat]), game.rules) for seat in boxes}


class PaperCards(Prompts):
    """Asks what each player's card already holds."""

    def __init__(self, screen: Screen, game: rw.Game) -> None:
        super().__init__(screen)
        self._game = game
        self._cards: list[rw.Position] = []

    def ask_cards(self) -> dict[int, rw.Position]:
        rules, names = self._game.rules, self._game.players
        how = f"such as `{rules.categories[0]} 3, ...` · `Enter` for an empty one"
        while len(self._cards) < len(names):
            with contextlib.suppress(Overtaken):
                name = names[len(self._cards)]
                question = Question(f"What is on {name}'s card?", how, "card")
                self._cards.append(self.ask(question, lambda text: answers.paper_card(text, rules)))
                self.screen.show(Text(f"{name} has {self._cards[-1].card.total} so far.", "faint"))
        return dict(enumerate(self._cards))

    def do_rules(self) -> None:
        self.screen.show(views.rules(self._game.rules))

    def do_undo(self) -> None:
        if not self._cards:
            super().do_undo()
        self._cards.pop()
        raise Overtaken


class Seating(Prompts):
    """Asks how many play, and who they are."""

    def __init__(self, screen: Screen, rules: rw.Rules) -> None:
        super().__init__(screen)
        self._rules = rules
        self._count = 0
        self._seats: list[Seat] = []

    def ask_seats(self) -> list[Seat]:
        while not self._count or len(self._seats) < self._count:
            try:
                self._ask_name() if self._count else self._ask_count()
            except Overtaken:
                continue
        return self._seats

    def before_question(self) -> None:
        solvers.whole_game(self._rules)  # It has a head start while the names are typed.

    def _ask_count(self) -> None:
        question = Question("How many players?", "bots count too", "players")
        self._count = self.ask(question, self._accept_count)
        levels = ", ".join(f"`bot {level}`" for level in LEVELS)
        self.screen.show(keyed(f"Any seat can be a bot: {levels}."))

    def _accept_count(self, answer: str) -> int:
        count = parse.whole(answer)
        if not count:
            raise rw.InvalidValueError("that is not a positive whole number, such as 2")
        return len(rw.Game(self._rules, count).players)

    def _ask_name(self) -> None:
        number = len(self._seats) + 1
        how = f"a name, `bot`, or `Enter` for Player {number}"
        self._seats.append(
            self.ask(Question(f"Who is player {number}?", how, "name"), self._accept)
        )

    def _accept(self, answer: str) -> Seat:
        chosen = seat(answer, self._seats)
        rw.Game(self._rules, [other.name for other in (*self._seats, chosen)])  # Checks the name.
        return chosen

    def answers(self) -> dict[str, str]:
        return {
            **{f"bot {level}": f"as a name: a bot that {plays}" for level, plays in LEVELS.items()},
            '"Hint"': "a name in quotation marks is never taken for a command or a bot",
        }

    def do_rules(self) -> None:
        self.screen.show(views.rules(self._rules))

    def do_undo(self) -> None:
        if self._seats:
            self.screen.show(Text(f"{self._seats.pop().name} leaves the table."))
        elif self._count:
            self._count = 0
        else:
            super().do_undo()
        raise Overtaken
