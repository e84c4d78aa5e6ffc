"""Reviews: how much of each total was luck, and which decisions cost the most."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

import rollwise as rw
from rollwise import _seats
from rollwise.cli import parse
from rollwise.cli.dice import views
from rollwise.cli.dice.advice import move_data
from rollwise.cli.report import Report

_MOST_BOXES_TO_FOLLOW = 15
"""Percentiles, win chances and explanations follow every way to fill the open boxes. Beyond this
many, that takes far longer than anyone would wait."""
_MOST_IN_DETAIL = 6
_BARS = " ▁▂▃▄▅▆▇█"
_CHART_WIDTH = 60


def _is_quick(card: rw.Card) -> bool:
    return len(card.open) <= _MOST_BOXES_TO_FOLLOW


def _percentile(review: rw.Review) -> float | None:
    with contextlib.suppress(rw.LimitError):
        if len(review.position.card) <= _MOST_BOXES_TO_FOLLOW:
            return review.percentile
    return None


def _explanation(mistake: rw.Decision) -> str | None:
    with contextlib.suppress(rw.LimitError):
        if _is_quick(mistake.position.card):
            return mistake.explanation
    return None


def _win_chances(solver: rw.Solver, game: rw.Game) -> Sequence[float | None]:
    open_race = not game.is_over and 1 < len(game.players) <= _MOST_IN_DETAIL
    with contextlib.suppress(rw.LimitError):
        if open_race and all(map(_is_quick, game.cards)):
            return solver.win_chances(game)
    return [None] * len(game.players)


@dataclass(frozen=True)
class Entry:
    """One player's review, with the slower figures that could be had."""

    review: rw.Review
    percentile: float | None
    win_chance: float | None
    worst: list[tuple[rw.Decision, str | None]] | None
    """Mistakes with their explanations; None for a player who gets only a line."""


def entries(solver: rw.Solver, game: rw.Game, detailed: Sequence[int], worst: int) -> list[Entry]:
    found = []
    chances = _win_chances(solver, game)
    for seat, review in enumerate(solver.review(game)):
        mistakes = None
        if seat in detailed:
            mistakes = [(mistake, _explanation(mistake)) for mistake in review.mistakes[:worst]]
        found.append(Entry(review, _percentile(review), chances[seat], mistakes))
    return found


def people(game: rw.Game) -> list[int]:
    """The seats to look at closely: those of the people, if there are few."""
    seats = [seat for seat, level in enumerate(_seats.levels(game)) if level is None]
    return seats if len(seats) <= _MOST_IN_DETAIL else []


def _signed(points: float) -> tuple[str, str]:
    return f"{points:+z11.1f}", "good" if points >= 0.05 else "bad" if points <= -0.05 else ""


def _summary(players: Sequence[Entry], *, over: bool) -> Iterator[Text]:
    """Plain lines, since laying out a table of a thousand players takes a second."""
    width = min(max(cell_len(entry.review.name) for entry in players), views.WIDEST_NAME)
    last = "percentile" if over else "to win"
    if all(entry.percentile is None and entry.win_chance is None for entry in players):
        last = ""
    headings = ("par", "luck", "decisions", "total" if over else "expected", last)
    yield Text(" " * (width + 1) + "".join(f"{word:>11}" for word in headings).rstrip(), "faint")
    for entry in players:
        review = entry.review
        yield Text.assemble(
            (f" {review.name}{' ' * (width - cell_len(review.name))}", "bold"),
            f"{review.expected_score:11.1f}",
            _signed(review.luck),
            _signed(-review.lost),
            (f"{review.value:11.{0 if over else 1}f}", "bold"),
            "" if entry.percentile is None else f"{entry.percentile:11.0f}",
            "" if entry.win_chance is None else f"{entry.win_chance:11.1%}",
        )
    among = ", and the percentile is among such games" if last == "percentile" else ""
    yield Text(f" Par is perfect play's average{among}.", "faint")


def _chart(timeline: Sequence[float], height: int) -> Iterator[Text]:
    """The expected total through the game: green at or above par, red below."""
    low, high, last = min(timeline), max(timeline), len(timeline) - 1
    points = [timeline[round(x * last / (_CHART_WIDTH - 1))] for x in range(_CHART_WIDTH)]
    eighths = [1 + round((point - low) / (high - low or 1) * (8 * height - 1)) for point in points]
    for row in reversed(range(height)):
        label = f"{high:.0f}" if row == height - 1 else f"{low:.0f}" if row == 0 else ""
        bars = (
            (_BARS[min(max(filled - 8 * row, 0), 8)], "good" if point >= timeline[0] else "bad")
            for filled, point in zip(eighths, points, strict=True)
        )
        yield Text.assemble((f" {label:>4} ", "faint"), *bars)
    yield Text(f"{'':6}{'the expected total, move by move':^{_CHART_WIDTH}}".rstrip(), "faint")


def _mistake(mistake: rw.Decision, explanation: str | None) -> Iterator[RenderableType]:
    position = mistake.position
    rolls = position.rules.rolls - position.rolls_left
    yield Text.assemble(
        (f" {-mistake.loss:6.2f}", "bad"),
        f"  Round {mistake.round}, roll {rolls}: ",
        (views.faces(sorted(position.dice or ())), "bold"),
    )
    better = (views.move(mistake.best, position), "good")
    lines = [Text.assemble(better, f", not {views.move(mistake.move, position)}")]
    lines += [Text(explanation, "faint")] if explanation else []
    yield Padding(Text("\n").join(lines), (0, 0, 0, 9), expand=False)


def _tally(review: rw.Review) -> str:
    if not review.decisions:
        return "has made no decision yet."
    found = len(review.decisions) - len(review.mistakes)
    return (
        f"found the best move {found} time{'' if found == 1 else 's'} in {len(review.decisions)}."
    )


def view(players: Sequence[Entry], *, over: bool, charts: bool) -> RenderableType:
    parts: list[RenderableType] = []
    for entry in players:
        if entry.worst is not None:
            review = entry.review
            parts.append(Text.assemble(" ", (review.name, "title"), " ", _tally(review)))
            parts += _chart(review.timeline, 3) if charts and review.decisions else ()
            parts += (line for mistake in entry.worst for line in _mistake(*mistake))
            parts.append("")
    return Group(*parts, Text("\n").join(_summary(players, over=over)))


def _decision_data(decision: rw.Decision) -> dict[str, object]:
    return {
        "round": decision.round,
        "dice": decision.position.dice,
        "rolls_left": decision.position.rolls_left,
        "move": move_data(decision.move),
        "best": move_data(decision.best),
        "loss": decision.loss,
    }


def _data(entry: Entry) -> dict[str, object]:
    review = entry.review
    figures = ("name", "total", "expected_score", "luck", "lost", "value", "timeline")
    data = {figure: getattr(review, figure) for figure in figures}
    data |= {"percentile": entry.percentile, "win_chance": entry.win_chance}
    if entry.worst is not None:
        data["decisions"] = [_decision_data(decision) for decision in review.decisions]
        data["mistakes"] = [
            {**_decision_data(mistake), "explanation": why} for mistake, why in entry.worst
        ]
    return data


def _seat_of(name: str, game: rw.Game) -> int:
    names = game.players
    seats = [seat for seat, player in enumerate(names) if player.casefold() == name.casefold()]
    if not seats:
        raise rw.InvalidValueError(f"nobody in this game is called {parse.quoted(name)}")
    return names.index(name) if name in names else seats[0]


def report(game: rw.Game, names: Sequence[str], worst: int) -> Report:
    detailed = [_seat_of(name.strip(), game) for name in names] or people(game)
    players = entries(rw.Solver(game.rules), game, detailed, worst)
    data = {"rules": game.rules.name, "is_over": game.is_over, "players": [*map(_data, players)]}
    return Report(data, lambda screen: view(players, over=game.is_over, charts=True))
