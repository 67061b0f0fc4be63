"""What a user's home page lists."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.classroom.assignments import finding
from grader.classroom.assignments.terms import Terms
from grader.classroom.insight import next_work, progress
from grader.classroom.insight.next_work import Step, Task
from grader.classroom.insight.progress import ChapterProgress
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import computing
from grader.classroom.marks.computing import Mark
from grader.classroom.situation import Situation
from grader.classroom.work import comments
from grader.exercise.chapters import Chapter, of_the_rest
from grader.i18n import Text
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import Submission

# Besides the work that is still due, the home page details this many assignments. It only names the earlier ones.
LATEST_DETAILED = 8


@dataclass(frozen=True)
class Home:
    """A user's work."""

    tasks: list[Task]
    next_step: Step | None
    # The folders' exercises that are open, by chapter. Those of marked work are left out until it is over.
    course: list[ChapterProgress]
    coming: list[Terms]
    # The marks of the assignments that are shown in detail, and the exercises that can be opened for each, by its id.
    marks: list[Mark]
    open_slugs: dict[int, list[str]]
    earlier: list[Assignment]
    # The submissions that have comments, and whether one is unread.
    commented: dict[Submission, bool]


def _situations(user: User, given: Sequence[Assignment], instant: datetime) -> Callable[[str], Situation]:
    """Return a function that gives the user's situation in an exercise, with no query."""
    holding = defaultdict(list)
    for assignment in given:
        for slug in assignment.slugs:
            holding[slug].append(assignment)
    return lambda slug: Situation(user, slug, instant, holding[slug])


def open_exercises(db: Session, catalogue: Catalogue, user: User) -> dict[str, Text]:
    """Return the titles of the exercises that are open to a user now, by slug."""
    situation_in = _situations(user, finding.given_to(db, user), now())
    titles = catalogue.titles(db, user)
    return {slug: title for slug, title in titles.items() if rights.may_open_exercise(situation_in(slug))}


def _course(catalogue: Catalogue, situation_in: Callable[[str], Situation]) -> list[Chapter]:
    """Return the folders' chapters with the exercises that are open. Those of no chapter come first, with no key."""

    def is_open(slug: str) -> bool:
        situation = situation_in(slug)
        return rights.may_open_exercise(situation) and not situation.sealing

    chapters = list(catalogue.chapters.values())
    loose = of_the_rest(chapters, catalogue.offered)
    opened = [replace(chapter, slugs=tuple(filter(is_open, chapter.slugs))) for chapter in (loose, *chapters)]
    return [chapter for chapter in opened if chapter.slugs]


def step_after(db: Session, catalogue: Catalogue, user: User, done: Step) -> Step | None:
    """Return the exercise that follows one: in its assignment if it has one, and otherwise in the course."""
    situation_in = _situations(user, finding.given_to(db, user), now())
    if done.assignment:
        slugs = _open_slugs_of(done.assignment, situation_in)
    else:
        slugs = [slug for chapter in _course(catalogue, situation_in) for slug in chapter.slugs]
    following = dict(itertools.pairwise(slugs)).get(done.slug)
    return Step(following, done.assignment) if following else None


def first_step_in(db: Session, student: User, assignment: Assignment) -> Step | None:
    """Return the first exercise that a student has left to do in an assignment, or else the first that is open."""
    instant = now()
    open_slugs = _open_slugs_of(assignment, _situations(student, finding.given_to(db, student), instant))
    if not open_slugs:
        return None
    tasks = next_work.tasks([computing.mark_of(db, assignment, student)], {assignment.id: open_slugs}, instant)
    return Step(tasks[0].left_slugs[0] if tasks else open_slugs[0], assignment)


def _open_slugs_of(assignment: Assignment, situation_in: Callable[[str], Situation]) -> list[str]:
    return [slug for slug in assignment.slugs if assignment in rights.assignments_to_work_in(situation_in(slug))]


def _is_still_due(terms: Terms, instant: datetime) -> bool:
    """Say whether a deadline, or the end of late work, is still ahead."""
    if terms.is_sitting:
        return not terms.is_closed(instant)
    is_before_deadline = terms.deadline is not None and not terms.is_late(instant)
    is_before_close = terms.closes_at is not None and not terms.is_closed(instant)
    return is_before_deadline or is_before_close


def of_user(db: Session, catalogue: Catalogue, user: User, *, in_full: bool = False) -> Home:
    """List a user's work. `in_full` details every assignment."""
    instant = now()
    given = finding.given_to(db, user)
    situation_in = _situations(user, given, instant)
    opened = [assignment for assignment in reversed(given) if Terms(assignment).has_opened(instant)]
    detailed = [
        assignment
        for position, assignment in enumerate(opened)
        if in_full or position < LATEST_DETAILED or _is_still_due(Terms(assignment, user.id), instant)
    ]
    held_back_ids = {assignment.id for assignment in given if not rights.may_see_score(user, assignment)}
    marks = list(computing.table(db, detailed, [user]).values())
    open_slugs = {assignment.id: _open_slugs_of(assignment, situation_in) for assignment in detailed}
    tasks = next_work.tasks(marks, open_slugs, instant)
    by_slug = progress.of_user(db, user)
    course = [ChapterProgress(chapter, by_slug) for chapter in _course(catalogue, situation_in)]
    return Home(
        tasks=tasks,
        next_step=next_work.step(tasks, course),
        course=course,
        coming=[Terms(assignment, user.id) for assignment in given if assignment not in opened],
        marks=sorted(marks, key=lambda mark: mark.terms.is_closed(instant)),
        open_slugs=open_slugs,
        earlier=[assignment for assignment in opened if assignment not in detailed],
        commented={
            submission: has_unread
            for submission, has_unread in comments.commented(db, user).items()
            if submission.assignment_id not in held_back_ids
            and rights.may_see_own_work(situation_in(submission.slug), submission)
        },
    )
