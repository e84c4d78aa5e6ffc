"""The tables about a dice game that the terminal and the notebook both show."""

from collections.abc import Sequence
from typing import NamedTuple

import rollwise as rw
from rollwise.rendering.dice_words import upper_boxes
from rollwise.rendering.sheets import Cell, Faces, Loss, Name, Played, Sheet, Toned
from rollwise.rendering.words import count, percent


def boxes(rules: rw.Rules, *, brief: bool = False) -> Sheet:
    """What each box scores. In brief, one row stands for the six usual upper boxes."""
    labels = {name: (name, rules[name].description) for name in rules.categories}
    upper = upper_boxes(rules)
    usual = [rw.YACHT[name].description for name in upper_boxes(rw.YACHT)]
    if brief and [rules[name].description for name in upper] == usual:
        labels = {name: label for name, label in labels.items() if name not in upper[:-1]}
        labels[upper[-1]] = (f"{upper[0]} to {upper[-1]}", "sum of that face")
    rows: list[list[Cell]] = []
    for name, (label, description) in labels.items():
        example = rules.example(name)
        points = rules.score(example, name)
        shown: list[Cell] = [Faces(example), Toned(points, "good")]
        unfit: list[Cell] = [Toned("no roll fits", "faint"), None]
        rows.append([Toned(label, "bold"), description, *(shown if points else unfit)])
    return Sheet(["box", "scores", "example", ">points"], rows)


def advice(choices: Sequence[rw.Choice], position: rw.Position) -> Sheet:
    """Moves with their worth: the expected total or, where the advice has one, the chance."""

    def row(choice: rw.Choice) -> list[Cell]:
        move = Played(choice.move, position)
        if choice.probability is None:
            return [move, f"{choice.expected_score:.2f}", Loss(choice.loss)]
        return [move, percent(choice.probability, 2), Loss(choice.loss, "chance")]

    worth = ">expected total" if choices[0].probability is None else ">chance"
    return Sheet(["move", worth, ">loss"], [row(choice) for choice in choices])


class Standing(NamedTuple):
    place: int
    seat: int
    total: int


def ranking(game: rw.Game) -> list[Standing]:
    """The winners, who may have won outright, and then the others by total. Ties share a place."""
    winners = set(game.winners)
    merits = [(seat in winners, card.total) for seat, card in enumerate(game.cards)]
    places: dict[tuple[bool, int], int] = {}
    ranked = sorted(enumerate(merits), key=lambda entry: entry[1], reverse=True)
    return [
        Standing(places.setdefault(merit, place), seat, merit[1])
        for place, (seat, merit) in enumerate(ranked, 1)
    ]


def result(game: rw.Game) -> list[Cell]:
    """Who won a finished game, and how."""
    names, cards = game.players, game.cards
    first, *others = (Name(names[seat]) for seat in game.winners)
    if game.won_outright:
        return [first, " wins outright"]
    points = count(cards[game.winners[0]].total, "point")
    if not others:
        return [first, " wins with " if len(names) > 1 else " scores ", points]
    between: list[Cell] = [[", ", name] for name in others[:-1]]
    return [first, between, " and ", others[-1], " tie at ", points]
