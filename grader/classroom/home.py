"""What a user's home page lists."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from grader.classroom import assignments, comments, marks, progress
from grader.classroom.access import is_open
from grader.classroom.catalogue import Catalogue
from grader.classroom.marks import Mark
from grader.classroom.progress import Progress
from grader.classroom.terms import Terms, is_over
from grader.exercise.model import Exercise
from grader.i18n import Text
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import Submission

# Besides the work that is still due, the home page details this many assignments. It only names the earlier ones.
LATEST_DETAILED = 8


@dataclass(frozen=True)
class Home:
    """`course` leaves out the exercises of marked work until it is over."""

    course: list[Exercise]
    done: dict[str, Progress]
    open_slugs: set[str]
    coming: list[Assignment]
    assigned: list[Mark]
    earlier: list[Assignment]
    commented: dict[Submission, bool]

    @property
    def solved(self) -> int:
        return sum(1 for each in self.course if each.slug in self.done and self.done[each.slug].solved)


def open_exercises(user: User, titles: dict[str, Text], assigned: Sequence[Assignment]) -> dict[str, Text]:
    """Return those of `titles` that are open to a user, whose class has the assignments `assigned`."""
    if not user.school_class:
        return titles
    holding = defaultdict(list)
    for assignment in assigned:
        for slug in assignment.slugs:
            holding[slug].append(assignment)
    instant = now()
    return {slug: title for slug, title in titles.items() if is_open(user.school_class, holding[slug], instant)}


def _is_still_due(assignment: Assignment, user: User, instant: datetime) -> bool:
    """Say whether an assignment's deadline, or the end of its late work, is still ahead of this user."""
    terms = Terms(assignment, user.id)
    is_before_deadline = terms.deadline is not None and not terms.is_late(instant)
    is_before_close = terms.closes_at is not None and not terms.is_closed(instant)
    return is_before_deadline or is_before_close


def home(db: Session, catalogue: Catalogue, user: User, titles: dict[str, Text], *, in_full: bool = False) -> Home:
    """List a user's work. `titles` are those of the exercises they can find. `in_full` details every assignment."""
    instant, school_class = now(), user.school_class
    done = {slug: each for (_, slug), each in progress.table(db, [user], catalogue.offered.keys()).items()}
    if not school_class:
        return Home(list(catalogue.offered.values()), done, set(catalogue.offered), [], [], [], {})
    assigned = assignments.of_class(db, school_class.id)
    open_slugs = set(open_exercises(user, titles, assigned))
    sealed = {
        slug: each.opens_at for each in assigned if each.is_marked and not is_over(each, instant) for slug in each.slugs
    }
    opened = [each for each in reversed(assigned) if each.opens_at <= instant]
    detailed = [
        assignment
        for position, assignment in enumerate(opened)
        if in_full or position < LATEST_DETAILED or _is_still_due(assignment, user, instant)
    ]
    return Home(
        [exercise for slug, exercise in catalogue.offered.items() if slug in open_slugs and slug not in sealed],
        done,
        open_slugs,
        [each for each in assigned if each.opens_at > instant],
        sorted(marks.table(db, detailed, [user]).values(), key=lambda mark: mark.terms.is_closed(instant)),
        [assignment for assignment in opened if assignment not in detailed],
        {
            each: is_new
            for each, is_new in comments.commented(db, user).items()
            if each.slug in open_slugs and each.received_at >= sealed.get(each.slug, each.received_at)
        },
    )
