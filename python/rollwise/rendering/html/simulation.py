"""Simulated games, and evaluations of a policy."""

from collections.abc import Mapping

import rollwise as rw
from rollwise.rendering.dice_words import charted
from rollwise.rendering.html.charts import histogram
from rollwise.rendering.html.markup import Html, figure, more, stats
from rollwise.rendering.html.sheets import table
from rollwise.rendering.sheets import Cell, Faces, Loss, Meter, Played, Sheet
from rollwise.rendering.words import count, percent, with_error


def _subtitle(result: rw.Simulation) -> str:
    return f"{count(result.games, 'game')} of {result.rules.name}, seed {result.seed}"


def draw_simulation(result: rw.Simulation) -> Html:
    boxes = [*result.boxes.items(), *result.bonuses.items()]
    rows = [[name, f"{row.mean():.2f}", percent((row == 0).mean())] for name, row in boxes]
    return figure(
        stats(
            ("mean", with_error(f"{result.mean:.2f}", result.stderr)),
            ("median", result.quantile(0.5)),
            ("middle 90%", f"{result.quantile(0.05)} to {result.quantile(0.95)}"),
            ("best game", result.quantile(1)),
        ),
        histogram(*charted(result), result.mean, "final total"),
        more("Box by box", table(Sheet(["box", ">mean", ">share of 0"], rows))),
        title="Simulation",
        subtitle=_subtitle(result),
    )


def _shares(heading: str, losses: Mapping[int, float] | Mapping[str, float]) -> Html:
    most = max(losses.values()) or 1.0
    rows: list[list[Cell]] = [
        [key, f"{loss:.2f}", Meter(loss / most, "bad")] for key, loss in losses.items()
    ]
    return table(Sheet([heading, ">lost per game", ""], rows))


def _mistakes(mistakes: list[rw.Mistake]) -> Html:
    rows: list[list[Cell]] = [
        [
            mistake.game,
            Faces(sorted(mistake.position.dice or ())),
            mistake.position.rolls_left,
            Played(mistake.move, mistake.position),
            Played(mistake.best, mistake.position),
            Loss(mistake.loss),
        ]
        for mistake in mistakes
    ]
    headings = [">game", "dice", ">rolls left", "played", "best", ">loss"]
    return more("Worst mistakes", table(Sheet(headings, rows)))


def draw_evaluation(evaluation: rw.Evaluation) -> Html:
    return figure(
        stats(
            ("mean", with_error(f"{evaluation.mean:.2f}", evaluation.stderr)),
            ("below the optimum", f"{evaluation.loss:.2f}"),
            ("best moves", percent(evaluation.accuracy)),
        ),
        _shares("turn ended in", evaluation.by_box),
        more("By round", _shares("round", evaluation.by_round)),
        more("By rolls left", _shares("rolls left", evaluation.by_rolls_left)),
        _mistakes(evaluation.mistakes) if evaluation.mistakes else None,
        title="Where the policy loses points",
        subtitle=_subtitle(evaluation.simulation),
    )
