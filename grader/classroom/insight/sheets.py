"""A student's sheet: where they stand in one class, in a form that can be handed to their parents.

Since it leaves the teacher's hands, it shows nothing of a score that is held back from the student.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.classroom.assignments import finding
from grader.classroom.insight import mistakes, progress
from grader.classroom.insight.mistakes import Habit
from grader.classroom.insight.progress import ChapterProgress
from grader.classroom.marks import computing
from grader.classroom.marks.computing import Mark
from grader.exercise.chapters import Chapter, of_the_rest, sorted_into
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import Submission


@dataclass(frozen=True)
class Sheet:
    student: User
    # These have the exercises that were given to the student, and those that they practised by themselves.
    chapters: list[ChapterProgress]
    # The marks of the marked work that has opened.
    marks: list[Mark]
    habits: list[Habit]


def of_students(db: Session, class_id: int, students: Sequence[User], chapters: Sequence[Chapter]) -> list[Sheet]:
    assignments = finding.of_class(db, class_id)
    all_marks = computing.table(db, assignments, students)
    instant = now()
    sheets = []
    for student in students:
        marks = [all_marks[assignment.id, student.id] for assignment in assignments]
        marks = [mark for mark in marks if mark.is_given and mark.terms.has_opened(instant)]
        shown_marks = [mark for mark in marks if rights.may_see_score(student, mark.terms.assignment)]
        conditions = (
            Submission.user_id == student.id,
            rights.is_work_of([class_id], Submission),
            rights.IS_NOT_HELD_BACK,
        )
        by_slug = progress.where(db, *conditions)
        slugs = [*(slug for mark in shown_marks for slug in mark.results), *by_slug]
        sheet = Sheet(
            student=student,
            chapters=[
                ChapterProgress(chapter, by_slug)
                for chapter in (*sorted_into(chapters, slugs), of_the_rest(chapters, slugs))
                if chapter.slugs
            ],
            marks=[mark for mark in marks if mark.terms.assignment.is_marked],
            habits=mistakes.habits(db, *conditions),
        )
        sheets.append(sheet)
    return sheets
