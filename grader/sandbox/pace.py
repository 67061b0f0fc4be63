"""How long a caller waits for a program before it gives up, to try again later with more patience.

A pace only decides when a program is graded. Its verdict comes from the exercise's limits, whatever the pace.
"""

import math
from dataclasses import dataclass


class OutOfPatienceError(Exception):
    """The work outlasted the caller's patience and was dropped. This says nothing of the program's verdict."""


@dataclass(frozen=True)
class Pace:
    """The patience that a caller has with each child, in seconds that the child spends computing or asleep."""

    # A program gets `grace` seconds, plus `factor` times what the reference took to get as far.
    grace: float = math.inf
    factor: float = 1
    # No child that is started at this pace gets more than this, be it for a program, a judge or a drawing.
    longest: float = math.inf
    # A child in the background has a low claim on the processor, and leaves the ready children to the others.
    in_background: bool = False
    # If false, give up at once when the answer key is not yet built. Building one always goes unhurried.
    waits_for_preparation: bool = True

    def patience(self, reference_seconds: float | None) -> float:
        """Return the seconds allowed for what the reference did in `reference_seconds`, which may be unknown."""
        if reference_seconds is None:
            return self.longest
        return min(self.grace + self.factor * reference_seconds, self.longest)


UNHURRIED = Pace()
