"""The Gymnasium environments with an opponent."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import rollwise as rw
from rollwise.envs import DiceAECEnv, DiceEnv, DiceVectorEnv
from sim.support import BUSY, SHORT, WILD, first_legal, keeps_leftmost


@pytest.mark.parametrize("rules", [BUSY, WILD])
@pytest.mark.parametrize("opponent", [rw.Bot.random(), keeps_leftmost, rw.BatchPolicy(first_legal)])
def test_episodes_are_the_games_of_a_match_and_pay_its_shares(rules, opponent):
    env = gymnasium.make("rollwise/Dice-v0", rules=rules, opponent=opponent)
    check_env(env)
    expected = rw.match(rules, [env.solver, opponent], 150, seed=1).table()
    for number in range(150):
        (_, info), rewards, terminated = env.reset(seed=None if number else 1), [], False
        while not terminated:
            assert info["action_mask"].any()
            _, reward, terminated, _, info = env.step(env.optimal_action())
            rewards.append(reward)
        assert not any(rewards[:-1])
        assert (info["seat"], reward) == (
            expected["seat"][2 * number],
            expected["share"][2 * number],
        )
        assert [info["total"], info["opponent_total"]] == expected["total"][2 * number :][
            :2
        ].tolist()


def test_winning_actions_are_those_of_a_win_solver():
    env = DiceEnv(SHORT, opponent=rw.WinSolver(SHORT))
    envs = DiceVectorEnv(SHORT, opponent=env.win_solver)
    table = DiceAECEnv(SHORT, 2, "win")
    for seed in range(10):
        for each in (env, envs, table):
            each.reset(seed=seed)
        while not env.position.is_over:
            assert envs.winning_actions() == [env.winning_action()]
            info = env.step(env.winning_action())[4]
            envs.step(envs.winning_actions())
        while not any(table.terminations.values()):
            table.step(table.winning_action())
        totals = rw.match(SHORT, [env.win_solver] * 2, 1, seed).scores[0].tolist()
        assert [info["total"], info["opponent_total"]] == totals
        assert [position.card.total for position in table.positions.values()] == totals


def test_the_agent_sees_both_cards_as_a_batch_policy_can():
    seen = []
    watching = rw.BatchPolicy(lambda rows, masks: seen.append(rows) or masks.argmax(1), table=True)
    env = DiceEnv(BUSY, opponent=watching)
    table = [rw.Position(BUSY, {"ones": 2}, [1, 2, 3], 0), rw.Position(BUSY, {"chance": 9})]
    observation, _ = env.reset(seed=1, options={"position": table})
    assert env.table == table
    mine, theirs = np.split(observation[env.encoding.features.index("ones filled") :], 2)
    assert (mine[0], mine[5], theirs[0], theirs[5]) == (1, 0, 0, 1)
    assert theirs[-2] / mine[-2] == pytest.approx(9 / 2)
    env.step(env.optimal_action())
    assert seen[0][0, -2 * len(mine) : -len(mine)].tolist() == theirs.tolist()


@pytest.mark.filterwarnings("ignore:A masked action")
@pytest.mark.parametrize("opponent", [rw.Bot.greedy(), rw.BatchPolicy(first_legal, 2)])
def test_the_vector_matches_single_environments(opponent):
    native, singles = (
        gymnasium.make_vec("rollwise/Dice-v0", 5, mode, rules=WILD, opponent=opponent)
        for mode in (None, "sync")
    )
    native.action_space.seed(0)
    assert data_equivalence(native.reset(seed=3), singles.reset(seed=3), exact=True)
    for step in range(200):
        actions = native.action_space.sample() if step % 50 == 49 else native.sample_actions()
        native = copy.deepcopy(native) if step % 20 == 0 else native
        assert data_equivalence(native.step(actions), singles.step(actions), exact=True)


def test_a_bad_opponent_is_refused_and_a_failing_one_calls_for_a_reset():
    with pytest.raises(TypeError, match="policy must be"):
        DiceVectorEnv(BUSY, 2, opponent="optimal")
    env = DiceEnv(BUSY, opponent=lambda position: 1 / 0)
    with pytest.raises(rw.InvalidValueError, match="each player: 2, not 1"):
        env.reset(options={"position": rw.Position(BUSY)})
    env.reset(seed=1)
    with pytest.raises(ZeroDivisionError):
        env.step(7)
    with pytest.raises(ResetNeeded):
        env.step(0)
