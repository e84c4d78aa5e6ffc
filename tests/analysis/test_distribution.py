import math
from collections import Counter
from functools import cache

import numpy as np
import pytest

import reference
import rollwise as rw


def brute_force(solver, plain, position):
    """The chance of each final card, by following `solver.best` down every branch."""

    @cache
    def endings(position):
        card, extra = dict(position.card), position.card.extra_bonus
        if position.is_over:
            return {position.card: 1.0}
        move = solver.best(position)
        if isinstance(move, rw.Score):
            roll = tuple(sorted(position.dice))
            outcome = plain.outcomes(plain.state(card), roll)[move.category]
            card[move.category] = outcome.points
            return endings(rw.Position(solver.rules, card, extra_bonus=extra + outcome.extra_bonus))
        chances = Counter()
        for roll, chance in reference.rerolls(move.faces, plain.dice).items():
            after = rw.Position(solver.rules, card, roll, position.rolls_left - 1, extra)
            chances.update({end: chance * p for end, p in endings(after).items()})
        return chances

    return endings(position)


def test_small_games_match_brute_force_from_every_kind_of_position(small_game, random_game):
    rules, plain = small_game
    solver = rw.Solver(rules)
    games = [random_game(rules, seed) for seed in range(3)]
    positions = {step.position for game in games for step in game.history} | {games[0].position}
    for position in positions:
        cards = brute_force(solver, plain, position)
        found = solver.distribution(position)

        def mean(of, cards=cards):
            return pytest.approx(sum(p * of(card) for card, p in cards.items()), abs=1e-12)

        totals = [card.total for card in cards]
        assert found.pmf == pytest.approx(np.bincount(totals, list(cards.values())), abs=1e-13)
        assert found.upper_bonus_chance == mean(lambda card: card.upper_bonus > 0)
        assert found.extra_bonus_chance == mean(lambda card: card.extra_bonus > 0)
        assert found.box_means.get("extra bonus", 0) == mean(lambda card: card.extra_bonus)
        for name in rules.categories:
            assert found.box_means[name] == mean(lambda card, name=name: card[name])
            assert found.zero_chances[name] == mean(lambda card, name=name: card[name] == 0)


def test_yahtzee_with_the_free_joker_has_the_published_figures(solved):
    found = solved(rw.YAHTZEE.replace(joker="free")).distribution()
    boxes = [1.88, 5.28, 8.57, 12.16, 15.69, 19.19, 21.66, 13.10, 22.59, 29.46, 32.71, 16.87, 22.01]
    assert list(found.box_means.values()) == pytest.approx([*boxes, 23.84, 9.58], abs=0.0101)
    assert found.std == pytest.approx(59.6117, abs=5e-5)
    assert found.quantile(0.5) == 248
    assert found.upper_bonus_chance == pytest.approx(0.6812, abs=5e-5)
    assert 1 - found.zero_chances["yahtzee"] == pytest.approx(0.3374, abs=5e-5)


def test_yatzy_has_the_known_spread(yatzy_solver):
    found = yatzy_solver.distribution()
    assert (found.std, found.quantile(0.5)) == (pytest.approx(38.4964, abs=5e-5), 249)


@pytest.mark.parametrize(
    ("name", "highest"), [("yacht", 297), ("yacht dice", 325), ("yatzy", 374), ("yahtzee", 1575)]
)
def test_presets_add_up_and_reach_their_highest_total(solved, name, highest):
    solver = solved(name)
    found = solver.distribution()
    assert found.pmf.sum() == pytest.approx(1, abs=1e-12)
    assert found.mean == pytest.approx(solver.expected_score, abs=1e-9)
    assert sum(found.box_means.values()) == pytest.approx(found.mean, abs=1e-9)
    assert found.quantile(1) == len(found.pmf) - 1 == highest


def test_threads_change_no_bit():
    one, three = (rw.Solver(rw.YACHT_DICE, threads).distribution() for threads in (1, 3))
    assert one.pmf.tobytes() == three.pmf.tobytes()
    assert one.box_means == three.box_means


def test_one_fair_die():
    rules = rw.YAHTZEE.replace(categories=["chance"], dice=1, rolls=1)
    found = rw.Solver(rules).distribution()
    assert [found.quantile(q) for q in (0, 1 / 6, 0.17, 0.5, 0.51, 1)] == [1, 1, 2, 3, 4, 6]
    totals = (-math.inf, 1, 2.5, 6, 7)
    assert [found.at_least(n) for n in totals] == pytest.approx([1, 1, 4 / 6, 1 / 6, 0])
    assert [found.at_most(n) for n in totals] == pytest.approx([0, 1 / 6, 2 / 6, 1, 1])
    assert found.std == pytest.approx(math.sqrt(35 / 12))
    assert found.table()["total"] == [1, 2, 3, 4, 5, 6]
    assert found.table()["at_least"] == pytest.approx([n / 6 for n in range(6, 0, -1)])


@pytest.mark.parametrize(
    ("q", "error"),
    [(-0.1, rw.Error), (50, rw.Error), (math.nan, rw.Error), (10**400, rw.Error)]
    + [(wrong, TypeError) for wrong in ("0.5", None, True)],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_quantile_is_refused(yacht_solver, q, error):
    with pytest.raises(error, match="q "):
        yacht_solver.distribution().quantile(q)


def test_the_memory_limit_gives_the_estimate_and_the_way_out():
    solver = rw.Solver(rw.YACHT_DICE, memory_limit=2_000_000)
    with pytest.raises(rw.LimitError, match=r"about \d+ MB .* limit is 2 MB.* memory_limit"):
        solver.distribution()
    late = rw.Position(rw.YACHT_DICE, dict.fromkeys(rw.YACHT_DICE.categories[:6], 0))
    assert solver.distribution(late).mean == pytest.approx(solver.value(late))
    assert solver.distribution(memory_limit=10**9).mean == pytest.approx(solver.expected_score)


def test_a_position_under_other_rules_is_refused(yacht_solver):
    with pytest.raises(rw.Error, match="YATZY"):
        yacht_solver.distribution(rw.Position(rw.YATZY))
