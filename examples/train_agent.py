"""Trains a small actor-critic on a four-box game, and measures its exact gap to the optimum.

It needs the `rl` extra, and nothing but NumPy for the network. Usage: train_agent.py [updates]
"""

import os
import sys

# On matrices this small, more threads only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from numpy.typing import NDArray

import rollwise as rw
from rollwise.envs import DiceVectorEnv

RULES = rw.YAHTZEE.replace(
    name="four boxes",
    categories=["sixes", "full house", "small straight", "chance"],
    upper_bonus=None,
)
ENVS, HIDDEN = 512, 128
LEARNING_RATE, ENTROPY_BONUS, POINTS_PER_UNIT = 3e-3, 0.03, 20

Floats = NDArray[np.float32]
Masks = NDArray[np.int8]


class Network:
    """One hidden layer, with an output for each action and one for the value. Trained by Adam."""

    def __init__(self, features: int, actions: int, rng: np.random.Generator) -> None:
        self.weights = [
            0.3 * rng.standard_normal((features, HIDDEN), np.float32),
            np.zeros((HIDDEN, actions + 1), np.float32),
        ]
        self.moments = [np.zeros((2, *weights.shape), np.float32) for weights in self.weights]

    def __call__(self, observations: Floats, masks: Masks) -> tuple[Floats, Floats, Floats]:
        """The hidden layer, the logits and the value."""
        hidden = np.maximum(observations @ self.weights[0], 0)
        outputs = hidden @ self.weights[1]
        return hidden, np.where(masks, outputs[:, :-1], -1e9), outputs[:, -1]

    def learn(self, observations: Floats, hidden: Floats, wanted: Floats, rate: float) -> None:
        """Moves the outputs in the `wanted` direction."""
        gradients = [
            observations.T @ (wanted @ self.weights[1].T * (hidden > 0)),
            hidden.T @ wanted,
        ]
        for weights, gradient, (mean, square) in zip(
            self.weights, gradients, self.moments, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights += rate * mean / (np.sqrt(square) + 1e-6)

    def best_actions(self, observations: Floats, masks: Masks) -> NDArray[np.intp]:
        return self(observations, masks)[1].argmax(axis=1)


def main(updates: int) -> None:
    envs, rng = DiceVectorEnv(RULES, ENVS), np.random.default_rng(1)
    network = Network(len(envs.encoding.features), envs.encoding.actions, rng)
    agent = rw.BatchPolicy(network.best_actions)
    print(f"The optimum is {envs.solver.expected_score:.2f}.")

    observations, info = envs.reset(seed=1)
    restarting = np.zeros(ENVS, bool)
    for update in range(1, updates + 1):
        masks = info["action_mask"]
        hidden, logits, values = network(observations, masks)
        logs = logits - logits.max(axis=1, keepdims=True)
        logs -= np.log(np.exp(logs).sum(axis=1, keepdims=True))
        chances = np.exp(logs)
        actions = (logs + rng.gumbel(size=logs.shape)).argmax(axis=1)
        following, rewards, terminated, _, info = envs.step(actions)

        future = network(following, info["action_mask"])[2] * ~terminated
        advantages = (rewards / POINTS_PER_UNIT + future - values).astype(np.float32)
        entropy = -(chances * logs).sum(axis=1, keepdims=True)
        wanted = -chances * (advantages[:, None] + ENTROPY_BONUS * (logs + entropy))
        wanted[np.arange(ENVS), actions] += advantages
        wanted = np.column_stack([wanted * masks, 0.25 * advantages])
        wanted[restarting] = 0  # Those environments ignored their actions.
        network.learn(observations, hidden, wanted, LEARNING_RATE * (1 - update / updates))
        observations, restarting = following, terminated

        if update % max(updates // 5, 1) == 0:
            result = envs.solver.evaluate(agent, games=2000, seed=0)
            print(
                f"After {update * ENVS:>9,} steps: mean {result.mean:.2f} ± {result.stderr:.2f}, "
                f"{result.loss:.2f} below the optimum; {result.accuracy:.0%} best moves"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 8000)
