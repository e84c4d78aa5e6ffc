import copy
from collections import Counter

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import rollwise as rw
from rollwise.envs import DiceAECEnv
from sim.support import BUSY, WILD, play


def finish(env, choose):
    """Each agent's sum of rewards."""
    returns = Counter()
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        assert observation["action_mask"].any()
        assert observation in env.observation_space(agent)
        returns[agent] += reward
        env.step(None if terminated or truncated else choose())
    return [returns[agent] for agent in env.possible_agents]


@pytest.mark.parametrize(
    ("rules", "players", "reward"),
    [*((rules, 2, "points") for rules in rw.PRESETS), (BUSY, 1, "win"), (BUSY, 5, "win")],
)
def test_pettingzoo_accepts_it(rules, players, reward):
    api_test(DiceAECEnv(rules, players, reward), num_cycles=100)
    seed_test(lambda: DiceAECEnv(rules, players, reward), num_cycles=100)


@pytest.mark.parametrize("rules", [BUSY, WILD])
def test_optimal_play_is_the_engines(rules):
    env, contest = DiceAECEnv(rules, 3), DiceAECEnv(rules, 3, "win")
    for number in range(100):
        game = play(rules, env.solver.best, 2, number, players=3)
        for each in (env, contest):
            each.reset(seed=None if number else 2)
        assert finish(env, env.optimal_action) == [card.total for card in game.cards]
        shares = [(seat in game.winners) / len(game.winners) for seat in range(3)]
        assert finish(contest, contest.optimal_action) == shares


def test_each_player_sees_every_card_from_their_own_on_and_no_future_dice():
    env = DiceAECEnv(rw.YAHTZEE, 3)
    env.reset(seed=1)
    env.step(43)
    chance, features = env.positions["player_0"].card.total, env.encoding.features
    own = env.encoding.observe(env.positions["player_1"])
    assert np.array_equal(env.observe("player_1")["observation"][: len(own)], own)
    for seat, agent in enumerate(env.agents):
        dice, blocks = np.split(env.observe(agent)["observation"], [features.index("ones filled")])
        assert dice.any() == env.observe(agent)["action_mask"].any() == (seat == 1)
        assert (env.positions[agent].dice is not None) == (seat == 1)
        blocks = np.roll(blocks.reshape(3, 17), seat, axis=0)
        assert blocks[0, 12:].tolist() == pytest.approx([1, 0, 0, chance / 1575, 0])
        assert not blocks[1:].any()


@pytest.mark.filterwarnings("ignore:A masked action")
@pytest.mark.parametrize("reward", ["points", "win"])
def test_a_masked_action_puts_only_its_player_out(reward):
    env = DiceAECEnv(rw.YAHTZEE, 3, reward)
    env.reset(seed=1)
    for action in (43, 31, 31, 43):
        env.step(action)
    assert env.agent_selection == "player_0"
    _, last_reward, terminated, _, info = env.last()
    assert (last_reward, terminated, info["illegal_action"]) == (0, True, True)
    twin = copy.deepcopy(env)
    returns = finish(env, env.sample_action)
    assert returns == finish(twin, twin.sample_action)
    assert returns[0] == 0 < sum(returns)
    assert [position.is_over for position in env.positions.values()] == [False, True, True]


@pytest.mark.parametrize("cut", [["player_0"], ["player_1"], ["player_0", "player_1", "player_2"]])
def test_truncated_agents_leave_and_the_others_play_on(cut):
    env = DiceAECEnv(BUSY, 3, "win")
    env.reset(seed=1)
    env.truncations |= dict.fromkeys(cut, True)
    assert sum(finish(env, env.sample_action)) == (len(cut) < 3)
    assert [agent for agent, seen in env.positions.items() if not seen.is_over] == cut


def test_a_game_starts_from_given_positions():
    env, table = (
        DiceAECEnv(BUSY),
        [rw.Position(BUSY, {"ones": 2}), rw.Position(BUSY, dice=[1, 2, 3])],
    )
    env.reset(seed=2**127, options={"position": table})
    assert (env.agent_selection, list(env.positions.values())) == ("player_1", table)
    with pytest.raises(rw.InvalidValueError, match="only the player to move"):
        env.reset(options={"position": table[1:] * 2})


@pytest.mark.filterwarnings("ignore:A masked action")
def test_nobody_wins_by_forfeit_alone():
    env = DiceAECEnv(rw.YACHT, 2, "win", render_mode="ansi")
    env.reset(seed=1)
    assert finish(env, lambda: 41) == [0, 0]
    assert env.render().count("choice") == 2


def test_bad_input():
    for arguments in ({"players": 0}, {"players": 1001}, {"reward": "rank"}):
        with pytest.raises(rw.InvalidValueError):
            DiceAECEnv(rw.YACHT, **arguments)
    env = DiceAECEnv(rw.YACHT)
    env.reset(seed=1)
    before = env.positions
    with pytest.raises(TypeError, match="action"):
        env.step(None)
    with pytest.raises(rw.InvalidValueError, match="0 to 42"):
        env.step(43)
    assert (env.positions, env.agent_selection) == (before, "player_0")
