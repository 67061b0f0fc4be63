"""Makes all that a program draws at random follow from the session's seed, even where it asks for a fresh seed."""

import random
from typing import Any

from grader.sandbox.guest.interactive.clock import replace_in


def install(seed: int) -> None:
    """Take the place of the system's entropy, for the rest of this process."""
    entropy = random.Random(seed + 1)
    seed_generator = random.Random.seed

    def seed_from_session(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_generator(self, entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed_from_session  # type: ignore[method-assign]
    shared_generator = vars(random)["_inst"]
    # `SystemRandom` reads `_urandom`, and numpy takes the seed of a new generator from one.
    replace_in("random", {"seed": shared_generator.seed, "_urandom": entropy.randbytes})
    replace_in("os", {"urandom": entropy.randbytes})
