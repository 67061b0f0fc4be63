"""The ways into exact arithmetic, and out of it."""

import functools
import math
from decimal import Decimal
from fractions import Fraction


@functools.lru_cache(1000)
def exact(share: float) -> Fraction:
    """A score or a weight is a ratio of small numbers of points, which this recovers."""
    return Fraction(share).limit_denominator(10**6)


def rounded(value: Fraction) -> Decimal:
    """Round to the hundredth. A half goes up."""
    return Decimal(math.floor(value * 100 + Fraction(1, 2))) / 100
