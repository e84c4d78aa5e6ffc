import copy
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import rollwise as rw
from core.support import linux_only, run_python
from rollwise.envs import DiceEnv, DiceVectorEnv
from sim.support import BUSY, WILD

NAMES = [rules.name.title().replace(" ", "") for rules in rw.PRESETS]
ODD_RULES = [
    BUSY,
    WILD,
    BUSY.replace(dice=1, rolls=1),
    BUSY.replace(dice=6, rolls=10, order="fixed"),
]

ignores_masked_actions = pytest.mark.filterwarnings("ignore:A masked action")


def finish(env, choose):
    rewards, terminated = [], False
    while not terminated:
        _, reward, terminated, truncated, info = env.step(choose())
        assert not truncated
        assert not info["illegal_action"]
        rewards.append(reward)
    assert sum(rewards) == info["total"] == env.position.card.total
    return info["total"]


@ignores_masked_actions
@pytest.mark.parametrize("name", NAMES)
def test_each_preset_is_registered_and_passes_check_env(name):
    env = gymnasium.make(f"rollwise/{name}-v0")
    assert env.rules == rw.Rules.preset(name)
    check_env(env)
    envs = gymnasium.make_vec(f"rollwise/{name}-v0", num_envs=3)
    assert isinstance(envs, DiceVectorEnv)
    assert envs.reset()[0] in envs.observation_space


@ignores_masked_actions
@pytest.mark.parametrize("rules", ODD_RULES)
def test_an_episode_is_a_game_of_the_engine(rules):
    env = gymnasium.make("rollwise/Dice-v0", rules=rules)
    check_env(env)
    for number in range(40):
        observation, info = env.reset(seed=None if number else 0)
        game = rw.Game(rules, seed=0, number=number)
        game.roll()
        while not game.is_over:
            assert np.array_equal(observation, env.encoding.observe(game.position))
            assert info["action_mask"].dtype == env.action_masks().dtype == np.int8
            assert np.array_equal(info["action_mask"], env.encoding.mask(game.position))
            assert np.array_equal(info["action_mask"], env.action_masks())
            action, before = env.sample_action(), game.cards[0].total
            game.play(env.encoding.move(game.position, action))
            if not game.dice and not game.is_over:
                game.roll()
            observation, reward, terminated, _, info = env.step(action)
            assert (reward, terminated) == (game.cards[0].total - before, game.is_over)
        assert env.position == game.position
        assert observation in env.observation_space


def test_sampled_actions_cover_the_mask_evenly():
    env = DiceEnv(rw.YACHT)
    env.reset(seed=1)
    mask = env.step(35)[4]["action_mask"]
    counts = np.bincount([env.sample_action() for _ in range(400 * int(mask.sum()))])
    assert (abs(counts - 400 * mask.astype(int)) <= 80 * mask).all()


def test_optimal_actions_score_what_simulate_scores(solved):
    expected = rw.simulate(BUSY, solved(BUSY), games=1000, seed=4)
    env = DiceEnv(BUSY)
    totals = []
    for number in range(1000):
        env.reset(seed=None if number else 4)
        totals.append(finish(env, env.optimal_action))
    assert totals == expected.scores.tolist()
    assert abs(expected.mean - env.solver.expected_score) < 4 * expected.stderr


def test_optimal_actions_in_bulk_average_the_optimum():
    envs = DiceVectorEnv(rw.YAHTZEE, 3000)
    envs.reset(seed=1)
    totals, playing = np.zeros(3000), np.ones(3000, bool)
    assert not envs.action_losses(envs.optimal_actions()).any()
    while playing.any():
        _, rewards, terminated, _, _ = envs.step(envs.optimal_actions())
        totals += rewards * playing
        playing &= ~terminated
    assert abs(totals.mean() - envs.solver.expected_score) < 4 * totals.std() / 3000**0.5


@ignores_masked_actions
@pytest.mark.parametrize("rules", [BUSY, WILD])
def test_a_masked_action_forfeits_all_that_was_to_come(rules):
    env, masked = DiceEnv(rules), 0
    for seed in range(20):
        env.reset(seed=seed)
        while not env.position.is_over:
            mask, seen = env.action_masks(), env.encoding.observe(env.position)
            values = env.solver.advise_many(seen[None], threads=1)[0]
            losses = [env.action_loss(action) for action in range(len(mask))]
            assert losses == pytest.approx(values.max() - values.clip(0), abs=1e-8)
            for action in np.flatnonzero(mask == 0)[-2:]:
                twin, masked = copy.deepcopy(env), masked + 1
                observation, reward, terminated, _, info = twin.step(action)
                assert (reward, terminated, info["illegal_action"]) == (0, True, True)
                assert info["total"] == env.position.card.total
                assert (env.solver.advise_many(observation[None], threads=1) == -np.inf).all()
            env.step(env.sample_action())
    assert masked > 100


@ignores_masked_actions
@pytest.mark.parametrize(
    ("rules", "steps"), [(rw.YAHTZEE, 30), *((odd, None) for odd in ODD_RULES)]
)
def test_the_vector_matches_single_environments_and_never_overwrites(rules, steps):
    native, singles = (
        gymnasium.make_vec("rollwise/Dice-v0", 6, mode, rules=rules, max_episode_steps=steps)
        for mode in (None, "sync")
    )
    native.action_space.seed(0)
    ours, theirs = [native.reset(seed=2**64 - 3)], [singles.reset(seed=2**64 - 3)]
    for step in range(400):
        if step in (150, 300):
            seed = [9, None, 9, 0, None, 2**100] if step == 150 else None
            ours.append(native.reset(seed=seed))
            theirs.append(singles.reset(seed=seed))
        actions = native.action_space.sample() if step % 50 == 49 else native.sample_actions()
        ours.append(native.step(actions))
        theirs.append(singles.step(actions))
    assert any(results[-1]["illegal_action"].any() for results in ours)
    assert any(results[3].any() for results in ours if len(results) == 5) == bool(steps)
    assert data_equivalence(tuple(ours), tuple(theirs), exact=True)


@ignores_masked_actions
def test_a_copy_goes_on_with_the_same_dice():
    env, envs = DiceEnv(BUSY), DiceVectorEnv(BUSY, 50)
    env.reset(seed=1)
    env.step(env.sample_action())
    twin = copy.deepcopy(env)
    assert finish(twin, twin.sample_action) == finish(env, env.sample_action)
    envs.reset(seed=1)
    for _ in range(8):
        envs.step(envs.action_space.sample())
    twins = pickle.loads(pickle.dumps(envs))
    for _ in range(30):
        assert data_equivalence(*(each.step(each.sample_actions()) for each in (envs, twins)))


def test_rendering(capsys):
    env = DiceEnv(BUSY, render_mode="human")
    env.reset(seed=1)
    shown = capsys.readouterr().out
    assert f"dice {' '.join(map(str, env.position.dice))}, rolls left: 2" in shown
    envs = DiceVectorEnv(BUSY, 2, render_mode="ansi")
    envs.reset(seed=0)
    assert envs.render()[1] == shown.rstrip()
    env = gymnasium.make("rollwise/Kniffel-v0", render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    finish(env, env.sample_action)
    assert (first.dtype, first.shape[2], env.render().shape) == (np.uint8, 3, first.shape)
    assert (env.render() != first).any()


def test_wide_seeds_differ_in_their_high_bits():
    env = DiceEnv(rw.MAXI_YATZY)
    assert len({env.reset(seed=high << 96)[0].tobytes() for high in range(5)}) == 5
    assert env.np_random_seed == 4 << 96


def test_an_episode_starts_from_a_given_position():
    env, envs = DiceEnv(WILD), DiceVectorEnv(WILD, 2)
    start = rw.Position(WILD, {"sixes": 12}, [2, 5, 6], rolls_left=5)
    observation, info = env.reset(seed=1, options={"position": start})
    assert (env.position, info["total"]) == (start, 12)
    assert (envs.reset(options={"position": start})[0] == observation).all()
    envs.reset(seed=1, options={"position": [rw.Position(WILD, start.card), None]})
    assert [(seen.card.total, seen.rolls_left) for seen in envs.positions] == [(12, 5), (0, 3)]
    full = rw.Position(WILD, dict.fromkeys(WILD.categories[:-1], 0) | {"chance": 0})
    for error, bad in [(rw.Error, full), (rw.Error, rw.Position(BUSY)), (TypeError, "start")]:
        for each in (env, envs):
            with pytest.raises(error):
                each.reset(options={"position": bad})
    assert env.position == start


@pytest.mark.parametrize("vector", [False, True])
def test_a_masked_action_warns_once_and_leaves_a_mask_that_a_softmax_can_use(vector):
    env, action = (
        (DiceVectorEnv(BUSY.replace(rolls=1)), [1])
        if vector
        else (DiceEnv(BUSY.replace(rolls=1)), 1)
    )
    env.reset(seed=1)
    with pytest.warns(UserWarning, match="masked action") as warned:
        info = env.step(action)[4]
    assert warned[0].filename == __file__
    assert np.flatnonzero(info["action_mask"]).tolist() == [0]
    env.reset()
    assert env.step(action)[2]


def test_bad_input_changes_nothing():
    env, envs = DiceEnv(rw.YACHT), DiceVectorEnv(rw.YACHT, 2)
    for call in (lambda: env.step(0), env.action_masks, env.sample_action, envs.sample_actions):
        with pytest.raises(ResetNeeded):
            call()
    env.reset(seed=1)
    envs.reset(seed=1)
    before = (env.position, envs.positions)
    for error, bad in [
        *((rw.InvalidValueError, bad) for bad in (-1, 43, 2**63)),
        *((TypeError, bad) for bad in (1.0, True, None, "1")),
    ]:
        for call in (env.step, env.action_loss):
            with pytest.raises(error, match="action"):
                call(bad)
        for call in (envs.step, envs.action_losses):
            with pytest.raises(error, match="action"):
                call(np.array([bad, bad]))
    for bad in ([0, 43], [0], [[0, 0]], 0):
        with pytest.raises(rw.InvalidValueError, match="action"):
            envs.step(bad)
    for each in (env, envs):
        for seed in (-1, 1.5, True, [1]):
            with pytest.raises((rw.InvalidValueError, TypeError), match="seed"):
                each.reset(seed=seed)
    assert (env.position, envs.positions) == before
    finish(env, env.sample_action)
    with pytest.raises(rw.IllegalMoveError, match="reset"):
        env.step(0)
    for count in (0, -1, 10**7):
        with pytest.raises(rw.InvalidValueError, match="num_envs"):
            DiceVectorEnv(rw.YACHT, count)
    with pytest.raises(rw.InvalidValueError, match="render_mode"):
        DiceEnv(rw.YACHT, "video")


@linux_only
def test_a_missing_extra_is_named():
    code = """
        import sys
        sys.modules["gymnasium"] = None
        try:
            import rollwise.envs
        except ImportError as error:
            print(error)
    """
    assert "rollwise[rl]" in run_python(code)


def test_the_example_learns():
    example = Path(__file__).parents[2] / "examples" / "train_agent.py"
    lines = subprocess.check_output([sys.executable, example, "400"], text=True).splitlines()
    means = [float(line.split("mean ")[1].split()[0]) for line in lines[1:]]
    assert means[-1] > max(means[0], 50)


def test_a_vector_refuses_bools_and_masked_values():
    envs = gymnasium.make_vec("rollwise/Yacht-v0", num_envs=2)
    observations, _ = envs.reset(seed=1)
    before = envs.positions
    with pytest.raises(TypeError, match="not bool"):
        envs.step([0, True])
    with pytest.raises(rw.InvalidValueError, match="masked"):
        envs.step(np.ma.masked_equal([0, 1], 1))
    with pytest.raises(rw.InvalidValueError, match="masked"):
        envs.solver.advise_many(np.ma.masked_equal(observations, 0))
    with pytest.raises(TypeError, match="options must be a dict"):
        envs.reset(options=range(10**12))
    assert envs.positions == before


def test_the_solver_of_an_environment_has_the_usual_memory_limit():
    wide = [rw.Category(f"box {number}", lambda dice: 9999 // dice[0]) for number in range(16)]
    env = gymnasium.make("rollwise/Dice-v0", rules=rw.Rules("wide", wide, dice=1)).unwrapped
    with pytest.raises(rw.LimitError, match="the limit is 2000 MB"):
        env.solver.distribution()
