"""The public calls that no other benchmark times, each beside plain Python doing its least part."""

import copy
import itertools
import os
import pickle
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import rollwise as rw
from harness import Row, best_time, late_game, played, time_of_each
from rollwise import blackjack as bj

Call = Callable[[], object]


def row(work: str, ours: Call, floor: str, theirs: Call) -> Row:
    calls = max(1, min(10_000, int(0.01 / best_time(ours, 2))))
    return Row(work, time_of_each(ours, calls), floor, time_of_each(theirs, calls))


def rules_and_positions() -> Iterator[Row]:
    odd = rw.Category("odd", lambda dice: sum(die for die in dice if die % 2))
    rolls = list(itertools.combinations_with_replacement(range(1, 7), 5))
    yield row(
        "`Rules` with a function",
        lambda: rw.Rules("odd", [odd]),
        "calling it on each roll",
        lambda: [sum(die for die in dice if die % 2) for dice in rolls],
    )
    table = [[0] * 13] * len(rolls)
    replace = partial(rw.YAHTZEE.replace, joker="free")
    yield row("`replace`", replace, "copying its table", lambda: [list(line) for line in table])
    card, dice = {"ones": 3, "sixes": 24, "yahtzee": 50, "chance": 20}, [1, 1, 6, 6, 6]
    position, encoding = rw.Position(rw.YAHTZEE, card, dice), rw.Encoding(rw.YAHTZEE)
    yield row(
        "`Position`",
        lambda: rw.Position(rw.YAHTZEE, card, dice),
        "`copy.copy` of a dict",
        lambda: copy.copy(card),
    )
    pairs = list(position.scores().items())
    yield row("`position.scores`", position.scores, "making the dict", lambda: dict(pairs))
    features = encoding.observe(position)
    yield row(
        "`Encoding.observe`", lambda: encoding.observe(position), "copying the array", features.copy
    )
    totals = rw.Solver(rw.YACHT).distribution()
    pmf = totals.pmf
    yield row(
        "`quantile`", lambda: totals.quantile(0.9), "NumPy", lambda: pmf.cumsum().searchsorted(0.9)
    )
    yield row("`at_least`", lambda: totals.at_least(200), "NumPy", lambda: pmf[200:].sum())


def house_rules() -> Iterator[Row]:
    """Of a preset, and of rules at the limits: twenty own boxes for six dice, ten of them upper."""
    own = [
        rw.Category(f"box {n}", lambda dice, n=n: hash((n, *dice)) % 201, upper=n < 10)  # type: ignore[misc]
        for n in range(20)
    ]
    largest = rw.Rules("the largest rules", own, dice=6, upper_bonus=(1000, 50))
    for rules in rw.KNIFFEL, largest:
        text, box = rules.to_toml(), rules.categories[-1]
        parse = partial(tomllib.loads, text)
        yield row(
            f"`from_toml`, {rules.name}", partial(rw.Rules.from_toml, text), "`tomllib`", parse
        )
        change = partial(rules.replace_category, box, points=60)
        yield row(f"`replace_category`, {rules.name}", change, "`to_toml`", rules.to_toml)
        solve = partial(rw.Solver, rules, 1, position=late_game(rules, 1).position)
        yield row(f"solving the last turn, {rules.name}", solve, "`to_toml`", rules.to_toml)


def score_pad(players: int) -> Iterator[Row]:
    rolled, who = late_game(rw.YAHTZEE, players), f"{players:,} playing"
    turns, cards = [step for step in rolled.history if step.category], rolled.cards

    def write() -> rw.Game:
        game = rw.Game(rw.YAHTZEE, players)
        for turn in turns:
            game.write(turn.category or "", turn.points, extra_bonus=turn.extra_bonus)
        return game

    written, papers = write(), [dict(card) for card in cards]
    first, view = turns[0], written.view()
    replay = partial(rw.Game.from_json, rolled.to_json())
    yield row(f"`write`, twelve rounds, {who}", write, "`from_json` of the rolls", replay)
    load = partial(rw.Game.from_json, written.to_json())
    yield row(f"`from_json` of written turns, {who}", load, "that of the rolls", replay)
    correct = partial(written.correct, 0, first.category or "", first.points)
    yield row(
        f"`correct` and `undo`, {who}", lambda: (correct(), written.undo()), "`copy`", written.copy
    )
    paper = partial(rw.Game, rw.YAHTZEE, cards=papers)
    yield row(f"paper cards, {who}", paper, "`deepcopy`", partial(copy.deepcopy, papers))
    yield row(f"`view`, {who}", written.view, "`deepcopy`", partial(copy.deepcopy, view))


def write_durably(path: Path, text: str) -> None:
    with path.open("w") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def games(players: int, path: Path) -> Iterator[Row]:
    game, who = (
        played(rw.Game(rw.YAHTZEE, players, seed=1), rw.Bot.greedy()),
        f"{players:,} playing",
    )
    text, steps, last = game.to_json(), range(len(game.history)), game.history[-1].move
    for work, ours, floor, theirs in [
        (
            "`Game`",
            lambda: rw.Game(rw.YAHTZEE, players, seed=1),
            "a dict each",
            lambda: [dict.fromkeys("abcdefghijklm") for _ in range(players)],
        ),
        (
            "`undo` and `play`",
            lambda: (game.undo(), game.play(last)),
            "two calls",
            lambda: (id(game), id(last)),
        ),
        ("`copy`", game.copy, "copying its history", lambda: bytearray(100 * len(steps))),
        ("`history`", lambda: game.history, "as many objects", lambda: [object() for _ in steps]),
        (
            "`cards`",
            lambda: game.cards,
            "as many objects",
            lambda: [object() for _ in range(players)],
        ),
        (
            "`save`",
            lambda: game.save(path),
            "writing and syncing",
            lambda: write_durably(path, text),
        ),
        ("`load`", lambda: rw.Game.load(path), "`from_json`", lambda: rw.Game.from_json(text)),
        ("pickling", lambda: pickle.dumps(game), "`to_json`", game.to_json),
    ]:
        yield row(f"{work}, {who}", ours, floor, theirs)


def blackjack() -> Iterator[Row]:
    coach = bj.Solver(bj.Rules())
    chart, shoe = coach.chart(), list(range(312))
    yield row("`bj.Table`", lambda: bj.Table(coach.rules, seed=1), "listing its cards", shoe.copy)
    advise = partial(coach.advise, ["10", "6"], "10")
    yield row("`chart.best`", lambda: chart.best(["10", "6"], "10"), "`advise`", advise)
    yield row("`dealer_outcomes`", lambda: coach.dealer_outcomes("6"), "`advise`", advise)


def rows() -> Iterator[Row]:
    yield from rules_and_positions()
    with tempfile.TemporaryDirectory() as folder:
        for players in (1, 1000):
            yield from games(players, Path(folder, "game.json"))
    yield from house_rules()
    for players in (4, 1000):
        yield from score_pad(players)
    yield from blackjack()
