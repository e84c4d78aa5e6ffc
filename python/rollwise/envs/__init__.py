"""Gymnasium and PettingZoo environments for every set of rules.

Importing this registers an id for each preset, such as `rollwise/Yahtzee-v0`, and
`rollwise/Dice-v0` and `rollwise/Blackjack-v0`, which take any `rules`.

>>> import gymnasium, rollwise.envs
>>> env = gymnasium.make("rollwise/Yahtzee-v0")
>>> observation, info = env.reset(seed=1)
>>> observation, reward, terminated, truncated, info = env.step(env.sample_action())
"""

from rollwise._core import PRESET_NAMES
from rollwise._extras import needs_extra

with needs_extra("rl", "rollwise.envs"):
    import gymnasium

    from rollwise.envs._blackjack import BlackjackEnv, BlackjackVectorEnv
    from rollwise.envs._multiplayer import DiceAECEnv
    from rollwise.envs._single import DiceEnv
    from rollwise.envs._vector import DiceVectorEnv

__all__ = ["BlackjackEnv", "BlackjackVectorEnv", "DiceAECEnv", "DiceEnv", "DiceVectorEnv"]


def _register(name: str, kind: str = "Dice", **arguments: str) -> None:
    gymnasium.register(
        f"rollwise/{name.title().replace(' ', '')}-v0",
        entry_point=f"{__name__}:{kind}Env",
        vector_entry_point=f"{__name__}:{kind}VectorEnv",
        kwargs=arguments,
        # The core checks the order of calls itself, and wrappers would hide `action_masks`.
        order_enforce=False,
        disable_env_checker=True,
    )


_register("blackjack", "Blackjack")
_register("dice")
for _preset in PRESET_NAMES:
    _register(_preset, rules=_preset)
