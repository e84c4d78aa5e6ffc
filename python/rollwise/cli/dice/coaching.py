"""What the coach says at the prompt: a line with each roll, or a table on request."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

import rollwise as rw
from rollwise.cli.screen import keyed, progress
from rollwise.play.dice import DiceController
from rollwise.play.hints import Hint
from rollwise.play.keeps import Reading, as_typed
from rollwise.rendering import dice_words, text
from rollwise.rendering.sheets import Cell, Loss, Played, Sheet, Toned
from rollwise.rendering.words import percent

_OPTIONS = 4
ADVICE_LINES = 3
HINT_LINES = _OPTIONS + ADVICE_LINES


def to_type(move: rw.Keep | rw.Score, position: rw.Position, reading: Reading | None) -> str:
    """What makes this move at the prompt, with no further question."""
    if isinstance(move, rw.Score):
        return f"score {move.category}" if position.rolls_left else move.category
    if not move.faces:
        return "Enter"
    if reading == "positions":
        return as_typed(dice_words.places_of(move.faces, position.dice or ()))
    return ("" if reading else "keep ") + " ".join(map(str, move.faces))


def _footnote(table: DiceController, said: Hint | None) -> RenderableType:
    if job := table.waiting:
        return progress(job)
    words = said.disagreement if said else table.excuse()
    return Padding(Text(words, "prize"), (0, 1), expand=False) if words else ""


def advice(table: DiceController, reading: Reading | None, *, typed: bool) -> RenderableType:
    said, position = table.hint(), table.game.position
    if said is None:
        return _footnote(table, said)
    best = said.best
    line = Text.assemble((" Coach: ", "faint"), (dice_words.move(best.move, position), "good"))
    if best.chance is not None:
        line.append(f" · {best.expected_score:.1f}, {percent(best.chance)} to win", "faint")
    if isinstance(best.move, rw.Keep) and typed:
        verb = "type" if best.move.faces else "press"
        line += keyed(f" · {verb} `{to_type(best.move, position, reading)}`")
    return Group(line, _footnote(table, said))


def hint(table: DiceController, reading: Reading | None, *, typed: bool) -> RenderableType:
    said, game = table.hint(), table.game
    if said is None:
        return _footnote(table, said)
    if not said.options:
        chance = "" if said.chance is None else f", with a {percent(said.chance)} chance to win"
        outlook = f"can expect a total of {said.expected_score:.1f}{chance}"
        words = f"With the best play, {game.players[game.player]} {outlook}."
        return Group(words, _footnote(table, said))
    sheet = options(said, game.position, _OPTIONS)
    if typed:
        moves = (option.move for option in said.shortlist(_OPTIONS))
        keys = (Toned(to_type(move, game.position, reading), "key") for move in moves)
        sheet = sheet.with_column("what to type", keys)
    return Group(text.table(sheet), _footnote(table, said))


def options(said: Hint, position: rw.Position, count: int) -> Sheet:
    shown = said.shortlist(count)
    rows: list[list[Cell]] = [
        [Played(option.move, position), f"{option.expected_score:.2f}", Loss(option.loss)]
        for option in shown
    ]
    if said.chance is None:
        return Sheet(["move", ">expected total", ">loss"], rows)
    sheet = Sheet(["move", ">points", ">loss"], rows)
    chances = ((percent(option.chance or 0), option == said.best) for option in shown)
    return sheet.with_column(
        ">to win", (Toned(chance, "good") if best else chance for chance, best in chances)
    )
