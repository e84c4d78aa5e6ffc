"""Reviews: luck and skill, the worst mistakes, and the expected total through the game."""

import rollwise as rw
from rollwise.rendering.html.charts import line
from rollwise.rendering.html.markup import (
    Content,
    Html,
    figure,
    join,
    more,
    muted,
    notes,
    player_name,
    stats,
    tag,
)
from rollwise.rendering.html.sheets import table
from rollwise.rendering.league_sheets import seen
from rollwise.rendering.sheets import Cell, Faces, Loss, Name, Played, Sheet, Toned
from rollwise.rendering.words import count, signed
from rollwise.results import affordable

_CAPTION = "expected final total, by rounds played"
_EXPLAINED = 3
_DETAILED_PLAYERS = 6


def _mistakes(mistakes: list[rw.Decision], *, explain: bool) -> Html:
    def row(mistake: rw.Decision) -> list[Cell]:
        position = mistake.position
        why = affordable.explanation(mistake) if explain else None
        left = count(position.rolls_left, "roll")
        situation: Cell = [
            Faces(position.dice or ()),
            Toned(f"\nround {mistake.round}, {left} left", "faint"),
        ]
        played: Cell = [Played(mistake.move, position), " ", Loss(mistake.loss)]
        best: Cell = [Played(mistake.best, position), Toned(f"\n{why}", "faint") if why else None]
        return [situation, played, best]

    return table(Sheet(["dice", "played", "best"], [row(mistake) for mistake in mistakes]))


def summary(review: rw.Review, *, quick: bool = False) -> Html:
    """One player's review. A `quick` one leaves out the percentile and the explanations."""
    over = review.position.is_over
    figures: list[tuple[str, Content]] = [
        ("total", review.total) if over else ("expected now", f"{review.value:.1f}"),
        ("expected at the start", f"{review.expected_score:.1f}"),
        ("luck", signed(review.luck, 1)),
        ("decisions", signed(-review.lost, 1)),
    ]
    if review.unseen or review.unseen_turns:
        figures.append(("unseen", signed(review.unseen, 1)))
    if not quick and (percentile := affordable.percentile(review)) is not None:
        figures.append(("percentile of optimal games", f"{percentile:.0f}"))
    mistakes = review.mistakes
    worst, rest = mistakes[:_EXPLAINED], mistakes[_EXPLAINED:]
    rounds = len(review.position.rules.categories)
    return join(
        stats(*figures),
        line(review.chart(), rounds, _CAPTION) if len(review.timeline) > 1 else None,
        notes(filter(None, [seen(review)])),
        _mistakes(worst, explain=not quick) if worst else None,
        muted("No mistakes.") if review.decisions and not worst else None,
        more(count(len(rest), "smaller mistake"), _mistakes(rest, explain=False)) if rest else None,
    )


def draw_review(review: rw.Review) -> Html:
    title = join("Review of ", player_name(review.name))
    return figure(summary(review), title=title, subtitle=review.position.rules.name)


def draw_reviews(reviews: rw.Reviews) -> Html:
    if len(reviews) <= _DETAILED_PLAYERS:
        return join(tag("div", draw_review(each), style="margin-bottom:16px") for each in reviews)
    rows: list[list[Cell]] = [
        [Name(review.name), review.total, signed(review.luck, 1), signed(-review.lost, 1)]
        for review in reviews
    ]
    sheet = Sheet(["player", ">total", ">luck", ">decisions"], rows)
    if any(review.unseen for review in reviews):
        sheet = sheet.with_column(">unseen", (signed(review.unseen, 1) for review in reviews))
    return figure(table(sheet), title="Reviews")
