import math

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import rollwise as rw
import rollwise.envs
from rollwise import blackjack as bj

ID = "rollwise/Blackjack-v0"
CASINO = bj.Rules(decks=1, surrender="early", double_any_cards=True, hit_split_aces=True, charlie=5)


@pytest.mark.parametrize("rules", [bj.Rules(), CASINO, bj.Rules(decks=math.inf)], ids=repr)
@pytest.mark.filterwarnings("ignore:A masked action")
def test_it_passes_gymnasium_s_checker(rules):
    check_env(gymnasium.make(ID, rules=rules, render_mode="rgb_array").unwrapped)


def test_the_value_of_the_best_first_action_is_the_game_s_and_playing_it_earns_that():
    envs = gymnasium.make_vec(ID, num_envs=4000, rules=CASINO)
    envs.reset(seed=1)
    first_values = envs.action_values().max(axis=1)
    returns, ended = np.zeros(4000), np.zeros(4000, bool)
    while not ended.all():
        _, rewards, terminated, _, _ = envs.step(envs.optimal_actions())
        returns += rewards * ~ended
        ended |= terminated
    assert first_values.mean() == pytest.approx(bj.Solver(CASINO).expected_value, abs=0.03)
    assert (returns - first_values).mean() == pytest.approx(0, abs=0.05)
    assert np.abs(returns).max() > 2


def test_a_vector_is_single_environments_side_by_side():
    options = {"num_envs": 5, "rules": CASINO, "penetration": 1, "max_episode_steps": 3}
    native = gymnasium.make_vec(ID, **options)
    synced = gymnasium.make_vec(ID, vectorization_mode="sync", **options)
    np.testing.assert_equal(native.reset(seed=2**100), synced.reset(seed=2**100))
    for _ in range(300):
        actions = native.sample_actions()
        results = native.step(actions)
        np.testing.assert_equal(results, synced.step(actions))
        assert results[0] in native.observation_space


def test_observations_masks_and_values_are_those_of_the_position():
    env, coach, played = gymnasium.make(ID, rules=CASINO), bj.Solver(CASINO), set()
    for seed in range(300):
        (observation, info), is_over = env.reset(seed=seed), False
        while not is_over:
            seen = dict(zip(env.features, observation, strict=True))
            legal = [env.actions[action] for action in info["action_mask"].nonzero()[0]]
            if env.position is None:
                assert (legal, seen["settled"]) == (["stand"], 1)
            else:
                assert seen[f"total {env.position.hand.total}"] == 1
                assert sum(env.position.unseen) * seen["unseen A"] == pytest.approx(
                    env.position.unseen[0]
                )
                losses = {move: env.action_loss(env.actions.index(move)) for move in legal}
                assert losses == {choice.move: choice.loss for choice in coach.advise(env.position)}
            played.add(action := env.sample_action())
            observation, _, is_over, _, info = env.step(action)
        assert info["action_mask"].tolist() == [1, 0, 0, 0, 0, 0, 0]
    assert {"double", "split", "insure"} <= {env.actions[action] for action in played}


def test_a_masked_action_forfeits_the_bet_and_warns_once(recwarn):
    env, surrender = gymnasium.make(ID), 4
    for seed in range(50):
        env.reset(seed=seed)
        assert env.action_loss(surrender) == env.action_values().max() + 1
        _, reward, is_over, _, info = env.step(surrender)
        assert (reward, is_over, info["illegal_action"]) == (-1, True, True)
    assert len(recwarn) == 1


def test_careless_calls_get_clear_errors():
    env = gymnasium.make(ID, render_mode="ansi")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    shown = env.render()
    for call in (
        lambda: env.step(7),
        lambda: env.step(True),
        lambda: env.reset(seed=-1),
        lambda: env.reset(options={"position": 1}),
        lambda: gymnasium.make(ID, rules="yacht"),
        lambda: gymnasium.make_vec(ID, num_envs=0),
    ):
        with pytest.raises((TypeError, rw.Error)):
            call()
    assert env.render() == shown
    assert shown.startswith("dealer ")
