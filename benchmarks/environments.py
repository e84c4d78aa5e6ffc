"""Steps a second with random legal actions, beside pyhtzee. Choosing the action is timed too."""

import random
from collections.abc import Callable, Iterator

import gymnasium
from pyhtzee import Pyhtzee

import rollwise as rw
from harness import Row, best_time
from rollwise.envs import DiceAECEnv, DiceEnv

PEER = "pyhtzee"
STEPS = 30_000

VARIANTS = {
    "Yacht": rw.YACHT,
    "Maxi Yatzy": rw.MAXI_YATZY,
    "Yahtzee with 2 dice": rw.YAHTZEE.replace(dice=2),
    "Yahtzee with 1 roll": rw.YAHTZEE.replace(rolls=1),
    "Yahtzee with 10 rolls": rw.YAHTZEE.replace(rolls=10),
}


def peer_step() -> float:
    def play() -> None:
        game = Pyhtzee(seed=1)
        for step in range(STEPS):
            game.take_action(game.sample_action())
            if game.is_finished():
                game = Pyhtzee(seed=step)

    return best_time(play, 3) / STEPS


def single_step(choose: Callable[[DiceEnv, dict], int]) -> float:
    env = gymnasium.make("rollwise/Yahtzee-v0")

    def play() -> None:
        _, info = env.reset(seed=1)
        for _ in range(STEPS):
            _, _, terminated, _, info = env.step(choose(env, info))
            if terminated:
                _, info = env.reset()

    return best_time(play) / STEPS


def vector_step(rules: rw.Rules, count: int, opponent: rw.Solver | None = None) -> float:
    envs = gymnasium.make_vec("rollwise/Dice-v0", num_envs=count, rules=rules, opponent=opponent)
    calls = max(100, 200_000 // count)

    def play() -> int:
        """How many steps were real moves, and not restarts."""
        envs.reset(seed=1)
        return sum(count - envs.step(envs.sample_actions())[2].sum() for _ in range(calls))

    return best_time(play, 3) / play()


def multiplayer_step(players: int) -> float:
    env = DiceAECEnv(rw.YAHTZEE, players)
    env.reset(seed=1)

    def play() -> None:
        for _ in range(STEPS // 10):
            _, _, terminated, _, _ = env.last()
            env.step(None if terminated else env.sample_action())
            if not env.agents:
                env.reset()

    return best_time(play, 3) / (STEPS // 10)


def from_mask(env: DiceEnv, info: dict) -> int:
    return random.choice(info["action_mask"].nonzero()[0])


def rows() -> Iterator[Row]:
    theirs = peer_step()

    def row(work: str, ours: float) -> Row:
        return Row(f"a step: {work}", ours, PEER, theirs, f"{1 / ours:,.0f} steps/s")

    yield row("one environment", single_step(lambda env, info: env.sample_action()))
    yield row("one environment, choosing from the mask in Python", single_step(from_mask))
    for count in (4096, 16, 40_960):
        yield row(f"vector of {count:,}", vector_step(rw.YAHTZEE, count))
    for name, rules in VARIANTS.items():
        yield row(f"vector of 4,096, {name}", vector_step(rules, 4096))
    rival = rw.Solver(rw.YAHTZEE)
    yield row("vector of 4,096, against the solver", vector_step(rw.YAHTZEE, 4096, rival))
    for players in (2, 100):
        yield row(f"PettingZoo, {players} players", multiplayer_step(players))
