"""`rollwise review`."""

from collections.abc import Sequence

import rollwise as rw
from rollwise.cli.dice.advice import move_data
from rollwise.cli.dice.review import Entry, entries, people
from rollwise.cli.dice.review_view import view
from rollwise.cli.report import Report
from rollwise.play.seats import seat_of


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
    figures = ("name", "total", "expected_score", "luck", "lost", "unseen", "unseen_turns", "value")
    data = {figure: getattr(review, figure) for figure in (*figures, "timeline")}
    data |= {"percentile": entry.percentile, "win_chance": entry.win_chance}
    if entry.worst is not None:
        data["decisions"] = [_decision_data(decision) for decision in review.decisions]
        data["mistakes"] = [
            {**_decision_data(mistake), "explanation": why} for mistake, why in entry.worst
        ]
    return data


def report(game: rw.Game, names: Sequence[str], worst: int) -> Report:
    detailed = [seat_of(name, game) for name in names] or people(game)
    players = entries(rw.Solver(game.rules), game, detailed, worst)
    data = {"rules": game.rules.name, "is_over": game.is_over, "players": [*map(_data, players)]}
    return Report(data, lambda screen: view(players, over=game.is_over, charts=True))
