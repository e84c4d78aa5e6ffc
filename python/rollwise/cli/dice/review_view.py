"""How a review looks: the worst mistakes, a chart, and a line for each player."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

import rollwise as rw
from rollwise.cli.dice import views, win_review
from rollwise.cli.dice.charts import bars, labelled
from rollwise.cli.dice.review import Entry, entries, people
from rollwise.cli.screen import Screen
from rollwise.play.dice import DiceController
from rollwise.rendering import league_sheets
from rollwise.rendering.dice_words import dashed, move
from rollwise.rendering.words import count

_MISTAKES_AT_THE_TABLE = 3


def _signed(points: float) -> tuple[str, str]:
    return f"{points:+z11.1f}", "good" if points >= 0.05 else "bad" if points <= -0.05 else ""


def _summary(players: Sequence[Entry], *, over: bool) -> Iterator[Text]:
    """Plain lines, since laying out a table of a thousand players takes a second."""
    width = min(max(cell_len(entry.review.name) for entry in players), views.WIDEST_NAME)
    last = "percentile" if over else "to win"
    if all(entry.percentile is None and entry.win_chance is None for entry in players):
        last = ""
    unseen = any(entry.review.unseen_turns for entry in players)
    headings = (
        "par",
        "luck",
        "decisions",
        *["unseen"] * unseen,
        "total" if over else "expected",
        last,
    )
    yield Text(" " * (width + 1) + "".join(f"{word:>11}" for word in headings).rstrip(), "faint")
    for entry in players:
        review = entry.review
        yield Text.assemble(
            (f" {review.name}{' ' * (width - cell_len(review.name))}", "bold"),
            f"{review.expected_score:11.1f}",
            _signed(review.luck),
            _signed(-review.lost),
            _signed(review.unseen) if unseen else "",
            (f"{review.value:11.{0 if over else 1}f}", "bold"),
            "" if entry.percentile is None else f"{entry.percentile:11.0f}",
            "" if entry.win_chance is None else f"{entry.win_chance:11.1%}",
        )
    among = ", and the percentile is among such games" if last == "percentile" else ""
    yield Text(f" Par is perfect play's average{among}.", "faint")


def _chart(timeline: Sequence[float], height: int) -> Iterator[Text]:
    """The expected total through the game: green at or above par, red below."""
    low, high = min(timeline), max(timeline)
    rows = bars(timeline, low, high, timeline[0], height)
    return labelled(rows, f"{high:.0f}", f"{low:.0f}", "the expected total, move by move")


def _mistake(mistake: rw.Decision, explanation: str | None) -> Iterator[RenderableType]:
    position = mistake.position
    yield Text.assemble(
        (f" {-mistake.loss:6.2f}", "bad"),
        f"  Round {mistake.round}, {count(position.rolls_left, 'roll')} left: ",
        (dashed(sorted(position.dice or ())), "bold"),
    )
    better = (move(mistake.best, position), "good")
    lines = [Text.assemble(better, f", not {move(mistake.move, position)}")]
    lines += [Text(explanation, "faint")] if explanation else []
    yield Padding(Text("\n").join(lines), (0, 0, 0, 9), expand=False)


def _tally(review: rw.Review) -> str:
    if not review.decisions:
        return "has typed no decision." if review.unseen_turns else "has made no decision yet."
    found = len(review.decisions) - len(review.mistakes)
    return f"found the best move {count(found, 'time')} in {len(review.decisions)}."


def view(players: Sequence[Entry], *, over: bool, charts: bool) -> RenderableType:
    parts: list[RenderableType] = []
    for entry in players:
        if entry.worst is not None:
            review = entry.review
            parts.append(Text.assemble(" ", (review.name, "title"), " ", _tally(review)))
            if seen := league_sheets.seen(review):
                parts.append(Padding(Text(seen, "faint"), (0, 1), expand=False))
            parts += _chart(review.timeline, 3) if charts and review.decisions else ()
            parts += (line for mistake in entry.worst for line in _mistake(*mistake))
            parts.append("")
    return Group(*parts, Text("\n").join(_summary(players, over=over)))


def _at_the_table(solver: rw.Solver, game: rw.Game) -> RenderableType:
    detailed = people(game)
    worst = max(_MISTAKES_AT_THE_TABLE // max(len(detailed), 1), 1)
    return view(entries(solver, game, detailed, worst), over=game.is_over, charts=False)


def _by_chance(review: rw.WinReview) -> RenderableType:
    return win_review.view(review, _MISTAKES_AT_THE_TABLE)


def show(screen: Screen, table: DiceController, *, by_chance: bool) -> None:
    """The `review` command."""
    try:
        if by_chance:
            screen.show_result(table.win_review(), lambda found: Group("", _by_chance(found), ""))
        else:
            screen.show_result(table.judged(_at_the_table), lambda found: Group("", found, ""))
    except rw.LimitError:
        raise rw.LimitError(
            "a review needs the whole game solved, and this one is too large"
        ) from None
