"""The lanes of the queue. Each has slots of its own, so slow work never holds a slot that quick work needs.

Nobody knows beforehand whether a program is slow. So each starts in the quick lane, and is stopped as soon as it falls
far behind the reference. It then starts again from nothing in the next lane, which is more patient. The same happens if
its answer key is not ready, or if the reference or the teacher's code is slow itself.

A lane that runs out of patience gives no verdict: only the exercise's limits do. So a lane changes when a verdict
comes, and never what it is.
"""

from dataclasses import dataclass

from grader.sandbox.pace import Pace
from grader.sandbox.start import cores
from grader.store.class_tasks import ClassTask
from grader.store.consoles import Console
from grader.store.library import Chore
from grader.store.work import Job, LaneName, RegradeItem, Run, Submission


@dataclass(frozen=True, eq=False)
class Lane:
    """A line of jobs of one sort, which are served in the order of `tables`, and then from the oldest."""

    tables: tuple[type[Job], ...]
    # How many of its jobs one process works on at once.
    slots: int
    pace: Pace
    # A student's program is in the lane that its row names. The other lanes take every row of their tables.
    name: LaneName | None = None
    # Where a program goes when it does not keep up with `pace`.
    next_lane: LaneName | None = None


_AWAITED = (Submission, Run, Console)
_IN_BACKGROUND = Pace(in_background=True)

# This has more slots than there are cores, since a job also waits for the database and for a ready child.
QUICK = Lane(
    _AWAITED,
    slots=max(8, 3 * cores()),
    pace=Pace(grace=0.005, factor=3, longest=0.25, waits_for_preparation=False),
    name=LaneName.QUICK,
    next_lane=LaneName.MEDIUM,
)
# This is for a program with a clumsy method, and for every program of an exercise whose reference is slow.
MEDIUM = Lane(
    _AWAITED,
    slots=max(4, 2 * cores()),
    pace=Pace(grace=0.1, factor=20, longest=3, in_background=True),
    name=LaneName.MEDIUM,
    next_lane=LaneName.SLOW,
)
SLOW = Lane(_AWAITED, slots=max(4, 2 * cores()), pace=_IN_BACKGROUND, name=LaneName.SLOW)
CHORES = Lane((Chore,), slots=1, pace=_IN_BACKGROUND)
REGRADES = Lane((RegradeItem,), slots=max(1, cores() // 2), pace=_IN_BACKGROUND)
CLASS_TASKS = Lane((ClassTask,), slots=2, pace=_IN_BACKGROUND)

LANES = (QUICK, MEDIUM, SLOW, CLASS_TASKS, CHORES, REGRADES)
