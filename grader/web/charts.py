"""The geometry of charts, in SVG units. Templates draw them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from grader.grading.report import Cost

LEFT, RIGHT, TOP, BOTTOM = 84, 460, 14, 200

Point = tuple[float, float]


@dataclass(frozen=True)
class CostPlot:
    """A tick is a position and its value. `budget` is None while the budget is far above the curves."""

    costs: list[Cost]
    yours: list[Point]
    reference: list[Point]
    x_ticks: list[Point]
    y_ticks: list[Point]
    budget: float | None


def _ticks(most: int) -> range:
    """From 0 to `most` or a little more, in round steps."""
    unit = 10 ** max(0, math.floor(math.log10(max(most, 1) / 4)))
    step = next(unit * factor for factor in (1, 2, 5, 10) if 4 * unit * factor >= most)
    return range(0, max(most, 1) + step, step)


def cost_plot(costs: Sequence[Cost], budget: int) -> CostPlot:
    ordered = sorted(costs, key=lambda cost: cost.size)
    xs = _ticks(ordered[-1].size)
    ys = _ticks(max(max(cost.steps, cost.reference_steps) for cost in ordered))

    def x(size: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * size / xs[-1], 1)

    def y(steps: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * steps / ys[-1], 1)

    return CostPlot(
        ordered,
        [(x(cost.size), y(cost.steps)) for cost in ordered],
        [(x(cost.size), y(cost.reference_steps)) for cost in ordered],
        [(x(size), size) for size in xs],
        [(y(steps), steps) for steps in ys],
        y(budget) if budget <= ys[-1] else None,
    )


@dataclass(frozen=True)
class Bar:
    """The marks from `least` up to `most`, which only the last bar includes."""

    least: Decimal
    most: Decimal
    count: int
    height: float


def histogram(shares: Sequence[Fraction], out_of: Decimal) -> list[Bar]:
    counts = Counter(min(9, math.floor(share * 10)) for share in shares)
    tallest = max(counts.values(), default=1)
    return [
        Bar(out_of * n / 10, out_of * (n + 1) / 10, counts[n], round(120 * counts[n] / tallest, 1)) for n in range(10)
    ]
