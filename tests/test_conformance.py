"""Every preset, and random rules with every option, through all that plays or solves a game.

The reference is the judge. It solves the small rules whole, and a preset's last turns.
"""

import pickle
from collections import Counter
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np
import pytest

import reference
import rollwise as rw
from core.support import plain, random_dice
from rollwise.envs import DiceAECEnv, DiceEnv, DiceVectorEnv
from rules.random_rules import random_rules

RANDOM_RULES = range(24)
UNSERVED_GENERALA = """
base = "generala"
without = ["double generala"]
categories = { straight.first_roll = 0, full.first_roll = 0, poker.first_roll = 0 }
"""


class Moment(NamedTuple):
    """A position, and what the reference makes of the steps that led to it."""

    position: rw.Position
    state: reference.State
    total: int


def roll_of(position):
    return tuple(sorted(position.dice))


class Case:
    def __init__(self, rules, model):
        self.rules, self.model, self.brute = rules, model, reference.Solver(model)
        self.is_small = len(model.boxes) <= 4
        self.turns_solved = 4 if self.is_small else 2 if model.dice < 6 else 1

    def audit(self, game):
        """Checks each step of a whole game against the reference, and returns its moments."""
        model, players = self.model, range(len(game.players))
        states, totals = [reference.State() for _ in players], [0 for _ in players]
        moments, turns, used, winner = [], 0, 0, None
        for step in game.history:
            mover, position = turns % len(players), step.position
            state = states[mover]
            left = model.rolls_in_turn(state) - used
            assert (step.player, position.rolls_left, winner) == (mover, left, None)
            moments.append(Moment(position, state, totals[mover]))
            if used:
                ends = model.outcomes(state, roll_of(position), left)
                keeps = reference.keeps(roll_of(position)) if left else []
                assert position.scores() == {name: end.points for name, end in ends.items()}
                assert set(map(plain, position.legal_moves())) == {*ends, *keeps}
            used += 1
            if isinstance(step.move, rw.Score):
                end = ends[step.move.category]
                assert (step.points, step.upper_bonus, step.extra_bonus) == end[:3]
                states[mover], turns, used = end.state, turns + 1, 0
                totals[mover] += end.gain
                winner = mover if end.wins and len(players) > 1 else None
        assert game.is_over
        assert [card.total for card in game.cards] == totals
        if winner is None:
            assert all(map(model.is_over, states))
        highest = [player for player in players if totals[player] == max(totals)]
        assert game.winners == (highest if winner is None else [winner])
        return moments

    def moves(self, game, random, most_saved=100):
        """Plays at random, with real dice that are often all alike, yielding before each move."""
        while not game.is_over:
            yield
            moves = game.legal_moves()
            scores = [move for move in moves if isinstance(move, rw.Score)]
            if game.dice is None and random.random() < 0.7:
                game.roll(dice=random_dice(self.rules, random))
            else:
                stops = scores and game.rolls_left <= most_saved and random.random() < 0.6
                keeps = [move for move in moves if move not in scores]
                game.play(random.choice(scores if stops else keeps or scores))

    @cached_property
    def games(self):
        games = [rw.Game(self.rules, seed=seed) for seed in range(3 if self.is_small else 1)]
        for game in games:
            # A hoard of saved rolls would make the reference slow.
            list(self.moves(game, Random(game.seed), most_saved=self.rules.rolls))
        return games

    def last_moments(self, turns):
        """For each game, the moments of so many turns at its end."""
        for game in self.games:
            yield [m for m in self.audit(game) if len(m.position.card.open) <= turns]

    def options(self, brute, node, position):
        if position.dice is None:
            return {(): brute.value(node)}
        return brute.options(node, roll_of(position), position.rolls_left)


@pytest.fixture(scope="module", params=[*(rules.name for rules in rw.PRESETS), *RANDOM_RULES])
def case(request):
    if request.param in RANDOM_RULES:
        return Case(*random_rules(request.param))
    return Case(rw.Rules.preset(request.param), reference.PRESETS[request.param])


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (rw.KNIFFEL, 250.7651092009),
        (rw.GENERALA, 162.4694683999),
        (rw.GENERALA.replace(categories=rw.GENERALA.categories[:-1]), 151.8989551830),
        (rw.Rules.from_toml(UNSERVED_GENERALA), 149.8375450605),
        (rw.FORCED_YATZY, 150.2167965110),
        (rw.CRAG, 149.8475932316),
        (
            rw.Rules("tiers", reference.UPPER_NAMES, upper_bonus=[(63, 35), (71, 55), (78, 75)]),
            74.1914346104,
        ),
    ],
)
def test_whole_games_have_their_known_values(solved, rules, expected):
    assert solved(rules).expected_score == pytest.approx(expected, abs=1e-9)


def test_rules_survive_a_file_and_a_pickle(case):
    assert rw.Rules.from_toml(case.rules.to_toml()) == case.rules
    assert pickle.loads(pickle.dumps(case.rules)) == case.rules


@pytest.mark.parametrize("players", [1, 3])
def test_games_are_played_saved_and_undone(case, players):
    game = rw.Game(case.rules, players, seed=players)
    earlier = [game.copy() for _ in case.moves(game, Random(players))]
    for position, *_ in case.audit(game)[-12:]:
        assert pickle.loads(pickle.dumps(position)) == position
    for moment in [game, *earlier[::17]]:
        assert rw.Game.from_json(moment.to_json()) == moment
    for moment in reversed(earlier):
        game.undo()
        assert (game, game.position, game.is_over) == (moment, moment.position, False)


def test_the_solver_values_every_move(case):
    for moments in case.last_moments(case.turns_solved):
        solvers = [rw.Solver(case.rules, position=moments[0].position)]
        for position, state, total in moments:
            gains = case.options(case.brute, state, position)
            for solver in [*solvers, rw.Solver(case.rules, position=position)]:
                found = {plain(c.move): c.expected_score - total for c in solver.advise(position)}
                assert found == pytest.approx(gains, abs=1e-9)
                assert gains[plain(solver.best(position))] == pytest.approx(
                    max(gains.values()), abs=1e-9
                )


def test_the_target_solver_values_every_move(case):
    brute = reference.Solver(reference.ForTarget(case.model))
    moments = next(case.last_moments(2 if case.is_small else 1))
    start = moments[0]
    target = start.total + round(case.brute.value(start.state)) + 1
    solver = rw.TargetSolver(case.rules, target, start.position)
    for position, state, total in moments:
        chances = case.options(brute, (state, max(target - total, 0)), position)
        found = {plain(choice.move): choice.probability for choice in solver.advise(position)}
        assert found == pytest.approx(chances, abs=2e-6)


def test_distributions_follow_the_solver_down_every_branch(case):
    turns = 2 if case.is_small else 1
    start = next(case.last_moments(turns))[0]
    solver = rw.Solver(case.rules, position=start.position)
    game, known = case.games[0].copy(), {}
    while game.position != start.position:
        game.undo()

    def gains(state):
        """The chance of each gain from where the game stands, which it is left at."""
        position = game.position
        key = state, position.dice and roll_of(position), position.rolls_left
        if key not in known:
            known[key] = after(solver.best(position), *key) if not game.is_over else {0: 1}
        return known[key]

    def after(move, state, roll, left):
        if isinstance(move, rw.Score):
            end = case.model.outcomes(state, roll, left)[move.category]
            game.play(move)
            chances = {end.gain + gain: p for gain, p in gains(end.state).items()}
            game.undo()
            return chances
        if (state, move, left) not in known:
            chances = known[state, move, left] = Counter()
            for dice, chance in reference.rerolls(move.faces, case.rules.dice).items():
                game.roll(move.faces, dice=dice)
                chances.update({gain: chance * p for gain, p in gains(state).items()})
                game.undo()
        return known[state, move, left]

    chances = gains(start.state)
    expected = np.bincount([start.total + gain for gain in chances], list(chances.values()))
    assert solver.distribution(start.position).pmf == pytest.approx(expected, abs=1e-9)


def test_odds_are_the_best_chance_of_a_box(case):
    for name in case.rules.categories[0 if case.is_small else -1 :]:
        fits = reference.Box(lambda dice, name=name: case.model.boxes[name](dice) > 0)
        brute = reference.Solver(reference.Rules({name: fits}, case.rules.dice, case.rules.rolls))
        assert case.rules.odds(name) == pytest.approx(brute.value(), abs=1e-9)
        roll, left = (1,) * case.rules.dice, (case.rules.rolls - 1) * (1 + case.rules.saved_rolls)
        expected = brute.after_roll(reference.State(), roll, left)
        assert case.rules.odds(name, roll, left) == pytest.approx(expected, abs=1e-9)


def test_reviews_price_each_decision(case, solved):
    if case.rules.dice == 6:
        pytest.skip("a review needs the whole game solved")
    game, solver = case.games[0], solved(case.rules)
    [review] = solver.review(game)
    assert solver.expected_score + review.luck - review.lost == pytest.approx(
        review.total, abs=1e-9
    )
    states = {m.position: m.state for m in next(case.last_moments(case.turns_solved))}
    for decision in review.decisions:
        if decision.position in states:
            gains = case.options(case.brute, states[decision.position], decision.position)
            loss = max(gains.values()) - gains[plain(decision.move)]
            assert decision.loss == pytest.approx(loss, abs=1e-9)


def test_bots_play_whole_games_alone_and_in_simulations(case, solved):
    first_legal = rw.BatchPolicy(lambda observations, masks: masks.argmax(axis=1))
    policies = [rw.Bot.greedy(), rw.Bot.random(1), first_legal, lambda at: at.legal_moves()[0]]
    if case.rules.dice < 6:
        solver = solved(case.rules)
        policies += [solver, rw.Bot.human(solver, seed=1)]
        result = rw.simulate(case.rules, solver, games=4000, seed=1)
        assert result.mean == pytest.approx(solver.expected_score, abs=4.5 * result.stderr + 1e-9)
        assert solver.evaluate(solver, games=20, seed=1).loss == pytest.approx(0, abs=1e-9)
    if case.is_small:
        policies.append(rw.TargetSolver(case.rules, round(solver.expected_score)))
    for policy in policies:
        result = rw.simulate(case.rules, policy, games=20, seed=1, threads=1)
        best = result.game(result.scores.argmax())
        case.audit(best)
        assert best.cards[0].total == result.scores.max()
        if callable(policy):
            game = rw.Game(case.rules, 2, seed=2)
            while not game.is_over:
                game.play(policy(game.position) if game.dice else rw.Keep([]))
            case.audit(game)


def follow(game, shown, action):
    """Plays an environment's action in `game`, which must stand where that has `shown`."""
    if game.dice is None:
        game.roll()
    position = game.position
    assert (shown.card, shown.rolls_left) == (position.card, position.rolls_left)
    assert roll_of(shown) == roll_of(position)
    game.play(rw.Encoding(game.rules).move(position, action))


def test_an_episode_is_the_seeded_game(case, solved):
    env, game = DiceEnv(case.rules), rw.Game(case.rules, seed=3)
    envs, earned, over = DiceVectorEnv(num_envs=1, rules=case.rules), 0, False
    observation, rows = env.reset(seed=3)[0], envs.reset(seed=3)[0]
    while not over:
        assert env.observation_space.contains(observation)
        assert (rows[0] == observation).all()
        if case.is_small:
            values = solved(case.rules).advise_many(rows)[0]
            to_come = solved(case.rules).value(env.position) - earned
            assert values.max() == pytest.approx(to_come, abs=1e-9)
        action = env.sample_action()
        follow(game, env.position, action)
        observation, reward, over, *_ = env.step(action)
        rows, earned = envs.step([action])[0], earned + reward
    case.audit(game)
    assert earned == game.cards[0].total


def test_agents_at_a_table_play_the_seeded_game(case):
    env, game = DiceAECEnv(case.rules, players=2, reward="win"), rw.Game(case.rules, 2, seed=4)
    env.reset(seed=4)
    shares = {}
    for agent in env.agent_iter():
        _, shares[agent], over, *_ = env.last()
        action = None if over else env.sample_action()
        if not over:
            follow(game, env.positions[agent], action)
        env.step(action)
    case.audit(game)
    winners = {env.possible_agents[seat]: 1 / len(game.winners) for seat in game.winners}
    assert shares == dict.fromkeys(env.possible_agents, 0) | winners
