"""Scoring one roll and ten million, and playing through `Game`."""

import itertools
import json
import timeit
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import yatzy_solver
from numpy.typing import NDArray

import rollwise as rw
from harness import Row, best_time

Array = NDArray[np.integer]
ROLLS = 10_000_000


def per_call(statement: str, **names: object) -> float:
    """As a statement, since a call through a lambda would cost as much as a score does."""
    return min(timeit.repeat(statement, globals=names, number=20_000, repeat=15)) / 20_000


def numpy_full_house(dice: Array) -> Array:
    """Yacht's full house, by comparing columns: exactly four of the ten pairs of dice match."""
    columns = np.ascontiguousarray(dice.T, dtype=np.int8)
    matches = np.zeros(len(dice), np.int8)
    for one, other in itertools.combinations(columns, 2):
        matches += one == other
    return (columns.sum(axis=0, dtype=np.int8) * (matches == 4)).astype(np.int32)


def numpy_by_counts(dice: Array) -> Array:
    """The same the usual way, which serves every category: count each face, then test those."""
    counts = np.stack([(dice == face).sum(axis=1, dtype=np.int8) for face in range(1, 7)])
    return np.where((counts == 3).any(axis=0) & (counts == 2).any(axis=0), dice.sum(axis=1), 0)


def single_calls() -> Iterator[Row]:
    names = {"ours": rw.YATZY, "theirs": yatzy_solver.Variant("yatzy-scandinavian")}
    dice = [3, 5, 3, 5, 3]
    assert names["ours"].score(dice, "full house") == names["theirs"].score("full_house", dice)
    theirs = per_call("theirs.score('full_house', dice)", dice=dice, **names)
    for work, name, roll in [
        ("`score`, list and name", "full house", dice),
        ("`score`, name typed loosely", "Full_House", dice),
        ("`score`, NumPy row", "full house", np.array(dice)),
    ]:
        yield Row(
            work,
            per_call(f"ours.score(dice, {name!r})", dice=roll, **names),
            "yatzy-solver",
            theirs,
        )
    each = "{name: theirs.score(name, dice) for name in names}"
    yield Row(
        "`scores`, 15 categories",
        per_call("ours.scores(dice)", dice=dice, **names),
        "yatzy-solver",
        per_call(each, dice=dice, names=names["theirs"].categories, **names),
    )


def arrays() -> Iterator[Row]:
    small = np.random.default_rng(1).integers(1, 7, (ROLLS, 5), dtype=np.int8)
    layouts: dict[str, Callable[[], Array]] = {
        "int8": lambda: small,
        "int64": lambda: small.astype(np.int64),
        "int8, Fortran order": lambda: np.asfortranarray(small),
        "int8, every other row": lambda: np.repeat(small, 2, axis=0)[::2],
    }
    for layout, make in layouts.items():
        dice = make()
        score = partial(rw.YACHT.score_many, dice, "full house")
        assert np.array_equal(score(), numpy_full_house(dice))
        ours, work = best_time(score), f"`score_many`, 10 million rolls, {layout}"
        if layout in ("int8", "int64"):
            assert np.array_equal(score()[:1000], numpy_by_counts(dice[:1000]))
            yield Row(
                work, ours, "NumPy, counting faces", best_time(partial(numpy_by_counts, dice), 2)
            )
        peer = best_time(partial(numpy_full_house, dice), 3)
        yield Row(work, ours, "NumPy, tuned to this category, no checks", peer)
    yield Row(
        "`score_many`, 10 million rolls, all 12 categories",
        best_time(lambda: rw.YACHT.score_many(small), 3),
        "limit: filling the result",
        best_time(lambda: np.full((ROLLS, 12), 1, np.int32), 3),
    )
    few = small[:10]
    yield Row(
        "`score_many`, 10 rolls",
        per_call("score(few, 'full house')", score=rw.YACHT.score_many, few=few),
        "NumPy, tuned to this category, no checks",
        per_call("score(few)", score=numpy_full_house, few=few),
    )


def play(players: int) -> rw.Game:
    game = rw.Game(rw.YATZY, players, seed=1)
    for name in rw.YATZY.categories:
        for _ in range(players):
            game.roll()
            game.roll(keep_positions=[0, 1])
            game.score(name)
    return game


def peer_game() -> None:
    """The peer has no dice of its own, so it is given the same ones every turn."""
    variant = yatzy_solver.Variant("yatzy-scandinavian")
    game = yatzy_solver.Game(variant)
    for name in variant.categories:
        variant.apply_keep(variant.start_turn(game.state, [1, 2, 3, 4, 6]), [1, 2], [3, 3, 5])
        game.score([1, 2, 3, 3, 5], name)


def games() -> Iterator[Row]:
    theirs = best_time(peer_game, 200) / 45
    for players, repeats in [(1, 200), (1000, 5)]:
        ours = best_time(partial(play, players), repeats) / (45 * players)
        yield Row(f"a move through `Game`, {players:,} playing", ours, "yatzy-solver", theirs)
    for players in (1, 1000):
        game = play(players)
        text = game.to_json()
        parsed = json.loads(text)
        for work, ours, plain in [
            ("`to_json`", game.to_json, partial(json.dumps, parsed)),
            (
                "`from_json`, with replay",
                partial(rw.Game.from_json, text),
                partial(json.loads, text),
            ),
        ]:
            yield Row(
                f"{work}, {players:,} playing",
                best_time(ours, 9),
                "`json` alone",
                best_time(plain, 9),
            )
    game = rw.Game(rw.YATZY, seed=1)
    game.roll(dice=[1, 2, 3, 4, 6])
    variant = yatzy_solver.Variant("yatzy-scandinavian")
    situation = variant.start_turn("upper 0 | filled -", [1, 2, 3, 4, 6])
    yield Row(
        "`legal_moves`",
        per_call("game.legal_moves()", game=game),
        "yatzy-solver",
        per_call("variant.legal_actions(situation)", variant=variant, situation=situation),
    )


def rows() -> Iterator[Row]:
    yield from single_calls()
    yield from arrays()
    yield from games()
