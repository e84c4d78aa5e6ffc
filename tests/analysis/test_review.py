import itertools
import math
from collections import Counter
from functools import cache

import numpy as np
import pandas as pd
import polars as pl
import pytest

import reference
import rollwise as rw


@pytest.mark.parametrize("name", ["yacht", "yahtzee"])
def test_a_total_is_expectation_plus_luck_less_losses(solved, random_game, name):
    solver = solved(name)
    for seed in range(20):
        game = random_game(name, seed, players=3)
        for review, card in zip(solver.review(game), game.cards, strict=True):
            explained = solver.expected_score + review.luck - review.lost
            assert explained == pytest.approx(card.total, abs=1e-9)
            assert review.value == review.total == card.total


def test_an_unfinished_game_adds_up_to_each_players_value(yahtzee_solver, random_game):
    game = random_game("yahtzee", 4, players=2)
    while game.history:
        game.undo()
        for review in yahtzee_solver.review(game):
            explained = review.expected_score + review.luck - review.lost
            assert explained == pytest.approx(yahtzee_solver.value(review.position), abs=1e-9)
            assert (review.percentile is None) == bool(review.position.card.open)


def test_each_loss_and_its_shares_match_brute_force(small_game, random_game):
    rules, plain = small_game
    brute, solver = reference.Solver(plain), rw.Solver(rules)
    for seed in range(5):
        for decision in solver.review(random_game(rules, seed))[0].decisions:
            position, move = decision.position, decision.move
            roll = tuple(sorted(position.dice))
            options = brute.options(plain.state(position.card), roll, position.rolls_left)
            played = options[move.faces if isinstance(move, rw.Keep) else move.category]
            assert decision.loss == pytest.approx(max(options.values()) - played, abs=1e-9)
            assert sum(decision.shares.values()) == pytest.approx(decision.loss, abs=1e-9)


def test_a_real_dice_mistake_is_named_and_explained(solved):
    solver = solved(rw.YAHTZEE.replace(joker="free"))
    game = rw.Game(solver.rules)
    game.roll(dice=[1, 1, 6, 6, 6])
    before = solver.distribution(game.position).box_means
    game.score("full house")
    after = solver.distribution(game.position).box_means
    (review,) = solver.review(game)
    (mistake,) = review.mistakes
    assert mistake.best == rw.Keep([6, 6, 6])
    assert mistake.loss == pytest.approx(265.12 - 253.91, abs=0.011)
    assert review.rolls[0].luck == pytest.approx(265.12 - 254.59, abs=0.011)
    assert mistake.shares == pytest.approx({k: before[k] - after[k] for k in before}, abs=1e-9)
    assert f"gives up {25 - before['full house']:.2f} in full house" in mistake.explanation


def test_optimal_play_loses_nothing_and_mistakes_come_worst_first(yacht_solver, random_game):
    game = rw.Game(rw.YACHT, seed=3)
    while not game.is_over:
        game.play(yacht_solver.best(game.position))
    (review,) = yacht_solver.review(game)
    assert (review.lost, review.mistakes) == (0, [])
    assert review.percentile == pytest.approx(
        100 * yacht_solver.distribution().pmf[: review.total + 1].sum()
    )
    losses = [m.loss for m in yacht_solver.review(random_game("yacht", 3))[0].mistakes]
    assert losses == sorted(losses, reverse=True) != []


def test_tables_go_into_pandas_and_polars(yacht_solver, random_game):
    game = random_game("yacht", 1, players=2)
    reviews = yacht_solver.review(game)
    for frame in (pd.DataFrame, pl.DataFrame):
        assert len(frame(reviews.table())) == len(game.history)
        assert frame(reviews[1].table())["loss"].sum() == pytest.approx(reviews[1].lost)
        assert frame(yacht_solver.distribution().table())["probability"].sum() == pytest.approx(1)


def test_other_rules_and_illegal_moves_are_refused(yacht_solver):
    for analysis in (yacht_solver.review, yacht_solver.win_chances):
        with pytest.raises(rw.Error, match=r"this game is for rollwise\.YATZY"):
            analysis(rw.Game(rw.YATZY))
        with pytest.raises(TypeError, match="a Game"):
            analysis(rw.Position(rw.YACHT))
    with pytest.raises(rw.IllegalMoveError, match="cannot keep 6"):
        yacht_solver.explain(rw.Position(rw.YACHT, dice=[1] * 5), rw.Keep([6]))


def test_win_chances_match_enumeration(small_game, random_game):
    rules, _ = small_game
    solver, game = rw.Solver(rules), random_game(rules, 2, players=3)
    assert [chance == 1 for chance in solver.win_chances(game)] == [
        seat in game.winners for seat in range(3)
    ]
    while game.round == len(rules.categories) or game.player != 1:
        game.undo()
    pmfs = [solver.distribution(review.position).pmf for review in solver.review(game)]
    wins, ties, shares = [0.0] * 3, [0.0] * 3, [0.0] * 3
    for totals in itertools.product(*(pmf.nonzero()[0] for pmf in pmfs)):
        chance = math.prod(pmf[total] for pmf, total in zip(pmfs, totals, strict=True))
        winners = [seat for seat in range(3) if totals[seat] == max(totals)]
        for seat in winners:
            (wins if len(winners) == 1 else ties)[seat] += chance
            shares[seat] += chance / len(winners)
    found = solver.win_chances(game)
    assert [chance.win for chance in found] == pytest.approx(wins, abs=1e-12)
    assert [chance.tie for chance in found] == pytest.approx(ties, abs=1e-12)
    assert [chance.share for chance in found] == pytest.approx(shares, abs=1e-12)
    assert found == pytest.approx([win + tie for win, tie in zip(wins, ties, strict=True)])


def test_win_chances_count_outright_wins_in_the_order_of_play():
    rules = rw.YAHTZEE.replace(categories=["twos", "yahtzee"], dice=2, rolls=2, upper_bonus=None)
    rules = rules.replace(joker="none", extra_bonus=0).replace_category("yahtzee", first_roll="win")
    solver = rw.Solver(rules)

    @cache
    def turn(position):
        """The chance of each card that the turn ends on; None stands for an outright win."""
        move, ends = solver.best(position), Counter()
        if isinstance(move, rw.Score):
            points = position.scores()[move.category]
            wins = move.category == "yahtzee" and points and position.rolls_left == 1
            card = rw.Position(rules, {**position.card, move.category: points}).card
            return {None if wins else card: 1}
        throws = list(itertools.product(range(1, 7), repeat=2 - len(move.faces)))
        for throw in throws:
            after = rw.Position(rules, position.card, move.faces + throw, position.rolls_left - 1)
            ends.update({end: chance / len(throws) for end, chance in turn(after).items()})
        return ends

    @cache
    def shares(cards, seat):
        if not any(card.open for card in cards):
            won = np.array([card.total == max(card.total for card in cards) for card in cards])
            return won / won.sum()
        if not cards[seat].open:
            return shares(cards, (seat + 1) % 3)
        return sum(
            chance * shares((*cards[:seat], end, *cards[seat + 1 :]), (seat + 1) % 3)
            if end
            else chance * np.eye(3)[seat]
            for end, chance in turn(rw.Position(rules, cards[seat])).items()
        )

    game = rw.Game(rules, 3, cards=[{"twos": 2}, {}, {}])
    found = [chance.share for chance in solver.win_chances(game)]
    assert found == pytest.approx(shares(tuple(game.cards), 1), abs=1e-12)
    game.roll(dice=[3, 3])
    game.score("yahtzee")
    assert solver.win_chances(game) == [0, 1, 0]


def test_many_equal_players_share_the_win_equally(mini):
    chances = rw.Solver(mini).win_chances(rw.Game(mini, 200))
    assert [chance.share for chance in chances] == pytest.approx([1 / 200] * 200, rel=1e-9)


def adds_up(review):
    explained = review.expected_score + review.luck - review.lost + review.unseen
    return explained == pytest.approx(review.value, abs=1e-9)


@pytest.mark.parametrize("name", ["yahtzee", "yatzy"])
def test_only_what_was_seen_is_judged(solved, name):
    solver = solved(name)
    whole, typed = rw.Game(name, 3, seed=5), rw.Game(name, 3)
    while not whole.is_over:
        whole.play(solver.best(whole.position))
    for step in whole.history:
        if step.player == 0 and step.points is None:
            typed.roll(step.move.faces, dice=step.dice)
        elif step.points is not None and step.player == 2:
            typed.write(step.category, step.points)
        elif step.points is not None:
            if step.player == 1:
                typed.roll(dice=step.dice, final=True)
            typed.score(step.category)
    rolls, final_dice, points = reviews = solver.review(typed)
    turns = len(typed.cards[0])
    assert rolls.table() == solver.review(whole)[0].table()
    assert [review.lost for review in reviews] == [0, 0, 0]
    assert [review.unseen_turns for review in reviews] == [0, turns, turns]
    assert (len(final_dice.decisions), final_dice.luck, points.decisions) == (turns, 0, [])
    assert all(map(adds_up, reviews))
    assert f"Judged {turns} decisions" in final_dice._repr_html_()
    assert rw.league([typed])["Player 3"].unseen == pytest.approx(points.unseen)


def test_a_slip_of_the_pen_is_no_mistake_once_corrected(yahtzee_solver):
    game = rw.Game(rw.YAHTZEE, ["Ann"], cards=[{"twos": 6}])
    start = yahtzee_solver.value(game.position)
    game.roll(dice=[2, 3, 4, 5, 6])
    game.score("ones")
    game.roll(dice=[1, 1, 6, 6, 6])
    game.correct("Ann", "ones", to="large straight")
    (review,) = yahtzee_solver.review(game)
    assert (review.expected_score, review.mistakes) == (start, [])
    assert review.value == yahtzee_solver.value(game.position)
    assert adds_up(review)
    assert [rounds for rounds, _ in review.chart()] == [1, 1.25, 2, 2.25, 2.25]


def test_final_dice_with_rolls_saved_are_judged_among_the_boxes():
    rules = rw.YATZY.replace(categories=["sixes", "chance"], upper_bonus=None, saved_rolls=True)
    game = rw.Game(rules)
    game.roll(dice=[6, 6, 6, 1, 1], final=True, saved_rolls=2)
    game.score("chance")
    (review,) = rw.Solver(rules).review(game)
    assert review.mistakes[0].best == rw.Score("sixes")
    assert adds_up(review)
