"""Tells a student what is due, and which exercise to do next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from grader.classroom.insight.progress import ChapterProgress
from grader.classroom.marks.computing import Mark, Result
from grader.grading.report import Verdict
from grader.store.assignments import Assignment


@dataclass(frozen=True)
class Task:
    """An assignment that is still open to a student, with the exercises that they have left to do in it."""

    mark: Mark
    left_slugs: list[str]

    @property
    def assignment(self) -> Assignment:
        return self.mark.terms.assignment


@dataclass(frozen=True)
class Step:
    """An exercise to open, for an assignment or as free practice."""

    slug: str
    assignment: Assignment | None = None


def _is_left_to_do(result: Result) -> bool:
    is_solved = result.kept is not None and result.kept.verdict is Verdict.PASSED
    return not is_solved and result.attempts_left != 0


def tasks(marks: Sequence[Mark], open_slugs: Mapping[int, Sequence[str]], instant: datetime) -> list[Task]:
    """Return the unfinished work, the most pressing first: by deadline, then with none, and then what is late.

    A sitting is none of it: it has its own page, and this list would give its held-back scores away.
    """
    unfinished = []
    for mark in marks:
        if mark.terms.is_sitting or mark.terms.is_closed(instant) or mark.manual:
            continue
        left_slugs = [slug for slug in open_slugs[mark.terms.assignment.id] if _is_left_to_do(mark.results[slug])]
        if left_slugs:
            unfinished.append(Task(mark, left_slugs))

    def urgency(task: Task) -> tuple[bool, bool, float]:
        terms = task.mark.terms
        if terms.deadline and not terms.is_late(instant):
            return False, False, terms.deadline.timestamp()
        return terms.is_late(instant), True, -task.assignment.opens_at.timestamp()

    return sorted(unfinished, key=urgency)


def step(pressing: Sequence[Task], course: Sequence[ChapterProgress]) -> Step | None:
    """Return the first exercise of the most pressing task. With no task, go on where the student last worked."""
    if pressing:
        return Step(pressing[0].left_slugs[0], pressing[0].assignment)
    started = [chapter for chapter in course if chapter.worked_at]
    latest = max(started, key=lambda chapter: chapter.worked_at.timestamp() if chapter.worked_at else 0, default=None)
    onwards = course[course.index(latest) :] if latest else course
    return next((Step(slug) for chapter in onwards for slug in chapter.unsolved_slugs), None)
