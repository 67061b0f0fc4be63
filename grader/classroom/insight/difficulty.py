"""How a class fares in each exercise of a chapter, and which ones it finds hard."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.classroom.insight import failures
from grader.exercise.chapters import Chapter
from grader.grading.report import Verdict
from grader.store.people import User
from grader.store.work import Submission

# An exercise is hard if so many students tried it, and either fewer than this share solved it, or they needed so many
# submissions.
FEWEST_TRYING = 3
HARD_BELOW_SHARE = 0.6
HARD_FROM_SUBMISSIONS = 4


@dataclass(frozen=True)
class Fate:
    """What became of one exercise in one class. Only graded submissions count."""

    slug: str
    # For each student who solved it, the number of their first submission that passed.
    submissions_needed: Mapping[User, int]
    # For each student who tried it and has not solved it, the id of their last submission.
    stuck: Mapping[User, int]
    # The largest group among those who are stuck, if several of them fail in the same way.
    common_failure: failures.Group | None = None

    @property
    def solved(self) -> int:
        return len(self.submissions_needed)

    @property
    def tried(self) -> int:
        return self.solved + len(self.stuck)

    @property
    def usual_submissions(self) -> int | None:
        return statistics.median_low(self.submissions_needed.values()) if self.solved else None

    @property
    def is_hard(self) -> bool:
        if self.tried < FEWEST_TRYING:
            return False
        return self.solved < HARD_BELOW_SHARE * self.tried or (self.usual_submissions or 0) >= HARD_FROM_SUBMISSIONS


def of_chapter(db: Session, class_id: int, students: Sequence[User], chapter: Chapter) -> list[Fate]:
    """Return the fate of each exercise, in the chapter's order."""
    students_by_id = {student.id: student for student in students}
    query = select(Submission.id, Submission.slug, Submission.user_id, Submission.verdict).where(
        Submission.user_id.in_(students_by_id),
        Submission.slug.in_(chapter.slugs),
        Submission.verdict.is_not(None),
        rights.is_work_of([class_id], Submission),
    )
    failed_ids: dict[str, dict[User, list[int]]] = {slug: {} for slug in chapter.slugs}
    needed: dict[str, dict[User, int]] = {slug: {} for slug in chapter.slugs}
    for submission_id, slug, user_id, verdict in db.execute(query.order_by(Submission.received_at, Submission.id)):
        student = students_by_id[user_id]
        if student in needed[slug]:
            continue
        if verdict is Verdict.PASSED:
            needed[slug][student] = len(failed_ids[slug].pop(student, [])) + 1
        else:
            failed_ids[slug].setdefault(student, []).append(submission_id)
    fates = []
    for slug in chapter.slugs:
        stuck = {student: failed_ids[slug][student][-1] for student in students if student in failed_ids[slug]}
        fates.append(_with_common_failure(db, Fate(slug, needed[slug], stuck)))
    return fates


def _with_common_failure(db: Session, fate: Fate) -> Fate:
    if len(fate.stuck) < 2:
        return fate
    largest = failures.groups(db, list(fate.stuck), list(fate.stuck.values()))[0]
    return replace(fate, common_failure=largest) if len(largest.students) > 1 else fate
