"""The game as a Gymnasium environment. Importing this registers ``Ricochet-v0``."""

import gymnasium

from .single import RicochetEnv
from .vector import MAX_EPISODE_STEPS, RicochetVectorEnv

__all__ = ["RicochetEnv", "RicochetVectorEnv"]

gymnasium.register(
    "Ricochet-v0",
    entry_point=f"{__name__}:RicochetEnv",
    vector_entry_point=f"{__name__}:RicochetVectorEnv",
    max_episode_steps=MAX_EPISODE_STEPS,
)
