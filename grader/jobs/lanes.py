"""The lanes of the queue. Each has places of its own, so slow work never holds a place that quick work needs.

Nobody knows beforehand whether a program is slow. So each starts in the quick lane, and is stopped as soon as it falls
far behind the reference. It then starts again from nothing in the next lane, which is more patient. Only the last lane
lets it reach the exercise's limits, so a lane changes when a verdict comes and never what it is.
"""

from dataclasses import dataclass

from grader.sandbox.pace import Pace
from grader.sandbox.start import cores
from grader.store.class_tasks import ClassTask
from grader.store.library import Chore
from grader.store.work import Queued, RegradeItem, Run, Speed, Submission


@dataclass(frozen=True, eq=False)
class Lane:
    """A line of jobs of one sort, which are served in the order of `tables`, and then from the oldest."""

    tables: tuple[type[Queued], ...]
    # How many of its jobs one process works on at once.
    places: int
    pace: Pace
    # Students' programs are in the lane of their speed. Other lanes take every row of their tables.
    speed: Speed | None = None
    # The speed that a program gets when it does not keep up with `pace`.
    next_speed: Speed | None = None


_IN_BACKGROUND = Pace(in_background=True)

# This has more places than there are cores, since a job also waits for the database and for a ready child.
QUICK = Lane(
    (Submission, Run),
    places=max(8, 3 * cores()),
    pace=Pace(grace=0.010, factor=3, longest=0.25, waits_for_preparation=False),
    speed=Speed.QUICK,
    next_speed=Speed.MEDIUM,
)
# This is for a program with a clumsy method, and for every program of an exercise whose reference is slow.
MEDIUM = Lane(
    (Submission, Run),
    places=max(4, 2 * cores()),
    pace=Pace(grace=0.1, factor=20, longest=3, in_background=True),
    speed=Speed.MEDIUM,
    next_speed=Speed.SLOW,
)
SLOW = Lane((Submission, Run), places=max(4, 2 * cores()), pace=_IN_BACKGROUND, speed=Speed.SLOW)
CHORES = Lane((Chore,), places=1, pace=_IN_BACKGROUND)
REGRADES = Lane((RegradeItem,), places=max(1, cores() // 2), pace=_IN_BACKGROUND)
CLASS_TASKS = Lane((ClassTask,), places=2, pace=_IN_BACKGROUND)

LANES = (QUICK, MEDIUM, SLOW, CLASS_TASKS, CHORES, REGRADES)
