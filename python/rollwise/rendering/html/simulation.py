"""Simulated games, and evaluations of a policy."""

from collections.abc import Mapping

import rollwise as rw
from rollwise.rendering.dice_words import charted
from rollwise.rendering.html.advice import loss_badge
from rollwise.rendering.html.charts import histogram
from rollwise.rendering.html.dice import dice, move
from rollwise.rendering.html.markup import Content, Html, bar, figure, more, percent, stats, table


def _estimate(mean: float, stderr: float, games: int) -> str:
    return f"{mean:.2f} ± {stderr:.2f}" if games > 1 else f"{mean:.2f}"


def _subtitle(result: rw.Simulation) -> str:
    games = f"{result.games:,} game{'s' if result.games > 1 else ''}"
    return f"{games} of {result.rules.name}, seed {result.seed}"


def draw_simulation(result: rw.Simulation) -> Html:
    boxes = [*result.boxes.items(), *result._bonuses().items()]
    rows = [[name, f"{row.mean():.2f}", percent((row == 0).mean())] for name, row in boxes]
    return figure(
        stats(
            ("mean", _estimate(result.mean, result.stderr, result.games)),
            ("median", result.quantile(0.5)),
            ("middle 90%", f"{result.quantile(0.05)} to {result.quantile(0.95)}"),
            ("best game", result.quantile(1)),
        ),
        histogram(*charted(result), result.mean, "final total"),
        more("Box by box", table(["Box", "Mean", "Share of 0"], rows, align="lrr")),
        title="Simulation",
        subtitle=_subtitle(result),
    )


def _shares(heading: str, losses: Mapping[int, float] | Mapping[str, float]) -> Html:
    most = max(losses.values()) or 1.0
    rows: list[list[Content]] = [
        [key, f"{loss:.2f}", bar(loss / most, "bad")] for key, loss in losses.items()
    ]
    return table([heading, "Lost per game", ""], rows, align="lrl")


def _mistakes(mistakes: list[rw.Mistake]) -> Html:
    head = ["Game", "Dice", "Rolls left", "Played", "Best", "Loss"]
    rows: list[list[Content]] = [
        [
            mistake.game,
            dice(sorted(mistake.position.dice or ())),
            mistake.position.rolls_left,
            move(mistake.move),
            move(mistake.best),
            loss_badge(mistake.loss),
        ]
        for mistake in mistakes
    ]
    return more("Worst mistakes", table(head, rows, align="rlrllr"))


def draw_evaluation(evaluation: rw.Evaluation) -> Html:
    return figure(
        stats(
            ("mean", _estimate(evaluation.mean, evaluation.stderr, evaluation.games)),
            ("below the optimum", f"{evaluation.loss:.2f}"),
            ("best moves", percent(evaluation.accuracy)),
        ),
        _shares("Turn ended in", evaluation.by_box),
        more("By round", _shares("Round", evaluation.by_round)),
        more("By rolls left", _shares("Rolls left", evaluation.by_rolls_left)),
        _mistakes(evaluation.mistakes) if evaluation.mistakes else None,
        title="Where the policy loses points",
        subtitle=_subtitle(evaluation.simulation),
    )
