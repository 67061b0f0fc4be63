"""What a user's home page lists."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from grader.classroom import assignments, comments, marks, progress
from grader.classroom.access import is_open
from grader.classroom.catalogue import Catalogue
from grader.classroom.marks import Mark
from grader.classroom.progress import Progress
from grader.classroom.terms import is_over
from grader.exercise.model import Exercise
from grader.i18n import Text
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import Submission


@dataclass(frozen=True)
class Home:
    """`course` leaves out the exercises of marked work until it is over."""

    course: list[Exercise]
    done: dict[str, Progress]
    open_slugs: set[str]
    coming: list[Assignment]
    assigned: list[Mark]
    commented: dict[Submission, bool]

    @property
    def solved(self) -> int:
        return sum(1 for each in self.course if each.slug in self.done and self.done[each.slug].solved)


def open_exercises(db: Session, catalogue: Catalogue, user: User, assigned: Sequence[Assignment]) -> dict[str, Text]:
    """`assigned` are the assignments of the user's class."""
    school_class = user.school_class
    return {
        slug: title
        for slug, title in catalogue.titles(db, user).items()
        if not school_class or is_open(school_class, [each for each in assigned if slug in each.slugs], now())
    }


def home(db: Session, catalogue: Catalogue, user: User) -> Home:
    instant, school_class = now(), user.school_class
    done = {slug: each for (_, slug), each in progress.table(db, [user]).items()}
    if not school_class:
        return Home(list(catalogue.offered.values()), done, set(catalogue.offered), [], [], {})
    assigned = assignments.of_class(db, school_class.id)
    open_slugs = set(open_exercises(db, catalogue, user, assigned))
    sealed = {
        slug: each.opens_at for each in assigned if each.is_marked and not is_over(each, instant) for slug in each.slugs
    }
    opened = [each for each in reversed(assigned) if each.opens_at <= instant]
    return Home(
        [exercise for slug, exercise in catalogue.offered.items() if slug in open_slugs and slug not in sealed],
        done,
        open_slugs,
        [each for each in assigned if each not in opened],
        sorted(marks.table(db, opened, [user]).values(), key=lambda mark: mark.terms.is_closed(instant)),
        {
            each: is_new
            for each, is_new in comments.commented(db, user).items()
            if each.slug in open_slugs and each.received_at >= sealed.get(each.slug, each.received_at)
        },
    )
